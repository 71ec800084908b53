import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { assertVersion, errorCode, SetupError } from '@belay/errors'
import { inFolder } from './folder.ts'
import { withLockSync } from './lock.ts'
import type { Shape } from './shape.ts'

/** One versioned JSON value that several processes share. A reader sees a whole value, old or new. */
export class StateFile<T> {
  constructor(
    readonly path: string,
    private readonly version: number,
    private readonly initial: () => T,
    private readonly isWhole: Shape = () => true,
  ) {}

  get(): T {
    // Many state files are never written, and a thrown ENOENT costs ten times as much as this stat.
    if (!statSync(this.path, { throwIfNoEntry: false })) return this.initial()
    let stored: { version?: unknown; value: T }
    try {
      stored = JSON.parse(readFileSync(this.path, 'utf8'))
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return this.initial()
      throw error instanceof SyntaxError ? damaged(this.path) : error
    }
    if (typeof stored?.version !== 'number') throw damaged(this.path)
    assertVersion(this.path, stored.version, this.version)
    if (!this.isWhole(stored.value)) throw damaged(this.path)
    return stored.value
  }

  /** Replaces the value with what `change` makes of it. No other process writes in between. */
  update(change: (value: T) => T): T {
    return withLockSync(`${this.path}.lock`, () => this.set(change(this.get())))
  }

  /** Replaces the value without taking the lock, so the caller must be the only writer. */
  set(value: T): T {
    const tempFile = `${this.path}.new`
    try {
      inFolder(tempFile, () =>
        writeFileSync(tempFile, JSON.stringify({ version: this.version, value }), { mode: 0o600 }),
      )
      renameSync(tempFile, this.path)
    } catch (error) {
      rmSync(tempFile, { force: true })
      throw error
    }
    return value
  }

  /** Returns the value and deletes the file. */
  take(): T {
    return withLockSync(`${this.path}.lock`, () => {
      const value = this.get()
      rmSync(this.path, { force: true })
      return value
    })
  }
}

export function damaged(path: string): SetupError {
  return new SetupError(`${path} is damaged. Move it away, and Belay starts that state afresh.`)
}
