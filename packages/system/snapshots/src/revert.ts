import { rmSync } from 'node:fs'
import { errorMessage, SetupError } from '@belay/errors'
import { type Head, readHead } from '@belay/git'
import { type Between, cautionsOfActions, cautionsOfUndo, type GitLeft, prunedSteps } from './cautions.ts'
import { inspect, isForbidden } from './disk.ts'
import { type Change, differs, type Lines } from './entry.ts'
import { type GitAdvice, gitAdvice } from './git/advice.ts'
import { describeRepository, type GitChange } from './git/changes.ts'
import { type GitConflict, type GitPlan, planGit } from './git/plan.ts'
import { restoreIndex, restoreView } from './git/restore.ts'
import { FILE, headOf, STASH } from './git/view.ts'
import type { Part } from './history.ts'
import { onlyHunk } from './hunks.ts'
import { clearAfterRestore } from './leftovers.ts'
import { type Action, plan } from './plan.ts'
import type { Recorder } from './recorder.ts'
import { reinstallCommands } from './reinstall.ts'
import { restore } from './restore.ts'
import { isLosable } from './rules.ts'
import { isChosen, type Left, type Selection, toRedo, toUndo, toVersion } from './selection.ts'
import { isAgents, revertedBy, type Step } from './steps.ts'
import type { Store } from './store.ts'
import { describeSteps } from './words.ts'

export interface RevertOptions extends Omit<Selection, 'reverted'> {
  /** Work out what would happen, and change nothing in the workspace. */
  dryRun?: boolean
  /** Record what running calls have changed so far, as steps of their own. Only a dry run does without by default. */
  endsRunning?: boolean
  /** Overwrite later edits, and go across a branch switch. What is overwritten is saved first. */
  force?: boolean
  /** Paths to leave as they are. They count as dealt with, so the next undo goes on to the step before. */
  keep?: string[]
  /** Only this hunk of the one file that is selected. */
  hunk?: Lines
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
  /** An uncovered folder could not be moved back. */
  unmoved?: true
  /** It finished an undo or a redo that had been cut short, and did nothing else. */
  resumed?: true
  /** What it takes back in git, in git's words, and what stands in the way of that. */
  repository?: { changes: string[]; conflicts: GitConflict[] }
  /** What the steps, and those that it passed over, did to git and it leaves as it is. Newest first. */
  gitLeft?: GitLeft[]
  git?: GitAdvice
  /** The commands that bring installed dependencies in line with the manifests that it changes. */
  reinstall?: string[]
  warnings: string[]
}

/** Undoes or redoes. Either is written down as a step before anything changes, so it can be finished or taken back. */
export function revert(
  store: Store,
  recorder: Recorder,
  kind: 'undo' | 'redo',
  options: RevertOptions,
): Promise<Reversal> {
  const { steps } = store
  if (!inspect(store.folder)) return Promise.resolve({ status: 'nothing', steps: [], actions: [], warnings: [] })

  return steps.locked(async () => {
    // A process that was killed before it had written its step down has left that number to a later call.
    const noted = steps.get(store.restoring.get() ?? 0)
    const unfinished = noted && !isAgents(noted) ? noted : undefined
    if (unfinished && !options.dryRun) await clearAfterRestore(store, unfinished.changes)
    const resumed = unfinished?.kind === kind ? unfinished : undefined
    // While a restore is half done, a scan would take its changes for a running step's.
    const endsRunning = options.endsRunning ?? !options.dryRun
    if (!unfinished) await recorder.settleLocked(({ background }) => endsRunning || background === true)

    // Taking back half a redo takes back all that it did.
    const asked = choose(store, kind, unfinished && !resumed ? { ...options, git: true } : options)
    if (resumed) assertNothingElse(resumed, asked.parts, options)
    const choice = resumed ? { parts: [backwards(resumed)] } : asked
    const gitPlan = await planGit(store, choice.parts)
    try {
      const { actions, result } = await assess(store, choice, gitPlan, options, resumed !== undefined)
      for (const { title } of endsRunning ? [] : steps.running().filter(({ background }) => !background))
        result.warnings.push(
          `"${title}" has not ended. What it has changed so far is not shown, and an undo would take that first.`,
        )
      if (result.status !== 'planned' || options.dryRun) return result
      const changes = actions.map((action) => toChange(action.impossible ? leave(action) : action))
      const repository = await gitPlan?.prepare()
      if (!resumed) await writeDown(store, { kind, changes, repository, by: options.by }, choice.parts, gitPlan)
      await carryOut(store, kind, changes, gitPlan)
      return { ...result, status: 'done' }
    } finally {
      gitPlan?.dispose()
    }
  })
}

