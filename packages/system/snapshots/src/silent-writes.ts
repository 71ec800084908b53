// A write through `mmap`, or through a hard link that no walk has seen, gives no event. So a step that ended with a narrow
// walk keeps its tree until the next full one. A changed file whose ctime lies inside the step is that step's.
import { attribute } from './attribution.ts'
import { child, inspect, isUnder, parentOf } from './disk.ts'
import { type Change, differs } from './entry.ts'
import { withoutOverlap } from './overlap.ts'
import { withDatabases } from './sqlite.ts'
import type { UnverifiedStep } from './steps.ts'
import type { Store } from './store.ts'
import { gapAt, type Item, itemAt, STAMP, type Tree } from './tree.ts'

/** The clock that stamps files runs behind the one that times steps. */
const CLOCK_LAG_MS = 20

const isDuring = ({ began, ended }: Pick<UnverifiedStep, 'began' | 'ended'>, ctime: number): boolean =>
  Math.abs(ctime) >= began - CLOCK_LAG_MS && Math.abs(ctime) <= ended

/** Whether one of these files was last changed during a step that is still unverified. */
export function mayHideWrite({ root }: Store, unverified: UnverifiedStep[], files: string[]): boolean {
  return files.some((path) => unverified.some((step) => isDuring(step, inspect(`${root}/${path}`)?.ctimeMs ?? 0)))
}

/** Records what these steps wrote without an event. `tree` has checked the `named` paths on disk. Only under the lock. */
export function recordSilentWrites(store: Store, unverified: UnverifiedStep[], tree: Tree, named: string[]): void {
  const { steps, scanner } = store
  const recent = changedSince(tree, Math.min(...unverified.map(({ began }) => began)), named)
  for (const step of unverified) {
    const during = recent.filter(([, { changed }]) => isDuring(step, changed))
    const before = during.length > 0 ? scanner.trees.tryLoad(steps.treeFile(step)) : undefined
    if (!before) continue
    const look = (path: string): Change => ({
      path,
      before: itemAt(before, path)?.entry,
      after: itemAt(tree, path)?.entry,
    })
    // Making a file always gives an event, so only one that was there before can have been missed.
    const seen = during
      .map(([path]) => look(path))
      .filter((change) => change.before && differs(change) && !gapAt(before, change.path))
    const own = withoutOverlap(step, seen, steps.since(step.after), steps.running())
    const changes = attribute(store, step, withDatabases(own, look))
    const { session, call, title, began, late } = step
    if (changes.some(differs))
      store.add({ kind: 'background', session, call, title, began, ended: Date.now(), changes, uncovered: [], late })
  }
}

function changedSince({ folders }: Tree, began: number, named: string[]): [string, Item][] {
  const isRecent = (changed: number): boolean => isDuring({ began, ended: Infinity }, changed)
  const isNamed = (path: string): boolean => named.some((one) => isUnder(one, path))
  const parents = new Set(named.map(parentOf))
  const found: [string, Item][] = []
  for (const [folder, content] of folders) {
    if (!parents.has(folder) && !isNamed(folder)) continue
    if (content.stamps?.some((value, at) => at % STAMP === 0 && isRecent(value)) === false) continue
    for (const item of content.items) {
      const path = child(folder, item.name)
      if (item.entry.type === 'file' && isRecent(item.changed) && isNamed(path)) found.push([path, item])
    }
  }
  return found
}
