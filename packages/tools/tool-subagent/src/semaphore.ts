/** Lets a limited number of jobs run at once. The rest wait, first come first served. */
export class Semaphore {
  private readonly waiting = new Set<() => void>()

  constructor(private free: number) {}

  async run<T>(signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--
    else await this.wait(signal)
    try {
      return await job()
    } finally {
      const [next] = this.waiting
      if (next) next()
      else this.free++
    }
  }

  private wait(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(leave)
        signal.removeEventListener('abort', leave)
        if (signal.aborted) reject(signal.reason)
        else resolve()
      }
      this.waiting.add(leave)
      signal.addEventListener('abort', leave)
    })
  }
}
