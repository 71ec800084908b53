import type { Effect } from './footprint.ts'
import type { Confinement } from './protection.ts'

export interface Objection {
  /** A stable name for the rule that applied, for logs and scripts. */
  rule: string
  /** What is wrong, and what to do next. */
  reason: string
}

export interface Denial extends Objection {
  decision: 'deny'
  /** The call needed an answer from a person, and none came. */
  unanswered?: true
}

export interface Ask extends Objection {
  decision: 'ask'
  /** The effects that need the answer. */
  effects: readonly Effect[]
  /** What holds if an executor's own user agrees. Only an `approve` guard can give it. */
  ifAllowed?: { approved: readonly Effect[]; confinement?: Confinement | 'none' }
}

export type FromGuard<T> = T & { guard: string }

export type Verdict = { decision: 'allow' } | FromGuard<Ask> | FromGuard<Denial>

/** The `guard` of a denial that no guard made, such as that of a malformed or cancelled call. */
export const NO_GUARD = 'tools'

export function deny(rule: string, reason: string): Denial {
  return { decision: 'deny', rule, reason }
}

export function ask(rule: string, reason: string, effects: readonly Effect[]): Ask {
  return { decision: 'ask', rule, reason, effects }
}
