// A call may change a sibling worktree, or a folder that its host was given. Each is a workspace with steps of its own.
import { dirname } from 'node:path'
import { caller } from '@belay/caller'
import { repositoryOf } from '@belay/git'
import { type Call, type Effect, executorOf, isChange, placesOf } from '@belay/hooks'
import { isWithin, realPath } from '@belay/paths'
import type { WorkspaceStore } from '@belay/session'
import type { StateFile } from '@belay/state'

export type Placed = Pick<Call, 'footprint' | 'folders' | 'executor' | 'host'>

function siblingAround(workspace: string, path: string): string | undefined {
  const own = repositoryOf(workspace)
  for (let found = own && repositoryOf(path); own && found; found = repositoryOf(dirname(found.root))) {
    if (realPath(found.commonDir) === realPath(own.commonDir)) return found.root === own.root ? undefined : found.root
    if (found.root === dirname(found.root)) break
  }
}

function givenAround(workspace: string, path: string, folders: readonly string[]): string | undefined {
  const folder = folders.find((given) => isWithin(given, path))
  const choices = folder === undefined ? [] : [repositoryOf(path)?.root ?? folder, folder]
  return choices.find((root) => !isWithin(root, workspace) && !isWithin(root, realPath(caller().home)))
}

/** The other workspaces in which an effect happens. A change happens in one at most. */
export function neighboursOf(store: WorkspaceStore, call: Placed, effect: Effect): string[] {
  const { workspace } = store
  const { nesting, remote } = executorOf(call)
  return (nesting || remote ? [] : placesOf(effect)).flatMap((path) => {
    if (isWithin(workspace, path) || isWithin(realPath(store.home), path)) return []
    const root = siblingAround(workspace, path) ?? givenAround(workspace, path, call.folders ?? [])
    if (root === undefined || isWithin(root, realPath(caller().home))) return []
    // Nobody could run `belay undo` in a folder that is gone.
    return effect.kind === 'delete' && !effect.partial && path === root ? [] : root
  })
}

/** The call as the workspace at `root` sees it, or with no `root` its own: without what the others record. */
export function shareOf(store: WorkspaceStore, call: Call, root?: string): Call {
  const isHere = (effect: Effect): boolean => !isChange(effect) || neighboursOf(store, call, effect)[0] === root
  return { ...call, footprint: call.footprint.filter(isHere), approved: call.approved.filter(isHere) }
}

/** A step that a call of this workspace has made in another. */
interface StepElsewhere {
  workspace: string
  number: number
  session: string
  time: number
}

/** The latest such step in each other workspace. */
export function stepsElsewhere(store: WorkspaceStore): StateFile<StepElsewhere[]> {
  return store.state<StepElsewhere[]>('neighbours', 1, () => [])
}

export function lastPrompt(store: WorkspaceStore, session: string): { text: string; time: number } | undefined {
  for (const record of store.log(session).reversed()) if (record.type === 'prompt') return record
}

/** Copies the session's last prompt to a neighbour's log, so that a turn means the same there. */
export function shareTurn(from: WorkspaceStore, to: WorkspaceStore, session: string): void {
  const prompt = lastPrompt(from, session)
  if (!prompt || lastPrompt(to, session)?.time === prompt.time) return
  const log = to.log(session)
  log.append({ type: 'prompt', ...prompt })
  log.close()
}
