import type { HttpOptions, HttpService } from './http.ts'
import { type Host, serveSession } from './session.ts'
import { overStdio, type Stdio } from './stdio.ts'

export { serveProvider } from './provider.ts'
export type { Host } from './session.ts'

/** Serves one client on standard input and output. Returns once it has gone and its session has ended. */
export function serveStdio(host: Host, io: Stdio): Promise<void> {
  return overStdio(io, (transport) => serveSession(host, transport))
}

/** Serves any number of clients over Streamable HTTP, on loopback. */
export async function serveHttp(host: Host, options: HttpOptions): Promise<HttpService> {
  const { listen } = await import('./http.ts')
  return listen(host, options)
}
