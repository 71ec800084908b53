// Selects the steps, and the changes in them, for an undo, a redo or a diff.
import { SetupError } from '@belay/errors'
import { isUnder } from './disk.ts'
import { type Change, differs, type Entry, wholeOf } from './entry.ts'
import { type GitChange, isLeftover } from './git/changes.ts'
import { type Part, standing } from './history.ts'
import { isAgents, type Step, type Version } from './steps.ts'
import type { Store } from './store.ts'

/** With none of these, the latest step that changed something. */
export interface Selection {
  step?: number
  /** This step and all after it. */
  since?: number
  /** With `since`: the last step of the range. */
  through?: number
  /** Every step since the last prompt. */
  turn?: boolean
  /** Every step of the latest turn that changed something. */
  lastTurn?: boolean
  /** Every step of this session, or with `turn`, of its last turn. */
  session?: string
  /** Only what is at or under these workspace-relative paths. */
  paths?: string[]
  /** Also what is only perhaps the agent's. Together with `paths`, also nobody's changes there. */
  all?: boolean
  /** Also what the steps did to git. A step that changed only git then counts like any other. */
  git?: boolean
  /** With `step`: the version that files had while it was open, in place of its own changes. 1 is the last of each file. */
  between?: number
  /** As if no step, undo or redo had come after this one. */
  upTo?: number
  /** Includes reverted changes, undos and redos. Use it only for display. */
  reverted?: boolean
}

/** A change that is left out, because it is not known to be the agent's. */
export interface Left extends Required<Pick<Change, 'path' | 'owner'>> {
  step: number
}

/** Whether the selection is a turn, a session or a range, as against one step. */
export function isMany({ step, since, turn, lastTurn, session }: Selection): boolean {
  return step === undefined && Boolean(turn || lastTurn || since !== undefined || session !== undefined)
}

/** Whether the selection names steps, as against meaning the latest. */
export function isChosen(selection: Selection): boolean {
  return selection.step !== undefined || isMany(selection)
}

/**
 * The steps to undo, newest first, and what is left out of them and of the steps that were passed over. With `revives`, a
 * turn, a session or a range also takes the deletions that are perhaps the agent's, since a file that comes back harms nothing.
 */
export function toUndo(
  store: Store,
  selection: Selection,
  revives = false,
): { parts: Part[]; left: Left[]; scope: Scope } {
  const { all = false, paths = [] } = selection
  const many = isMany(selection)
  const split = ({ step, changes }: Part): [taken: Change[], others: Change[]] => {
    const named = within(selection.reverted ? step.changes : changes, paths)
    const deleted = new Set(revives && many ? named.filter(({ after }) => !after).map(({ path }) => path) : [])
    const isTaken = ({ path, owner, database = path }: Change): boolean =>
      owner === 'perhaps'
        ? all || deleted.has(database)
        : !owner || (all && paths.some((one) => isUnder(one, database)))
    return [named.filter(isTaken), named.filter((change) => !isTaken(change))]
  }
  // With `paths`, git is taken back for the steps that changed one of those.
  const gitOf = (part: Part): GitChange[] => {
    if (!selection.git || (paths.length > 0 && within(part.step.changes, paths).length === 0)) return []
    const taken = (selection.reverted ? (part.step.repository?.changes ?? []) : part.git).filter(
      ({ owner }) => all || !owner,
    )
    return taken.every(isLeftover) ? [] : taken
  }
  const scope = scopeOf(store, selection, (part) => split(part)[0].some(differs) || gitOf(part).length > 0)
  const parts: Part[] = []
  const left: Left[] = []
  for (const part of standing(store)) {
    const { step } = part
    if (step.ended < scope.since || step.number < scope.first) break
    if (!(isAgents(step) || selection.reverted) || !isIn(scope, step)) continue
    const [selected, others] = split(part)
    for (const { path, owner } of others.filter(differs)) if (owner) left.push({ path, owner, step: step.number })
    // A step that changed only uncovered paths is listed too, so that the user is told about it.
    const git = gitOf(part)
    if (selected.some(differs) || git.length > 0 || (many && step.uncovered.length > 0) || selection.step !== undefined)
      parts.push({ step, changes: selected, git })
    // `all` adds to the latest step that is the agent's for certain. It never stands in for that step.
    const isFound =
      selected.some((change) => change.owner !== 'perhaps' && differs(change)) || git.some(({ owner }) => !owner)
    if (many || !(isFound || scope.step !== undefined)) continue
    if (!step.late?.completes || selection.step === step.number) break
    scope.step = step.late.follows
  }
  return { parts, left, scope }
}

