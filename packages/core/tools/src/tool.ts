import type { Arguments, Asker, Awaitable, Call, CallResult, Footprint, Outcome } from '@belay/hooks'
import type { Static } from 'typebox'

export type JsonSchema = object

/** A tool as the model sees it. */
export interface ToolSchema {
  name: string
  description: string
  parameters: JsonSchema
}

export interface CallOptions {
  /** Pairs the call with its result in the log. A new one by default. */
  id?: string
  /** Cancels the call. Its result still comes, once the work has stopped. */
  signal?: AbortSignal
  /** Asks the user. Without it, a call that needs an answer is denied. */
  ask?: Asker
  /** The subagent that makes the call. */
  agent?: string
}

export interface ToolContext {
  signal: AbortSignal
  call: Call
  /** Tools never ask the user themselves. This is only for passing on to a subagent's calls. */
  ask: Asker | undefined
  /** Calls another tool through the whole path, as a part of this call. */
  invoke(name: string, args: unknown): Promise<CallResult>
}

/** Plain text, or an outcome with more fields. A tool that throws gets a result with the status `error`. */
export type ToolOutput = string | (Omit<Outcome, 'status'> & { status?: 'ok' | 'error' })

/** Hints for clients. Guards never read them: they judge the footprint. */
export interface ToolAnnotations {
  readOnly?: boolean
  destructive?: boolean
  idempotent?: boolean
}

export interface Tool<Args = Arguments> extends ToolSchema {
  annotations?: ToolAnnotations
  /** All that the call would do. Without it, the call's effects are `unknown`. */
  footprint?(args: Args): Awaitable<Footprint>
  /** Its `sandbox_permissions` argument asks for a tier, as that of `bash` does. */
  tiered?: boolean
  /** For a tool that dispatches to others: the guards see the call of the tool that is returned here. */
  redirect?(args: Args): { tool: Tool; args: unknown } | undefined
  execute(args: Args, context: ToolContext): Awaitable<ToolOutput>
}

/** Infers the type of a tool's arguments from its `parameters`. */
export function defineTool<const Parameters extends JsonSchema>(
  tool: Tool<Static<Parameters>> & { parameters: Parameters },
): Tool {
  return tool as Tool
}
