// What `belay undo --json` and `runtime.undo` give, and their `redo`.
import type { Action } from '../plan.ts'
import type { Reversal } from '../revert.ts'
import type { Step } from '../steps.ts'

export interface ReversalReport extends Omit<Reversal, 'steps' | 'actions'> {
  steps: Pick<Step, 'number' | 'session' | 'title' | 'uncovered'>[]
  files: {
    path: string
    action: 'restored' | 'merged' | 'removed' | 'skipped'
    unpredicted: boolean
    conflict?: string
  }[]
}

export function verbOf({ after, merged, impossible }: Action): ReversalReport['files'][number]['action'] {
  return impossible ? 'skipped' : !after ? 'removed' : merged ? 'merged' : 'restored'
}

export function reportReversal({ steps, actions, ...rest }: Reversal): ReversalReport {
  return {
    ...rest,
    steps: steps.map(({ number, session, title, uncovered }) => ({ number, session, title, uncovered })),
    files: actions.map((action) => {
      const { path, conflict, unpredicted = false } = action
      return { path, action: verbOf(action), unpredicted, conflict }
    }),
  }
}
