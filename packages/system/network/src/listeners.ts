// What the kernel says about sockets. On Linux, `/proc/PID/net` shows those of the namespace that the process is in.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { attempt } from '@belay/errors'

/** A loopback address on which something listens. */
export interface Listener {
  address: string
  port: number
}

interface Row {
  address: string
  port: number
  peerPort: number
  listens: boolean
  inode: string
}

const readProc = (path: string): string => attempt(() => readFileSync(`/proc/${path}`, 'latin1')) ?? ''

function rowsOf(pid: number | 'self'): Row[] {
  return ['tcp', 'tcp6'].flatMap((table) =>
    readProc(`${pid}/net/${table}`)
      .split('\n')
      .slice(1, -1)
      .map((line) => {
        const fields = line.trim().split(/[\s:]+/)
        const [port, peerPort] = [fields[2], fields[4]].map((hex) => Number.parseInt(hex ?? '', 16))
        return {
          address: fields[1] ?? '',
          port: port ?? 0,
          peerPort: peerPort ?? 0,
          listens: fields[5] === '0A',
          inode: fields[13] ?? '',
        }
      }),
  )
}

/** The loopback addresses that reach a socket bound to this one, which is in little-endian words of hex. */
function loopbackAddresses(hex: string): string[] {
  if (/^0{32}$/.test(hex)) return ['127.0.0.1', '::1']
  if (/^0{24}01000000$/.test(hex)) return ['::1']
  const bytes = [...Buffer.from(hex.replace(/^0{16}FFFF0000/, ''), 'hex').reverse()]
  if (bytes.length !== 4) return []
  return bytes[0] === 127 ? [bytes.join('.')] : bytes.every((byte) => byte === 0) ? ['127.0.0.1'] : []
}

/** A close and an open that cancel out leave the counts as they were, so the tables are also read this often. */
const FULL_READ_MS = 5000

/** The listeners of one namespace. Its tables are slow to read, so that is done when the count of its sockets changes. */
export class Listeners {
  private last = { counts: '', time: Number.NEGATIVE_INFINITY, found: [] as Listener[] }

  constructor(private readonly pid: number | 'self') {}

  read(afresh = false): Listener[] {
    const counts = ['sockstat', 'sockstat6']
      .map((file) => /TCP6?: inuse \d+/.exec(readProc(`${this.pid}/net/${file}`)))
      .join()
    if (afresh || counts !== this.last.counts || performance.now() - this.last.time > FULL_READ_MS) {
      const found = rowsOf(this.pid).flatMap(({ address, port, listens }) =>
        listens ? loopbackAddresses(address).map((one) => ({ address: one, port })) : [],
      )
      this.last = { counts, time: performance.now(), found }
    }
    return this.last.found
  }
}

/** A process in the namespace of `pid` that holds the socket which `isWanted`. */
function holderOf(pid: number | 'self', isWanted: (row: Row) => boolean): number | undefined {
  const socket = `socket:[${rowsOf(pid).find(isWanted)?.inode}]`
  const link = (path: string): string | undefined => attempt(() => readlinkSync(`/proc/${path}`))
  const namespace = link(`${pid}/ns/net`)
  const holds = (other: number): boolean =>
    link(`${other}/ns/net`) === namespace &&
    (attempt(() => readdirSync(`/proc/${other}/fd`)) ?? []).some((fd) => link(`${other}/fd/${fd}`) === socket)
  return readdirSync('/proc').map(Number).filter(Boolean).findLast(holds)
}

/** Names the process that listens on a port of this machine, if it can be seen. */
export function ownerOf(port: number): string | undefined {
  const pid = holderOf('self', (row) => row.listens && row.port === port)
  return pid === undefined ? undefined : `${readProc(`${pid}/comm`).trim()}, process ${pid}`
}

/** The value of a variable in the process that has connected from one port to another, or in the nearest above it. */
export function variableOfClient(pid: number, from: number, to: number, name: string): string | undefined {
  let client = holderOf(pid, ({ port, peerPort }) => port === from && peerPort === to)
  for (; client; client = Number(/^PPid:\s*(\d+)/m.exec(readProc(`${client}/status`))?.[1])) {
    const entry = readProc(`${client}/environ`)
      .split('\0')
      .find((one) => one.startsWith(`${name}=`))
    if (entry) return entry.slice(name.length + 1)
  }
}

/** The paths of the machine's Unix sockets. On Linux, those that sandboxed commands have made are not among them. */
export function boundSockets(): string[] {
  const table =
    process.platform === 'linux'
      ? attempt(() => readFileSync('/proc/self/net/unix', 'utf8'))
      : attempt(() => execFileSync('/usr/sbin/netstat', ['-an', '-f', 'unix'], { encoding: 'utf8' }))
  return [...new Set(table?.match(/(?<= )\/.*/g))]
}
