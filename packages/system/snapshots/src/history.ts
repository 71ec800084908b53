// History is never rewritten: undos and redos are steps themselves, and the current state is found by reading the steps
// newest first.

import type { WorkspaceStore } from '@belay/session'
import { isUnder } from './disk.ts'
import { type Change, differs, sameEntry } from './entry.ts'
import type { GitChange } from './git/changes.ts'
import { snapshotFolder } from './scanner-pool.ts'
import { StepStore } from './step-store.ts'
import { isAgents, type Step } from './steps.ts'
import type { Store } from './store.ts'

/** A step, with the selected subset of its changes. */
export interface Part {
  step: Step
  changes: Change[]
  git: GitChange[]
}

/** No path is like this, so one set holds both. */
const nameOfKey = (key: string): string => `\0${key}`

/** Every step, newest first, with the changes that no later step has reverted. */
export function* standing(store: Pick<Store, 'steps'>): Generator<Part> {
  const reverted = new Map<number, Set<string>>()
  /** The steps that were found late, until their place comes. */
  let waiting: Part[] = []
  for (const step of store.steps.newestFirst()) {
    const isDue = (part: Part): boolean => (part.step.late?.follows ?? 0) >= step.number
    yield* waiting.filter(isDue)
    waiting = waiting.filter((part) => !isDue(part))
    const gone = reverted.get(step.number)
    reverted.delete(step.number)
    const changes = gone ? step.changes.filter(({ path }) => !gone.has(path)) : step.changes
    for (const { path, reverts = [] } of changes.filter(({ hunk }) => !hunk)) {
      for (const number of reverts) reverted.set(number, (reverted.get(number) ?? new Set<string>()).add(path))
    }
    const git = (step.repository?.changes ?? []).filter(({ key }) => !gone?.has(nameOfKey(key)))
    for (const { key, reverts = [] } of git) {
      for (const number of reverts)
        reverted.set(number, (reverted.get(number) ?? new Set<string>()).add(nameOfKey(key)))
    }
    if (step.late) waiting = [...waiting, { step, changes, git }].sort((a, b) => b.step.began - a.step.began)
    else yield { step, changes, git }
  }
  yield* waiting
}

/** `parts`, with the undos that have taken back single hunks of them. Newest first. */
export function withHunkUndos(store: Pick<Store, 'steps'>, parts: Part[]): Part[] {
  const taken = new Map(parts.map((part) => [part.step.number, part]))
  const first = parts.reduce((least, { step }) => Math.min(least, step.number), Infinity)
  const isOfParts = ({ path, hunk, reverts = [] }: Change): boolean =>
    hunk !== undefined && reverts.some((number) => taken.get(number)?.changes.some((change) => change.path === path))
  const all: Part[] = []
  for (const { step, changes } of standing(store)) {
    if (step.number < first) break
    const part = taken.get(step.number) ?? { step, changes: changes.filter(isOfParts), git: [] }
    if (taken.delete(step.number) || part.changes.length > 0) all.push(part)
  }
  return [...all, ...taken.values()]
}

/** When the latest step ended that an undo, or a redo, would take back under a folder of a workspace. 0 if there is none. */
export function lastChange(workspace: WorkspaceStore, folder: string, kind: 'undo' | 'redo'): number {
  for (const { step, changes, git } of standing({ steps: new StepStore(snapshotFolder(workspace), () => {}) })) {
    const counts = kind === 'undo' ? isAgents(step) : step.kind === 'undo'
    const paths = [...changes, ...(step.between ?? [])].map(({ path }) => path)
    if (counts && [...paths, ...git.map(() => '')].some((path) => isUnder(folder, path))) return step.ended
  }
  return 0
}

/**
 * What these steps, given newest first, did to each path as a whole. Where someone else edited the file
 * between two of them, the path comes up once for each unbroken run, oldest first.
 */
export function netChanges(parts: Part[]): Change[] {
  const runs = new Map<string, Change[]>()
  for (const change of parts.flatMap(({ changes }) => changes.toReversed())) {
    const [next, ...later] = runs.get(change.path) ?? []
    const joined = next && sameEntry(change.after, next.before)
    runs.set(change.path, joined ? [{ ...next, before: change.before }, ...later] : [change, next ?? [], later].flat())
  }
  return [...runs.keys()].sort().flatMap((path) => runs.get(path)?.filter(differs) ?? [])
}
