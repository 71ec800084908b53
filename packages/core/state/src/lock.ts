import { readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode, ignoreMissing } from '@belay/errors'
import { makeFolder } from './folder.ts'
import { isRunning, processToken } from './process-token.ts'

const SYNC_TIMEOUT_MS = 30_000
/** A lock is empty between its creation and its first write. One that stays so has lost its owner. */
const EMPTY_GRACE_MS = 2_000

type Release = () => void

function isAbandoned(path: string): boolean | undefined {
  return ignoreMissing(() => {
    const owner = readFileSync(path, 'utf8')
    return owner ? !isRunning(owner) : Date.now() - statSync(path).mtimeMs > EMPTY_GRACE_MS
  })
}

function unlock(path: string): void {
  ignoreMissing(() => unlinkSync(path))
}

function tryLock(path: string): boolean {
  try {
    writeFileSync(path, processToken(), { flag: 'wx', mode: 0o600 })
    return true
  } catch (error) {
    if (errorCode(error) === 'ENOENT') {
      makeFolder(dirname(path))
      return tryLock(path)
    }
    // On a full disk the lock is made, and stays empty.
    if ((error as NodeJS.ErrnoException).syscall === 'write') unlock(path)
    if (errorCode(error) !== 'EEXIST') throw error
  }
  // Breaking a lock takes a lock of its own, or a second breaker could remove the first one's new lock.
  const breaker = `${path}~`
  if (isAbandoned(path) && tryLock(breaker)) {
    if (isAbandoned(path)) unlock(path)
    unlock(breaker)
  }
  return false
}

/** Waits for `path`, and returns the way to let it go, or nothing once `patienceMs` have passed. */
export async function takeLock(path: string, signal?: AbortSignal, waitMs = Infinity): Promise<Release | undefined> {
  const deadline = Date.now() + waitMs
  for (let wait = 1; !tryLock(path); wait = Math.min(wait * 2, 25)) {
    if (Date.now() > deadline) return undefined
    await sleep(wait, undefined, { signal })
  }
  return () => unlock(path)
}

/** Runs `work` while no other task or process holds `path`. The lock of a killed process is taken over. */
export async function withLock<T>(path: string, work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
  const release = await takeLock(path, signal)
  try {
    return await work()
  } finally {
    release?.()
  }
}

/** `withLock` for work so short that blocking the thread is cheaper than yielding it. */
export function withLockSync<T>(path: string, work: () => T): T {
  const deadline = Date.now() + SYNC_TIMEOUT_MS
  while (!tryLock(path)) {
    if (Date.now() > deadline) throw new Error(`Another Belay process holds ${path}. End that process, then try again.`)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.random() * 3)
  }
  try {
    return work()
  } finally {
    unlock(path)
  }
}
