import { join } from 'node:path'
import type { WorkspaceStore } from '@belay/session'
import { Scanner } from './scanner.ts'
import { systemLimits, Watcher, type WatchLimits } from './watcher.ts'

/** A scanner, for as long as its user holds it. */
export interface Lease {
  scanner: Scanner
  release(): Promise<void>
}

export const snapshotFolder = (store: WorkspaceStore): string => join(store.folder, 'snapshots')

/** A scanner without a watcher, for one runtime. */
export function ownScanner(store: WorkspaceStore): Lease {
  const scanner = new Scanner(snapshotFolder(store))
  return { scanner, release: () => scanner.close() }
}

/** The scanners of a process that lives for many calls. Each watches its workspace, and serves all runtimes there. */
export class ScannerPool {
  private readonly shared = new Map<string, { scanner: Scanner; users: number }>()

  constructor(private readonly limits: () => WatchLimits = systemLimits) {}

  acquire(store: WorkspaceStore): Lease {
    const folder = snapshotFolder(store)
    const create = (): Scanner =>
      new Scanner(folder, new Watcher(store.workspace, join(folder, 'cookies'), this.limits()))
    const entry = this.shared.get(folder) ?? { scanner: create(), users: 0 }
    this.shared.set(folder, entry)
    entry.users++
    let released: Promise<void> | undefined
    const release = async (): Promise<void> => {
      if (--entry.users > 0) return
      this.shared.delete(folder)
      await entry.scanner.close()
    }
    return { scanner: entry.scanner, release: () => (released ??= release()) }
  }
}
