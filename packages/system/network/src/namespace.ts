// The loopback on Linux: a namespace of its own, whose ports are mirrored to the machine's, and the machine's to it.
import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net'
import { attempt } from '@belay/errors'
import { isRunning, processToken, type StateFile } from '@belay/state'
import { Holder, type Programs } from './holder.ts'
import { type Listener, Listeners, ownerOf, variableOfClient } from './listeners.ts'
import { type Gatekeeper, type Loopback, MEMBER_VARIABLE, type Ports } from './loopback.ts'

/** Ports are looked at often for a while after a command starts, which is when its server comes up. */
const POLL = { eagerMs: 50, forMs: 5000, laterMs: 200 }

/** The ports that each of the workspace's networks has mirrored to the machine, by a name that starts with its process. */
export type Published = StateFile<Record<string, number[]>>

type Mirrors = Map<string, Listener & { server: Server | undefined }>

const keyOf = ({ address, port }: Listener): string => `${address} ${port}`
const portsOf = (listeners: Iterable<Listener>): number[] => [...new Set([...listeners].map(({ port }) => port))]

export class Namespace implements Loopback {
  readonly isMachines = false
  readonly enter: string[]
  readonly gone: Promise<void>
  readonly proxyPort: number
  readonly ownerOf = ownerOf
  private readonly machine = new Listeners('self')
  private readonly inside: Listeners
  /** Servers inside that stand for the machine's, and servers on the machine that stand for those inside. */
  private readonly inward: Mirrors = new Map()
  private readonly outward: Mirrors = new Map()
  private readonly connections = new Set<Socket>()
  private mirroring = Promise.resolve()
  private hasChanged = false
  private isClosed = false
  private users = 0
  private timer: NodeJS.Timeout | undefined

  static async start(programs: Programs, gatekeeper: Gatekeeper, published: Published): Promise<Namespace> {
    const holder = await Holder.start(programs)
    const proxy = await holder.listen({ address: '127.0.0.1', port: 0 })
    if (proxy) return new Namespace(holder, proxy, gatekeeper, published)
    holder.stop()
    throw new Error('its loopback is down')
  }

  private constructor(
    private readonly holder: Holder,
    private readonly proxy: Server,
    private readonly gatekeeper: Gatekeeper,
    private readonly published: Published,
  ) {
    this.enter = holder.enter
    this.inside = new Listeners(holder.pid)
    this.proxyPort = (proxy.address() as AddressInfo).port
    this.gone = holder.gone.then(() => this.close())
    this.serve(proxy, (socket) => gatekeeper.proxy(socket))
  }

  async ports(): Promise<Ports> {
    await this.mirror(true)
    const served = [...portsOf(this.outward.values()), ...this.servedElsewhere()]
    return { served, services: portsOf(this.inward.values()).filter((port) => !served.includes(port)) }
  }

  async isServing(): Promise<boolean> {
    return this.outward.size > 0
  }

  async use(): Promise<() => void> {
    this.users++
    this.poll(performance.now())
    await this.mirror()
    return () => {
      if (--this.users > 0) return
      clearTimeout(this.timer)
      // With no command left, nothing listens inside.
      this.mirroring = this.mirroring.then(() => void (this.users === 0 && this.withdraw()))
    }
  }

  close(): void {
    this.isClosed = true
    clearTimeout(this.timer)
    this.holder.stop()
    this.proxy.close()
    this.drop(this.inward, [])
    this.withdraw()
    for (const socket of this.connections) socket.destroy()
  }

  private poll(since: number): void {
    clearTimeout(this.timer)
    const next = (): void => {
      void this.mirror()
      this.poll(since)
    }
    this.timer = setTimeout(next, performance.now() - since < POLL.forMs ? POLL.eagerMs : POLL.laterMs).unref()
  }

  private withdraw(): void {
    if (this.drop(this.outward, [])) this.publish([])
  }

  private mirror(afresh = false): Promise<void> {
    this.mirroring = this.mirroring.then(() => (this.isClosed ? undefined : this.mirrorNow(afresh || this.hasChanged)))
    return this.mirroring
  }

