// What `undo`, `redo` and `diff` share: reaching the snapshots, and choosing steps.

import { existsSync } from 'node:fs'
import { dirname, relative, resolve, sep } from 'node:path'
import { SetupError } from '@belay/errors'
import { isWithin, realEntry, realPath } from '@belay/paths'
import { type BootOptions, findSession, type Runtime } from '@belay/runtime'
import { openStore, type WorkspaceStore } from '@belay/session'
import { quote } from '@belay/shell-syntax'
import { type Left, lastChange, listSome, type Selection, type Snapshots, stepsElsewhere } from '@belay/snapshots'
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

export const SNAPSHOTS_ALONE = {
  plugins: { 'guard-undo': true, snapshots: true },
  only: ({ key }: { key: string }) => key === 'snapshots',
}

/** Opens the snapshots even if undo is now turned off, or if the change to undo has broken `belay.yml`. */
export const openSteps = (cli: Invocation): Promise<Runtime> => openAnyway(cli, SNAPSHOTS_ALONE)

export async function openSnapshots(cli: Invocation): Promise<Snapshots> {
  return (await openSteps(cli)).ctx.snapshots
}

/** Starts a runtime, with the default settings if the files are broken. */
export async function openAnyway(cli: Invocation, options: Partial<BootOptions>): Promise<Runtime> {
  return cli.open(options).catch(async (error: unknown) => {
    if (!(error instanceof SetupError)) throw error
    const plain = await cli.open({ ...options, withoutFiles: true })
    cli.err.warning(`${error.message} Going on with the defaults.`)
    return plain
  })
}

/** The session that `flag` names, if the flag is given. Throws if there is no such session. */
export function namedSession(cli: Invocation, flag = 'session'): string | undefined {
  if (!cli.has(flag)) return undefined
  const store = cli.store()
  const id = findSession(store, cli.value(flag))
  if (store.log(id).storedHeader()) return id
  throw new SetupError(`There is no session "${id}" in ${store.workspace}. \`belay log\` shows the ones there are.`)
}

/** Names the sibling worktrees and given folders in which the agent has made a later step than any here. */
export function printElsewhere(cli: Invocation): void {
  const own = cli.store()
  for (const { workspace, number, time } of stepsElsewhere(own).get()) {
    if (time <= lastChange(own, '', 'undo') || lastChange(openStore(own.home, workspace), '', 'undo') < time) continue
    const path = relative(cli.io.cwd, workspace) || '.'
    cli.err.line(
      `A later step changed ${path}, a workspace of its own: belay undo ${number} --workspace ${quote(path)}`,
    )
  }
}

/**
 * An agent that began in a project also works in the worktrees and repositories inside it, and its steps are that project's.
 * So this moves to the enclosing workspace if that has the latest step here, and returns this folder's path in it.
 */
export function findSteps(cli: Invocation, kind: 'undo' | 'redo'): string | undefined {
  const own = cli.store()
  const found: { store: WorkspaceStore; inner: string; time: number }[] = []
  for (let folder = own.workspace; !cli.has('workspace') && folder !== dirname(folder); ) {
    folder = dirname(folder)
    const store = openStore(own.home, folder)
    const inner = relative(folder, own.workspace).replaceAll(sep, '/')
    if (existsSync(store.folder)) found.push({ store, inner, time: lastChange(store, inner, kind) })
  }
  const [latest] = found.filter(({ time }) => time > 0).sort((a, b) => b.time - a.time)
  if (!latest || latest.time <= lastChange(own, '', kind)) return undefined
  cli.moveTo(latest.store.workspace)
  cli.err.line(['dim', `The latest steps in ${latest.inner} are those of the workspace ${latest.store.workspace}.`])
  return latest.inner
}

/** What `--path` names, as steps name it. */
export function readPaths(cli: Invocation): string[] {
  const [{ workspace }, here] = [cli.store(), realPath(cli.io.cwd)]
  return cli.values('path').map((given) => {
    const path = realEntry(resolve(isWithin(workspace, here) ? here : workspace, given))
    return (isWithin(workspace, path) ? relative(workspace, path) : path).replaceAll(sep, '/')
  })
}

export function readSelection(cli: Invocation, kind: 'undo' | 'redo' = 'undo'): Selection {
  const nested = findSteps(cli, kind)
  const [typed] = cli.args
  if (typed !== undefined && !/^[1-9]\d{0,14}$/.test(typed)) {
    throw cli.usageError(`"${typed}" is not the number of a step. A file goes after --path.`)
  }
  const step = typed === undefined ? cli.number('step') : Number(typed)
  const flags = ['step', 'since', 'turn', 'last-turn'].filter((flag) => cli.has(flag)).map((flag) => `--${flag}`)
  const [one, other] = typed === undefined ? flags : [typed, ...flags]
  if (other) throw cli.usageError(`Give ${one} or ${other}, not both.`)
  const paths = readPaths(cli)
  // Other agents may be at work in the rest of that workspace.
  if (nested !== undefined && step === undefined && paths.length === 0) paths.push(nested)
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
    const steps = [...new Set(owned.map((change) => change.step))]
    if (steps.length > MAX_HINTS) out.line(['dim', `  in ${steps.length} steps, of which these are the latest:`])
    for (const step of steps.slice(0, MAX_HINTS)) {
      const line = `belay ${command} ${step} --all${owner === 'nobody' ? ' --path PATH' : ''}`
      out.line([
        'dim',
        `  \`${line}\` ${command === 'undo' ? 'takes back' : 'shows'} ${list(owned.filter((change) => change.step === step))}`,
      ])
    }
  }
}
