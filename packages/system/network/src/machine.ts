// The loopback on macOS, which is the machine's own. Seatbelt closes the ports that are not the workspace's.
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { promisify } from 'node:util'
import { type Gatekeeper, type Loopback, MEMBER_VARIABLE, type Ports } from './loopback.ts'

/** What a program prints, whatever its exit status. */
export type Runner = (program: string, args: string[]) => Promise<string>

const output: Runner = async (program, args) =>
  (await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 }).catch((error) => error)).stdout ?? ''

const portsIn = (text: string, pattern: RegExp): number[] => [...text.matchAll(pattern)].map(([, port]) => Number(port))

/** `prefix` starts the marks of the workspace's commands. */
export async function machineLoopback(gatekeeper: Gatekeeper, prefix: string, run = output): Promise<Loopback> {
  const proxy = createServer((socket) => gatekeeper.proxy(socket))
    .listen(0, '127.0.0.1')
    .unref()
  await once(proxy, 'listening')
  const proxyPort = (proxy.address() as AddressInfo).port
  const owners = new Map<number, string>()

  async function ports(): Promise<Ports> {
    // lsof sees only the user's own processes, and netstat names none.
    const [all, own] = await Promise.all([
      run('/usr/sbin/netstat', ['-an', '-p', 'tcp']),
      run('/usr/sbin/lsof', ['-nP', '-iTCP', '-sTCP:LISTEN', '-Fpcn']),
    ])
    const served: number[] = []
    for (const entry of own.split(/^p/m).slice(1)) {
      const pid = Number.parseInt(entry, 10)
      const held = portsIn(entry, /^n.*:(\d+)$/gm)
      const environment = await run('/bin/ps', ['-Eww', '-o', 'command=', '-p', String(pid)])
      if (environment.includes(` ${MEMBER_VARIABLE}=${prefix}`)) served.push(...held)
      for (const port of held) owners.set(port, `${/^c(.*)/m.exec(entry)?.[1]}, process ${pid}`)
    }
    const listening = new Set(portsIn(all, /^tcp\S*\s+\d+\s+\d+\s+\S*\.(\d+)\s.*LISTEN/gm))
    if (!listening.has(proxyPort)) throw new Error('netstat does not list the ports in use, so they cannot be closed')
    return { served, services: [...listening].filter((port) => port !== proxyPort && !served.includes(port)) }
  }

  return {
    enter: [],
    proxyPort,
    isMachines: true,
    gone: new Promise((resolve) => proxy.once('close', resolve)),
    ports,
    isServing: async () => (await ports()).served.length > 0,
    ownerOf: (port) => owners.get(port),
    use: async () => () => {},
    close: () => void proxy.close(),
  }
}
