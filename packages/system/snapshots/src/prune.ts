import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { readSettingsFile } from '@belay/paths'
import { inspect, publish } from './disk.ts'
import { bytesOnDisk, filesUnder } from './folder-measures.ts'
import type { Pack, Packs } from './packs.ts'
import { chooseKept } from './retention.ts'
import { MEGABYTE } from './rules.ts'
import type { Step } from './steps.ts'
import type { Store } from './store.ts'
import { duringSweep } from './sweep-lock.ts'

const HOUR_MS = 60 * 60_000
export const DEFAULT_KEEP_DAYS = 30
export const DAY_MS = 24 * HOUR_MS
const CONTENT = /(?:objects[/\\](\w\w)[/\\](\w{38})|large[/\\](\w{40})(?:\.chunks)?)$/
const COMPANION = /\.(tree|tree\.base|versions|view|index)$/

export interface Retention {
  keepDays: number
  keepMb: number
}

export interface Pruned {
  /** The numbers of the steps that were too old. */
  steps: number[]
  /** The path of each version of a newer step that there was no room for. */
  versions: string[]
  /** Those among them that were the last copy of their file. */
  lastCopies: string[]
  bytes: number
}

/** The `keepDays` with which the store in this folder was last used. */
export function lastKeepDays(folder: string): number {
  return Number(readSettingsFile(join(folder, 'pruned')))
}

/** Prunes, unless that was done within the hour. */
export async function pruneIfDue(store: Store, retention: Retention): Promise<void> {
  const stamp = join(store.folder, 'pruned')
  const last = inspect(stamp)?.mtimeMs
  if (last !== undefined && Date.now() - last < HOUR_MS) return
  publish(stamp, String(retention.keepDays))
  if (last !== undefined) await prune(store, retention, { spared: store.steps.last() })
}

/** Drops the steps that are too old, and the content that nothing needs or that is over the size. Step `spared` stays, and all after it. */
export function prune(
  store: Store,
  retention: Retention,
  options: { spared?: number; dryRun?: boolean; signal?: AbortSignal },
): Promise<Pruned> {
  return store.steps.locked(
    () => duringSweep(store.folder, (isSaving) => sweep(store, retention, { ...options, isSaving })),
    options.signal,
  )
}

function sweep(
  store: Store,
  { keepDays, keepMb }: Retention,
  { spared = Infinity, dryRun = false, isSaving = false },
): Pruned {
  const { steps, objects, folder } = store
  const oldest = Date.now() - keepDays * DAY_MS
  const open = [...steps.allOpen(), ...steps.unverified()]
  // An open step must learn what others have done meanwhile, and a restore that stopped half-way must be finished.
  const first = Math.min(
    spared,
    store.restoring.get() ?? Infinity,
    ...open.map(({ after, overdue }) => (overdue ? Infinity : after + 1)),
  )
  const all = [...steps.newestFirst()]
  // Only the oldest go, so that no step outlives the undo which has reverted it.
  const young = all.slice(0, all.findLastIndex(({ number, ended }: Step) => number >= first || ended > oldest) + 1)
  const old = all
    .slice(young.length)
    .map(({ number }) => number)
    .reverse()
  const packs = objects.blobs.packs.list()
  const { ids, dropped } = chooseKept(store, young, open, packs, keepMb * MEGABYTE)

  // While a snapshot is being taken, what is younger than an hour may belong to it.
  const isSettled = (time = Infinity): boolean => !isSaving || Date.now() - time > HOUR_MS
  const isUnused = (path: string): boolean => {
    const id = CONTENT.exec(path)?.slice(1).join('')
    if (id) return !ids.has(id) && isSettled(inspect(path)?.mtimeMs)
    const isOrphan = path.endsWith('.pack')
      ? !inspect(path.replace(/pack$/, 'idx'))
      : COMPANION.test(path) && !inspect(path.replace(COMPANION, '.json'))
    return (
      (isOrphan || /\.tmp([/\\]|$)/.test(path.slice(folder.length))) &&
      Date.now() - (inspect(path)?.ctimeMs ?? Infinity) > HOUR_MS
    )
  }
  const files = filesUnder(folder).filter(isUnused)
  let bytes = [...files, ...old.map((number) => steps.file(number))].reduce((sum, file) => sum + bytesOnDisk(file), 0)
  if (!dryRun) {
    steps.remove(old)
    for (const file of files) rmSync(file, { force: true })
    for (const step of open) if (step.overdue && step.began < oldest - DAY_MS) steps.close(step)
  }
  for (const pack of packs)
    bytes += repack(objects.blobs.packs, pack, ids, () => isSettled(inspect(pack.path)?.mtimeMs), dryRun)
  return {
    steps: old,
    versions: dropped.map(({ path }) => path),
    lastCopies: dropped.flatMap(({ path, isLast }) => (isLast ? path : [])),
    bytes,
  }
}

/** Once most of a pack is of no use, the rest moves to a new one. Returns the bytes that this frees. */
function repack(
  packs: Packs,
  pack: Pack,
  needed: ReadonlySet<string>,
  isSettled: () => boolean,
  dryRun: boolean,
): number {
  const kept = pack.ids().filter((id) => needed.has(id))
  const keptSize = kept.reduce((sum, id) => sum + (pack.locate(id)?.length ?? 0), 0)
  const size = inspect(pack.path)?.size ?? 0
  if (!isSettled() || kept.length === pack.ids().length || keptSize * 2 > size) return 0
  if (!dryRun) packs.write(new Map(kept.map((id) => [id, pack.read(id) as Buffer])))
  // A snapshot that has just found its content in the pack has made it young again.
  if (!dryRun && isSettled()) pack.remove()
  return size - keptSize
}
