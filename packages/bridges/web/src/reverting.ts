// Undo and redo, always in two parts: a plan that the person sees, and then just that plan.
import { posix } from 'node:path'
import { type Action, describeGaps, isLosable, mayBeUsers, type Reversal, type Snapshots } from '@belay/snapshots'
import { sha256 } from '@belay/state'
import type { Plan, Requests } from './api.ts'
import { sideOf } from './files.ts'

export async function preview(snapshots: Snapshots, { kind, selection }: Requests['preview']): Promise<Plan> {
  return planOf(await snapshots[kind]({ ...selection, dryRun: true }))
}

export async function revert(snapshots: Snapshots, request: Requests['revert']): Promise<Plan> {
  const { kind, selection, seal, keep, force } = request
  const current = await preview(snapshots, request)
  if (current.seal !== seal) return current
  const plan = planOf(await snapshots[kind]({ ...selection, keep, force }))
  if (plan.status !== 'done') return { ...plan, seal }
  for (const { step } of snapshots.history()) if (step.kind === kind) return { ...plan, step: step.number }
  return plan
}

function actionOf(action: Action): Plan['actions'][number] {
  const { path, before, after, merged, conflict, impossible } = action
  const isFolder = [before, after].every((side) => !side || side.type === 'folder')
  return {
    path,
    before: sideOf(before),
    after: sideOf(after),
    isFolder,
    removes: !after,
    merged,
    conflict,
    impossible,
    mayBeUsers: mayBeUsers(action),
  }
}

function planOf(reversal: Reversal): Plan {
  const {
    status,
    steps,
    actions,
    repository,
    git,
    missing = [],
    gitLeft = [],
    left = [],
    between = [],
    reinstall = [],
  } = reversal
  const conflicts = repository?.conflicts ?? []
  const gaps = steps.flatMap(({ uncovered }) => uncovered.filter(isLosable))
  const parents = new Set(actions.map(({ path }) => posix.dirname(path)))
  const shown = {
    actions: actions.map(actionOf).filter(({ path, conflict }) => conflict || !parents.has(path)),
    git: repository?.changes ?? [],
    obstacles: [
      conflicts.map(({ name, conflict }) => `${name} ${conflict}`),
      missing.map((what) => `No longer stored: ${what}`),
      status === 'stopped' && git ? git.reason : [],
    ].flat(),
  }
  return {
    ...shown,
    status,
    seal: sha256(JSON.stringify([shown, steps.map(({ number }) => number)])),
    isImpossible: conflicts.some(({ impossible }) => impossible),
    gitLeft: gitLeft.flatMap(({ changes, perhaps }) => (perhaps ? [] : changes)),
    left: [...new Set(left.flatMap(({ path, owner }) => (owner === 'perhaps' ? path : [])))],
    reinstall,
    warnings: [
      reversal.warnings,
      reversal.resumed ? 'An earlier undo or redo stopped half-way. This finishes it.' : [],
      gaps.length > 0 ? `Not covered, so left as it is: ${describeGaps(gaps)}` : [],
      git && status !== 'stopped' ? git.reason : [],
      between
        .slice(0, 3)
        .map(
          ({ step, age, paths }) =>
            `${paths.join(', ')} had another version during step ${step}, which may be your own save: belay undo ${step} --between ${age}`,
        ),
    ].flat(),
  }
}