/** A step, as if it had changed each file from one of the versions that were seen while it was open. */
export function toVersion({ steps }: Store, { step: number = 0, between = 1, paths }: Selection): Part {
  const step = steps.get(number)
  const versions = step ? byAge(step)[between - 1] : undefined
  if (!step || !versions)
    throw new SetupError(
      `Step ${number} has no version ${between} in between. \`belay undo ${number} --dry-run\` names those that it has.`,
    )
  const after = (path: string): Entry | undefined => step.changes.findLast((change) => change.path === path)?.after
  return {
    step,
    git: [],
    changes: within(
      versions.map(({ path, entry }) => ({ path, before: entry, after: after(path) })),
      paths,
    ),
  }
}

/** The versions in between of a step: the last of each file, then the one before that, and so on. */
export function byAge({ between = [] }: Step): Version[][] {
  const rounds: Version[][] = []
  const counts = new Map<string, number>()
  for (const version of between.toReversed()) {
    const age = counts.get(version.path) ?? 0
    counts.set(version.path, age + 1)
    rounds[age] = [version, ...(rounds[age] ?? [])]
  }
  return rounds
}

/** The undos to take back, newest first. */
export function toRedo(store: Store, selection: Selection): Part[] {
  const scope = scopeOf(
    store,
    selection,
    ({ step, changes, git }) =>
      changes.length + git.length < step.changes.length + (step.repository?.changes.length ?? 0),
  )
  const chosen = isChosen(selection)
  const known = new Map<number, boolean>()
  const isSelected = (number: number): boolean => {
    const step = known.has(number) ? undefined : store.steps.get(number)
    if (step) known.set(number, isIn(scope, step))
    return known.get(number) ?? false
  }
  const parts: Part[] = []
  for (const { step, changes, git } of standing(store)) {
    if (step.kind !== 'undo' || step.number > (selection.upTo ?? Infinity)) continue
    const whole = !chosen || step.number === selection.step
    const isTaken = ({ reverts = [] }: Pick<Change, 'reverts'>): boolean => whole || reverts.some(isSelected)
    const part = {
      step,
      changes: within(changes, selection.paths).filter(isTaken),
      git: selection.paths?.length ? [] : git.filter(isTaken),
    }
    if (part.changes.length + part.git.length > 0) parts.push(part)
    if (!chosen && parts.length > 0) break
  }
  return parts
}

function within(changes: Change[], paths: string[] = []): Change[] {
  if (paths.length === 0) return changes
  const named = (path: string): boolean => paths.some((folder) => isUnder(folder, path))
  // The files of a database go together, and so do the two ends of a folder's move.
  const groupOf = ({ database, before, after }: Change): string | undefined => database ?? wholeOf(after ?? before)
  const groups = new Set(changes.filter(({ path }) => named(path)).flatMap((change) => groupOf(change) ?? []))
  return changes.filter((change) => named(change.path) || groups.has(groupOf(change) as string))
}

export interface Scope extends Turn {
  step?: number
  /** The first and the last number that a step may have. */
  first: number
  last: number
}

interface Turn {
  session?: string
  /** Steps that began before this time are excluded. */
  since: number
}

function scopeOf(store: Store, selection: Selection, isCandidate: (part: Part) => boolean): Scope {
  const { step, since, turn, session, through = Infinity, upTo = Infinity } = selection
  for (const number of [step, since]) {
    if (number !== undefined && !store.steps.get(number))
      throw new SetupError(`There is no step ${number}. \`belay log\` shows the steps; old ones are pruned.`)
  }
  const range = { step, first: since ?? 0, last: Math.min(through, upTo) }
  if (selection.lastTurn)
    return { ...range, ...lastTurnWith(store, (part) => part.step.number <= upTo && isCandidate(part), session) }
  return { ...range, ...(turn ? currentTurn(store, session) : { session, since: 0 }) }
}

/** A step that was found late belongs just after the one that it follows. */
function placeOf({ number, late }: Step): number {
  return late ? late.follows + (late.completes ? 0 : 0.5) : number
}

export function isIn(scope: Scope, step: Step): boolean {
  const { number, session, began } = step
  const isStep = scope.step === undefined || scope.step === number || scope.step === placeOf(step)
  const isInRange = (placeOf(step) >= scope.first || number === scope.first) && number <= scope.last
  return isStep && isInRange && session === (scope.session ?? session) && began >= scope.since
}

/** The turn of the agent's latest step that is a candidate. */
function lastTurnWith(store: Store, isCandidate: (part: Part) => boolean, named: string | undefined): Turn {
  for (const part of standing(store)) {
    const { session, began } = part.step
    if (!isAgents(part.step) || session !== (named ?? session) || !isCandidate(part)) continue
    for (const record of store.workspace.log(session).reversed()) {
      if (record.type === 'prompt' && record.time <= began) return { session, since: record.time }
    }
    return { session, since: 0 }
  }
  return { session: named, since: 0 }
}

/** The session that was last prompted or last changed something, and the time of its last prompt. */
function currentTurn(store: Store, named: string | undefined): Turn {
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
