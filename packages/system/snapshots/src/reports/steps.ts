// What `belay status` and `runtime.steps` give of the steps.
import { isOwn } from '../entry.ts'
import type { Part } from '../history.ts'
import type { Snapshots } from '../snapshots.ts'
import { type Step, touches } from '../steps.ts'

export interface StepReport extends Pick<Step, 'number' | 'kind' | 'session' | 'title' | 'ended'> {
  files: number
  git: boolean
  undone: boolean
}

/** Newest first. */
export function reportSteps(
  snapshots: Snapshots,
  { session, paths = [], limit = Infinity }: { session?: string; paths?: string[]; limit?: number },
): StepReport[] {
  const steps: StepReport[] = []
  for (const part of snapshots.history()) {
    if (steps.length >= limit) break
    const { step } = part
    const all = [...step.changes, ...(step.repository?.changes ?? [])]
    // The steps in which a server only wrote its log would push out all others.
    const isOthers = all.length > 0 && all.every(({ owner }) => owner)
    const isWanted =
      step.session === (session ?? step.session) && (paths.length === 0 || paths.some((path) => touches(step, path)))
    if (isWanted && !isOthers) steps.push(summarize(part))
  }
  return steps
}

function summarize({ step, changes: standing, git: standingGit }: Part): StepReport {
  const { number, kind, session, title, ended, changes } = step
  const changed = changes.filter((change) => isOwn(change) && (change.after ?? change.before)?.type !== 'folder')
  const git = step.repository?.changes.some(({ owner }) => !owner) ?? false
  const undone = (changes.some(isOwn) || git) && !standing.some(isOwn) && standingGit.every(({ owner }) => owner)
  return { number, kind, session, title, ended, files: new Set(changed.map(({ path }) => path)).size, git, undone }
}
