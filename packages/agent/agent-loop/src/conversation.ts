import { type Model, ModelError, type ModelReply, type ModelRequest, type Retry } from '@belay/model'
import { compact, estimateTokens } from './compaction.ts'
import type { Emit } from './events.ts'
import type { History } from './history.ts'

/** Compact when the messages reach this fraction of their budget, which leaves space for the reply. */
const COMPACT_AT = 0.8
const MIN_ROOM = 1000
const MAX_OVERFLOWS = 3

/** The part of a request that is not the history. */
export type RequestPrefix = Pick<ModelRequest, 'system' | 'tools'>

/** Sends one agent's history to the model, and keeps it within the context window. */
export class Conversation {
  /** What the provider's refusals have shown of the window. */
  private window = Infinity
  /** The ratio of the provider's token count to our estimate, as of the last reply. */
  private scale = 1

  constructor(
    readonly history: History,
    private readonly model: Model,
    private readonly prefix: () => RequestPrefix,
  ) {}

  /** The model's next reply. The history is compacted first if it is nearly full, or if the provider says so. */
  async next(signal: AbortSignal, emit: Emit): Promise<ModelReply> {
    const prefix = this.prefix()
    if (this.canCompact() && estimateTokens(this.history.messages) > this.room(prefix) * COMPACT_AT) {
      await this.compact(signal, emit)
    }
    for (let overflows = 0; ; overflows++) {
      const { messages } = this.history
      const size = estimateTokens([prefix, messages])
      try {
        const reply = await this.model.respond({
          ...prefix,
          messages,
          signal,
          onText: (text) => emit({ type: 'text', text }),
          onRetry: (retry) => emit({ type: 'retry', ...retry }),
        })
        // Clamp the ratio, because some servers leave cached or silently dropped tokens out of their count.
        if (reply.usage.input) this.scale = Math.min(Math.max(reply.usage.input / size, 0.6), 3)
        return reply
      } catch (error) {
        const overflow = error instanceof ModelError && error.kind === 'overflow'
        if (!overflow || overflows === MAX_OVERFLOWS || !this.canCompact()) throw error
        this.window = Math.min(this.window, size * this.scale * 0.9)
        await this.compact(signal, emit)
      }
    }
  }

  async compact(signal: AbortSignal, emit: Emit): Promise<void> {
    const prefix = this.prefix()
    const size = (): number => Math.round(estimateTokens([prefix, this.history.messages]) * this.scale)
    const before = size()
    const onRetry = (retry: Retry): void => emit({ type: 'retry', ...retry })
    const usage = await compact(this.history, this.model, this.room(prefix), { signal, onRetry })
    emit({ type: 'compaction', before, after: size(), usage })
  }

  /** False while there is only the first prompt: if that is too long, the user should get an error. */
  canCompact(): boolean {
    return this.history.tasks.length > 1 || this.history.messages.some(({ role }) => role === 'assistant')
  }

  /** The token budget for messages, in estimated tokens. */
  private room(prefix: RequestPrefix): number {
    return Math.max(Math.min(this.window, this.model.contextWindow) / this.scale - estimateTokens(prefix), MIN_ROOM)
  }
}
