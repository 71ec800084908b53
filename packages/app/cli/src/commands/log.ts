import type { LogRecord } from '@belay/session'
import { touches } from '@belay/snapshots'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { paged } from '../pager.ts'
import { findSteps, namedSession, openSnapshots, readPaths } from '../steps.ts'
import { printTimeline } from '../timeline.ts'

const RECENT = 20

export const command: Command = {
  usage: ['log [--path PATH]'],
  help: `Shows the last ${RECENT} sessions, or the one that --session names. With --json, one record a line.`,
  flags: {
    all: { help: 'show every session' },
    path: { value: 'PATH', multiple: true, help: 'only the steps that changed this file or folder, in any session' },
  },
  async run(cli) {
    findSteps(cli, 'undo')
    const store = cli.store()
    const wanted = cli.has('path') ? await stepsAt(cli) : undefined
    const known = store.sessions()
    const named = namedSession(cli)
    const shown = named === undefined ? known.slice(cli.has('all') || wanted ? 0 : -RECENT) : [named]
    if (shown.length === 0) cli.err.line(`No session has run in ${store.workspace} yet.`)
    else if (wanted?.numbers.size === 0) cli.err.line(`No step has changed ${cli.values('path').join(' or ')}.`)
    if (named === undefined && shown.length < known.length) {
      cli.err.line(`${known.length - shown.length} earlier sessions are not shown; --all shows them.`)
    }
    const warnings: string[] = []
    await paged(cli, (out) => {
      for (const session of shown) {
        const log = store.log(session)
        let damaged = 0
        const all = log.entries(() => damaged++)
        const records = wanted ? only(wanted, session, all) : all
        if (cli.has('json')) for (const record of records) out.json({ session, ...record })
        else printTimeline(out, { session, workspace: store.workspace }, records)
        if (damaged > 0) warnings.push(`${damaged} damaged record${damaged === 1 ? '' : 's'} in ${log.path}`)
      }
    })
    for (const what of warnings)
      cli.err.warning(`Left out ${what}. A kill or a full disk can tear one; undo does not need it.`)
    return EXIT.ok
  },
}

interface Wanted {
  numbers: Set<number>
  /** The session and the id of each call behind those steps. */
  calls: Set<string>
}

async function stepsAt(cli: Invocation): Promise<Wanted> {
  const paths = readPaths(cli)
  const steps = (await openSnapshots(cli)).stepsSince(0).filter((step) => paths.some((path) => touches(step, path)))
  return {
    numbers: new Set(steps.map(({ number }) => number)),
    calls: new Set(steps.map(({ session, call }) => `${session} ${call}`)),
  }
}

/** The records of the wanted steps and of their calls, each after the prompt of its turn. */
function* only({ numbers, calls }: Wanted, session: string, records: Iterable<LogRecord>): Generator<LogRecord> {
  let prompt: LogRecord | undefined
  for (const record of records) {
    if (record.type === 'prompt') prompt = record
    if (!(record.type === 'step' ? numbers.has(record.number) : 'id' in record && calls.has(`${session} ${record.id}`)))
      continue
    if (prompt) yield prompt
    prompt = undefined
    yield record
  }
}
