import type { IncomingMessage } from 'node:http'
import { ReadableStream } from 'node:stream/web'
import { ModelError } from './model.ts'
import { proxyFor } from './proxy.ts'

/**
 * The subset of `fetch` that the providers use. The real one compiles an HTTP parser on its first call, which takes
 * longer than the rest of a short run. Redirects are not followed, so an API key goes only to the configured address.
 */
export async function post(address: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = new URL(String(address))
  const { request } = url.protocol === 'https:' ? await import('node:https') : await import('node:http')
  const proxy = proxyFor(url)
  // Each request gets its own agent, because only the agent's signal can cancel a pending tunnel.
  const agent =
    proxy && new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { signal: init.signal ?? undefined })
  init.signal?.throwIfAborted()
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, { method: 'POST', agent, headers: init.headers as Record<string, string> }, resolve)
    // The `signal` option would raise an uncaught error if the socket is just returning to the pool.
    init.signal?.addEventListener('abort', () => outgoing.destroy(), { once: true })
    // The provider libraries recognise an unreachable server by this error, which `fetch` would throw.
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
