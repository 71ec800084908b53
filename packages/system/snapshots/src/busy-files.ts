// The files that some other process, such as a dev server, is writing.
import { join, resolve } from 'node:path'
import { attempt } from '@belay/errors'
import { StateFile, shape } from '@belay/state'
import type { Change } from './entry.ts'
import { openFiles } from './open-files.ts'
import type { OpenStep, Step } from './steps.ts'
import type { Store } from './store.ts'

/** How many of the latest steps are searched for the files that a background task keeps changing. */
const RECENT_STEPS = 10
const MAX_DOUBTFUL = 100

/** A cache of the paths that have lately changed while no call may have written them. */
function doubtfulFile({ folder }: Store): StateFile<string[]> {
  return new StateFile(join(folder, 'doubtful.json'), 1, () => [], shape.list(shape.text))
}

const doubtfulIn = (store: Store): string[] => attempt(() => doubtfulFile(store).get()) ?? []

/** Whoever has a database open writes its side files too. */
const pathsOf = ({ path, database }: Change): string[] => (database === undefined ? [path] : [path, database])

function heldAmong({ root }: Store, paths: string[]): string[] {
  if (paths.length === 0) return []
  const open = openFiles(paths.map((path) => resolve(root, path)))
  const held = new Set(open.filter(({ writes, isDeleted }) => writes && !isDeleted).map(({ path }) => path))
  return paths.filter((path) => held.has(resolve(root, path)))
}

export function noteDoubtful(store: Store, changes: Change[]): void {
  const paths = changes.filter(({ owner, after }) => owner && after?.type === 'file').flatMap(pathsOf)
  if (paths.length === 0) return
  const known = doubtfulIn(store)
  const all = new Set([...known, ...paths])
  if (all.size > known.length) attempt(() => doubtfulFile(store).set([...all].slice(-MAX_DOUBTFUL)))
}

/** Those of the doubtful files that are held open as a call begins. If the call stops their server, nothing holds them at its end. */
export function heldAtStart(store: Store): string[] | undefined {
  const known = doubtfulIn(store)
  const held = heldAmong(store, known)
  if (held.length < known.length) attempt(() => doubtfulFile(store).set(held))
  return held.length > 0 ? held : undefined
}

export function heldOpen(store: Store, { held: before = [] }: OpenStep, changes: Change[]): Change[] {
  const held = new Set([...before, ...heldAmong(store, changes.flatMap(pathsOf))])
  return changes.filter((change) => pathsOf(change).some((path) => held.has(path)))
}

export function keptChanging({ steps }: Store, step: OpenStep, changes: Change[]): Change[] {
  if (changes.length === 0 || !steps.allOpen().some(({ background }) => background)) return []
  const recent = steps.since(Math.max(0, steps.last() - RECENT_STEPS))
  const counter = (counts: (other: Step) => boolean): ((change: Change) => number) => {
    const times = new Map<string, number>()
    for (const { path } of recent.filter(counts).flatMap((other) => other.changes))
      times.set(path, (times.get(path) ?? 0) + 1)
    return ({ path }) => times.get(path) ?? 0
  }
  if (step.background) {
    const byThisTask = counter(({ call }) => call === step.call)
    return changes.filter((change) => byThisTask(change) > 0)
  }
  // The person's saves fall between calls too. If a call then cuts their file short, that must be undone.
  const betweenCalls = counter(({ kind, late }) => kind === 'background' && !late)
  const grew = ({ before, after }: Change): boolean =>
    before?.type === 'file' && after?.type === 'file' && after.size > before.size
  return changes.filter((change) => change.unpredicted && grew(change) && betweenCalls(change) >= 2)
}
