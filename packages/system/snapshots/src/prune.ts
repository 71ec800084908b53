import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { inspect, publish } from './disk.ts'
import type { Entry } from './entry.ts'
import { MEGABYTE } from './rules.ts'
import type { Store } from './store.ts'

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

  const open = steps.allOpen()
  for (const step of open) need(objectsOf(step.known?.map(({ entry }) => entry) ?? []))
  for (const file of [scanner.indexFile, ...open.map((step) => steps.treeFile(step))].filter(inspect)) {
    for (const { items } of scanner.load(file).folders.values()) need(objectsOf(items.map(({ entry }) => entry)))
  }

  const newest = steps.last()
  let size = 0
  for (const step of steps.newestFirst()) {
    const own = [...new Set(objectsOf(step.changes.flatMap(({ before, after }) => [before, after])))]
    size += own.filter((id) => !needed.has(id)).reduce((sum, id) => sum + (inspect(objects.path(id))?.size ?? 0), 0)
    if (Date.now() - step.ended > keepDays * DAY_MS) size = Infinity
    if (size <= keepMb * MEGABYTE || step.number === newest) need(own)
    else steps.remove(step.number)
  }

  // What is younger than an hour may belong to a snapshot that is still being taken.
  for (const path of filesUnder(folder)) {
    const id = /objects[/\\](\w\w)[/\\](\w{38})$/.exec(path)?.slice(1).join('')
    const orphan = path.endsWith('.tree') && !open.some((step) => steps.treeFile(step) === path)
    const unused = id ? !needed.has(id) : orphan || path.endsWith('.tmp')
    const stats = unused ? inspect(path) : undefined
    if (stats && Date.now() - (id ? stats.mtimeMs : stats.ctimeMs) > HOUR_MS) rmSync(path, { force: true })
  }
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
