import type { Awaitable } from './call.ts'
import type { Guard } from './guard.ts'

const DEFAULT_MS = 30_000

/** Keeps the clock from running while `wait` is pending. */
export type Pause = <T>(wait: Promise<T>) => Promise<T>

/** Runs a guard's work, and throws if it takes too long. Synchronous work does not start a timer. */
export function withTimeout<T>(guard: Guard, work: (pause: Pause) => Awaitable<T>): Awaitable<T> {
  const limit = guard.timeoutMs ?? DEFAULT_MS
  const timeoutError = (): Error => new Error(`it took longer than ${limit} ms`)
  let paused = 0
  let timer: NodeJS.Timeout | undefined
  const started = process.uptime()
  const result = work(async (wait) => {
    paused++
    try {
      return await wait
    } finally {
      paused--
      timer?.refresh()
    }
  })
  const left = limit - (process.uptime() - started) * 1000
  if (!(result instanceof Promise)) {
    if (left < 0) throw timeoutError()
    return result
  }
  return new Promise((resolve, reject) => {
    let settled = false
    // Most guards do no I/O and settle before the next tick, so delaying the timer usually avoids it.
    process.nextTick(() => {
      if (!settled) timer = setTimeout(() => paused || reject(timeoutError()), Math.max(left, 0))
    })
    result.then(resolve, reject).finally(() => {
      settled = true
      clearTimeout(timer)
      timer = undefined
    })
  })
}
