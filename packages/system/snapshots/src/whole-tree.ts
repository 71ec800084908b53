// The after of a call whose paths are not all known: the whole workspace, against the tree that it began from.
import { isAbsolute } from 'node:path'
import { type Change, differs, wholeOf } from './entry.ts'
import { isOnlyMoved, movedFolders } from './moved-folders.ts'
import { withoutOverlap } from './overlap.ts'
import { databaseOf, withDatabases } from './sqlite.ts'
import type { OpenStep, Seen, Step } from './steps.ts'
import type { Store } from './store.ts'
import { changedGaps, compare, gapAt, itemAt } from './tree.ts'

/** What the step has changed, unless the tree that it began from is lost. With `until`, what was written later is left out. */
export async function compareTree(store: Store, open: OpenStep, until: number): Promise<Seen | undefined> {
  const { steps, scanner } = store
  const file = steps.treeFile(open)
  const before = scanner.trees.tryLoad(file)
  if (!before) {
    store.warn(`${file} is missing or damaged, so "${open.title}" cannot be undone.`)
    return undefined
  }
  const started = Date.now()
  const { tree, narrowed } = await scanner.capture(await store.rules(), {
    pinned: before,
    named: open.predicted,
  })
  const running = steps.running().filter((other) => steps.treeFile(other) !== file)
  const moved = movedFolders(before.gaps, tree.gaps)
  const look = (path: string): Change => ({
    path,
    before: itemAt(before, path)?.entry,
    after: itemAt(tree, path)?.entry,
  })
  const ended = steps.since(open.after)
  // A file that another step has made, and that is gone again, is the same in both trees.
  const changedBack = [
    ...new Set(ended.flatMap(({ changes }) => changes.flatMap(({ path, after }) => (wholeOf(after) ? [] : path)))),
  ]
    .filter((path) => !isAbsolute(path) && !gapAt(before, path) && !gapAt(tree, path) && until === Infinity)
    .map(look)
    .filter((change) => !differs(change))
  const own = withoutOverlap(open, [...compare(before, tree, until), ...moved, ...changedBack], ended, running).filter(
    differs,
  )
  // Whoever keeps a database from being saved also changes it during every call.
  const isNews = ({ path, why }: Step['uncovered'][number]): boolean =>
    why === 'unsteady'
      ? open.predicted.includes(databaseOf(path)) || !tree.gaps.has(databaseOf(path))
      : !isOnlyMoved(path, moved, before.gaps)
  return {
    changes: withDatabases(own, look),
    uncovered: changedGaps(before, tree).filter(isNews),
    look,
    tree,
    narrowedAt: narrowed ? started : undefined,
  }
}
