import { setTimeout as sleep } from 'node:timers/promises'
import { Concessions } from './concessions.ts'
import { toModelError } from './errors.ts'
import { ModelError, type ModelReply, type ModelRequest, type RequestSettings } from './model.ts'
import type { Client, Provider } from './providers.ts'
import { fromWire } from './reply.ts'
import { type Server, serverOf } from './server.ts'
import { toWire } from './wire.ts'

const FIRST_WAIT_MS = 500
const LONGEST_BACKOFF_MS = 30_000
/** If the server asks for a longer wait than this, fail. The user can resume the run later. */
const LONGEST_WAIT_MS = 120_000
const SMALL_WINDOW = 16_000
/** High for code, so only a request that surely does not fit is held back. */
const CHARACTERS_PER_TOKEN = 4.5
const MORE_CONTEXT = 'Start Ollama with a larger OLLAMA_CONTEXT_LENGTH, such as 64000.'

/** A model behind an HTTP API. Transient errors are retried a limited number of times. */
export class RemoteModel {
  /** Once the server has told. */
  contextWindow: number | undefined
  private hasAskedWindow = false
  private readonly concessions = new Concessions()

  private constructor(
    private readonly server: Server,
    private readonly client: Client,
    private readonly config: RequestSettings,
    private readonly warn: (text: string) => void,
  ) {}

  static async open(
    provider: Provider,
    id: string,
    config: RequestSettings,
    warn: (text: string) => void,
  ): Promise<RemoteModel> {
    const server = serverOf(provider, config.stallSeconds)
    return new RemoteModel(server, await provider.connect(id, server), config, warn)
  }

  async respond(request: ModelRequest): Promise<ModelReply> {
    await this.checkWindow(request)
    for (let attempt = 1; ; ) {
      const sent = this.concessions.apply(request)
      try {
        return await this.send(sent)
      } catch (error) {
        request.signal.throwIfAborted()
        const failure = toModelError(error, this.server)
        if (failure.kind !== 'overflow' && this.concessions.learn(failure, sent)) continue
        if (failure.kind !== 'transient' || attempt > this.config.retries) throw failure
        const waitMs = Math.ceil(failure.retryAfterMs ?? backoff(attempt))
        if (waitMs > LONGEST_WAIT_MS) {
          throw new ModelError(`${failure.message} It asks to wait ${Math.ceil(waitMs / 60_000)} minutes.`, 'transient')
        }
        request.onRetry?.({ attempt, waitMs, reason: failure.message })
        attempt++
        await sleep(waitMs, undefined, { signal: request.signal })
      }
    }
  }

  /** Gives the refusal that such a server does not. */
  private async checkWindow({ system, messages, tools, signal }: ModelRequest): Promise<void> {
    if (!this.client.askWindow) return
    if (!this.hasAskedWindow) {
      // On Node 20, undici refuses a signal whose limit on listeners has been lifted, as the agent's has.
      const window = await this.client.askWindow(AbortSignal.any([signal])).catch(() => undefined)
      signal.throwIfAborted()
      Object.assign(this, { hasAskedWindow: true, contextWindow: window })
      if (window && window < SMALL_WINDOW)
        this.warn(`Ollama gives this model a window of only ${window} tokens. ${MORE_CONTEXT}`)
      if (!window && !this.config.contextWindow)
        this.warn(
          "Ollama has not told its context window, and cuts a longer request off in silence. Set the model plugin's contextWindow to it.",
        )
    }
    if (JSON.stringify([system, messages, tools]).length / CHARACTERS_PER_TOKEN > (this.contextWindow ?? Infinity))
      throw new ModelError(
        `The request is too long for the model's window of ${this.contextWindow} tokens. ${MORE_CONTEXT}`,
        'overflow',
      )
  }

  private async send(request: ModelRequest): Promise<ModelReply> {
    const connection = new AbortController()
    const abort = (): void => connection.abort()
    request.signal.throwIfAborted()
    request.signal.addEventListener('abort', abort)
    try {
      const { stream } = await this.client.languageModel.doStream({
        ...toWire(request, this.client),
        maxOutputTokens: this.config.maxOutputTokens,
        abortSignal: connection.signal,
        // Some errors show only in a raw chunk.
        includeRawChunks: true,
      })
      return await fromWire(stream, request.onText)
    } catch (error) {
      abort()
      throw error
    } finally {
      request.signal.removeEventListener('abort', abort)
    }
  }
}

function backoff(attempt: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (attempt - 1), LONGEST_BACKOFF_MS) * (0.75 + Math.random() / 4)
}
