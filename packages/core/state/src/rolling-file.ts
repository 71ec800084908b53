import { appendFileSync, readFileSync, statSync } from 'node:fs'
import { assertVersion } from '@belay/errors'
import { inFolder } from './folder.ts'
import { parseRecord } from './journal.ts'
import { withLockSync } from './lock.ts'
import { damaged, StateFile } from './state-file.ts'

const MAX_BYTES = 32 * 1024
const NEWLINE = 0x0a
const RECORD_PREFIX = '{"version":'

/**
 * A value that changes on nearly every call. Replacing a file makes ext4 flush it, so each value is appended instead,
 * and the last complete one is read. Concurrent writers are not merged: the last one wins.
 */
export class RollingFile<T> {
  constructor(
    readonly path: string,
    private readonly version: number,
  ) {}

  get(): T | undefined {
    if (this.size() === 0) return undefined
    for (let bytes = readFileSync(this.path); bytes.length > 0; ) {
      const cut = bytes.lastIndexOf(NEWLINE)
      const line = bytes.subarray(cut + 1)
      const stored: { version?: unknown; value?: T } | undefined = parseRecord(line)
      if (typeof stored?.version === 'number') {
        assertVersion(this.path, stored.version, this.version)
        return stored.value
      }
      // A killed process or a full disk leaves a truncated record. Any other content means that the file is damaged.
      if (!RECORD_PREFIX.startsWith(line.toString('latin1', 0, RECORD_PREFIX.length))) throw damaged(this.path)
      bytes = bytes.subarray(0, Math.max(cut, 0))
    }
  }

  /** Call `get` first: it refuses a newer format. */
  set(value: T): void {
    const { path, version } = this
    if (this.size() > MAX_BYTES)
      return void withLockSync(`${path}.lock`, () => new StateFile(path, version, () => value).set(value))
    inFolder(path, () => appendFileSync(path, `\n${JSON.stringify({ version, value })}`, { mode: 0o600 }))
  }

  private size(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0
  }
}
