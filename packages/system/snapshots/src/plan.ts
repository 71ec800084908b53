import { errorMessage } from '@belay/errors'
import { merge } from '@belay/git'
import { identityOf } from '@belay/paths'
import { ancestors, child, inspect, nameOf, namesIn } from './disk.ts'
import { type Change, differs, type Entry, isUnsaved, sameContent, sameEntry, wholeOf } from './entry.ts'
import type { Part } from './history.ts'
import { savePath } from './known-paths.ts'
import { possibleMoves } from './moved-folders.ts'
import { speller } from './spelling.ts'
import { filesOf } from './sqlite.ts'
import { isAgents, type Step } from './steps.ts'
import type { Store } from './store.ts'

const MAX_MERGED_SIZE = 8 * 1024 * 1024

/** One path of an undo: `before` is what is there now, and `after` what will be. */
export interface Action extends Change {
  /** A later edit of the file is kept. */
  merged?: true
  /** Why this would lose something, or cannot be done. */
  conflict?: string
  /** It is one end of the move of an uncovered folder, which cannot be moved back. */
  unmoved?: true
  /** Not even force can do it. */
  impossible?: true
}

/** Whether an undo would replace or remove a file that no call has named, and that the user may have saved meanwhile. */
export function mayBeUsers({ unpredicted, before }: Action): boolean {
  return unpredicted === true && before !== undefined && before.type !== 'folder'
}

interface PlanOptions {
  /** These paths stay as they are. Keeping one file of a database keeps all of its files. */
  keep?: string[]
  /** The changes are versions in between, each of which replaces a file that has not been written since its step ended or was undone. */
  replaces?: boolean
}

/** Works out what reverting these steps, given newest first, does to each path, and saves whatever it would replace. */
export async function plan(store: Store, parts: Part[], { keep = [], replaces }: PlanOptions = {}): Promise<Action[]> {
  const kept = new Set(keep)
  for (const { path, database } of parts.flatMap(({ changes }) => changes)) {
    if (database && kept.has(path)) for (const file of filesOf(database)) kept.add(file)
  }
  const rules = await store.rules()
  const actions = new Map<string, Action>()
  const folders = new Map<string, boolean>()
  const isFolder = (path: string): boolean => {
    if (!folders.has(path)) folders.set(path, inspect(rules.absolute(path))?.isDirectory() ?? false)
    return folders.get(path) as boolean
  }
  const spell = speller(rules)
  const moved = new Set(
    parts.flatMap(({ changes }) => changes.flatMap(({ before, after }) => wholeOf(after ?? before) ?? [])),
  )
  const saved = new Map<string, Entry | undefined>()
  const entryAt = async (path: string): Promise<Entry | undefined> => {
    // If an ancestor is now a link, it may lead outside the workspace, so the path is treated as missing.
    if (!ancestors(path).every(isFolder) || spell(path) !== path) return undefined
    const stats = moved.size > 0 ? inspect(rules.absolute(path)) : undefined
    const whole = stats && identityOf(stats)
    if (whole && moved.has(whole)) return { type: 'folder', mode: 0, whole }
    await savePath(store, saved, path)
    return saved.get(path)
  }
  const actionAt = async (path: string): Promise<Action> => {
    const known = actions.get(path)
    if (known) return known
    const now = await entryAt(path)
    const action = { path, before: now, after: now, reverts: [] }
    actions.set(path, action)
    return action
  }

  for (const { step, changes } of parts) {
    for (const change of changes.toReversed()) {
      const action = await actionAt(change.path)
      if (action.reverts?.at(-1) !== step.number) action.reverts?.push(step.number)
      if (change.unpredicted) action.unpredicted = true
      if (change.hunk && isAgents(step)) action.hunk = change.hunk
      if (change.database) action.database = change.database
      const isUntouched = replaces && isAsRecorded(store, step, action)
      if (!kept.has(change.path)) await revert(store, action, isUntouched ? { ...change, after: action.after } : change)
    }
  }
  leaveUnmovable([...actions.values()])
  for (const action of [...actions.values()].filter(({ after }) => after)) {
    if (differs(action)) await makeParents(action, actionAt)
  }
  // Deepest first, so that a folder is judged after all that it holds.
  for (const action of [...actions.values()].sort((a, b) => b.path.length - a.path.length)) {
    if (action.before?.type !== 'folder' || action.before.whole || action.after?.type === 'folder') continue
    const children = namesIn(rules.absolute(action.path)).map((name) => actions.get(child(action.path, name)))
    if (children.every((inner) => inner && !inner.after)) continue
    if (action.after) Object.assign(action, { conflict: 'is now a folder with other files in it', impossible: true })
    else Object.assign(action, { after: action.before, conflict: undefined })
  }
  for (const action of [...actions.values()].filter(differs)) {
    const twin = action.after && !action.before ? spell(action.path) : action.path
    const isInTheWay = nameOf(twin) !== nameOf(action.path) && (actions.get(twin)?.after ?? !actions.has(twin))
    if (isInTheWay) Object.assign(action, { conflict: `is now spelt ${twin}`, impossible: true })
    if (isUnsaved(action.before)) action.conflict ??= 'is being written, so no copy of it is whole. Stop what writes it'
    await verify(store, action)
  }
  // A database without its log is damaged, and so is one with another's.
  for (const { database, path } of [...actions.values()].filter(({ impossible }) => impossible)) {
    for (const other of database ? filesOf(database).flatMap((file) => actions.get(file) ?? []) : []) {
      if (!other.impossible && differs(other))
        Object.assign(other, { conflict: `belongs with ${path}`, impossible: true })
    }
  }
  return [...actions.values()].sort((a, b) => (a.path < b.path ? -1 : 1))
}

