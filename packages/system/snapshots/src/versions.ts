// No host says when its own prompt was answered, so what the person saves while it waits falls inside the call. While such a
// call is open, a process with a watcher saves each version that it sees.
import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '@belay/errors'
import { inspect, isUnder, parentOf } from './disk.ts'
import { type Change, describe, type Entry, type FileEntry, sameEntry, saveContent } from './entry.ts'
import { FIRM_SIZE } from './rules.ts'
import { databaseOf } from './sqlite.ts'
import type { OpenStep, Version } from './steps.ts'
import type { Store } from './store.ts'
import { compare } from './tree.ts'
import type { Watcher } from './watcher.ts'

/** An editor has finished its save by then. */
const SETTLE_MS = 20
/** After a look, this many times its length goes by before the next, so that a running build keeps the processor. */
const REST = 4
/** A file waits a second for each megabyte that its versions have taken, which keeps a growing log from filling the store. */
const BYTES_PER_MS = 1000
/** More files than this in one call are a program's work. */
const MAX_FILES = 1000
const MAX_VERSIONS = 20
/** The paths that give no events are looked at this often. */
const POLL_MS = 100
/** A version that was added to sooner than this was seen half written. */
const HALF_WRITTEN_MS = 100

/** The last version of a file that was saved, and what all of them have taken. */
interface Kept {
  entry: FileEntry
  time: number
  bytes: number
}

const keeping = new WeakSet<Watcher>()

export const isHosts = ({ owner, background, encloses }: OpenStep): boolean => !owner && !background && !encloses

/** Saves versions until no call of a host is open. */
export function keepVersions(store: Store, step: OpenStep): void {
  const { watcher } = store.scanner
  if (!watcher) return
  // Only a walk starts watches, and a call with known paths makes none.
  for (const folder of new Set(step.known?.map(({ path }) => parentOf(path)))) {
    const stats = inspect(`${store.root}/${folder}`)
    if (stats) watcher.add(folder, stats.dev)
  }
  // The versions are an extra: whatever goes wrong here shows, with its cause, at the next snapshot.
  if (!keeping.has(watcher)) keep(store, watcher).catch(() => keeping.delete(watcher))
  keeping.add(watcher)
  if (isPolled(step, watcher)) watcher.wake()
}

const isPolled = ({ outside, known }: OpenStep, { failure }: Watcher): boolean => Boolean(outside || (known && failure))

async function keep(store: Store, watcher: Watcher): Promise<void> {
  const { steps, scanner } = store
  const kept = new Map<string, Map<string, Kept>>()
  const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal: scanner.signal, ref: false })
  for (let event = watcher.nextEvent(), rest = 0; ; ) {
    await event
    await wait(SETTLE_MS + rest)
    event = watcher.nextEvent()
    const open = steps.allOpen().filter(isHosts)
    if (open.length === 0) return void keeping.delete(watcher)
    const started = performance.now()
    const files = open.map((step) => steps.treeFile(step))
    for (const file of kept.keys()) if (!files.includes(file)) kept.delete(file)
    for (const step of open) {
      const own = kept.get(steps.treeFile(step)) ?? new Map<string, Kept>()
      kept.set(steps.treeFile(step), own)
      const due = Math.min(
        await steps.saving(() => saveVersions(store, step, own)),
        isPolled(step, watcher) ? POLL_MS : Infinity,
      )
      if (due < Infinity) event = Promise.race([event, wait(due).catch(() => {})])
    }
    rest = (performance.now() - started) * REST
  }
}

