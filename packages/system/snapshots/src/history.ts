// Selects the steps for an undo or a redo. History is never rewritten: undos and redos are steps themselves, and the
// current state is found by reading the steps newest first.
import { SetupError } from '@belay/errors'
import { isUnder } from './disk.ts'
import { type Change, differs, sameEntry } from './entry.ts'
import { isAgents, type Step } from './steps.ts'
import type { Store } from './store.ts'

/** With none of these, the latest step that changed something. */
export interface Selection {
  step?: number
  /** Every step since the last prompt. */
  turn?: boolean
  /** Every step of this session, or with `turn`, of its last turn. */
  session?: string
  /** Only what is at or under these workspace-relative paths. */
  paths?: string[]
  /** Includes reverted changes, undos and redos. Use it only for display. */
  reverted?: boolean
}

/** A step, with the selected subset of its changes. */
export interface Part {
  step: Step
  changes: Change[]
}

/** Every step, newest first, with the changes that no later step has reverted. */
export function* standing(store: Store): Generator<Part> {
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
    for (const { path, reverts = [] } of changes) {
      for (const number of reverts) reverted.set(number, (reverted.get(number) ?? new Set<string>()).add(path))
    }
    if (step.late) waiting = [...waiting, { step, changes }].sort((a, b) => b.step.began - a.step.began)
    else yield { step, changes }
  }
  yield* waiting
}

/** The steps to undo, newest first. */
export function toUndo(store: Store, selection: Selection): Part[] {
  const scope = scopeOf(store, selection)
  const many = selection.step === undefined && (selection.turn || selection.session !== undefined)
  const parts: Part[] = []
  for (const { step, changes } of standing(store)) {
    if (step.ended < scope.since) break
    if (!(isAgents(step) || selection.reverted) || !isIn(scope, step)) continue
    const selected = within(selection.reverted ? step.changes : changes, selection.paths)
    const changed = selected.some(differs)
    // A step that changed only uncovered paths is listed too, so that the user is told about it.
    if (changed || (many && step.uncovered.length > 0) || selection.step !== undefined)
      parts.push({ step, changes: selected })
    if (many || parts.length === 0) continue
    if (!step.late?.completes || selection.step === step.number) break
    scope.step = step.late.follows
  }
  return parts
}

/** The undos to take back, newest first. */
export function toRedo(store: Store, selection: Selection): Part[] {
  const scope = scopeOf(store, selection)
  const chosen = selection.step !== undefined || selection.turn || selection.session !== undefined
  const known = new Map<number, boolean>()
  const isSelected = (number: number): boolean => {
    const step = known.has(number) ? undefined : store.steps.get(number)
    if (step) known.set(number, isIn(scope, step))
    return known.get(number) ?? false
  }
  const parts: Part[] = []
  for (const { step, changes } of standing(store)) {
    if (step.kind !== 'undo') continue
    const whole = !chosen || step.number === selection.step
    const selected = within(changes, selection.paths).filter(({ reverts = [] }) => whole || reverts.some(isSelected))
    if (selected.length > 0) parts.push({ step, changes: selected })
    if (!chosen && parts.length > 0) break
  }
  return parts
}

function within(changes: Change[], paths: string[] = []): Change[] {
  if (paths.length === 0) return changes
  const named = (path: string): boolean => paths.some((folder) => isUnder(folder, path))
  const databases = new Set(changes.filter(({ path }) => named(path)).map(({ database }) => database))
  return changes.filter(({ path, database }) => named(path) || (database !== undefined && databases.has(database)))
}

interface Scope {
  step?: number
  session?: string
  /** Steps that began before this time are excluded. */
  since: number
}

function scopeOf(store: Store, { step, turn, session }: Selection): Scope {
  if (step !== undefined && !store.steps.get(step)) {
    throw new SetupError(`There is no step ${step}. \`belay log\` shows the steps; old ones are pruned.`)
  }
  return { step, ...(turn ? lastTurn(store, session) : { session, since: 0 }) }
}

function isIn(scope: Scope, { number, session, began, late }: Step): boolean {
  const isStep =
    scope.step === undefined || scope.step === number || (late?.completes === true && scope.step === late.follows)
  return isStep && session === (scope.session ?? session) && began >= scope.since
}

/** The session that was last prompted or last changed something, and the time of its last prompt. */
function lastTurn(store: Store, named: string | undefined): Scope {
  let lastChanger: string | undefined
  for (const step of store.steps.newestFirst()) {
    if (isAgents(step)) lastChanger = step.session
    if (lastChanger !== undefined) break
  }
  for (const session of named === undefined ? store.workspace.sessions().reverse() : [named]) {
    for (const record of store.workspace.log(session).reversed()) {
      if (record.type === 'prompt') return { session, since: record.time }
    }
    if (session === lastChanger) break
  }
  return { session: named ?? lastChanger, since: 0 }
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
