import { rmSync } from 'node:fs'
import { errorMessage, SetupError } from '@belay/errors'
import { readHead } from '@belay/git'
import { type Between, cautionsOfActions, cautionsOfUndo, prunedSteps } from './cautions.ts'
import { inspect, isForbidden } from './disk.ts'
import { type Change, differs } from './entry.ts'
import { type GitAdvice, gitAdvice } from './git-advice.ts'
import type { Part } from './history.ts'
import { clearAfterRestore } from './leftovers.ts'
import { type Action, plan } from './plan.ts'
import type { Recorder } from './recorder.ts'
import { restore } from './restore.ts'
import { isChosen, type Left, type Selection, toRedo, toUndo, toVersion } from './selection.ts'
import { isAgents, type Step } from './steps.ts'
import type { Store } from './store.ts'
import { describeSteps } from './words.ts'

export interface RevertOptions extends Omit<Selection, 'reverted'> {
  /** Work out what would happen, and change nothing in the workspace. */
  dryRun?: boolean
  /** Overwrite later edits, and go across a branch switch. What is overwritten is saved first. */
  force?: boolean
  /** Paths to leave as they are. They count as dealt with, so the next undo goes on to the step before. */
  keep?: string[]
  /** The session whose agent asks for it, if the user does not. */
  by?: string
}

export interface Reversal {
  /** `planned` is the outcome of a dry run. After `conflict` and `stopped`, nothing has changed. */
  status: 'done' | 'planned' | 'nothing' | 'conflict' | 'stopped'
  /** The steps that it is about, newest first. */
  steps: Step[]
  /** The paths that change, or that stand in the way. */
  actions: Action[]
  /** The changes that it leaves as they are, because they may not be the agent's. */
  left?: Left[]
  /** The versions that files had while those steps were open, and that may be the user's own saves. */
  between?: Between[]
  /** What belongs to the selection, and is no longer stored. */
  missing?: string[]
  /** It finished an undo or a redo that had been cut short, and did nothing else. */
  resumed?: true
  git?: GitAdvice
  warnings: string[]
}

/** Undoes or redoes. Either is written down as a step before the first file changes, so it can be finished or taken back. */
export function revert(
  store: Store,
  recorder: Recorder,
  kind: 'undo' | 'redo',
  options: RevertOptions,
): Promise<Reversal> {
  const { steps, restoring: pending } = store
  if (!inspect(store.folder)) return Promise.resolve({ status: 'nothing', steps: [], actions: [], warnings: [] })

  return steps.locked(async () => {
    // A process that was killed before it had written its step down has left that number to a later call.
    const noted = steps.get(pending.get() ?? 0)
    const unfinished = noted && !isAgents(noted) ? noted : undefined
    if (unfinished && !options.dryRun) await clearAfterRestore(store, unfinished.changes)
    const resumed = unfinished?.kind === kind ? unfinished : undefined
    // While a restore is half done, a scan would take its changes for a running step's.
    if (!unfinished) await recorder.settleLocked(() => true)

    const asked = choose(store, kind, options)
    if (resumed) assertNothingElse(resumed, asked.parts, options)
    const {
      parts,
      left = [],
      warnings = [],
      between = [],
      missing = [],
    }: Choice = resumed ? { parts: [backwards(resumed)] } : asked
    const actions = await plan(store, parts, { keep: options.keep, replaces: options.between !== undefined }).catch(
      explainForbidden,
    )
    const git = resumed || options.between ? undefined : await gitAdvice(store.root, parts)
    const changing = new Set(actions.filter(differs).map(({ path }) => path))
    const result = {
      left: left.filter(({ path }) => !changing.has(path)),
      steps: parts.map(({ step }) => step),
      actions: actions.filter((action) => differs(action) || action.conflict),
      git,
      warnings: [...warnings, ...(await cautionsOfActions(store, actions))],
      ...(between.length > 0 && { between }),
      ...(missing.length > 0 && { missing }),
      ...(resumed && { resumed: true as const }),
    }
    if (actions.length === 0) return { ...result, status: 'nothing' }
    if (git?.stops && !options.force) return { ...result, status: 'stopped' }
    if ((missing.length > 0 || actions.some(({ conflict }) => conflict)) && !options.force)
      return { ...result, status: 'conflict' }
    if (options.dryRun) return { ...result, status: 'planned' }

    const changes = actions.map((action) => toChange(action.impossible ? leave(action) : action))
    if (!resumed) {
      pending.update(() => steps.last() + 1)
      const head = await readHead(store.root)
      const git = head && { before: head, after: head, moves: [] }
      const origin = { session: '', call: '', title: `${kind} of ${describeSteps(result.steps)}` }
      store.add(
        { kind, ...origin, began: Date.now(), ended: Date.now(), changes, uncovered: [], git, by: options.by },
        sessionsOf(store, parts),
      )
    }
    try {
      await restore(store, changes)
    } catch (error) {
      const other = kind === 'undo' ? 'redo' : 'undo'
      throw new Error(
        `${errorMessage(error)}. Mend that, then \`belay ${kind}\` finishes the job, or \`belay ${other}\` takes it back.`,
      )
    }
    rmSync(pending.path, { force: true })
    return { ...result, status: 'done' }
  })
}

interface Choice extends Partial<Pick<Reversal, 'left' | 'warnings' | 'between' | 'missing'>> {
  parts: Part[]
}

function choose(store: Store, kind: 'undo' | 'redo', selection: Selection): Choice {
  if (kind === 'redo') return { parts: toRedo(store, selection) }
  if (selection.between !== undefined) return { parts: [toVersion(store, selection)] }
  const { parts, left, scope } = toUndo(store, selection, true)
  return {
    parts,
    left,
    ...cautionsOfUndo(store, parts, selection, scope),
    missing: prunedSteps(store, selection, scope),
  }
}

/** The same command again finds its steps reverted already. One that finds others must not be taken to mean the old job. */
function assertNothingElse({ kind, title }: Step, parts: Part[], selection: Selection): void {
  const isNamed = isChosen(selection) || Boolean(selection.paths?.length)
  if (!isNamed || parts.every(({ changes }) => changes.length === 0)) return
  throw new SetupError(
    `Nothing was changed, because the ${title} stopped half-way. First run plain \`belay ${kind}\` to finish it, or ` +
      `\`belay ${kind === 'undo' ? 'redo' : 'undo'}\` to take it back.`,
  )
}

function explainForbidden(error: unknown): never {
  if (!isForbidden(error)) throw error
  throw new Error(
    `Nothing was changed, because what undo would replace cannot be saved (${errorMessage(error)}). ` +
      'Make it readable. If a step took that away, undo that one first, with `belay undo --step N`.',
  )
}

/** The sessions whose work these steps are, or had reverted. */
function sessionsOf({ steps }: Store, parts: Part[]): string[] {
  const reverted = new Set(parts.flatMap(({ changes }) => changes.flatMap(({ reverts = [] }) => reverts)))
  const all = [...parts.map(({ step }) => step), ...[...reverted].flatMap((number) => steps.get(number) ?? [])]
  return [...new Set(all.filter(isAgents).map(({ session }) => session))]
}

/** Reverting this finishes the step. */
function backwards(step: Step): Part {
  return { step, changes: step.changes.map((change) => ({ ...change, before: change.after, after: change.before })) }
}

function leave({ path, before, reverts }: Action): Action {
  return { path, before, after: before, reverts }
}

function toChange({ path, before, after, database, reverts }: Action): Change {
  return { path, before, after, database, reverts }
}
