// A store is named after its workspace's path. When the workspace is moved, the store is renamed to follow it.
import { existsSync, readdirSync, renameSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { attempt } from '@belay/errors'
import { Journal, withLockSync } from '@belay/state'
import { LOG_FORMAT } from './log.ts'
import { identityAt, WorkspaceStore } from './store.ts'

const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? []

/** Every store whose workspace is known. One of version 1 names it only in its logs. */
export function storedWorkspaces(home: string): WorkspaceStore[] {
  return namesIn(join(home, 'workspaces')).flatMap((name) => {
    const folder = join(home, 'workspaces', name)
    const logged = (): unknown => {
      const [session = ''] = namesIn(join(folder, 'sessions'))
      return new Journal(join(folder, 'sessions', session, 'log.jsonl'), LOG_FORMAT).storedHeader()?.workspace
    }
    const path = attempt(() => new WorkspaceStore(home, '', folder).owner.get()?.path ?? logged())
    return typeof path === 'string' ? new WorkspaceStore(home, path, folder) : []
  })
}

/** The store of a workspace, with the history that the same folder had under another path. */
export function openStore(home: string, workspace: string): WorkspaceStore {
  const store = new WorkspaceStore(home, workspace)
  // Where the state cannot be written, as in a sandbox, the next command outside follows the move.
  attempt(() => {
    const identity = identityAt(workspace)
    if (!identity || store.owner.get()?.identity === identity) return
    if (existsSync(store.folder) || formerStore(store, identity))
      withLockSync(join(home, 'locks', 'workspaces'), () => follow(store, identity))
  })
  return store
}

function formerStore({ home }: WorkspaceStore, identity: string): WorkspaceStore | undefined {
  return storedWorkspaces(home).find(
    (other) =>
      attempt(() => other.owner.get())?.identity === identity &&
      !(other.isInPlace() && identityAt(other.workspace) === identity),
  )
}

function follow(store: WorkspaceStore, identity: string): void {
  const { home, workspace } = store
  const previous = store.owner.get()?.identity
  if (previous === identity) return
  // A new folder takes over the history of one that was deleted, so that undo can fill it. Not of one that was set aside.
  const siblings = previous ? namesIn(dirname(workspace)).map((name) => join(dirname(workspace), name)) : []
  const setAside = siblings.find((path) => identityAt(path) === previous)
  if (setAside) move(store, new WorkspaceStore(home, setAside), previous)
  const former = formerStore(store, identity)
  if (former) move(former, store, identity)
  else if (existsSync(store.folder)) store.owner.set({ path: workspace, identity })
}

function move(from: WorkspaceStore, to: WorkspaceStore, identity: string | undefined): void {
  // What an earlier folder at that path has left stays, and is still found by its identity.
  if (existsSync(to.folder)) renameSync(to.folder, `${to.folder}.${Date.now()}`)
  // After a kill between these two, the next command finds the store and moves it again.
  from.owner.set({ path: to.workspace, identity })
  renameSync(from.folder, to.folder)
}
