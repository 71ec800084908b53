import { type ChildProcess, spawn } from 'node:child_process'
import { closeSync, openSync, readlinkSync } from 'node:fs'
import type { Server, Socket } from 'node:net'
import { text } from 'node:stream/consumers'
import type { Listener } from './listeners.ts'

/** Runs inside the namespace. It makes the socket that it is asked for, and hands it over. */
const SCRIPT = `
const net = require('node:net')
try { require('node:fs').writeFileSync('/proc/sys/net/ipv4/ip_unprivileged_port_start', '0') } catch {}
process.on('message', ({ id, verb, address: host, port }) => {
  const socket = verb === 'listen' ? net.createServer().listen({ host, port }) : net.connect({ host, port }).pause()
  socket.on('error', () => process.send({ id }))
  socket.on(verb === 'listen' ? 'listening' : 'connect', () => process.send({ id }, socket, () => socket.close?.()))
})
process.on('disconnect', () => process.exit())
process.send({ pid: process.pid })
`

const START_MS = 20_000

export interface Programs {
  bwrap: string
  nsenter: string
}

/** A process that keeps a network namespace, with nothing in it but a loopback. It ends when Belay does. */
export class Holder {
  /** The command that runs what follows it in the namespace. */
  readonly enter: string[]
  /** Settles when the process has gone. */
  readonly gone: Promise<void>
  private readonly waiting = new Map<number, (socket: unknown) => void>()
  private serial = 0

  /** Throws with the reason if namespaces are refused here. */
  static async start({ bwrap, nsenter }: Programs): Promise<Holder> {
    const capabilities = ['CAP_NET_ADMIN', 'CAP_NET_BIND_SERVICE'].flatMap((name) => ['--cap-add', name])
    const args = ['--unshare-net', '--dev-bind', '/', '/', '--cap-drop', 'ALL', ...capabilities]
    const child = spawn(bwrap, [...args, '--', process.execPath, '-e', SCRIPT], {
      cwd: '/',
      env: {},
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    const stderr = child.stderr as Socket
    const complaint = text(stderr).catch(() => '')
    const timer = setTimeout(() => child.kill('SIGKILL'), START_MS)
    const pid = await new Promise<number>((resolve, reject) => {
      child.once('message', (message) => resolve(Object(message).pid))
      child.on('error', reject)
      child.once('exit', async () =>
        reject(new Error((await complaint).trim().split('\n')[0] || 'its holder did not start')),
      )
    }).finally(() => clearTimeout(timer))
    stderr.unref()
    return new Holder(child, pid, nsenter)
  }

  private constructor(
    private readonly child: ChildProcess,
    readonly pid: number,
    nsenter: string,
  ) {
    // The namespaces are named by descriptors of this process, since the holder's id could come to mean another process.
    const kinds = ['user', 'net'].filter(
      (kind) => readlinkSync(`/proc/${pid}/ns/${kind}`) !== readlinkSync(`/proc/self/ns/${kind}`),
    )
    if (!kinds.includes('net')) {
      child.disconnect()
      throw new Error('bubblewrap made no network namespace')
    }
    const opened = kinds.map((kind) => ({ kind, fd: openSync(`/proc/${pid}/ns/${kind}`, 'r') }))
    this.enter = [
      nsenter,
      ...opened.map(({ kind, fd }) => `--${kind}=/proc/${process.pid}/fd/${fd}`),
      '--preserve-credentials',
      '--',
    ]
    this.gone = new Promise<void>((resolve) => child.once('disconnect', resolve)).then(() => {
      for (const settle of this.waiting.values()) settle(undefined)
      for (const { fd } of opened) closeSync(fd)
    })
    child.on('message', (message, socket) => this.waiting.get(Object(message).id)?.(socket))
    child.unref()
    child.channel?.unref()
  }

  /** A server inside the namespace. Undefined if the port is taken there. */
  listen(listener: Listener): Promise<Server | undefined> {
    return this.request('listen', listener)
  }

  /** A connection to a server inside the namespace. Undefined if it is refused. */
  connect(listener: Listener): Promise<Socket | undefined> {
    return this.request('connect', listener)
  }

  stop(): void {
    if (this.child.connected) this.child.disconnect()
  }

  private async request<T>(verb: 'listen' | 'connect', listener: Listener): Promise<T | undefined> {
    const { child, waiting } = this
    if (!child.connected) return undefined
    const id = this.serial++
    child.channel?.ref()
    const socket = await new Promise((resolve) => {
      waiting.set(id, resolve)
      child.send({ id, verb, ...listener }, (error) => error && resolve(undefined))
    })
    waiting.delete(id)
    if (waiting.size === 0) child.channel?.unref()
    return socket as T | undefined
  }
}
