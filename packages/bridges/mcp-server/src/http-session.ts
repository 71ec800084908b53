import { randomUUID } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { errorMessage } from '@belay/errors'
import { isSpecType, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server'
import { type Host, serveSession } from './session.ts'

/** How long a session is kept after its last request ends. Most clients exit without closing theirs. */
export interface SessionTimeouts {
  /** The default is 30 minutes. */
  idleMs?: number
  /** Applies after the client drops its event stream, as it does on exit. The default is 10 seconds. */
  reconnectMs?: number
}

/** One client's session over HTTP, from `initialize` until the client ends it or vanishes. */
export class HttpSession {
  readonly id = randomUUID()
  /** Settles once the session's runtime is gone. */
  readonly ended: Promise<void>
  private readonly transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => this.id })
  private readonly started: Promise<unknown>
  private openRequests = 0
  private streamDropped = false
  private closed = false
  private expiry: NodeJS.Timeout | undefined

  constructor(
    host: Host,
    private readonly timeouts: SessionTimeouts,
  ) {
    const serving = serveSession(host, this.transport)
    this.started = serving
    this.ended = serving
      // A start-up error is ignored here, because `handle` reports it in the first response.
      .then(
        ({ ended }) => ended.catch((error: unknown) => host.warn(errorMessage(error))),
        () => {},
      )
      .finally(() => {
        this.closed = true
        clearTimeout(this.expiry)
      })
  }

  async handle(request: IncomingMessage, body: unknown, response: ServerResponse): Promise<void> {
    clearTimeout(this.expiry)
    this.openRequests++
    this.streamDropped = false
    try {
      await this.started
      const answer = await this.transport.handleRequest(toWebRequest(request), { parsedBody: body })
      // A cancelled request gets no response, so nothing else would end its stream.
      if (answer.ok && isSpecType.CancelledNotification(body) && body.params.requestId !== undefined) {
        this.transport.closeSSEStream(body.params.requestId)
      }
      await send(answer, response)
      if (request.method === 'GET' && answer.ok) this.streamDropped = true
      if (this.transport.sessionId === undefined) await this.close()
    } finally {
      if (--this.openRequests === 0 && !this.closed) this.expireLater()
    }
  }

  async close(): Promise<void> {
    await this.started.then(
      () => this.transport.close(),
      () => {},
    )
    await this.ended
  }

  private expireLater(): void {
    const { idleMs = 30 * 60_000, reconnectMs = 10_000 } = this.timeouts
    this.expiry = setTimeout(() => void this.close(), this.streamDropped ? reconnectMs : idleMs).unref()
  }
}

function toWebRequest({ method, headers }: IncomingMessage): Request {
  const pairs = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)])
  return new Request('http://localhost/mcp', { method, headers: pairs })
}

/** Returns once the answer is out, or the client has stopped reading it. */
async function send(answer: Response, response: ServerResponse): Promise<void> {
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).flushHeaders()
  if (answer.body) await pipeline(Readable.fromWeb(answer.body), response).catch(() => {})
  else response.end()
}
