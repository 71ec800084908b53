// Which steps an undo or a redo is about. Nothing is ever rewritten: both are steps of their own,
// and what stands follows from reading the steps newest first.
import { SetupError } from '@belay/session'
import { isUnder } from './disk.ts'
import { type Change, differs } from './entry.ts'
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
}

/** A step, with those of its changes that are meant. */
export interface Part {
  step: Step
  changes: Change[]
}

/** Every step, newest first, with the changes that no later step has reverted. */
export function* standing(store: Store): Generator<Part> {
  const reverted = new Map<number, Set<string>>()
  for (const step of store.steps.newestFirst()) {
    const gone = reverted.get(step.number)
    reverted.delete(step.number)
    const changes = gone ? step.changes.filter(({ path }) => !gone.has(path)) : step.changes
    for (const { path, reverts = [] } of changes) {
      for (const number of reverts) reverted.set(number, (reverted.get(number) ?? new Set<string>()).add(path))
    }
    yield { step, changes }
  }
}

/** The steps to undo, newest first. */
export function toUndo(store: Store, selection: Selection): Part[] {
  const matches = matcher(store, selection)
  const many = selection.step === undefined && (selection.turn || selection.session !== undefined)
  const parts: Part[] = []
  for (const { step, changes } of standing(store)) {
    if (!isAgents(step) || !matches(step)) continue
    const meant = within(changes, selection.paths)
    const changed = meant.some(differs)
    // A step that changed only what is not covered is listed too, so that the user hears of it.
    if (changed || (many && step.uncovered.length > 0) || selection.step !== undefined)
      parts.push({ step, changes: meant })
    if (!many && parts.length > 0) break
  }
  return parts
}

/** The undos to take back, newest first. */
export function toRedo(store: Store, selection: Selection): Part[] {
  const matches = matcher(store, selection)
  const chosen = selection.step !== undefined || selection.turn || selection.session !== undefined
  const known = new Map<number, boolean>()
  const isMeant = (number: number): boolean => {
    const step = known.has(number) ? undefined : store.steps.get(number)
    if (step) known.set(number, matches(step))
    return known.get(number) ?? false
  }
  const parts: Part[] = []
  for (const { step, changes } of standing(store)) {
    if (step.kind !== 'undo') continue
    const whole = !chosen || step.number === selection.step
    const meant = within(changes, selection.paths).filter(({ reverts = [] }) => whole || reverts.some(isMeant))
    if (meant.length > 0) parts.push({ step, changes: meant })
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

function matcher(store: Store, { step, turn, session }: Selection): (step: Step) => boolean {
  if (step !== undefined && !store.steps.get(step)) {
    throw new SetupError(`There is no step ${step}. \`belay log\` shows the steps; old ones are pruned.`)
  }
  const scope = turn ? lastTurn(store, session) : { session, since: 0 }
  return (other) =>
    (step === undefined || other.number === step) &&
    (scope.session === undefined || other.session === scope.session) &&
    other.began >= scope.since
}

/** The session that was last prompted or last changed something, and the time of its last prompt. */
function lastTurn(store: Store, named: string | undefined): { session?: string; since: number } {
  let stepped: string | undefined
  for (const step of store.steps.newestFirst()) {
    if (isAgents(step)) stepped = step.session
    if (stepped !== undefined) break
  }
  for (const session of named === undefined ? store.workspace.sessions().reverse() : [named]) {
    for (const record of store.workspace.log(session).reversed()) {
      if (record.type === 'prompt') return { session, since: record.time }
    }
    if (session === stepped) break
  }
  return { session: named ?? stepped, since: 0 }
}

/** What these steps, given newest first, did to each path as a whole. */
export function netChanges(parts: Part[]): Change[] {
  const net = new Map<string, Change>()
  for (const change of parts.flatMap(({ changes }) => changes.toReversed())) {
    const later = net.get(change.path)
    net.set(change.path, later ? { ...later, before: change.before } : change)
  }
  return [...net.values()].filter(differs).sort((a, b) => (a.path < b.path ? -1 : 1))
}
