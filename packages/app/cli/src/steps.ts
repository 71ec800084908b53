// What `undo`, `redo` and `diff` share: reaching the snapshots, and choosing steps.
import { relative, resolve, sep } from 'node:path'
import { SetupError } from '@belay/errors'
import { isWithin, realEntry, realPath } from '@belay/paths'
import { findSession } from '@belay/runtime'
import type { Selection, Snapshots } from '@belay/snapshots'
import type { Flag, Invocation } from './command.ts'

export const SELECTION_FLAGS: Record<string, Flag> = {
  step: { value: 'N', help: 'this step, as numbered by `belay log`' },
  turn: { help: 'every step since the last prompt' },
  session: { value: 'ID', help: 'every step of this session; "last" is the latest' },
  path: { value: 'PATH', multiple: true, help: 'only this file or folder; may be given several times' },
}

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
  const step = cli.number('step')
  if (step !== undefined && cli.has('turn')) throw cli.usageError('Give --step or --turn, not both.')
  const here = realPath(cli.io.cwd)
  const paths = cli.values('path').map((typed) => {
    const path = realEntry(resolve(isWithin(store.workspace, here) ? here : store.workspace, typed))
    if (!isWithin(store.workspace, path)) throw cli.usageError(`${path} is outside the workspace ${store.workspace}.`)
    return relative(store.workspace, path).replaceAll(sep, '/')
  })
  return { step, turn: cli.has('turn'), session: namedSession(cli), paths }
}
