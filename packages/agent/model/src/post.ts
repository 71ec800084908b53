import type { IncomingMessage } from 'node:http'
import { ReadableStream } from 'node:stream/web'
import { ModelError } from './model.ts'
import { proxyFor } from './proxy.ts'

/**
 * As much of `fetch` as the providers use. The first call of the real one compiles an HTTP parser, which costs
 * more than the rest of a short run. A redirect is not followed, so a key goes only to the address that was set.
 */
export async function post(address: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = new URL(String(address))
  const { request } = url.protocol === 'https:' ? await import('node:https') : await import('node:http')
  const proxy = proxyFor(url)
  // An agent for each request, as only its signal can end the wait for a tunnel.
  const agent =
    proxy && new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { signal: init.signal ?? undefined })
  init.signal?.throwIfAborted()
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, { method: 'POST', agent, headers: init.headers as Record<string, string> }, resolve)
    // Not the `signal` option: its error goes uncaught if the socket is just returning to the pool.
    init.signal?.addEventListener('abort', () => outgoing.destroy(), { once: true })
    // The form in which the providers know a server that cannot be reached.
    outgoing.on('error', (cause) => reject(new TypeError('fetch failed', { cause }))).end(init.body)
  })
  const { statusCode: status = 0, statusMessage: statusText } = reply
  if (status >= 300 && status < 400) {
    reply.destroy()
    throw new ModelError(`${url.host} redirects to ${reply.headers.location}. Set the base URL to match.`, 'fatal')
  }
  const headers = Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)])
  return new Response(ReadableStream.from(reply), { status, statusText, headers })
}
