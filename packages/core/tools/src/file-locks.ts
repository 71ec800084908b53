import { join } from 'node:path'
import { type Footprint, isChange, targetOf } from '@belay/hooks'
import { sha256, takeLock } from '@belay/state'

const LOCK_TIMEOUT_MS = 60_000

/**
 * Keeps other processes from changing a call's files between its snapshot, its read and its write. A shell command
 * takes no locks, since it may run for hours.
 */
export class FileLocks {
  private readonly releases: (() => void)[] = []

  constructor(private readonly home: string) {}

  async take(footprint: Footprint, signal: AbortSignal): Promise<void> {
    if (footprint.some(({ kind }) => kind === 'exec' || kind === 'unknown')) return
    // Taking locks in sorted order prevents deadlock.
    for (const path of [...new Set(footprint.filter(isChange).map(targetOf))].sort()) {
      const lock = join(this.home, 'locks', sha256(path).slice(0, 32))
      const release = await takeLock(lock, signal, LOCK_TIMEOUT_MS)
      if (!release) {
        throw new Error(`another Belay process has been changing ${path} for a minute. Let it finish, or end it`)
      }
      this.releases.push(release)
    }
  }

  release(): void {
    for (const release of this.releases.splice(0)) release()
  }
}
