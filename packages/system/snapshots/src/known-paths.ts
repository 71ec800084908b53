// The before and after of a call whose paths are all known. Only those are saved, so an edit costs no walk.
import { ancestors, child, inspect, parentOf } from './disk.ts'
import { type Change, describe, differs, type Entry, isUnsaved, saveEntry } from './entry.ts'
import { isDatabaseFile, PATIENCE_MS, saveDatabase } from './live-database.ts'
import { withoutOverlap } from './overlap.ts'
import { databaseOf, filesOf, withDatabases } from './sqlite.ts'
import type { OpenStep, SavedPaths, Seen } from './steps.ts'
import type { Store } from './store.ts'
import { signatureOf } from './tree.ts'

type Entries = Map<string, Entry | undefined>

/**
 * Adds what is at `path` to `entries`, with its content saved. The files of a database are added together, and without
 * content if no copy of them was whole.
 */
export async function savePath(
  store: Store,
  entries: Entries,
  path: string,
  patience = PATIENCE_MS.other,
): Promise<void> {
  if (entries.has(path)) return
  const rules = await store.rules()
  const database = databaseOf(path)
  const file = rules.absolute(database)
  const stats = inspect(file)
  if (!stats?.isFile() || !isDatabaseFile(file, stats.size))
    return void entries.set(path, await saveEntry(store.objects, rules.absolute(path)))

  const items = await saveDatabase(store.objects, file, { patience })
  const saved = new Map(items?.map(({ name, entry }) => [child(parentOf(database), name), entry]))
  for (const one of filesOf(database)) {
    const unsaved = items ? undefined : inspect(rules.absolute(one))
    entries.set(one, unsaved ? describe(rules.absolute(one), unsaved) : saved.get(one))
  }
}

export async function saveKnown(store: Store, paths: string[]): Promise<SavedPaths> {
  const rules = await store.rules()
  const entries: Entries = new Map()
  const uncovered: SavedPaths['uncovered'] = []
  for (const path of paths) {
    const size = inspect(rules.absolute(path))?.size ?? 0
    let why = await store.why(path)
    if (!why && rules.needsRoom(path, size) && !store.objects.hasRoomFor(size)) why = 'no-room'
    if (!why) {
      for (const one of [...ancestors(path), path, databaseOf(path)])
        await savePath(store, entries, one, PATIENCE_MS.named)
      if (isUnsaved(entries.get(databaseOf(path)))) why = 'unsteady'
    }
    if (why) uncovered.push({ path, why, signature: signatureOf(inspect(rules.absolute(path))) })
  }
  const known = [...entries].filter(([path]) => !isUnsaved(entries.get(databaseOf(path))))
  return { known: known.map(([path, entry]) => ({ path, entry })), uncovered }
}

/** What the step has changed. With `until`, what was written later is left out. */
export async function compareKnown(store: Store, open: OpenStep, until: number): Promise<Seen> {
  const rules = await store.rules()
  const all = new Map<string, Change>()
  const now: Entries = new Map()
  for (const { path, entry } of open.known ?? []) {
    if ((inspect(rules.absolute(path))?.ctimeMs ?? 0) > until) now.set(path, entry)
    await savePath(store, now, path)
    all.set(path, { path, before: entry, after: now.get(path) })
  }
  const own = withoutOverlap(open, [...all.values()].filter(differs), store.steps.since(open.after), [])
  const look = (path: string): Change => all.get(path) ?? { path }
  return {
    look,
    changes: withDatabases(own, look),
    uncovered: open.uncovered
      .filter((gap) => gap.signature !== signatureOf(inspect(rules.absolute(gap.path))))
      .map(({ path, why }) => ({ path, why })),
    known: [...all.values()].map(({ path, after }) => ({ path, entry: after })),
  }
}
