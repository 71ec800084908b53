import type { Change, FileEntry } from '../entry.ts'
import { FILE, isRef, LEFTOVERS, STAGED, STASH, SYMBOLIC, type View } from './view.ts'

/** One key of a repository's view, or one path of its index, before and after a step. */
export interface GitChange extends Pick<Change, 'reverts'> {
  key: string
  before?: string
  after?: string
  /** Absent if the change is the call's. One that cannot be the call's is not recorded. */
  owner?: 'perhaps'
  /** For a stash: how many older ones there were. */
  older?: number
  /** What happened, in git's words. Of the changes that one phrase stands for, the first has it. */
  text?: string
}

/** What a step did to the workspace's repository. */
export interface RepositoryStep {
  changes: GitChange[]
  /** The commit that HEAD stood at, before and after. */
  commits: { before?: string; after?: string }
  /** A pack of the objects that the step made unreachable. */
  pack?: FileEntry
  /** Those objects were gone before they could be saved. */
  lost?: true
}

export const isLeftover = ({ key }: GitChange): boolean => LEFTOVERS.includes(key)

/** Whether a key belongs to one worktree, as against all of a repository's. */
export const isLocal = (key: string): boolean =>
  !key.startsWith(STASH) && (!key.startsWith('refs/') || /^refs\/(rewritten|bisect|worktree)\//.test(key))

export const stashesOf = (values: View['values']): string[] => [...values.keys()].filter((key) => key.startsWith(STASH))

export function compareViews(before: View['values'], after: View['values']): GitChange[] {
  const changes: GitChange[] = []
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    if (before.get(key) === after.get(key)) continue
    const older = key.startsWith(STASH) ? stashesOf(before.has(key) ? before : after).indexOf(key) : undefined
    changes.push({ key, before: before.get(key), after: after.get(key), older })
  }
  return changes
}

/** The objects that a key needs while it has this value. */
export function objectsOf(key: string, value: string | undefined): string[] {
  if (value === undefined || LEFTOVERS.includes(key)) return []
  if (key.startsWith(STASH)) return [key.slice(STASH.length)]
  if (isRef(key)) return value.startsWith(SYMBOLIC) ? [] : [value]
  // A submodule's commit is an object of another repository.
  if (key.startsWith(STAGED)) return [...value.matchAll(/^\S 1[02]\d+ (\w+)/gm)].map(([, id]) => id as string)
  const namesCommits = key === `${FILE}MERGE_HEAD` || /\/(autostash|onto|orig-head)$/.test(key)
  return namesCommits ? (value.match(/^[\da-f]{40,64}$/gm) ?? []) : []
}

const LOST = 'the objects that it made unreachable were gone before they could be saved'

/** These changes in git's words. */
export function describeRepository(changes: readonly GitChange[], lost = false): string[] {
  const texts = changes.flatMap(({ text, owner }) => (text ? `${owner ? 'perhaps ' : ''}${text}` : []))
  return lost && texts.length > 0 ? [LOST, ...texts] : texts
}