/** Plans the files, and says whether the whole can go ahead. */
async function assess(
  store: Store,
  choice: Choice,
  gitPlan: GitPlan | undefined,
  options: RevertOptions,
  resumed: boolean,
): Promise<{ actions: Action[]; result: Reversal }> {
  const { parts, left = [], warnings = [], between = [], missing = [], gitLeft = [] } = choice
  const actions = await plan(store, parts, { keep: options.keep, replaces: options.between !== undefined }).catch(
    explainForbidden,
  )
  const withFiles = parts.filter(({ changes }) => changes.length > 0)
  const git =
    resumed || options.between
      ? undefined
      : await gitAdvice(
          store.root,
          gitPlan && withFiles.length > 0 ? parts : withFiles,
          gitPlan && plannedHead(gitPlan),
        )
  const changing = new Set(actions.filter(differs).map(({ path }) => path))
  const conflicts = gitPlan?.conflicts ?? []
  const isInTheWay = missing.length + conflicts.length > 0 || actions.some(({ conflict }) => conflict)
  // Git and the files go back together or not at all.
  const isImpossible = gitPlan !== undefined && conflicts.some(({ impossible }) => impossible)
  let status: Reversal['status'] = 'planned'
  if (actions.length === 0 && !gitPlan) status = 'nothing'
  else if (git?.stops && !options.force && conflicts.length === 0) status = 'stopped'
  else if (isImpossible || (isInTheWay && !options.force)) status = 'conflict'
  const reinstall = reinstallCommands(store.root, actions.filter(differs))
  const result: Reversal = {
    status,
    left: left.filter(({ path }) => !changing.has(path)),
    steps: parts.map(({ step }) => step),
    actions: actions.filter((action) => differs(action) || action.conflict),
    git: git && (git.stops || !gitPlan) ? { ...git, steps: wayBack(parts, gitLeft) } : undefined,
    warnings: [...warnings, ...(gitPlan?.warnings ?? []), ...(await cautionsOfActions(store, actions))],
    ...(gitPlan && { repository: { changes: parts.flatMap((part) => describeRepository(part.git)), conflicts } }),
    ...(reinstall.length > 0 && { reinstall }),
    ...(gitLeft.length > 0 && { gitLeft }),
    ...(between.length > 0 && { between }),
    ...(missing.length > 0 && { missing }),
    ...(actions.some(({ unmoved }) => unmoved) && { unmoved: true as const }),
    ...(resumed && { resumed: true as const }),
  }
  return { actions, result }
}

/** The undo that takes git back together with these steps, if the agent's own steps have changed it. */
function wayBack(parts: Part[], gitLeft: GitLeft[]): string | undefined {
  const own = gitLeft.flatMap(({ step, perhaps }) => (perhaps ? [] : step))
  const numbers = new Set([...parts.map(({ step }) => step.number), ...own])
  return own.length > 0 ? `belay undo ${numbers.size > 1 ? '--since ' : ''}${Math.min(...numbers)} --git` : undefined
}

function plannedHead({ next: { values } }: GitPlan): Head {
  const { branch, commit } = headOf(values)
  return {
    branch: branch?.replace('refs/heads/', ''),
    commit,
    merging: values.get(`${FILE}MERGE_HEAD`)?.split('\n')[0],
    rebasing: (branch === undefined && [...values.keys()].some((key) => key.startsWith(`${FILE}rebase-`))) || undefined,
    reflog: 0,
  }
}

async function writeDown(
  store: Store,
  step: Pick<Step, 'kind' | 'changes' | 'repository' | 'by'>,
  parts: Part[],
  gitPlan: GitPlan | undefined,
): Promise<void> {
  store.restoring.update(() => store.steps.last() + 1)
  const head = await readHead(store.root)
  const git = head && { before: head, after: gitPlan ? plannedHead(gitPlan) : head, moves: [] }
  const origin = { session: '', call: '', title: `${step.kind} of ${describeSteps(parts.map((part) => part.step))}` }
  store.add({ ...step, ...origin, began: Date.now(), ended: Date.now(), uncovered: [], git }, sessionsOf(store, parts))
}

