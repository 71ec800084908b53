import { nameOf } from '@belay/network'
import type { LogRecord } from '@belay/session'
import { describeSteps } from '@belay/snapshots'
import { type Command, EXIT } from '../command.ts'
import { describeArguments, STATUS_MARKS } from '../describe.ts'
import { findSteps, namedSession } from '../steps.ts'
import { oneLine, type Printer } from '../terminal.ts'

const RECENT = 20

export const command: Command = {
  usage: ['log'],
  help: `Shows the last ${RECENT} sessions, or the one that --session names. With --json, one record a line.`,
  flags: { all: { help: 'show every session' } },
  async run(cli) {
    findSteps(cli, 'undo')
    const store = cli.store()
    const known = store.sessions()
    const named = namedSession(cli)
    const shown = named === undefined ? known.slice(cli.has('all') ? 0 : -RECENT) : [named]
    if (shown.length === 0) cli.err.line(`No session has run in ${store.workspace} yet.`)
    if (named === undefined && shown.length < known.length) {
      cli.err.line(`${known.length - shown.length} earlier sessions are not shown; --all shows them.`)
    }
    for (const session of shown) {
      const log = store.log(session)
      let damaged = 0
      const records = log.entries(() => damaged++)
      if (cli.has('json')) for (const record of records) cli.out.json({ session, ...record })
      else printSession(cli.out, session, records)
      if (damaged === 0) continue
      const what = `${damaged} damaged record${damaged === 1 ? '' : 's'} in ${log.path}`
      cli.err.warning(`Left out ${what}. A kill or a full disk can tear one; undo does not need it.`)
    }
    return EXIT.ok
  },
}

type CallRecord = Extract<LogRecord, { type: 'call' }>

type StepRecord = Extract<LogRecord, { type: 'step' }>

function describeStep({ number, kind, changed, paths, perhaps, between, git, reverts = [] }: StepRecord): string {
  const of = describeSteps(reverts.map((other) => ({ number: other })))
  const label = {
    call: '',
    'cut-short': ' (cut short)',
    background: ' (background)',
    undo: ` undid ${of}`,
    redo: ` took back ${of}`,
  }
  const more = changed > paths.length ? ` and ${changed - paths.length} more` : ''
  const lists = [
    paths.join(', ') + more,
    perhaps && `perhaps ${perhaps.join(', ')}`,
    between && `versions in between of ${between.join(', ')}`,
    git?.join('; '),
  ].filter(Boolean)
  return `step ${number}${label[kind]}: ${lists.join('; ') || 'no covered file'}`
}

function printSession(out: Printer, id: string, records: Iterable<LogRecord>): void {
  const open = new Map<string, CallRecord>()
  const steps = new Map<string, StepRecord>()
  const hosts = new Map<string, string[]>()
  const clock = (time: number): string => `  ${new Date(time).toTimeString().slice(0, 8)} `
  let started = false
  for (const record of records) {
    if (!started) out.line(['bold', `Session ${id}`], ['dim', `  ${new Date(record.time).toDateString()}`])
    started = true
    if (record.type === 'prompt') out.line(['dim', clock(record.time)], ['cyan', `› ${oneLine(record.text)}`])
    if (record.type === 'call') open.set(record.id, record)
    if (record.type === 'network') {
      const line = `${record.allowed ? 'reached' : 'refused'} ${nameOf(record)}`
      // A background task goes on after its call.
      if (open.has(record.id)) hosts.set(record.id, [...(hosts.get(record.id) ?? []), line])
      else out.line(['dim', clock(record.time)], ['cyan', '•'], ` a background task: ${line}`)
    }
    if (record.type === 'step' && record.kind === 'call') steps.set(record.call, record)
    else if (record.type === 'step') out.line(['dim', clock(record.time)], ['cyan', '•'], ` ${describeStep(record)}`)
    if (record.type !== 'result') continue

    const call = open.get(record.id)
    open.delete(record.id)
    const title = ` ${call?.agent ? `[${call.agent}] ` : ''}${record.name} ${describeArguments(record.args ?? call?.args)}`
    out.line(['dim', clock(record.time)], [...STATUS_MARKS[record.status]], title.trimEnd())
    const { verdict } = record
    const details = record.notes.map((note) => `${note.guard}: ${note.text}`)
    if (record.status === 'denied' && verdict.decision !== 'allow')
      details.unshift(`${verdict.guard}: ${verdict.reason}`)
    if (record.status === 'error') details.unshift(record.text)
    const step = steps.get(record.id)
    steps.delete(record.id)
    if (hosts.has(record.id)) details.unshift(hosts.get(record.id)?.join(', ') ?? '')
    hosts.delete(record.id)
    if (step) details.unshift(describeStep(step))
    for (const detail of details) out.line(['dim', `${' '.repeat(13)}${oneLine(detail, 200)}`])
  }
  for (const call of open.values()) {
    out.line(['dim', clock(call.time)], `? ${call.name} ${describeArguments(call.args)}`, ['dim', '  (no result yet)'])
  }
  out.line()
}
