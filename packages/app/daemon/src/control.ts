// Starting, asking after and ending a daemon, from another process.
import { spawn } from 'node:child_process'
import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '@belay/errors'
import { readSettingsFile, tryLstat } from '@belay/paths'
import { isRunning, makeFolder, takeLock } from '@belay/state'
import type { Address } from './address.ts'
import { exchange, SILENCE_MS } from './client.ts'
import type { Status } from './protocol.ts'

const START_MS = 10_000
/** After a daemon has failed to start, hooks do without one for this long. */
const RETRY_MS = 60_000
const STOP_MS = 5000
const MAX_LOG_SIZE = 1024 * 1024
/** All that Node may need to start. The daemon gets no other variable, since each request brings its own. */
const INHERITED = ['PATH', 'LD_LIBRARY_PATH', 'DYLD_LIBRARY_PATH', 'TMPDIR', 'TZ']

export type State = ({ running: true } & Status) | { running: true; pid: number; stuck: true } | { running: false }

export async function stateOf(address: Address, limitMs = SILENCE_MS / 2): Promise<State> {
  const outcome = await exchange(address.socket, { type: 'status' }, limitMs)
  if (outcome.type === 'status') {
    const { type: _, ...status } = outcome
    return { running: true, ...status }
  }
  const token = readSettingsFile(address.pid)
  return outcome.type === 'lost' && isRunning(token)
    ? { running: true, pid: Number.parseInt(token, 10), stuck: true }
    : { running: false }
}

/** Why the last daemon could not start, if that was a moment ago. */
export function recentFailure({ failure }: Address): string | undefined {
  return Date.now() - (tryLstat(failure)?.mtimeMs ?? 0) < RETRY_MS ? readSettingsFile(failure) : undefined
}

/** Sees to it that a daemon listens, and says whether one does. Processes that come together start only one. */
export async function start(
  address: Address,
  [program = '', ...args]: readonly string[],
  signal: AbortSignal,
): Promise<boolean> {
  const isListening = async (): Promise<boolean> =>
    (await exchange(address.socket, { type: 'status' }, STOP_MS)).type !== 'absent'
  const release = await takeLock(address.lock, signal, START_MS)
  if (!release) return false
  try {
    if (await isListening()) return true
    if (recentFailure(address) !== undefined) return false
    makeFolder(dirname(address.log))
    const log = openSync(address.log, (tryLstat(address.log)?.size ?? 0) > MAX_LOG_SIZE ? 'w' : 'a', 0o600)
    const env = { ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])), BELAY_HOME: address.home }
    // It gets none of this process's pipes, on which a host would wait.
    const child = spawn(program, args, { cwd: '/', env, detached: true, stdio: ['ignore', log, log] })
    closeSync(log)
    let failure: string | undefined
    child
      .on('error', ({ message }) => (failure = message))
      .on('exit', (code, cause) => (failure = `it ended with ${cause ?? `status ${code}`}`))
    child.unref()
    for (const deadline = performance.now() + START_MS; !failure; await sleep(10, undefined, { signal })) {
      if (await isListening()) return true
      if (performance.now() > deadline) failure = 'it did not listen in time'
    }
    child.kill('SIGKILL')
    writeFileSync(address.failure, failure, { mode: 0o600 })
    return false
  } finally {
    release()
  }
}

/** Kills the daemon if it does not answer. It may hold a lock, and must not wake up to act on an old request. */
export async function killIfStuck(address: Address): Promise<void> {
  const token = readSettingsFile(address.pid)
  const state = await stateOf(address, 500)
  // Another hook may have replaced it meanwhile.
  if ('stuck' in state && readSettingsFile(address.pid) === token) await kill(token)
}

/** Ends the daemon, by force if it takes long. Returns its process id, if there was one. */
export async function stop(address: Address): Promise<number | undefined> {
  const token = readSettingsFile(address.pid)
  rmSync(address.failure, { force: true })
  if ((await exchange(address.socket, { type: 'stop' }, SILENCE_MS / 4)).type === 'absent') return undefined
  if (!(await hasEnded(token))) await kill(token)
  return Number.parseInt(token, 10)
}

async function kill(token: string): Promise<void> {
  if (isRunning(token)) attempt(() => process.kill(Number.parseInt(token, 10), 'SIGKILL'))
  await hasEnded(token)
}

async function hasEnded(token: string): Promise<boolean> {
  for (const deadline = performance.now() + STOP_MS; isRunning(token); await sleep(10)) {
    if (performance.now() > deadline) return false
  }
  return true
}
