// A write through `mmap`, or through a hard link that no walk has seen, gives no event. So a step that ended with a narrow
// walk keeps its tree until the next full one. What that finds with a ctime inside the step is the step's.

import { ownChanges } from './attribution.ts'
import { child } from './disk.ts'
import { type Change, differs } from './entry.ts'
import { withDatabases } from './sqlite.ts'
import type { UnverifiedStep } from './steps.ts'
import type { Store } from './store.ts'
import { gapAt, type Item, itemAt, STAMP, type Tree } from './tree.ts'

/** The clock that stamps files runs behind the one that times steps. */
const CLOCK_LAG_MS = 20

/** Records what these steps wrote without an event. `tree` is from a full walk that began after them. Only under the lock. */
export function recordSilentWrites(store: Store, unverified: UnverifiedStep[], tree: Tree): void {
  const { steps, scanner } = store
  const recent = changedSince(tree, Math.min(...unverified.map(({ began }) => began)) - CLOCK_LAG_MS)
  for (const step of unverified.filter((one) => steps.isOpen(one))) {
    const { session, call, title, began, ended } = step
    const during = recent.filter(
      ([, { changed }]) => Math.abs(changed) >= began - CLOCK_LAG_MS && Math.abs(changed) <= ended,
    )
    const before = during.length > 0 ? scanner.trees.tryLoad(steps.treeFile(step)) : undefined
    if (before) {
      const look = (path: string): Change => ({
        path,
        before: itemAt(before, path)?.entry,
        after: itemAt(tree, path)?.entry,
      })
      // Making a file always gives an event, so only one that was there before can have been missed.
      const seen = during
        .map(([path]) => look(path))
        .filter((change) => change.before && differs(change) && !gapAt(before, change.path))
      const changes = withDatabases(ownChanges(step, seen, steps.since(step.after), steps.allOpen()), look)
      if (changes.some(differs)) {
        store.add({ kind: 'background', session, call, title, began, ended: Date.now(), changes, uncovered: [] })
      }
    }
    steps.close(step)
  }
}

function changedSince({ folders }: Tree, time: number): [string, Item][] {
  const isRecent = (changed: number): boolean => Math.abs(changed) >= time
  const found: [string, Item][] = []
  for (const [path, folder] of folders) {
    if (folder.stamps?.some((value, at) => at % STAMP === 0 && isRecent(value)) === false) continue
    for (const item of folder.items)
      if (item.entry.type === 'file' && isRecent(item.changed)) found.push([child(path, item.name), item])
  }
  return found
}
