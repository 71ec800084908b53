import { lookup } from 'node:dns/promises'
import { Agent } from 'node:http'
import type { LookupFunction, Socket } from 'node:net'
import { errorCode } from '@belay/errors'
import { type PrepareRequestFunctionResult, RequestError, Server } from 'proxy-chain'
import { type Address, nameOf } from './address.ts'
import { type Allows, route } from './route.ts'

/** A command, as the proxy sees it. */
export interface Client {
  /** Belay's own environment, which may name a proxy further up. */
  env: NodeJS.ProcessEnv
  allows: Allows
  note(address: Address, isAllowed: boolean): void
}

/** Returns a function that serves one connection. A command gives its mark as the user's name. */
export function createProxy(find: (mark: string) => Client | undefined): (socket: Socket) => void {
  const httpAgent = new Agent({ keepAlive: true })
  const { server } = new Server({
    authRealm: 'Belay',
    async prepareRequestFunction(request): Promise<PrepareRequestFunctionResult> {
      const client = find(request.username)
      if (!client)
        return { requestAuthentication: true, failMsg: "Use the name and the password in this command's HTTP_PROXY.\n" }
      const found = await route(request, client.allows, client.env, (host) => lookup(host, { all: true })).catch(
        (error) => {
          throw new RequestError(`${request.hostname} could not be looked up (${errorCode(error)}).\n`, 502)
        },
      )
      client.note(found.address, found.type !== 'refused')
      if (found.type === 'refused') throw new RequestError(`Belay's sandbox refused ${nameOf(found.address)}.\n`, 403)
      if (found.type === 'upstream') return { upstreamProxyUrl: found.proxy, httpAgent }
      const pinned: LookupFunction = (_, { all }, done) =>
        all ? done(null, found.to) : done(null, found.to[0]?.address ?? '', found.to[0]?.family)
      return { dnsLookup: pinned as PrepareRequestFunctionResult['dnsLookup'], httpAgent }
    },
  })
  return (socket) => void server.emit('connection', socket)
}
