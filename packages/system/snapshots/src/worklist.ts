import { ancestors, nameOf, parentOf } from './disk.ts'
import type { Changes } from './watcher.ts'

const NONE: ReadonlySet<string> = new Set()

/** The paths that a narrow walk has to look at, arranged by folder. All else is as in the last snapshot. */
export class Worklist {
  private readonly names = new Map<string, Set<string>>()
  private readonly subtrees: ReadonlySet<string>

  constructor({ paths, subtrees }: Changes) {
    this.subtrees = subtrees
    for (const path of [...paths, ...subtrees]) {
      for (const step of [...ancestors(path), path]) {
        const folder = parentOf(step)
        this.names.set(folder, (this.names.get(folder) ?? new Set<string>()).add(nameOf(step)))
      }
    }
  }

  /** The names to look at in a folder. Undefined if that folder has to be walked in full. */
  namesIn(folder: string): ReadonlySet<string> | undefined {
    return this.subtrees.has(folder) ? undefined : (this.names.get(folder) ?? NONE)
  }
}
