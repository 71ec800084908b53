import { randomUUID } from 'node:crypto'
import type { Socket } from 'node:net'
import { errorMessage } from '@belay/errors'
import type { WorkspaceStore } from '@belay/session'
import { sha256 } from '@belay/state'
import { type Address, isListed, LOCAL, nameOf } from './address.ts'
import type { Programs } from './holder.ts'
import { type Gatekeeper, type Loopback, MEMBER_VARIABLE, type Ports } from './loopback.ts'
import type { Client } from './proxy.ts'
import { isReserved } from './reserved.ts'

/** What one command may reach, besides the servers of the workspace's own commands. */
export interface Reach {
  /** Patterns, as in `allowedHosts`. */
  hosts: readonly string[]
  /** Any host that is neither this machine nor link-local. */
  anyHost?: boolean
  /** Belay's own environment, which may name a proxy further up. */
  env: NodeJS.ProcessEnv
  /** Is told once of each address that the command tries. */
  onContact(address: Address, isAllowed: boolean): void
}

/** A command on the network. */
export interface Member {
  /** The command that runs what follows it on the network. */
  enter: string[]
  env: Record<string, string>
  /** The ports that the sandbox itself has to close. Absent where the loopback does that. */
  closedPorts?: number[]
  refused: Address[]
  /** The network has stopped working under it. */
  isCutOff: boolean
  /** Whether a command of this process listens on a port. */
  isServing(): Promise<boolean>
  ownerOf(port: number): string | undefined
  leave(): void
}

/** How many different addresses are noted for one command. */
const MAX_CONTACTS = 200

function proxyVariables(url: string): Record<string, string> {
  const bypass = 'localhost,127.0.0.1,::1,0.0.0.0,.localhost'
  const lower = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: bypass }
  return {
    ...lower,
    ...Object.fromEntries(Object.entries(lower).map(([name, value]) => [name.toUpperCase(), value])),
    // These win over a proxy in the user's own settings, which cannot be reached from inside.
    ...{ npm_config_proxy: url, npm_config_https_proxy: url, npm_config_noproxy: bypass },
    ...{ YARN_HTTP_PROXY: url, YARN_HTTPS_PROXY: url },
    NODE_USE_ENV_PROXY: '1',
  }
}

/** The network of one workspace's sandboxed commands in this process. It starts when it is first needed. */
export class Network {
  private readonly clients = new Map<string, Client & { isClosed(port: number): boolean }>()
  private readonly prefix: string
  private starting: Promise<Loopback | string> | undefined
  private proxy: Promise<(socket: Socket) => void> | undefined

  /** `programs` are those that make a namespace. Without them, the loopback is the machine's own. */
  constructor(
    private readonly store: WorkspaceStore,
    private readonly programs: Programs | undefined,
  ) {
    this.prefix = sha256(store.workspace).slice(0, 8)
  }

  /** Why there can be no network here, if there cannot. */
  async problem(): Promise<string | undefined> {
    const loopback = await this.loopback()
    return typeof loopback === 'string' ? loopback : undefined
  }

  async ports(): Promise<(Ports & Pick<Loopback, 'ownerOf'>) | undefined> {
    const loopback = await this.loopback()
    return typeof loopback === 'string' ? undefined : { ...(await loopback.ports()), ownerOf: loopback.ownerOf }
  }

  /** Undefined if there can be no network here. */
  async join({ hosts, anyHost = false, env, onContact }: Reach): Promise<Member | undefined> {
    const loopback = await this.loopback()
    if (typeof loopback === 'string') return undefined
    const mark = this.prefix + randomUUID().replaceAll('-', '').slice(0, 16)
    const isOwn = ({ host, port }: Address): boolean => host === LOCAL && isReserved(this.store.home, port)
    const isClosed = (port: number): boolean => !isListed(hosts, { host: LOCAL, port }) || isOwn({ host: LOCAL, port })
    const closedPorts = loopback.isMachines ? (await loopback.ports()).services.filter(isClosed) : undefined
    const stop = await loopback.use()
    const [noted, refused] = [new Set<string>(), [] as Address[]]
    const { starting } = this
    const isLive = (): boolean => this.starting === starting
    this.clients.set(mark, {
      env,
      allows: (address, isGuarded) =>
        !isOwn(address) &&
        (isListed(hosts, address) ||
          (address.host === LOCAL
            ? loopback.ports().then(({ served }) => served.includes(address.port))
            : anyHost && !isGuarded)),
      note(address, isAllowed) {
        if (noted.has(nameOf(address)) || noted.size >= MAX_CONTACTS) return
        noted.add(nameOf(address))
        // No answer would open a page of Belay's, so it is not asked for.
        if (!isAllowed && !isOwn(address)) refused.push(address)
        onContact(address, isAllowed)
      },
      isClosed,
    })
    return {
      enter: loopback.enter,
      env: { ...proxyVariables(`http://${mark}:belay@127.0.0.1:${loopback.proxyPort}`), [MEMBER_VARIABLE]: mark },
      closedPorts,
      refused,
      get isCutOff() {
        return !isLive()
      },
      isServing: () => loopback.isServing(),
      ownerOf: loopback.ownerOf,
      leave: () => void (this.clients.delete(mark) && stop()),
    }
  }

  async close(): Promise<void> {
    const loopback = await this.starting
    if (typeof loopback === 'object') loopback.close()
  }

  private loopback(): Promise<Loopback | string> {
    this.starting ??= this.start().then((loopback) => {
      // The commands that are on it stay cut off. The next one gets another.
      void loopback.gone.then(() => (this.starting = undefined))
      return loopback
    }, errorMessage)
    return this.starting
  }

  private async start(): Promise<Loopback> {
    const gatekeeper: Gatekeeper = {
      proxy: (socket) => this.serveProxy(socket),
      admits: (...connection) => this.admits(...connection),
    }
    if (!this.programs) return (await import('./machine.ts')).machineLoopback(gatekeeper, this.prefix)
    const published = this.store.state<Record<string, number[]>>('ports', 1, () => ({}))
    return (await import('./namespace.ts')).Namespace.start(this.programs, gatekeeper, published)
  }

  private serveProxy(socket: Socket): void {
    // Most commands never use the proxy, so its library loads with the first connection.
    this.proxy ??= import('./proxy.ts').then(({ createProxy }) => createProxy((mark) => this.clients.get(mark)))
    this.proxy.then(
      (serve) => serve(socket),
      () => socket.destroy(),
    )
  }

  private admits(port: number, findMark: () => string | undefined): boolean {
    const all = [...this.clients.values()]
    // Finding the process behind a connection is slow, so that is spared where the answer is the same for each.
    const isPlain = all.length === 1 || all.every(({ isClosed }) => !isClosed(port))
    const client = isPlain ? all.at(-1) : this.clients.get(findMark() ?? '')
    const isAllowed = client !== undefined && !client.isClosed(port)
    client?.note({ host: LOCAL, port }, isAllowed)
    return isAllowed
  }
}
