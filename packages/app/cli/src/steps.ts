// What `undo`, `redo` and `diff` share: reaching the snapshots, and choosing steps.
import { relative, resolve, sep } from 'node:path'
import { SetupError } from '@belay/errors'
import { isWithin, realEntry, realPath } from '@belay/paths'
import { findSession } from '@belay/runtime'
import { type Left, listSome, type Selection, type Snapshots } from '@belay/snapshots'
import type { Flag, Invocation } from './command.ts'
import type { Printer } from './terminal.ts'

const MAX_HINTS = 3
const LEFT_REASONS = { perhaps: "it may not be the agent's", nobody: 'the call does not write there' }

export const SELECTION_FLAGS: Record<string, Flag> = {
  step: { value: 'N', help: 'this step, as numbered by `belay log`' },
  since: { value: 'N', help: 'this step and all after it' },
  turn: { help: 'every step since the last prompt' },
  'last-turn': { help: 'the latest turn that changed something' },
  session: { value: 'ID', help: 'every step of this session; "last" is the latest' },
  path: { value: 'PATH', multiple: true, help: 'only this file or folder; may be given several times' },
}

export const ALL_FLAG: Record<string, Flag> = { all: { help: "also the changes that are only perhaps the agent's" } }

export const SELECTION_USAGE = '[N | --since N | --turn | --last-turn | --session ID] [--path PATH]'

/** Opens the snapshots even if undo is now turned off, or if the change to undo has broken `belay.yml`. */
export async function openSnapshots(cli: Invocation): Promise<Snapshots> {
  const options = {
    plugins: { 'guard-undo': true, snapshots: true },
    only: ({ key }: { key: string }) => key === 'snapshots',
  }
  const runtime = await cli.open(options).catch(async (error: unknown) => {
    if (!(error instanceof SetupError)) throw error
    const plain = await cli.open({ ...options, withoutFiles: true })
    cli.err.warning(`${error.message} Going on with the defaults.`)
    return plain
  })
  return runtime.ctx.snapshots
}

/** The session that `flag` names, if the flag is given. Throws if there is no such session. */
export function namedSession(cli: Invocation, flag = 'session'): string | undefined {
  if (!cli.has(flag)) return undefined
  const store = cli.store()
  const id = findSession(store, cli.value(flag))
  if (store.log(id).storedHeader()) return id
  throw new SetupError(`There is no session "${id}" in ${store.workspace}. \`belay log\` shows the ones there are.`)
}

export function readSelection(cli: Invocation): Selection {
  const store = cli.store()
  const [typed] = cli.args
  if (typed !== undefined && !/^[1-9]\d{0,14}$/.test(typed)) {
    throw cli.usageError(`"${typed}" is not the number of a step. A file goes after --path.`)
  }
  const step = typed === undefined ? cli.number('step') : Number(typed)
  const flags = ['step', 'since', 'turn', 'last-turn'].filter((flag) => cli.has(flag)).map((flag) => `--${flag}`)
  const [one, other] = typed === undefined ? flags : [typed, ...flags]
  if (other) throw cli.usageError(`Give ${one} or ${other}, not both.`)
  const here = realPath(cli.io.cwd)
  const paths = cli.values('path').map((given) => {
    const path = realEntry(resolve(isWithin(store.workspace, here) ? here : store.workspace, given))
    if (!isWithin(store.workspace, path)) throw cli.usageError(`${path} is outside the workspace ${store.workspace}.`)
    return relative(store.workspace, path).replaceAll(sep, '/')
  })
  const turns = { turn: cli.has('turn'), lastTurn: cli.has('last-turn') }
  return { step, since: cli.number('since'), ...turns, session: namedSession(cli), paths, all: cli.has('all') }
}

/** Names the changes that a command left out, and gives the line that includes those of each of the latest steps. */
export function printLeft(out: Printer, left: Left[], command: 'undo' | 'diff'): void {
  const heading = command === 'undo' ? 'Left as it is' : 'Not shown'
  const list = (some: Left[]): string => listSome([...new Set(some.map(({ path }) => path))])
  for (const [owner, reason] of Object.entries(LEFT_REASONS)) {
    const owned = left.filter((change) => change.owner === owner)
    if (owned.length > 0) out.line(['yellow', `${heading}, since ${reason}: `], list(owned))
    for (const step of [...new Set(owned.map((change) => change.step))].slice(0, MAX_HINTS)) {
      const line = `belay ${command} ${step} --all${owner === 'nobody' ? ' --path PATH' : ''}`
      out.line([
        'dim',
        `  \`${line}\` ${command === 'undo' ? 'takes back' : 'shows'} ${list(owned.filter((change) => change.step === step))}`,
      ])
    }
  }
}
