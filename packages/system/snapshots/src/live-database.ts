// Copies an SQLite database that may be written meanwhile. It takes no lock, since that would make the person's own server
// fail with "database is locked". It copies, and then proves that SQLite can open the copy whole, or else tries again.
// See https://sqlite.org/fileformat2.html and https://sqlite.org/atomiccommit.html.
import * as fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '@belay/errors'
import { inspect, isMissing, nameOf, native } from './disk.ts'
import { describe, type FileEntry, SQLITE_MAGIC, saveContent } from './entry.ts'
import type { ObjectStore } from './objects.ts'
import { filesOf } from './sqlite.ts'
import { changedAt, hasStamp, type Item, signatureOf, stampOf, TICK_MS } from './tree.ts'

/** For how long copies are tried. A call that names the database is worth more waiting than one that may never touch it. */
export const PATIENCE_MS = { named: 2000, other: 200 }
/** Every page size is a multiple of this. */
const SMALLEST_PAGE = 512
/** These hold the change counter of a database, the salts of a write-ahead log, and the nonce of a rollback journal. */
const HEADER_BYTES = 32
const LOG_MAGIC = /^(377f068[23]|d9d505f920a163d7)/
/** Asking for the system's locks takes 8 ms, so it is done only for a database that was written this recently. */
const RECENT_MS = 10 * 60_000
/** A write lock that reaches this byte is SQLite's exclusive one. */
const SHARED_BYTE = 0x40000002

/** One file of a database at one moment. */
interface Look {
  path: string
  stats: fs.Stats
  header: Buffer
}

interface Options {
  patience: number
  signal?: AbortSignal
  /** The database itself as it was last saved. */
  known?: Item
  /** No copy was whole last time, so there is no point in a slow first try. */
  isBusy?: boolean
}

export function isDatabaseFile(path: string, size: number): boolean {
  if (size === 0 || size % SMALLEST_PAGE !== 0) return false
  return attempt(() => lookAt(path))?.header.toString('latin1', 0, SQLITE_MAGIC.length) === SQLITE_MAGIC
}

/** Whether a database that was too busy to be saved has come to rest. */
export function isAtRest(path: string): boolean {
  const looks = filesOf(path).flatMap((file) => attempt(() => lookAt(file)) ?? [])
  return (
    looks.every(({ stats }) => Date.now() - stats.ctimeMs > PATIENCE_MS.named) &&
    !(looks[0] && isLockedForWriting(looks[0]))
  )
}

/** Saves a database with those side files that it has. Returns undefined if no copy was whole. */
export async function saveDatabase(objects: ObjectStore, path: string, options: Options): Promise<Item[] | undefined> {
  let deadline = performance.now() + options.patience
  for (
    let tries = 0;
    tries < 2 || performance.now() < deadline;
    await sleep(1, undefined, { signal: options.signal })
  ) {
    const start = filesOf(path).flatMap((file) => lookAt(file) ?? [])
    // Two writes in one tick have the same ctime, so only a log or the change counter could tell of the second.
    const [database] = start
    const isFresh = Math.abs(Date.now() - (database?.stats.ctimeMs ?? 0)) < TICK_MS
    if (isFresh && !start.some(isLog) && !(start.length === 1 && countsCommits(database))) {
      if (performance.now() < deadline) continue
      return undefined
    }
    const items = await trySaving(objects, path, start, tries++ > 0 || options.isBusy === true, options)
    if (items) return items
    if (tries === 1) deadline = performance.now() + options.patience
  }
}

/** Saving reads slowly, which gives a writer time to come between. So after a first failure, the files are `copied` aside. */
async function trySaving(
  objects: ObjectStore,
  path: string,
  start: Look[],
  copied: boolean,
  { signal, known }: Options,
): Promise<Item[] | undefined> {
  const now = Date.now()
  const isKnown = (look: Look): boolean =>
    look.path === path && known !== undefined && hasStamp(look.stats, stampOf(known))
  const drafts = new Map(start.filter((look) => copied && !isKnown(look)).map((look) => [look, objects.draft()]))
  try {
    // The database comes first, so that its log has every page that was written while it was read.
    for (const [look, draft] of drafts) fs.copyFileSync(native(look.path), draft, fs.constants.COPYFILE_FICLONE)
    if (copied && !isWhole(path, start)) return undefined
    const items: Item[] = []
    for (const look of start) {
      const entry = isKnown(look) ? (known as Item).entry : (describe(look.path, look.stats) as FileEntry)
      if (!isKnown(look)) await saveContent(objects, drafts.get(look) ?? look.path, entry as FileEntry, { signal })
      items.push({ name: nameOf(look.path), entry, inode: look.stats.ino, changed: changedAt(look.stats, now) })
    }
    return copied || isWhole(path, start) ? items : undefined
  } catch (error) {
    // A journal comes and goes with each transaction.
    if (!isMissing(error)) throw error
  } finally {
    for (const draft of drafts.values()) fs.rmSync(draft, { force: true })
  }
}

/** Whether what has been read of the files since `start` is a database that SQLite opens whole. */
function isWhole(path: string, start: Look[]): boolean {
  const counts = ({ path }: Look): boolean => !path.endsWith('-shm')
  const [before, after] = [
    start.filter(counts),
    filesOf(path)
      .flatMap((file) => lookAt(file) ?? [])
      .filter(counts),
  ]
  const same = (look: Look, also: (other: Look) => boolean): boolean =>
    after.some((other) => other.path === look.path && other.stats.ino === look.stats.ino && also(other))
  const [database] = before
  if (database?.path !== path) return after.every((look) => look.path !== path)
  // While one log lasts, the database is written only where that log repairs it.
  const lasts = (look: Look): boolean => same(look, ({ header }) => header.equals(look.header))
  if (before.some((look) => isLog(look) && lasts(look))) return same(database, () => true)

  const isStill = (look: Look): boolean =>
    lasts(look) && same(look, ({ stats }) => signatureOf(stats) === signatureOf(look.stats))
  return before.length === after.length && before.every(isStill) && (before.length > 1 || !isLockedForWriting(database))
}

const isLog = ({ header }: Look): boolean => LOG_MAGIC.test(header.toString('hex'))

/** In rollback mode, which this byte tells, each commit raises a counter in the header. */
const countsCommits = (database: Look | undefined): boolean => database?.header[18] === 1

/** With its journal in memory or off, only the lock shows that a transaction is half written. Only Linux lists locks. */
function isLockedForWriting({ stats }: Look): boolean {
  const locks = Date.now() - stats.ctimeMs < RECENT_MS ? attempt(() => fs.readFileSync('/proc/locks', 'latin1')) : ''
  const held = locks?.matchAll(new RegExp(`WRITE +\\S+ \\w+:\\w+:${stats.ino} \\d+ (\\d+)`, 'g')) ?? []
  return [...held].some(([, end]) => Number(end) >= SHARED_BYTE)
}

function lookAt(path: string): Look | undefined {
  const stats = inspect(path)
  if (!stats?.isFile()) return undefined
  let fd: number | undefined
  try {
    fd = fs.openSync(native(path), 'r')
    const header = Buffer.alloc(HEADER_BYTES)
    fs.readSync(fd, header, 0, HEADER_BYTES, 0)
    return { path, stats, header }
  } catch (error) {
    if (!isMissing(error)) throw error
  } finally {
    if (fd !== undefined) fs.closeSync(fd)
  }
}
