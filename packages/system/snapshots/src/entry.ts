import { chmodSync, type Stats } from 'node:fs'
import { inspect, isForbidden, isMissing, linkTarget, native } from './disk.ts'
import type { ObjectStore, Saved, SaveOptions } from './objects.ts'

export const OWNER_READS = 0o400
export const SQLITE_MAGIC = 'SQLite format 3\0'

export interface FileEntry {
  type: 'file'
  mode: number
  size: number
  /**
   * The id of its content in the store. If the content could not be saved, `size` and `modified` are compared instead.
   */
  object?: string
  modified?: number
  /** Set if the file has other hard links, which a restore must keep. */
  inode?: number
  sqlite?: true
}

export interface FolderEntry {
  type: 'folder'
  mode: number
  /** The identity of an uncovered folder, or file, that was moved. Nothing of it is saved, but it can be moved back whole. */
  whole?: string
}

/** What is at one path. Sockets, pipes and devices count as nothing. */
export type Entry = FileEntry | { type: 'link'; target: string } | FolderEntry

/** Whose change it is: the call's, perhaps the agent's, or nobody's that Belay knows of. */
export type Owner = 'call' | 'perhaps' | 'nobody'

/** Where a hunk is, counted from 1 as in a unified diff. `of` is the id of the content that its new lines are in. */
export interface Lines extends Record<`${'old' | 'new'}${'Start' | 'Lines'}`, number> {
  of: string
}

/** One path before and after a step. A side is absent where nothing was there. */
export interface Change {
  /** Relative to the workspace, with forward slashes. Absolute if it is outside. */
  path: string
  before?: Entry
  after?: Entry
  /** The call's footprint did not name it, so someone else may have made it while the call ran. */
  unpredicted?: true
  /** Absent if the change is the call's. Only those are undone, shown and counted by default. */
  owner?: Exclude<Owner, 'call'>
  /** It seems to have been moved here from a place that undo does not reach, so it may be the only copy. */
  movedIn?: true
  /** The SQLite database that this file is, or is a side file of. They are restored together or not at all. */
  database?: string
  /** For an undo or a redo: the steps whose change of this path it reverts. */
  reverts?: number[]
  /** For an undo: it reverts only this hunk, so the rest of that change still stands. */
  hunk?: Lines
}

export function sameEntry(a: Entry | undefined, b: Entry | undefined): boolean {
  if (!a || !b) return a === b
  if (a.type === 'link' || b.type === 'link') return a.type === 'link' && b.type === 'link' && a.target === b.target
  if (wholeOf(a) || wholeOf(b)) return wholeOf(a) === wholeOf(b)
  return a.mode === b.mode && (a.type === 'file' && b.type === 'file' ? sameContent(a, b) : a.type === b.type)
}

export function wholeOf(entry: Entry | undefined): string | undefined {
  return entry?.type === 'folder' ? entry.whole : undefined
}

export function isUnsaved(entry: Entry | undefined): entry is FileEntry {
  return entry?.type === 'file' && !entry.object
}

export function sameContent(a: FileEntry, b: FileEntry): boolean {
  return a.object && b.object ? a.object === b.object : a.size === b.size && a.modified === b.modified
}

/** A step also lists the unchanged side files of a database, so not every `Change` is a real change. */
export function differs({ before, after }: Change): boolean {
  return !sameEntry(before, after)
}

/** Whether it is a real change, and the call's own. */
export function isOwn(change: Change): boolean {
  return !change.owner && differs(change)
}

/** The entry for what `stats` describes. The content of a file is not saved yet. */
export function describe(path: string, stats: Stats): Entry | undefined {
  const mode = stats.mode & 0o7777
  if (stats.isDirectory()) return { type: 'folder', mode }
  if (stats.isSymbolicLink()) return { type: 'link', target: linkTarget(path) }
  if (!stats.isFile()) return undefined
  return { type: 'file', mode, size: stats.size, modified: stats.mtimeMs, ...(stats.nlink > 1 && { inode: stats.ino }) }
}

/** Saves the content of the file at `path`, and completes its entry. */
export async function saveContent(
  objects: ObjectStore,
  path: string,
  entry: FileEntry,
  options?: SaveOptions,
): Promise<void> {
  const save = (): Promise<Saved> => objects.saveFile(path, entry.size, options)
  const { id, size, head } = await save().catch((error: unknown) => {
    if (!isForbidden(error) || entry.mode & OWNER_READS) throw error
    // The step may have removed the owner's read permission. Restore it briefly, so that the step can be undone.
    chmodSync(native(path), entry.mode | OWNER_READS)
    return save().finally(() => chmodSync(native(path), entry.mode))
  })
  Object.assign(entry, { object: id, size }, head.toString('latin1') === SQLITE_MAGIC && { sqlite: true })
}

/** What is at `path` now, with a file's content saved. */
export async function saveEntry(objects: ObjectStore, path: string): Promise<Entry | undefined> {
  try {
    const stats = inspect(path)
    const entry = stats && describe(path, stats)
    if (entry?.type === 'file') await saveContent(objects, path, entry)
    return entry
  } catch (error) {
    if (isMissing(error) && !inspect(path)) return undefined
    throw error
  }
}