  private async mirrorNow(afresh: boolean): Promise<void> {
    const { inward, outward, holder } = this
    const isOwn = (mirrors: Mirrors, listener: Listener): boolean =>
      mirrors.get(keyOf(listener))?.server !== undefined || listener.port === this.proxyPort
    const onMachine = this.machine.read(afresh).filter((listener) => !isOwn(outward, listener))
    const inside = this.inside.read(afresh).filter((listener) => !isOwn(inward, listener))
    // Where both sides have the same port, neither can be mirrored until one of them lets go.
    const alone = (these: Listener[], those: Listener[]): Listener[] =>
      these.filter((listener) => !those.some((other) => keyOf(other) === keyOf(listener)))
    const [wantedIn, wantedOut] = [alone(onMachine, inside), alone(inside, onMachine)]
    const [newIn, newOut] = [alone(wantedIn, [...inward.values()]), alone(wantedOut, [...outward.values()])]
    const dropped = [this.drop(inward, wantedIn), this.drop(outward, wantedOut)]
    this.hasChanged = dropped.includes(true)
    // The workspace's other networks must know whose port it is before they see it.
    if (dropped[1] || newOut.length > 0) this.publish(portsOf(wantedOut))

    for (const listener of newIn)
      this.add(inward, listener, await holder.listen(listener), (socket) => this.toMachine(socket, listener))
    for (const listener of newOut) {
      const server = createServer().listen(listener.port, listener.address)
      const listening = await once(server, 'listening').then(
        () => server,
        () => undefined,
      )
      this.add(outward, listener, listening, async (socket) => this.join(socket, await holder.connect(listener)))
    }
  }

  private add(
    mirrors: Mirrors,
    listener: Listener,
    server: Server | undefined,
    accept: (socket: Socket) => void,
  ): void {
    mirrors.set(keyOf(listener), { ...listener, server })
    if (this.isClosed) server?.close()
    else if (server) this.serve(server, accept)
  }

  /** Closes the mirrors that are no longer wanted, and says whether there were any. */
  private drop(mirrors: Mirrors, wanted: readonly Listener[]): boolean {
    const unwanted = [...mirrors].filter(([key]) => !wanted.some((listener) => keyOf(listener) === key))
    for (const [key, { server }] of unwanted) {
      server?.close()
      mirrors.delete(key)
    }
    this.hasChanged ||= unwanted.length > 0
    return unwanted.length > 0
  }

  private toMachine(socket: Socket, { address, port }: Listener): void {
    const member = (): string | undefined =>
      variableOfClient(this.holder.pid, socket.remotePort ?? 0, port, MEMBER_VARIABLE)
    const isOpen = this.servedElsewhere().includes(port) || this.gatekeeper.admits(port, member)
    this.join(socket, isOpen ? connect({ host: address, port }) : undefined)
  }

  private serve(server: Server, accept: (socket: Socket) => void): void {
    server.unref().on('error', () => {})
    server.on('connection', (socket) => accept(this.track(socket)))
  }

  private track(socket: Socket): Socket {
    this.connections.add(socket)
    socket.allowHalfOpen = true
    return socket
      .setNoDelay()
      .unref()
      .on('error', () => {})
      .on('close', () => this.connections.delete(socket))
  }

  /** Relays between two sockets. Without the second, the first is reset. */
  private join(client: Socket, server: Socket | undefined): void {
    if (!server || client.destroyed) {
      server?.destroy()
      if (!client.destroyed) client.resetAndDestroy()
      return
    }
    this.track(server)
    for (const [from, to] of [[client, server] as const, [server, client] as const]) {
      from.pipe(to)
      from.on('close', (hasFailed) => (hasFailed ? to.destroy() : to.destroySoon()))
    }
  }

  private get name(): string {
    return `${processToken()} ${this.holder.pid}`
  }

  private others(all: Record<string, number[]>): [string, number[]][] {
    return Object.entries(all).filter(([name]) => name !== this.name && isRunning(name.split(' ')[0] ?? ''))
  }

  /** The ports that the workspace's commands serve under another process of Belay's. */
  private servedElsewhere(): number[] {
    return this.others(attempt(() => this.published.get()) ?? {}).flatMap(([, ports]) => ports)
  }

  /** If this fails, the other processes take these ports for services, and ask. */
  private publish(ports: number[]): void {
    const own = ports.length > 0 ? [[this.name, ports] as const] : []
    attempt(() => this.published.update((all) => Object.fromEntries([...this.others(all), ...own])))
  }
}
