import type { ExecutorFacts } from './executor.ts'
import type { Effect, Footprint } from './footprint.ts'
import type { SavedImage } from './images.ts'
import type { Confinement } from './protection.ts'
import type { Verdict } from './verdict.ts'

export type Awaitable<T> = T | Promise<T>

export type Arguments = Record<string, unknown>

/** A call whose arguments have not been validated yet. */
export interface Request {
  id: string
  name: string
  args: unknown
  /** The folder that relative paths resolve against. */
  cwd: string
  signal: AbortSignal
  /** The subagent that made the call. Absent for the session's own agent. */
  agent?: string
  /** Only the verdict is wanted: spend no grant, ask no one and write no state. */
  dryRun?: boolean
  /** @deprecated State the facts in an `Executor`, and read them with `executorOf`. Set when another agent runs the call. */
  host?: { asks: boolean; worker?: 'local' | 'remote' }
}

/** A call as guards and tools see it. */
export interface Call extends Request {
  args: Arguments
  footprint: Footprint
  /** The effects that a person, a grant or a setting has allowed. Empty until `approve` has run. */
  approved: readonly Effect[]
  executor?: ExecutorFacts
  /** Its `sandbox_permissions` argument asks for a tier. */
  tiered?: boolean
  /** As in its `Description`. */
  folders?: readonly string[]
  /** The ids of its span, if it is traced. */
  trace?: { traceId: string; spanId: string; traceFlags: number }
  /** Set by approval. `none` means that a person has let the call run without the sandbox. */
  confinement?: Confinement | 'none'
}

/** Something that a guard wants the model to know. */
export interface Note {
  guard: string
  text: string
}

/** A call with its verdict and notes so far. */
export interface CallState {
  call: Call
  verdict: Verdict
  notes: Note[]
  /** A repair has changed the arguments. */
  repaired?: boolean
}

/** The lines of a file that a result showed to the model. */
export interface Shown {
  path: string
  /** Identifies the content that the lines came from. */
  version: string
  /** The first and last line, counted from 1. */
  from: number
  to: number
  /** The file ends with line `to`. */
  end: boolean
  /** The one line is too long to be shown whole, however it is asked for. */
  shortened?: true
}

/** The executor's result, before review. */
export interface Outcome {
  status: 'ok' | 'error' | 'denied'
  text: string
  /** The structured result. Surfaces show a unified diff under `diff`. */
  data?: Record<string, unknown>
  shown?: Shown[]
  /** For the model to see: PNG, JPEG, GIF or WebP. */
  images?: Buffer[]
  /** The call polled something that is still running, so a repeated result does not indicate a loop. */
  polling?: boolean
  /** It has left something running. `shell/task-end` tells when that has ended. */
  goesOn?: boolean
  /** The end of the call was never reported. It may have ended long ago, or never have run. */
  unseen?: boolean
}

/** What a caller gets back. */
export interface CallResult {
  status: Outcome['status']
  /** All that the model reads, notes included. */
  text: string
  data: Record<string, unknown>
  images?: SavedImage[]
  notes: Note[]
  verdict: Verdict
  /** A note must be acted on before the work goes on. */
  blocking?: true
}
