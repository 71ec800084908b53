import type { SavedImage } from '@belay/hooks'
import type { ToolSchema } from '@belay/tools'

export interface ToolCall {
  id: string
  name: string
  /** What the model sent: a parsed value, or the raw text if that was not JSON. */
  args: unknown
  /** The token limit ended the reply inside this call, so its arguments cannot be trusted. */
  cutOff?: true
  /** Some servers sign a call, and want the signature back with it. */
  signature?: string
}

/** Reasoning that the provider wants back unchanged. */
export interface Thought {
  text: string
  signature?: string
  redactedData?: string
  /** What another provider than Anthropic needs back with it, under that provider's name. */
  metadata?: Record<string, object>
}

export interface AssistantMessage {
  role: 'assistant'
  text: string
  calls: ToolCall[]
  thoughts?: Thought[]
}

export interface ToolMessage {
  role: 'tool'
  id: string
  name: string
  text: string
  images?: SavedImage[]
  failed: boolean
}

export type Message = { role: 'user'; text: string } | AssistantMessage | ToolMessage

/** Tokens. `input` counts the `cached` ones too. */
export interface Usage {
  input: number
  output: number
  cached: number
}

export interface Retry {
  attempt: number
  waitMs: number
  reason: string
}

export interface ModelRequest {
  system: string
  messages: readonly Message[]
  tools: readonly ToolSchema[]
  signal: AbortSignal
  /** The request is not a conversation turn, such as a summary. It is not cached, and uses no replay turn. */
  aside?: boolean
  onText?(text: string): void
  /** The attempt has failed, and the text that it streamed is void. */
  onRetry?(retry: Retry): void
}

export interface ModelReply extends Omit<AssistantMessage, 'role'> {
  stop: 'end' | 'length' | 'refusal'
  usage: Usage
}

export type Respond = (request: ModelRequest) => Promise<ModelReply>

export interface Model {
  /** As the `model` setting gives it. */
  readonly name: string
  /** How many tokens a request and its reply may have together. It may shrink once the server has been asked. */
  readonly contextWindow: number
  /** Throws a `SetupError` if the model cannot be used. Sends nothing. */
  prepare(): Promise<void>
  respond: Respond
}

/** A failed request. Retry an `overflow` with a shorter history, and a `transient` error after a wait. */
export class ModelError extends Error {
  override readonly name = 'ModelError'

  constructor(
    message: string,
    readonly kind: 'transient' | 'overflow' | 'fatal',
    readonly retryAfterMs?: number,
  ) {
    super(message)
  }
}

export interface RequestSettings {
  contextWindow?: number
  maxOutputTokens?: number
  retries: number
  stallSeconds: number
}
