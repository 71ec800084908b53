import type { Stats } from 'node:fs'
import { spareOwner } from '@belay/workspace'
import { ancestors, child, nameOf, parentOf } from './disk.ts'
import { type Change, type Entry, sameEntry } from './entry.ts'
import type { TrackedAnswers, Why } from './rules.ts'

/** An entry, with what tells the next walk that it has not changed. */
export interface Item {
  name: string
  entry: Entry
  inode: number
  /** Its ctime, which no program can set. Negative if it was too fresh to rule out a second change in the same tick. */
  changed: number
}

/** A folder in which nothing has changed is the same object from one tree to the next. */
export interface Folder {
  changed: number
  names: string[]
  /** The covered ones among `names`. */
  readonly items: Item[]
  /** The stamps of `items` in a row, once the folder has been stored. */
  readonly stamps?: number[]
  /** The bytes of its covered files, without those of its subfolders. */
  readonly size: number
}

export function sizeOf(items: Item[]): number {
  return items.reduce((sum, { entry }) => sum + (entry.type === 'file' ? entry.size : 0), 0)
}

/** The clock that stamps files moves on at least this often, unless it counts whole seconds. */
export const TICK_MS = 20

/** How many numbers a stamp has. */
export const STAMP = 4

/** What `lstat` must say for an item to count as unchanged. No file matches the stamp of one that is not saved. */
export function stampOf({ changed, inode, entry }: Item): number[] {
  return entry.type === 'file'
    ? [changed, inode, entry.object ? entry.size : -1, entry.modified ?? 0]
    : [changed, inode, 0, 0]
}

/** The `changed` of an item that was looked at, at time `now`. A change within the same tick of the file system's clock would leave the ctime as it is. */
export function changedAt({ ctimeMs }: Pick<Stats, 'ctimeMs'>, now: number): number {
  const tick = ctimeMs % 1000 === 0 ? 2000 : TICK_MS
  return ctimeMs > now - tick ? -ctimeMs : ctimeMs
}

/** Whether `stats` match the stamp that starts at `at`. */
export function hasStamp(stats: Stats, stamps: readonly number[], at = 0): boolean {
  if (stats.ctimeMs !== stamps[at] || stats.ino !== stamps[at + 1]) return false
  return (stats.size === stamps[at + 2] && stats.mtimeMs === stamps[at + 3]) || !stats.isFile()
}

/** An uncovered file or folder. Its signature changes when it does. */
export interface Gap {
  why: Why
  signature: string
  /** What tells it from any other, under whatever name. */
  identity?: string
  /** It is uncovered only for the name that it had before a move. */
  moved?: true
}

export function signatureOf(stats: Stats | undefined): string {
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`
}

/** The workspace at one moment. Paths are relative to it. */
export interface Tree {
  folders: Map<string, Folder>
  gaps: Map<string, Gap>
  tracked: TrackedAnswers
}

export function emptyTree(): Tree {
  return { folders: new Map(), gaps: new Map(), tracked: {} }
}

export function itemAt(tree: Tree, path: string): Item | undefined {
  const name = nameOf(path)
  return tree.folders.get(parentOf(path))?.items.find((item) => item.name === name)
}

export function gapAt({ gaps }: Tree, path: string): Gap | undefined {
  return gaps.size === 0
    ? undefined
    : (gaps.get(path) ??
        ancestors(path)
          .map((above) => gaps.get(above))
          .find(Boolean))
}

/** The folders that are not the same object in both trees. */
export function changedFolders(before: Tree, after: Tree): string[] {
  const changed: string[] = []
  let shared = 0
  after.folders.forEach((folder, path) => {
    const old = before.folders.get(path)
    if (old) shared++
    if (old !== folder) changed.push(path)
  })
  if (shared < before.folders.size)
    for (const path of before.folders.keys()) if (!after.folders.has(path)) changed.push(path)
  return changed
}

/** What differs between two trees, where both cover it. With `until`, what was written later is left out. */
export function compare(before: Tree, after: Tree, until = Infinity): Change[] {
  const changes: Change[] = []
  for (const folder of changedFolders(before, after)) {
    const [old, now] = [before.folders.get(folder), after.folders.get(folder)]
    const left = new Map(old?.items.map((item) => [item.name, item.entry]))
    const note = (name: string, from: Entry | undefined, to: Entry | undefined): void => {
      const path = child(folder, name)
      // A draft of another process is there only for a moment, and undo must not bring it back.
      if (sameEntry(from, to) || spareOwner(name)) return
      // A folder that can no longer be entered still has a known mode, and restoring that opens it again.
      if (gapAt(before, path) || (gapAt(after, path) && !(from && to))) return
      changes.push({ path, before: from, after: to })
    }
    for (const { name, entry, changed } of now?.items ?? []) {
      if (Math.abs(changed) <= until) note(name, left.get(name), entry)
      left.delete(name)
    }
    for (const [name, entry] of left) note(name, entry, undefined)
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1))
}

/** The uncovered paths that came, went or changed. What git does in its own folder is no news. */
export function changedGaps(before: Tree, after: Tree): { path: string; why: Why }[] {
  return [...new Map([...after.gaps, ...before.gaps])]
    .filter(([path, { why }]) => why !== 'outside' && (why !== 'git' || before.gaps.has(path)))
    .filter(([path]) => before.gaps.get(path)?.signature !== after.gaps.get(path)?.signature)
    .map(([path, { why }]) => ({ path, why }))
}

export function sameTree(a: Tree, b: Tree): boolean {
  const rest = ({ gaps, tracked }: Tree): string => JSON.stringify([[...gaps], tracked])
  return changedFolders(a, b).length === 0 && rest(a) === rest(b)
}
