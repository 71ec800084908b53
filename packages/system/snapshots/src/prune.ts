import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { inspect, publish } from './disk.ts'
import type { Entry } from './entry.ts'
import type { Pack, Packs } from './packs.ts'
import { MEGABYTE } from './rules.ts'
import type { Store } from './store.ts'
import type { Folder } from './tree.ts'

const HOUR_MS = 60 * 60_000
const DAY_MS = 24 * HOUR_MS

export interface Retention {
  keepDays: number
  keepMb: number
}

/** Prunes, unless that was done within the hour. */
export async function pruneIfDue(store: Store, retention: Retention): Promise<void> {
  const stamp = join(store.folder, 'pruned')
  const last = inspect(stamp)?.mtimeMs
  if (last !== undefined && Date.now() - last < HOUR_MS) return
  publish(stamp, '')
  if (last !== undefined) await store.steps.locked(async () => prune(store, retention))
}

/** Drops the steps that are too old or over the size, the newest aside, and then the content that nothing names. */
function prune({ steps, objects, scanner, folder }: Store, { keepDays, keepMb }: Retention): void {
  const needed = new Set<string>()
  const objectsOf = (entries: (Entry | undefined)[]): string[] =>
    entries.flatMap((entry) => (entry?.type === 'file' && entry.object ? [entry.object] : []))
  const need = (ids: string[]): void => {
    for (const id of ids) needed.add(id)
  }

  const open = [...steps.allOpen(), ...steps.unverified()]
  const seen = new Set<Folder>()
  for (const step of open) need(objectsOf(step.known?.map(({ entry }) => entry) ?? []))
  for (const file of [scanner.trees.indexFile, ...open.map((step) => steps.treeFile(step))].filter(inspect)) {
    for (const folder of scanner.trees.load(file).folders.values()) {
      if (!seen.has(folder)) need(objectsOf(folder.items.map(({ entry }) => entry)))
      seen.add(folder)
    }
  }

  const packs = objects.packs.list()
  const sizeOf = (id: string): number =>
    inspect(objects.path(id))?.size ?? packs.map((pack) => pack.locate(id)?.length).find(Boolean) ?? 0
  const newest = steps.last()
  let size = 0
  for (const step of steps.newestFirst()) {
    const own = [...new Set(objectsOf(step.changes.flatMap(({ before, after }) => [before, after])))]
    size += own.filter((id) => !needed.has(id)).reduce((sum, id) => sum + sizeOf(id), 0)
    if (Date.now() - step.ended > keepDays * DAY_MS) size = Infinity
    if (size <= keepMb * MEGABYTE || step.number === newest) need(own)
    else steps.remove(step.number)
  }

  // What is younger than an hour may belong to a snapshot that is still being taken.
  for (const path of filesUnder(folder)) {
    const id = /objects[/\\](\w\w)[/\\](\w{38})$/.exec(path)?.slice(1).join('')
    const isKept =
      open.some((step) => path.startsWith(steps.treeFile(step))) ||
      (path.endsWith('.pack') && inspect(path.replace(/pack$/, 'idx')))
    const orphan = /\.(tree|tree\.base|pack)$/.test(path) && !isKept
    const unused = id ? !needed.has(id) : orphan || path.endsWith('.tmp')
    const stats = unused ? inspect(path) : undefined
    if (stats && Date.now() - (id ? stats.mtimeMs : stats.ctimeMs) > HOUR_MS) rmSync(path, { force: true })
  }
  for (const pack of packs) repack(objects.packs, pack, needed)
}

/** Once most of an old pack is of no use, the rest moves to a new one. */
function repack(packs: Packs, pack: Pack, needed: ReadonlySet<string>): void {
  const isOld = (): boolean => Date.now() - (inspect(pack.path)?.mtimeMs ?? Date.now()) > HOUR_MS
  const kept = pack.ids().filter((id) => needed.has(id))
  const keptSize = kept.reduce((sum, id) => sum + (pack.locate(id)?.length ?? 0), 0)
  if (!isOld() || kept.length === pack.ids().length || keptSize * 2 > (inspect(pack.path)?.size ?? 0)) return
  packs.write(new Map(kept.map((id) => [id, pack.read(id) as Buffer])))
  // A snapshot that has just found its content in the pack has made it young again.
  if (isOld()) pack.remove()
}

/** The bytes that the store takes on disk. */
export function storeSize({ folder }: Store): number {
  return filesUnder(folder).reduce((sum, path) => sum + (inspect(path)?.blocks ?? 0) * 512, 0)
}

function filesUnder(folder: string): string[] {
  if (!inspect(folder)) return []
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)],
  )
}
