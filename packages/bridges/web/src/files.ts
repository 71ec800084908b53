// Joins the changes of several steps into one for each file.
import { posix } from 'node:path'
import { type Change, differs, type Entry, isAgents, type Step, sameEntry } from '@belay/snapshots'
import type { FileChange, Pair, Requests } from './api.ts'
import { type History, isFile } from './history.ts'

interface Run extends Pick<Change, 'path' | 'before' | 'after' | 'owner'>, Pick<FileChange, 'steps'> {
  oldPath?: string
  undone?: { by: number; isKept: boolean }
}

export function sideOf(entry: Entry | undefined): Pair['before'] {
  if (entry?.type === 'link') return { type: 'link', mode: 0, size: 0, target: entry.target }
  return entry?.type === 'file' ? { type: 'file', mode: entry.mode, size: entry.size, object: entry.object } : undefined
}

/**
 * `steps` are newest first. A file comes up again where somebody else has edited it in between, where only a part has been
 * undone, or where only a part is the agent's.
 */
export function fileChanges(history: History, steps: Step[], { session }: Requests['changes']): FileChange[] {
  const runs = new Map<string, Run[]>()
  for (const { number, changes } of steps.toReversed()) {
    for (const { path, before, after, owner } of changes.filter((change) => differs(change) && isFile(change))) {
      const earlier = runs.get(path) ?? []
      const [last, undone] = [earlier.at(-1), history.undoOf(number, path)]
      if (last && sameEntry(last.after, before) && last.owner === owner && last.undone?.by === undone?.by)
        Object.assign(last, { after, steps: [last.steps[0], number] })
      else runs.set(path, [...earlier, { path, before, after, owner, undone, steps: [number, number] }])
    }
  }
  const canUndo = steps.every(isAgents)
  return withRenames([...runs.values()].flat().filter(differs))
    .sort((a, b) => Number(Boolean(a.owner)) - Number(Boolean(b.owner)) || byFolder(a.path, b.path))
    .map(({ path, oldPath, before, after, owner, undone, steps: [first, last] }) => ({
      id: `${first}:${path}`,
      path,
      oldPath,
      before: sideOf(before),
      after: sideOf(after),
      owner,
      steps: [first, last],
      undo:
        canUndo && !undone
          ? { session, since: first, through: last, paths: [path, oldPath ?? []].flat(), all: owner && true }
          : undefined,
      undoneBy: undone?.by,
      isKept: undone?.isKept || undefined,
      undoneHunks: history.undoneHunks(last, path),
    }))
}

/** The order of a file tree, in which a folder's files stay together. */
function byFolder(a: string, b: string): number {
  const [left, right] = [a.replaceAll('/', '\0'), b.replaceAll('/', '\0')]
  return left < right ? -1 : Number(left > right)
}

/** A file that has gone and one that has come are a rename if they have the same content, or the same name in one step. */
function withRenames(runs: Run[]): Run[] {
  const left = new Set(runs)
  const identities = [
    (entry: Entry | undefined): unknown => entry?.type === 'file' && entry.size > 0 && entry.object,
    (entry: Entry | undefined, { path, steps }: Run): unknown =>
      entry?.type === 'file' && `${steps[0]} ${posix.basename(path)}`,
  ]
  for (const identify of identities) {
    const groups = new Map<string, { gone: Run[]; come: Run[] }>()
    for (const run of left) {
      const identity = !(run.before && run.after) && identify(run.before ?? run.after, run)
      if (!identity) continue
      const key = [identity, run.owner, run.undone?.by].join()
      const group = groups.get(key) ?? { gone: [], come: [] }
      group[run.after ? 'come' : 'gone'].push(run)
      groups.set(key, group)
    }
    for (const {
      gone: [old, ...others],
      come: [now, ...more],
    } of groups.values()) {
      if (!old || !now || others.length + more.length > 0 || old.path === now.path) continue
      const numbers = [...old.steps, ...now.steps]
      Object.assign(now, { oldPath: old.path, before: old.before, steps: [Math.min(...numbers), Math.max(...numbers)] })
      left.delete(old)
    }
  }
  return [...left]
}
