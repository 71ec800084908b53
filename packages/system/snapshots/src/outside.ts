// The before and after of the paths outside the workspace that a call was approved to change. The call has been asked about
// as one that cannot be undone, so whatever cannot be saved here is only a gap.
import { caller } from '@belay/caller'
import { credentialStores } from '@belay/credentials'
import { errorCode } from '@belay/errors'
import { isWithin, realPath, tryLstat } from '@belay/paths'
import { attribute } from './attribution.ts'
import { ancestors, child, inspect, isUnder } from './disk.ts'
import { type Change, describe, differs, type Entry, isUnsaved } from './entry.ts'
import { savePath } from './known-paths.ts'
import { PATIENCE_MS } from './live-database.ts'
import { isOnlyMoved, movableIdentity, movedFolders } from './moved-folders.ts'
import { withoutOverlap } from './overlap.ts'
import { Rules, type Why } from './rules.ts'
import { Saver } from './saver.ts'
import { withDatabases } from './sqlite.ts'
import type { OpenStep, Outside, Seen } from './steps.ts'
import type { Store } from './store.ts'
import { emptyTree, type Gap, signatureOf } from './tree.ts'
import { walk } from './walk.ts'

/** A folder with more is not saved. It may be a whole home folder, and the call is waiting. */
const MAX_ENTRIES = 20_000

interface Found {
  entries: Map<string, Entry | undefined>
  gaps: Map<string, Gap>
}

export async function saveOutside(store: Store, roots: string[], signal?: AbortSignal): Promise<Outside> {
  const found: Found = { entries: new Map(), gaps: new Map() }
  const { env, home } = caller()
  const apart: [string, Why][] = [
    [realPath(store.workspace.home), 'outside'],
    [store.root, 'outside'],
    // A sandbox hides these, and could read their copies in the store.
    ...credentialStores(env, home, store.root).flatMap(({ paths }) =>
      paths.map((path): [string, Why] => [realPath(path), 'credentials']),
    ),
  ]
  for (const root of roots) {
    // The folders above come too, since the call may make them.
    for (const path of ancestors(root)) {
      const stats = tryLstat(path)
      found.entries.set(path, stats?.isDirectory() ? describe(path, stats) : undefined)
    }
    const why =
      apart.find(([path]) => isWithin(path, root))?.[1] ??
      (await saveRoot(store, root, apart, found, signal).catch(whyNotSaved))
    signal?.throwIfAborted()
    if (why)
      found.gaps.set(root, { why, signature: signatureOf(tryLstat(root)), identity: movableIdentity(tryLstat(root)) })
  }
  return {
    roots,
    known: [...found.entries].map(([path, entry]) => ({ path, entry })),
    uncovered: [...found.gaps].map(([path, gap]) => ({ path, ...gap })),
  }
}

/** A full disk stops the call, as it does in the workspace. */
function whyNotSaved(error: unknown): Why {
  if (errorCode(error) === 'ENOSPC' || errorCode(error) === 'EDQUOT') throw error
  return error instanceof RangeError ? 'too-large' : 'unreadable'
}

/** Returns why nothing of it is saved, if so. */
async function saveRoot(
  store: Store,
  root: string,
  apart: [string, Why][],
  { entries, gaps }: Found,
  signal?: AbortSignal,
): Promise<Why | undefined> {
  const rules = await Rules.create(root, apart, { ...store.limits, include: [], exclude: [] })
  const stats = inspect(root)
  if (stats?.isFile() && stats.size > rules.maxFileSize) return 'too-large'
  if (stats?.isFile() && rules.needsRoom(root, stats.size) && !store.objects.hasRoomFor(stats.size)) return 'no-room'
  await savePath(store, entries, root, PATIENCE_MS.named)
  if (isUnsaved(entries.get(root))) return 'unsteady'
  if (!stats?.isDirectory()) return undefined

  const { tree, total } = await walk(rules, { cache: emptyTree(), maxEntries: MAX_ENTRIES, signal })
  if (total > rules.maxTotalSize) return 'too-large'
  await new Saver(store.objects, rules, tree, { lenient: false, named: [], signal }).run([...tree.folders.keys()])
  for (const [folder, { items }] of tree.folders)
    for (const { name, entry } of items) entries.set(rules.absolute(child(folder, name)), entry)
  for (const [path, gap] of tree.gaps) gaps.set(rules.absolute(path), gap)
}

const byPath = <T extends { path: string }>(list: T[]): Map<string, T> => new Map(list.map((one) => [one.path, one]))

/** What the step has changed there, and what is there now. */
export async function compareOutside(
  store: Store,
  open: OpenStep,
  before: Outside,
  until: number,
): Promise<Pick<Seen, 'changes' | 'uncovered' | 'look'> & { now: Outside }> {
  const now = await saveOutside(store, before.roots)
  const [old, current] = [byPath(before.known), byPath(now.known)]
  const gaps = [...now.uncovered, ...before.uncovered]
  const look = (path: string): Change => ({ path, before: old.get(path)?.entry, after: current.get(path)?.entry })
  const isSeen = (path: string): boolean =>
    !gaps.some((gap) => isUnder(gap.path, path)) && (tryLstat(path)?.ctimeMs ?? 0) <= until
  const seen = [...new Set([...old.keys(), ...current.keys()])]
    .sort()
    .map(look)
    .filter((change) => differs(change) && isSeen(change.path))

  const step = { ...open, predicted: before.roots }
  const [oldGaps, newGaps] = [byPath(before.uncovered), byPath(now.uncovered)]
  const moved = movedFolders(oldGaps, newGaps)
  const own = withoutOverlap(step, [...seen, ...moved], store.steps.since(open.after), [])
  const changed = gaps.filter(
    ({ path, why }) =>
      why !== 'outside' &&
      oldGaps.get(path)?.signature !== newGaps.get(path)?.signature &&
      !isOnlyMoved(path, moved, oldGaps),
  )
  const uncovered = [...new Map(changed.map(({ path, why }) => [path, { path, why }])).values()]
  return { changes: attribute(store, step, withDatabases(own, look)), uncovered, look, now }
}
