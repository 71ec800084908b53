// Decides where the proxy sends a request. It opens no connection.
import type { LookupAddress } from 'node:dns'
import { isIP } from 'node:net'
import { networkInterfaces } from 'node:os'
import { type Address, isLinkLocal, isLoopback, LOCAL, normalHost, plainHost } from './address.ts'

export type Resolver = (host: string) => Promise<LookupAddress[]>

/** `isGuarded` says that an address is this machine's or link-local, which only its own name can open. */
export type Allows = (address: Address, isGuarded: boolean) => boolean | Promise<boolean>

export type Route = { address: Address } & (
  | { type: 'refused' }
  | { type: 'upstream'; proxy: string }
  /** The connection must go to one of these, whatever the name resolves to by then. */
  | { type: 'direct'; to: LookupAddress[] }
)

/** The proxy that `env` names for a request, as curl reads those variables. */
function upstreamFor(env: NodeJS.ProcessEnv, { host, port }: Address, isHttp: boolean): string | undefined {
  const read = (name: string): string | undefined => env[name] || env[name.toUpperCase()]
  const isExempt = (read('no_proxy') ?? '').split(/[\s,]+/).some((entry) => {
    const [, name = '', given] = /^\*?\.?(.*?)(?::(\d+))?$/.exec(entry.toLowerCase()) ?? []
    return entry === '*' || (name !== '' && `.${host}`.endsWith(`.${name}`) && (!given || Number(given) === port))
  })
  // A tunnel to port 80 is how some clients send plain HTTP.
  const proxy = read(isHttp || port === 80 ? 'http_proxy' : 'https_proxy') ?? read('all_proxy')
  return isExempt || !proxy ? undefined : proxy.includes('://') ? proxy : `http://${proxy}`
}

/** The name under which an IP address is guarded, if it is. A service that listens everywhere answers on each interface. */
function guardedAs(ip: string): string | undefined {
  if (isLinkLocal(ip)) return ip
  const isOwn =
    isLoopback(ip) ||
    Object.values(networkInterfaces())
      .flat()
      .some((entry) => entry?.address === ip)
  return isOwn ? LOCAL : undefined
}

export interface Request {
  hostname: string
  port: number
  isHttp: boolean
}

export async function route(
  { hostname, port, isHttp }: Request,
  allows: Allows,
  env: NodeJS.ProcessEnv,
  resolve: Resolver,
): Promise<Route> {
  const [typed, normal] = [plainHost(hostname), normalHost(hostname)]
  const guarded = normal === LOCAL ? LOCAL : isIP(typed) ? guardedAs(typed) : undefined
  const address = { host: guarded ?? normal, port }
  if (!(await allows(address, guarded !== undefined))) return { type: 'refused', address }
  const proxy = guarded ? undefined : upstreamFor(env, address, isHttp)
  if (proxy) return { type: 'upstream', address, proxy }

  const known = isIP(typed) ? [typed] : guarded ? ['127.0.0.1', '::1'] : undefined
  const to = known?.map((ip) => ({ address: ip, family: isIP(ip) })) ?? (await resolve(typed))
  for (const host of known ? [] : to.flatMap((found) => guardedAs(found.address) ?? [])) {
    if (!(await allows({ host, port }, true))) return { type: 'refused', address: { host, port } }
  }
  return { type: 'direct', address, to }
}
