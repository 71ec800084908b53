import { assertVersion } from '@belay/session'
import { spareOwner } from '@belay/workspace'
import { ancestors, child } from './disk.ts'
import { type Change, type Entry, sameEntry } from './entry.ts'
import type { TrackedAnswers, Why } from './rules.ts'

const VERSION = 1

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
  items: Item[]
}

/** An uncovered file or folder. Its signature changes when it does. */
export interface Gap {
  why: Why
  signature: string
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
  const cut = path.lastIndexOf('/')
  const name = path.slice(cut + 1)
  return tree.folders.get(path.slice(0, Math.max(cut, 0)))?.items.find((item) => item.name === name)
}

export function gapAt({ gaps }: Tree, path: string): Gap | undefined {
  return gaps.size === 0
    ? undefined
    : (gaps.get(path) ??
        ancestors(path)
          .map((above) => gaps.get(above))
          .find(Boolean))
}

/** What differs between two trees, where both cover it. With `until`, what was written later is left out. */
export function compare(before: Tree, after: Tree, until = Infinity): Change[] {
  const changes: Change[] = []
  for (const folder of new Set([...before.folders.keys(), ...after.folders.keys()])) {
    const [old, now] = [before.folders.get(folder), after.folders.get(folder)]
    if (old === now) continue
    const left = new Map(old?.items.map((item) => [item.name, item.entry]))
    const note = (name: string, from: Entry | undefined, to: Entry | undefined): void => {
      const path = child(folder, name)
      // A draft of another process is there only for a moment, and undo must not bring it back.
      if (sameEntry(from, to) || spareOwner(name)) return
      // Of a folder that can no longer be entered, the mode is still known, and that is what opens it again.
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
  const sameFolders =
    a.folders.size === b.folders.size && [...a.folders].every(([path, one]) => b.folders.get(path) === one)
  return sameFolders && rest(a) === rest(b)
}

const serialized = new WeakMap<Folder, Buffer>()

/** A header line, then a line for each folder, so that only the folders that changed are serialized again. */
export function serialize({ folders, gaps, tracked }: Tree, complete: boolean): Buffer {
  const lines = [...folders].map(([path, folder]) => {
    const line = serialized.get(folder) ?? Buffer.from(`${JSON.stringify([path, folder])}\n`)
    if (complete) serialized.set(folder, line)
    return line
  })
  const header = { version: VERSION, folders: folders.size, gaps: [...gaps], tracked }
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...lines])
}

/** Reads what `serialize` wrote. Throws a `SyntaxError` if that is damaged. */
export function deserialize(file: string, bytes: Buffer): Tree {
  let start = bytes.indexOf(0x0a) + 1
  const header = JSON.parse(bytes.toString('utf8', 0, start))
  assertVersion(file, header?.version, VERSION)
  const folders = new Map<string, Folder>()
  for (let end = bytes.indexOf(0x0a, start) + 1; end > 0; start = end, end = bytes.indexOf(0x0a, start) + 1) {
    const [path, folder]: [string, Folder] = JSON.parse(bytes.toString('utf8', start, end))
    serialized.set(folder, bytes.subarray(start, end))
    folders.set(path, folder)
  }
  if (folders.size !== header?.folders) throw new SyntaxError('it is cut short')
  return { folders, gaps: new Map(header.gaps), tracked: header.tracked }
}