/** Whether a file is missing, older than the end of `step`, or as an undo or a redo has left it. */
function isAsRecorded({ steps }: Store, step: Step, { path, before: now }: Action): boolean {
  if (now?.type !== 'file' || (now.modified ?? 0) <= step.ended) return true
  const last = steps.since(step.number).findLast(({ changes }) => changes.some((change) => change.path === path))
  return (
    last !== undefined &&
    !isAgents(last) &&
    last.changes.some((change) => change.path === path && sameEntry(change.after, now))
  )
}

/** A moved folder stays where it is if its old place has been taken. If it is gone, nothing stands in for it. */
function leaveUnmovable(actions: Action[]): void {
  const moving = new Set(possibleMoves(actions).flatMap(({ from, to }) => [from, to]))
  for (const action of actions.filter((one) => !moving.has(one) && (wholeOf(one.before) || wholeOf(one.after)))) {
    if (differs(action)) Object.assign(action, { after: action.before, unmoved: true })
  }
}

/** Takes one change back, from the state that the later ones have left in `action.after`. */
async function revert(store: Store, action: Action, { before, after, database, movedIn, hunk }: Change): Promise<void> {
  const state = action.after
  // Whatever has taken the place of a moved folder is not covered, so it is never removed.
  if (wholeOf(after) && !wholeOf(state) && !wholeOf(before)) return
  action.after = before
  if (wholeOf(before) || wholeOf(after)) return
  if (movedIn && !sameEntry(state, before))
    action.conflict = 'was moved here from where undo cannot put it back, and may be the only copy'
  if (sameEntry(state, after) || sameEntry(state, before)) return
  // Even a reader rewrites a database's shared memory, and SQLite rebuilds it from the other files.
  if (database && action.path.endsWith('-shm')) return
  // A folder that was made again or given another mode has nothing of its own to lose.
  if (state?.type === 'folder' && (before ?? after)?.type === 'folder') return
  if (!database && sameEntry(before, after)) return void Object.assign(action, { after: state })

  const combined = database ? undefined : await mergeEntries(store, state, after, before).catch(() => undefined)
  if (combined) return void Object.assign(action, { after: combined, merged: true })
  action.conflict = !state ? 'was deleted since' : after ? 'was changed since' : 'was made again since'
  // Forcing a hunk overwrites only its own lines.
  if (hunk) action.after = (await mergeEntries(store, state, after, before, true).catch(() => undefined)) ?? before
}

/** `ours` with the changes from `base` to `theirs`, if those are files that merge cleanly. */
async function mergeEntries(
  store: Store,
  ours?: Entry,
  base?: Entry,
  theirs?: Entry,
  theirsWins = false,
): Promise<Entry | undefined> {
  if (ours?.type !== 'file' || base?.type !== 'file' || theirs?.type !== 'file') return undefined
  const mode = ours.mode === base.mode ? theirs.mode : ours.mode
  if (sameContent(ours, base)) return { ...theirs, mode }
  if (sameContent(theirs, base) || sameContent(theirs, ours)) return { ...ours, mode }
  if (!ours.object || !base.object || !theirs.object) return undefined
  if (Math.max(ours.size, base.size, theirs.size) > MAX_MERGED_SIZE) return undefined

  const { objects } = store
  const content = await merge(
    objects.read(ours.object, ours.size),
    objects.read(base.object, base.size),
    objects.read(theirs.object, theirs.size),
    theirsWins,
  )
  return content && { ...ours, mode, size: content.length, object: objects.blobs.save(content) }
}

async function makeParents(action: Action, actionAt: (path: string) => Promise<Action>): Promise<void> {
  for (const path of ancestors(action.path)) {
    const parent = await actionAt(path)
    if (parent.after?.type === 'folder') continue
    if (parent.after) parent.conflict = `is no longer a folder, and ${action.path} belongs in it`
    parent.after = parent.before?.type === 'folder' ? parent.before : { type: 'folder', mode: 0o755 }
  }
}

/** Finds a damaged copy before anything is changed. */
async function verify(store: Store, action: Action): Promise<void> {
  const { after } = action
  if (after?.type !== 'file') return
  try {
    if (!after.object) throw new Error('its content was never saved')
    for await (const _ of store.objects.stream(after.object, after.size));
  } catch (error) {
    Object.assign(action, { conflict: `cannot be restored: ${errorMessage(error)}`, impossible: true })
  }
}
