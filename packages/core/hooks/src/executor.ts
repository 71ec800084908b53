import type { Arguments, Awaitable } from './call.ts'
import type { Footprint } from './footprint.ts'
import type { Asker } from './questions.ts'
import type { Denial, FromGuard } from './verdict.ts'

/** What guards may know about whoever runs a call. It is plain data, so it is stored with the call. */
export interface ExecutorFacts {
  /**
   * Who can be asked.
   * - `now`: Belay puts its question through `ask`, and waits. Without `ask`, nobody can be asked.
   * - `executor`: the verdict is `ask`, and the executor runs the call only if its own user agrees.
   * - `later`: the verdict is `ask`, and nothing is recorded until `answer` settles it.
   */
  asks: 'now' | 'executor' | 'later'
  /**
   * What will contain the call.
   * - `sandbox`: its commands run through `ctx.shell`, and so in Belay's sandbox where there is one.
   * - `executor`: it has permissions of its own for the network and for unknown effects.
   * - `none`: nothing but a container that the user has declared.
   */
  containment: 'sandbox' | 'executor' | 'none'
  /** The call may be finished by another process. */
  detached?: boolean
  /** The executor leaves the call running while it makes others, so the person's own edits fall inside it. */
  background?: boolean
  /** It runs on another machine. */
  remote?: boolean
  /** The call is a task that `encloses` others, or is `enclosed` by one. Such a task is one step of undo. */
  nesting?: 'encloses' | 'enclosed'
  /** Its searches leave out the files that the workspace conceals. */
  concealsSecrets?: boolean
}

/** A call's validated arguments, and what it would do with them. */
export interface Description {
  args: Arguments
  footprint: Footprint
  /** Its `sandbox_permissions` argument asks for a tier. For any other tool, that is an ordinary argument. */
  tiered?: boolean
  /** The real paths of folders that the user has given the executor, besides the workspace. */
  folders?: readonly string[]
}

/** Whoever will run a call: Belay's own tools, a host, or a supervised agent. */
export interface Executor {
  facts: ExecutorFacts
  /** Validates arguments and gives their footprint. What it throws is told to the model as an error. */
  describe(args: unknown): Awaitable<Description | FromGuard<Denial>>
  ask?: Asker
  /** Waits for the earlier calls that conflict with `footprint`, and says whether there were any. */
  wait?(footprint: Footprint): Awaitable<boolean>
  /** Keeps other processes from the files of `footprint` until the call is complete. */
  lock?(footprint: Footprint): Awaitable<void>
  /** The verdict to return as soon as the request's signal aborts, without waiting for running guards. */
  onAbort?: FromGuard<Denial>
}

export const BELAY_EXECUTOR: ExecutorFacts = { asks: 'now', containment: 'sandbox', concealsSecrets: true }
