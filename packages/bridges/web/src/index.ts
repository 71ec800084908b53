import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { errorCode, errorMessage, SetupError } from '@belay/errors'
import { reservePort } from '@belay/network'
import { schemaProblems } from '@belay/tools'
import { getRequestListener } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { secureHeaders } from 'hono/secure-headers'
import { Access, isFromSandbox, sameOrigin } from './access.ts'
import type { Api, Method } from './api.ts'
import { Confirmations } from './confirmation.ts'
import { methods, type Sources } from './methods.ts'
import { REQUESTS } from './requests.ts'

export { Confirmations }

const MAX_REQUEST_MB = 8

/** The highlighter is WebAssembly, and gives each token a `style` attribute. No script runs but the page's own files. */
const POLICY = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:'],
  connectSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
}

export interface ReviewOptions extends Omit<Sources, 'locked'> {
  /** The folder of the built page. */
  page: string
  /** 0 takes any that is free. */
  port: number
  /** Why the person may not be the one who has started it, if so. */
  doubt?: string
}

export interface Review {
  /** An address that opens the page once. */
  newAddress(query: string): string
  /** The command that lets a locked page approve. */
  confirmation?: string
  close(): void
}

export async function serveReview({ page, port: wanted, doubt, ...sources }: ReviewOptions): Promise<Review> {
  const { home, workspace } = sources.ctx.session.store
  const [access, confirmations] = [new Access(), new Confirmations(home)]
  const server = createServer().on('connection', (socket) => isFromSandbox(socket) && socket.destroy())
  await once(server.listen(wanted, '127.0.0.1'), 'listening').catch((error: unknown) => {
    const cause = errorCode(error) === 'EADDRINUSE' ? 'it is in use' : errorMessage(error)
    throw new SetupError(`The page cannot have port ${wanted}: ${cause}. Name another, or leave --port out.`)
  })
  const { port } = server.address() as AddressInfo
  reservePort(home, port)

  const code = doubt && confirmations.lock(workspace, port)
  const lock = doubt && code ? { reason: doubt, command: `belay review --confirm ${code}` } : undefined
  const api = methods({ ...sources, locked: () => (code && confirmations.find(code)?.confirmed ? undefined : lock) })
  server.on('request', getRequestListener(routes(api, access, page, port).fetch, { overrideGlobalObjects: false }))
  return {
    newAddress: (query) => `http://127.0.0.1:${port}/${query && `?${query}`}#code=${access.newCode()}`,
    confirmation: lock?.command,
    close: () => server.close().closeAllConnections(),
  }
}

function routes(api: Api, access: Access, page: string, port: number): Hono {
  const limit = bodyLimit({
    maxSize: MAX_REQUEST_MB * 2 ** 20,
    onError: (c) => c.json({ error: `A request may hold ${MAX_REQUEST_MB} MB.` }, 413),
  })
  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false }), sameOrigin(port))
    .use(async (c, next) => {
      await next()
      c.header('cache-control', 'no-store')
    })
    .post('/token', limit, async (c) => {
      const admission = access.redeem(await c.req.text())
      return admission ? c.json(admission) : c.json({ error: 'This address has been used.' }, 401)
    })
    .use('/api/*', access.needsToken, limit)
    .post('/api/:method', async (c) => {
      const method = c.req.param('method') as Method
      if (!Object.hasOwn(REQUESTS, method)) return c.json({ error: 'There is no such method.' }, 404)
      const request = await c.req.json().catch(() => undefined)
      const problems = await schemaProblems(REQUESTS[method], request)
      return problems.length > 0 ? c.json({ error: problems.join(' ') }, 400) : c.json(await api[method](request))
    })
    .get('*', serveStatic({ root: page }))
    .onError((error, c) => c.json({ error: errorMessage(error) }, error instanceof SetupError ? 409 : 500))
}
