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
  /** The permit under which an answer to it is saved. */
  permit: Permit
  /** An answer that is saved under one of these covers it too. */
  others?: Permit[]
  /** The call can do without it, so it is never asked. It counts only where a grant or a setting allows it. */
  optional?: true
  /** No answer to it is kept for a later call. */
  onceOnly?: true
  /** The command that an entry of `allowedCommands` must match to cover it. */
  command?: ExecEffect
  /** The path that an entry of `allowedPaths` must hold to cover it. */
  path?: string
  /** That entry must also lie within this path, so that allowing a folder does not allow the protected paths in it. */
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
  /** Every protected path, resolved. */
  protectedPaths(): string[]
}
