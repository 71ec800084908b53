import { createHash, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { errorCode, errorMessage, SetupError } from '@belay/errors'
import {
  isInitializeRequest,
  localhostAllowedHostnames,
  validateHostHeader,
  validateOriginHeader,
} from '@modelcontextprotocol/server'
import { HttpSession, type SessionTimeouts } from './http-session.ts'
import type { Host } from './session.ts'
import { MAX_MESSAGE_BYTES } from './wire.ts'

const LOOPBACK = '127.0.0.1'
const PATH = '/mcp'

export interface HttpOptions extends SessionTimeouts {
  /** 0 takes any free port. */
  port: number
  /** What clients must send as `Authorization: Bearer …`. */
  token: string
}

export interface HttpService {
  url: string
  /** Ends every session, and returns once they have ended. */
  close(): Promise<void>
}

class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly code = -32000,
  ) {
    super(message)
  }
}

export async function listen(host: Host, options: HttpOptions): Promise<HttpService> {
  const sessions = new Map<string, HttpSession>()

  function sessionFor(request: IncomingMessage, body: unknown): HttpSession {
    const id = request.headers['mcp-session-id']
    if (id !== undefined) {
      const known = sessions.get(String(id))
      if (known) return known
      throw new HttpError(404, 'This session has ended. Send "initialize" to start a new one.', -32001)
    }
    if (!isInitializeRequest(body)) throw new HttpError(400, 'Send "initialize" first, then its Mcp-Session-Id header.')
    const session = new HttpSession(host, options)
    sessions.set(session.id, session)
    void session.ended.then(() => sessions.delete(session.id))
    return session
  }

  const server = createServer(async (request, response) => {
    try {
      authorize(request, options.token)
      const body = request.method === 'POST' ? await readJson(request) : undefined
      await sessionFor(request, body).handle(request, body, response)
    } catch (error) {
      if (!(error instanceof HttpError || response.destroyed)) host.warn(errorMessage(error))
      sendError(response, error instanceof HttpError ? error : new HttpError(500, errorMessage(error), -32603))
    }
  })
  await once(server.listen(options.port, LOOPBACK), 'listening').catch((error: unknown) => {
    const cause = errorCode(error) === 'EADDRINUSE' ? 'it is in use' : errorMessage(error)
    throw new SetupError(`Cannot listen on port ${options.port}: ${cause}. Choose another, or 0 for any free one.`)
  })

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${PATH}`,
    async close() {
      server.close()
      server.closeAllConnections()
      await Promise.all([...sessions.values()].map((session) => session.close()))
    },
  }
}

/** `Host` and `Origin` keep out web pages, which can reach loopback too; the token keeps out other users. */
function authorize({ headers, url = '' }: IncomingMessage, token: string): void {
  const local = localhostAllowedHostnames()
  for (const check of [validateHostHeader(headers.host, local), validateOriginHeader(headers.origin, local)]) {
    if (!check.ok) throw new HttpError(403, `${check.message}. Only this machine is served.`)
  }
  const [, sent = ''] = /^Bearer +(.+)$/i.exec(headers.authorization ?? '') ?? []
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  if (!timingSafeEqual(digest(sent), digest(token))) {
    throw new HttpError(401, 'Send the token of `belay mcp` in the header "Authorization: Bearer TOKEN".')
  }
  if (url.replace(/\/?(\?.*)?$/, '') !== PATH) throw new HttpError(404, `MCP is served at ${PATH}.`)
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = []
  let size = 0
  // Keep reading past the limit, because a client that is still sending would miss the error response.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size <= MAX_MESSAGE_BYTES) chunks.push(chunk)
  }
  if (size > MAX_MESSAGE_BYTES)
    throw new HttpError(413, `The body is over the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MB.`)
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)))
  } catch (error) {
    throw new HttpError(400, `The body is not JSON: ${errorMessage(error)}`, -32700)
  }
}

function sendError(response: ServerResponse, { status, message, code }: HttpError): void {
  if (response.headersSent) return void response.destroy()
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  })
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code, message } }))
}
