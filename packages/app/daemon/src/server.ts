import { rmSync, statSync, writeFileSync } from 'node:fs'
import { attempt } from '@belay/errors'
import { inFolder, processToken } from '@belay/state'
import type { Address } from './address.ts'
import { listen } from './listener.ts'
import type { HookRequest, Reply, Status } from './protocol.ts'

const CHECK_MS = 2000
/** A host that was killed leaves its calls open for ever. They hold the daemon no longer than this. */
const LONGEST_HOLD_MS = 24 * 3600_000

export interface DaemonOptions {
  address: Address
  build: string
  idleMs: number
  /** Stops the daemon. */
  signal: AbortSignal
  /** `retire` ends the daemon once it has answered what it has taken. */
  answer(request: HookRequest, signal: AbortSignal, retire: (why: string) => void): Promise<Reply>
  /** Whether a command is running or a question is open. */
  isHolding(): boolean
  status(): Pick<Status, 'watcher' | 'saving'>
  log(text: string): void
}

/** Serves one workspace until there is a reason to end. */
export async function serve(options: DaemonOptions): Promise<void> {
  const { address, build, idleMs, signal, answer, isHolding, log } = options
  const started = Date.now()
  const identify = (): number | undefined => attempt(() => statSync(address.workspace).ino)
  const workspace = identify()
  let [answering, lastUsed] = [0, performance.now()]
  let retire!: (why: string) => void
  const retired = new Promise<string>((resolve) => {
    retire = resolve
  })

  // It is written first, so that whoever reaches the socket can tell whose it is.
  inFolder(address.pid, () => writeFileSync(address.pid, processToken(), { mode: 0o600 }))
  const listener = await listen(address.socket, async (request, gone) => {
    if (request.type === 'command') return { type: 'refused', reason: "Commands go to their sandbox's own socket." }
    if (request.type === 'stop') retire('it was told to stop')
    if (request.type !== 'hook') return { type: 'status', pid: process.pid, started, ...options.status() }
    if (request.build !== build) {
      retire('another version of Belay has called')
      return { type: 'declined', reason: 'build' }
    }
    answering++
    return answer(request, gone, retire).finally(() => {
      answering--
      lastUsed = performance.now()
    })
  })
  log(`Serving ${address.workspace} as process ${process.pid}.`)

  const timer = setInterval(() => {
    const idle = answering > 0 ? 0 : performance.now() - lastUsed
    if (identify() !== workspace) retire('the workspace is gone')
    else if (!listener.isReachable()) retire("its socket is gone, or is another daemon's")
    else if (idle > LONGEST_HOLD_MS || (idle > idleMs && !isHolding())) retire('it has been idle')
  }, CHECK_MS)
  signal.addEventListener('abort', () => retire('it got a signal'))
  log(`Ending, because ${await retired}.`)
  clearInterval(timer)
  if (listener.isReachable()) rmSync(address.pid, { force: true })
  await listener.close()
}
