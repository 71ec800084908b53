import { BlockList, isIP } from 'node:net'

export interface Address {
  /** As `normalHost` gives it. */
  host: string
  port: number
}

/** Every name and address of the loopback is this one host. */
export const LOCAL = 'localhost'

const WEB_PORTS = [80, 443]

function inSubnets(...subnets: string[]): (host: string) => boolean {
  let list: BlockList | undefined
  const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4')
  return (host) => {
    if (!isIP(host)) return false
    if (!list) {
      list = new BlockList()
      for (const [start = '', bits] of subnets.map((subnet) => subnet.split('/')))
        list.addSubnet(start, Number(bits), familyOf(start))
    }
    return list.check(host, familyOf(host))
  }
}

export const isLoopback = inSubnets('127.0.0.0/8', '0.0.0.0/32', '::1/128', '::/128')

/** Clouds serve a machine's own credentials there. */
export const isLinkLocal = inSubnets('169.254.0.0/16', 'fe80::/10', 'fd00:ec2::254/128')

/** A host in lower case, without brackets or a last dot, and with an address in its usual spelling. */
export function plainHost(typed: string): string {
  const parsed = URL.parse(`http://${isIP(typed) === 6 ? `[${typed}]` : typed}`)?.hostname
  return (parsed ?? typed.toLowerCase()).replace(/^\[|\]$|\.$/g, '')
}

export function normalHost(typed: string): string {
  const host = plainHost(typed)
  return host === LOCAL || host.endsWith(`.${LOCAL}`) || isLoopback(host) ? LOCAL : host
}

/** How an address is written in `allowedHosts` and in a grant. */
export function nameOf({ host, port }: Address): string {
  const name = host.includes(':') ? `[${host}]` : host
  return host !== LOCAL && WEB_PORTS.includes(port) ? name : `${name}:${port}`
}

/** The address of a URL with a host. */
export function addressOf(text: string): Address | undefined {
  const url = URL.parse(text)
  if (!url?.hostname) return undefined
  const usual = { 'http:': 80, 'ssh:': 22, 'git:': 9418 }[url.protocol] ?? 443
  return { host: normalHost(url.hostname), port: Number(url.port) || usual }
}

/** Whether one of the patterns names the address. `*.example.org` is any name below, and no port means 80 and 443. */
export function isListed(patterns: readonly string[], { host, port }: Address): boolean {
  return patterns.some((pattern) => {
    const [, below, name = '', given] = /^(\*\.)?(.*?)(?::(\d+|\*))?$/.exec(pattern.trim()) ?? []
    const isPort = given === undefined ? WEB_PORTS.includes(port) : given === '*' || Number(given) === port
    return isPort && (below ? host.endsWith(`.${plainHost(name)}`) : host === normalHost(name))
  })
}
