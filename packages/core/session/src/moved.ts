// A store is named after its workspace's path. When the workspace is moved, the store is renamed to follow it.
import { cpSync, existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { Journal, withLockSync } from '@belay/state'
import { LOG_FORMAT } from './log.ts'
import { identityAt, renamedBeside, WorkspaceStore } from './store.ts'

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
  const owned = storedWorkspaces(home).map((store) => ({ store, owner: attempt(() => store.owner.get()) }))
  const isThere = (store: WorkspaceStore): boolean => store.isInPlace() && identityAt(store.workspace) === identity
  const own = owned.find(({ store, owner }) => owner?.identity === identity && !isThere(store))
  return (own ?? owned.find(({ owner }) => owner?.former?.identity === identity))?.store
}

function follow(store: WorkspaceStore, identity: string): void {
  const { home, workspace } = store
  const previous = store.owner.get()?.identity
  if (previous === identity) return
  // A new folder takes over the history of one that was deleted, so that undo can fill it. Not of one that was set aside.
  const setAside = renamedBeside(workspace, previous)
  if (setAside) move(store, new WorkspaceStore(home, setAside), previous)
  const former = formerStore(store, identity)
  const owner = former?.owner.get()
  if (former)
    move(owner?.former?.identity === identity ? copyUntil(former, owner.former.until) : former, store, identity)
  else if (existsSync(store.folder))
    store.owner.set({
      path: workspace,
      identity,
      former: previous ? { identity: previous, until: Date.now() } : undefined,
    })
}

/** What a store held before another folder took it over. Content and logs are taken whole, since they only grow. */
function copyUntil(store: WorkspaceStore, until: number): WorkspaceStore {
  const copy = new WorkspaceStore(store.home, store.workspace, join(store.home, 'moving'))
  const isOld = (path: string): boolean => {
    const stats = statSync(path)
    const isContent = /[/\\](objects|large)[/\\]/.test(path.slice(store.folder.length))
    return stats.isDirectory() || isContent || (path.endsWith('.jsonl') ? stats.birthtimeMs : stats.mtimeMs) <= until
  }
  rmSync(copy.folder, { recursive: true, force: true })
  cpSync(store.folder, copy.folder, { recursive: true, preserveTimestamps: true, filter: isOld })
  return copy
}

function move(from: WorkspaceStore, to: WorkspaceStore, identity: string | undefined): void {
  // What an earlier folder at that path has left stays, and is still found by its identity.
  if (existsSync(to.folder)) renameSync(to.folder, `${to.folder}.${Date.now()}`)
  // After a kill between these two, the next command finds the store and moves it again.
  from.owner.set({ path: to.workspace, identity })
  renameSync(from.folder, to.folder)
}
