import type { Effect, ExecEffect, Footprint } from '@belay/hooks'
import type { Permit } from './memory.ts'
import type { PathResolver } from './path-resolver.ts'
import type { ApprovalRequest, Policy } from './policy.ts'

/** One thing about a call that the mode alone does not allow. */
export interface Concern {
  reason: string
  /** The other guard that raised it. */
  guard?: string
  effect?: Effect
  /** What an answer to it is remembered as. */
  permit: Permit
  /** No answer to it is kept for a later call. */
  onceOnly?: true
  /** The command that, in `allowedCommands`, covers it. */
  command?: ExecEffect
  /** The path that an entry of `allowedPaths` must hold to cover it. */
  path?: string
  /** That entry must also lie within this: allowing a folder does not allow what is guarded in it. */
  anchor?: string
}

/** A request with all that is needed to judge it. */
export interface DecisionInput extends ApprovalRequest {
  toolName: string
  footprint: Footprint
  policy: Policy
  paths: PathResolver
  /** The fingerprint of the call. */
  call(): string
  /** Every protected place, located. */
  protectedPaths(): string[]
}
