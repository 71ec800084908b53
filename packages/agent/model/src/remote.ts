import { setTimeout as sleep } from 'node:timers/promises'
import { rejectsThoughts, toModelError } from './errors.ts'
import type { RequestSettings } from './model.ts'
import { type Message, ModelError, type ModelReply, type ModelRequest, type Respond } from './model.ts'
import { type Endpoint, PROVIDERS } from './providers.ts'
import { fromWire, toWire } from './wire.ts'

const FIRST_WAIT_MS = 500
const LONGEST_BACKOFF_MS = 30_000
/** If the server asks for a longer wait than this, fail. The user can resume the run later. */
const LONGEST_WAIT_MS = 120_000

/** A model behind an HTTP API. Transient errors are retried a limited number of times. */
export async function remote(provider: keyof typeof PROVIDERS, id: string, config: RequestSettings): Promise<Respond> {
  const endpoint = await PROVIDERS[provider](id)
  let acceptsThoughts = true
  return async (request) => {
    for (let attempt = 1; ; attempt++) {
      try {
        const messages = acceptsThoughts ? request.messages : request.messages.map(withoutThoughts)
        return await send(endpoint, { ...request, messages }, config)
      } catch (error) {
        request.signal.throwIfAborted()
        const failure = toModelError(error, endpoint)
        if (acceptsThoughts && rejectsThoughts(failure)) {
          acceptsThoughts = false
          continue
        }
        if (failure.kind !== 'transient' || attempt > config.retries) throw failure
        const waitMs = Math.ceil(failure.retryAfterMs ?? backoff(attempt))
        if (waitMs > LONGEST_WAIT_MS) {
          throw new ModelError(`${failure.message} It asks to wait ${Math.ceil(waitMs / 60_000)} minutes.`, 'transient')
        }
        request.onRetry?.({ attempt, waitMs, reason: failure.message })
        await sleep(waitMs, undefined, { signal: request.signal })
      }
    }
  }
}

function withoutThoughts(message: Message): Message {
  return message.role === 'assistant' ? { ...message, thoughts: [] } : message
}

function backoff(attempt: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (attempt - 1), LONGEST_BACKOFF_MS) * (0.75 + Math.random() / 4)
}

async function send(
  { languageModel, host }: Endpoint,
  request: ModelRequest,
  config: RequestSettings,
): Promise<ModelReply> {
  request.signal.throwIfAborted()
  const connection = new AbortController()
  const abort = (): void => connection.abort()
  const stallTimer = setTimeout(abort, config.stallSeconds * 1000)
  request.signal.addEventListener('abort', abort)
  try {
    const { stream } = await languageModel.doStream({
      ...toWire(request),
      maxOutputTokens: config.maxOutputTokens,
      abortSignal: connection.signal,
      // A keep-alive event shows only as a raw chunk.
      includeRawChunks: true,
    })
    return await fromWire(stream, (text) => {
      stallTimer.refresh()
      if (text) request.onText?.(text)
    })
  } catch (error) {
    const stalled = connection.signal.aborted
    abort()
    throw stalled ? new ModelError(`${host} sent nothing for ${config.stallSeconds} s.`, 'transient') : error
  } finally {
    clearTimeout(stallTimer)
    request.signal.removeEventListener('abort', abort)
  }
}
