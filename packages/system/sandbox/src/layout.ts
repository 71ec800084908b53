import { dirname } from 'node:path'
import type { Member } from '@belay/network'
import { isWithin } from '@belay/paths'

export type Access = 'write' | 'read' | 'hide'

export interface Rule {
  path: string
  access: Access
}

/** What a command may do at each real path. The deepest rule decides, and where there is none it may read. */
export class Layout {
  private readonly accesses = new Map<string, Access>()
  /** These get a rule even where their parent's is the same. A mount point cannot be renamed. */
  readonly pinned = new Set<string>()

  /** Replaces any earlier rule for the same path. */
  set(access: Access, paths: Iterable<string>): void {
    for (const path of paths) this.accesses.set(path, access)
  }

  /** Takes write access away, without showing what is hidden. */
  protect(paths: Iterable<string>): void {
    for (const path of paths) if (this.at(path) === 'write') this.accesses.set(path, 'read')
  }

  /** Makes a path writable with all that it holds, whatever the rules inside it said. */
  open(path: string): void {
    for (const inner of this.accesses.keys()) if (isWithin(path, inner)) this.accesses.delete(inner)
    this.accesses.set(path, 'write')
  }

  at(path: string): Access {
    return this.accesses.get(path) ?? (dirname(path) === path ? 'read' : this.at(dirname(path)))
  }

  /** The rules that differ from their parent folder's, outermost first. */
  rules(): Rule[] {
    return [...this.accesses]
      .filter(
        ([path, access]) =>
          this.pinned.has(path) || access !== (dirname(path) === path ? 'read' : this.at(dirname(path))),
      )
      .sort(([a], [b]) => a.length - b.length)
      .map(([path, access]) => ({ path, access }))
  }
}

/** All that a sandbox lets one command do. */
export interface Plan {
  layout: Layout
  /** It has the machine's own network. */
  network: boolean
  /** Or else it may be on the workspace's shared network. */
  member?: Member
  /** It may see and signal processes outside the sandbox. */
  processes: boolean
  /** What it reads in place of a hidden file. Without its settings, an install would ask a public registry for private names. */
  redacted?: ReadonlyMap<string, string>
  /** Belay's own state, which nothing opens. */
  state?: string
  /** The one socket in Belay's state that it reaches. */
  socket?: string
}