/** Returns in how many milliseconds the first file is due that had to wait. */
async function saveVersions(store: Store, step: OpenStep, kept: Map<string, Kept>): Promise<number> {
  const rules = await store.rules()
  let due = Infinity
  for (const { path, before, after } of await changedSince(store, step)) {
    const last = kept.get(path)
    if (after?.type !== 'file' || after.size === 0 || after.size > FIRM_SIZE || (!last && kept.size >= MAX_FILES))
      continue
    // One file of a database is of no use without the others as they then were.
    if (databaseOf(path) !== path || sameEntry({ ...after, object: undefined }, last?.entry ?? before)) continue
    const waits = last ? last.time + last.bytes / BYTES_PER_MS - Date.now() : 0
    if (waits > 0) {
      due = Math.min(due, waits)
      continue
    }
    const entry = { ...after }
    await saveContent(store.objects, rules.absolute(path), entry).catch(() => {})
    kept.set(path, { entry, time: Date.now(), bytes: (last?.bytes ?? 0) + entry.size })
    if (entry.object && !entry.sqlite) store.steps.addVersion(step, { path, entry })
  }
  return due
}

async function changedSince(store: Store, step: OpenStep): Promise<Change[]> {
  const { scanner, steps } = store
  const rules = await store.rules()
  const named = [...(step.known ?? []), ...(step.outside?.known.slice(0, MAX_FILES) ?? [])].map(({ path, entry }) => {
    const stats = inspect(rules.absolute(path))
    return { path, before: entry, after: stats?.isFile() ? describe(rules.absolute(path), stats) : undefined }
  })
  const pinned = step.known || scanner.watcher?.failure ? undefined : scanner.trees.tryLoad(steps.treeFile(step))
  if (!pinned) return named
  const { tree } = await scanner.survey(rules, { named: [], pinned, watcher: scanner.watcher, signal: scanner.signal })
  return [...named, ...compare(pinned, tree)]
}

/**
 * Sorts the versions that were `seen` during a step. A file that the call could only delete gets its last one as its before.
 * Those that the call may have destroyed are `between`, oldest first.
 */
export function withVersions(
  store: Store,
  step: OpenStep,
  changes: Change[],
  look: (path: string) => Change,
): { changes: Change[]; between: Version[] } {
  const seen = new Map<string, FileEntry[]>()
  for (const { path, entry } of store.steps.versions(step)) seen.set(path, [...(seen.get(path) ?? []), entry])
  if (seen.size === 0) return { changes, between: [] }
  const others = store.steps.since(step.after).flatMap((other) => other.changes)
  const between: Version[] = []
  for (const [path, versions] of seen) {
    const { before, after } = look(path)
    const change = changes.findLast((one) => one.path === path)
    const isNamed = [...step.predicted, ...(step.outside?.roots ?? [])].some((named) => isUnder(named, path))
    if (change?.owner || (step.fullyKnown && !isNamed)) continue
    const last = versions.at(-1)
    if (step.onlyDeletes && !after && !others.some((other) => other.path === path)) {
      changes = [...changes.filter((one) => one !== change), { path, before: last }]
      continue
    }
    const elsewhere = [
      before,
      after,
      ...others.flatMap((other) => (other.path === path ? [other.before, other.after] : [])),
    ]
    const isLost = (entry: FileEntry, index: number): boolean =>
      !elsewhere.some((other) => sameEntry(entry, other)) && !isHalfWritten(store, entry, versions[index + 1] ?? after)
    between.push(
      ...versions
        .filter(isLost)
        .slice(-MAX_VERSIONS)
        .map((entry) => ({ path, entry, ...(isNamed && { named: true as const }) })),
    )
  }
  return { changes, between }
}

/** Whether `later` came at once, and only adds to the end of `entry`. */
function isHalfWritten({ objects }: Store, entry: FileEntry, later: Entry | undefined): boolean {
  if (later?.type !== 'file' || later.size < entry.size || later.size > FIRM_SIZE) return false
  if ((later.modified ?? 0) - (entry.modified ?? 0) > HALF_WRITTEN_MS) return false
  const [one, other] = [entry, later].map(({ object = '', size }) => attempt(() => objects.read(object, size)))
  return one !== undefined && other?.subarray(0, one.length).equals(one) === true
}
