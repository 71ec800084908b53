import { readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode, ignoreMissing } from '@belay/errors'
import { makeFolder } from './folder.ts'
import { isRunning, processToken } from './process-token.ts'

const SYNC_TIMEOUT_MS = 30_000
/** A lock file is briefly empty after it is created. If it stays empty for this long, its owner has died. */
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
    // On a full disk the file is created but the write fails, which would leave an empty lock behind.
    if ((error as NodeJS.ErrnoException).syscall === 'write') unlock(path)
    if (errorCode(error) !== 'EEXIST') throw error
  }
  // Removing a stale lock needs a second lock. Otherwise one process could remove the lock that another has just taken.
  const breaker = `${path}~`
  if (isAbandoned(path) && tryLock(breaker)) {
    if (isAbandoned(path)) unlock(path)
    unlock(breaker)
  }
  return false
}

/** Waits for the lock at `path`. Returns a function that releases it, or undefined after `waitMs`. */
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