async function carryOut(
  store: Store,
  kind: 'undo' | 'redo',
  changes: Change[],
  gitPlan: GitPlan | undefined,
): Promise<void> {
  try {
    if (gitPlan) await restoreView(gitPlan, `belay ${kind}`)
    await restore(store, changes)
    if (gitPlan) await restoreIndex(gitPlan, store.objects.draft())
  } catch (error) {
    const other = kind === 'undo' ? 'redo' : 'undo'
    throw new Error(
      `${errorMessage(error)}. Mend that, then \`belay ${kind}\` finishes the job, or \`belay ${other}\` takes it back.`,
    )
  }
  rmSync(store.restoring.path, { force: true })
}

interface Choice extends Partial<Pick<Reversal, 'left' | 'warnings' | 'between' | 'missing' | 'gitLeft'>> {
  parts: Part[]
}

function choose(store: Store, kind: 'undo' | 'redo', selection: RevertOptions): Choice {
  if (kind === 'redo') return { parts: toRedo(store, selection) }
  if (selection.between !== undefined) return { parts: [toVersion(store, selection)] }
  const { parts, left, scope } = toUndo(store, selection, true)
  if (selection.hunk) return { parts: onlyHunk(store, parts, selection.hunk) }
  // Whoever has just lost a save to a command means that, and not the step before.
  const last = store.steps.get(store.steps.last())
  const isMeant = last?.between?.some(({ named }) => named) && !parts.some(({ step }) => step.number === last.number)
  if (last && isMeant && parts[0] && (!isChosen(selection) || selection.lastTurn)) {
    const only = { step: last.number }
    const { between } = cautionsOfUndo(store, [], only, toUndo(store, only).scope)
    return {
      parts: [],
      between,
      warnings: [
        `Step ${last.number} left no change. \`belay undo ${parts[0].step.number}\` takes the latest that did.`,
      ],
    }
  }
  const kept = parts.map((part) => keepingStashes(part, selection))
  return {
    parts: kept,
    left,
    ...cautionsOfUndo(store, kept, selection, scope),
    missing: prunedSteps(store, selection, scope),
  }
}

/** A stash that a step made may be the only copy of what the undo does not put back. Then it stays. */
function keepingStashes(part: Part, { paths = [], keep = [] }: RevertOptions): Part {
  const isWhole =
    paths.length + keep.length === 0 &&
    !part.step.uncovered.some(isLosable) &&
    part.step.changes.every(({ owner }) => !owner)
  return isWhole ? part : { ...part, git: part.git.filter(({ key, before }) => before || !key.startsWith(STASH)) }
}

/** The same command again finds its steps reverted already. One that finds others must not be taken to mean the old job. */
function assertNothingElse({ kind, title, changes, repository }: Step, parts: Part[], selection: Selection): void {
  const isNamed = isChosen(selection) || Boolean(selection.paths?.length)
  const isOther =
    selection.step !== undefined &&
    kind === 'undo' &&
    !revertedBy(changes, repository?.changes).includes(selection.step)
  if (!isOther && (!isNamed || parts.every(({ changes, git }) => changes.length + git.length === 0))) return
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
  const reverted = revertedBy(...parts.flatMap(({ changes, git }) => [changes, git]))
  const all = [...parts.map(({ step }) => step), ...reverted.flatMap((number) => steps.get(number) ?? [])]
  return [...new Set(all.filter(isAgents).map(({ session }) => session))]
}

/** Reverting this finishes the step. */
function backwards(step: Step): Part {
  const swapped = <T extends Change | GitChange>(change: T): T => ({
    ...change,
    before: change.after,
    after: change.before,
  })
  return { step, changes: step.changes.map(swapped), git: step.repository?.changes.map(swapped) ?? [] }
}

function leave({ path, before, reverts, hunk }: Action): Action {
  return { path, before, after: before, reverts, hunk }
}

function toChange({ path, before, after, database, reverts, hunk }: Action): Change {
  return { path, before, after, database, reverts, hunk }
}
