import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { anthropic, type Heard, openai, type Turn } from './model-wire.ts'

export type { Turn } from './model-wire.ts'

/** An HTTP error. `message` is put into the format's error body; `body` is sent as it is. */
export interface Refusal {
  status: number
  message?: string
  code?: string
  body?: string
  headers?: Record<string, string>
}

/** A reply that goes wrong after its text: it falls silent, is cut, ends early, or reports an error in the stream. */
export interface Breakdown extends Turn {
  fault: 'stall' | 'drop' | 'truncate' | 'error'
}

export type Move = Turn | Refusal | Breakdown

export interface ModelCall extends Heard {
  format: 'anthropic' | 'openai'
  path: string
  headers: IncomingHttpHeaders
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever was sent
  body: any
  /** What the server counts as the request's size. */
  tokens: number
}

/** The moves in order, or a function that picks one for each request. */
export type Script = Move[] | ((request: ModelCall) => Move | Promise<Move>)

/**
 * A model on loopback that speaks Anthropic's Messages and OpenAI's Chat Completions, both streamed.
 * Like the real ones, it refuses a request whose calls and results do not pair, or that overflows `contextWindow`.
 */
export class ModelServer {
  readonly requests: ModelCall[] = []
  /** Why requests were refused as malformed. */
  readonly problems: string[] = []
  contextWindow = Number.POSITIVE_INFINITY
  url = ''
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error) => response.destroy(error))
  })

  private constructor(public script: Script) {}

  static async start(script: Script = []): Promise<ModelServer> {
    const model = new ModelServer(script)
    await new Promise<void>((resolve) => model.server.listen(0, '127.0.0.1', resolve))
    model.url = `http://127.0.0.1:${(model.server.address() as AddressInfo).port}`
    return model
  }

  /** The variables that point either vendor's client here. */
  get env(): Record<string, string> {
    return {
      ANTHROPIC_BASE_URL: this.url,
      ANTHROPIC_API_KEY: 'dummy-anthropic-key',
      OPENAI_BASE_URL: `${this.url}/v1`,
      OPENAI_API_KEY: 'dummy-openai-key',
    }
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve))
    this.server.closeAllConnections()
    await closed
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = new URL(incoming.url ?? '/', this.url).pathname
    const format = path === '/v1/messages' ? 'anthropic' : 'openai'
    const wire = { anthropic, openai }[format]
    const sent = await text(incoming)
    const refuse = ({ status, message = 'Scripted fault', code, body, headers }: Refusal): void => {
      response.writeHead(status, { 'content-type': 'application/json', ...headers })
      response.end(
        body ?? JSON.stringify(wire.error(message, code ?? (status < 429 ? 'invalid_request_error' : 'api_error'))),
      )
    }
    if (format === 'openai' && path !== '/v1/chat/completions') return refuse({ status: 404, message: 'Not found' })

    const body = JSON.parse(sent)
    const tokens = Math.ceil(sent.length / 4)
    const request: ModelCall = { format, path, headers: incoming.headers, body, tokens, ...wire.hear(body) }
    const serial = this.requests.push(request)
    const problem = unpaired(request.messages)
    if (problem) this.problems.push(problem)
    if (problem) return refuse({ status: 400, message: problem })
    if (tokens > this.contextWindow) return refuse({ status: 400, message: wire.overflow(tokens, this.contextWindow) })

    const move = Array.isArray(this.script) ? this.script.shift() : await this.script(request)
    if (!move) return refuse({ status: 400, message: 'The script has no move left' })
    if ('status' in move) return refuse(move)

    const { opening, rest, error } = wire.say(move, { serial, tokens, model: body.model })
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    const fault = 'fault' in move ? move.fault : undefined
    response.write(opening, () => fault === 'drop' && response.destroy())
    if (fault === 'stall' || fault === 'drop') return
    response.end(fault === 'truncate' ? '' : fault === 'error' ? error : rest)
  }
}

function unpaired(messages: Heard['messages']): string | undefined {
  const seen = new Set<string>()
  const open = new Set<string>()
  for (const { role, id = '', calls = [] } of messages) {
    if (role === 'tool' && !open.delete(id)) return `The result ${id} answers no call`
    if (role !== 'tool' && open.size > 0) break
    for (const call of calls) {
      if (seen.has(call.id)) return `The id ${call.id} is used twice`
      seen.add(call.id)
      open.add(call.id)
    }
  }
  return open.size > 0 ? `The calls ${[...open].join(', ')} have no result` : undefined
}
