import { setTimeout as sleep } from 'node:timers/promises'
import { diagnose, refusesThoughts } from './faults.ts'
import { type Message, ModelError, type ModelReply, type ModelRequest, type Respond } from './model.ts'
import { type Endpoint, PROVIDERS } from './providers.ts'
import { fromWire, toWire } from './wire.ts'

const FIRST_WAIT_MS = 500
const LONGEST_BACKOFF_MS = 30_000
/** A server that asks for more patience than this is better left, and the run resumed later. */
const LONGEST_WAIT_MS = 120_000

export interface RequestSettings {
  maxOutputTokens?: number
  retries: number
  stallSeconds: number
}

/** A model behind an HTTP API, with bounded retries of what may pass. */
export async function remote(provider: keyof typeof PROVIDERS, id: string, config: RequestSettings): Promise<Respond> {
  const endpoint = await PROVIDERS[provider](id)
  let takesThoughts = true
  return async (request) => {
    for (let attempt = 1; ; attempt++) {
      try {
        const messages = takesThoughts ? request.messages : request.messages.map(thoughtless)
        return await send(endpoint, { ...request, messages }, config)
      } catch (error) {
        request.signal.throwIfAborted()
        const fault = diagnose(error, endpoint)
        if (takesThoughts && refusesThoughts(fault)) {
          takesThoughts = false
          continue
        }
        if (fault.kind !== 'transient' || attempt > config.retries) throw fault
        const waitMs = Math.ceil(fault.retryAfterMs ?? backoff(attempt))
        if (waitMs > LONGEST_WAIT_MS) {
          throw new ModelError(`${fault.message} It asks to wait ${Math.ceil(waitMs / 60_000)} minutes.`, 'transient')
        }
        request.onRetry?.({ attempt, waitMs, reason: fault.message })
        await sleep(waitMs, undefined, { signal: request.signal })
      }
    }
  }
}

function thoughtless(message: Message): Message {
  return message.role === 'assistant' ? { ...message, thoughts: [] } : message
}

function backoff(attempt: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (attempt - 1), LONGEST_BACKOFF_MS) * (0.75 + Math.random() / 4)
}

async function send({ wire, host }: Endpoint, request: ModelRequest, config: RequestSettings): Promise<ModelReply> {
  request.signal.throwIfAborted()
  const connection = new AbortController()
  const hangUp = (): void => connection.abort()
  const silence = setTimeout(hangUp, config.stallSeconds * 1000)
  request.signal.addEventListener('abort', hangUp)
  try {
    const { stream } = await wire.doStream({
      ...toWire(request),
      maxOutputTokens: config.maxOutputTokens,
      abortSignal: connection.signal,
      // A keep-alive event shows only as a raw chunk.
      includeRawChunks: true,
    })
    return await fromWire(stream, (text) => {
      silence.refresh()
      if (text) request.onText?.(text)
    })
  } catch (error) {
    const stalled = connection.signal.aborted
    hangUp()
    throw stalled ? new ModelError(`${host} sent nothing for ${config.stallSeconds} s.`, 'transient') : error
  } finally {
    clearTimeout(silence)
    request.signal.removeEventListener('abort', hangUp)
  }
}
