// An uncovered folder that a step only moved is known by its identity. It is not saved under its new name, and undo moves it
// back. So `mv node_modules old` costs nothing, and its undo never deletes the only copy.
import type { Stats } from 'node:fs'
import { identityOf } from '@belay/paths'
import { type Change, type Entry, wholeOf } from './entry.ts'
import type { Why } from './rules.ts'
import { itemAt, signatureOf, type Tree } from './tree.ts'

/** A rebuildable folder stays uncovered for this long after a move. If it is still there then, somebody means to keep it. */
const SET_ASIDE_MS = 24 * 3600_000

/** The names of a hard-linked file share one identity, which would look like a move. */
export const movableIdentity = (stats: Stats | undefined): string | undefined =>
  stats && (stats.isDirectory() || stats.nlink === 1) ? identityOf(stats) : undefined

/** Tells a walk which folders are uncovered for the name that they had before. */
export class MovedFolders {
  private readonly known: Map<string | undefined, Why>

  constructor(
    private readonly cache: Tree,
    private readonly pinned: Tree | undefined,
  ) {
    this.known = new Map(
      [...(pinned?.gaps.values() ?? [])].flatMap(({ identity, why }) => (identity ? [[identity, why]] : [])),
    )
  }

  why(path: string, stats: Stats): Why | undefined {
    const { pinned } = this
    const gap = (pinned ?? this.cache).gaps.get(path)
    const isSetAside = gap?.moved && gap.why === 'rebuildable' && Date.now() - stats.ctimeMs < SET_ASIDE_MS
    if (isSetAside && gap.signature === signatureOf(stats)) return gap.why
    const why = pinned && this.known.size > 0 ? this.known.get(identityOf(stats)) : undefined
    // What was covered at this path must be compared, or undo would not bring it back.
    return why && (gap ? gap.identity !== identityOf(stats) : !itemAt(pinned as Tree, path)) ? why : undefined
  }
}

/** The moves of uncovered folders and files between two trees, as a change at each end. */
export function movedFolders(before: Tree['gaps'], after: Tree['gaps']): Change[] {
  const origins = new Map([...before].map(([path, { identity }]) => [identity, path]))
  const changes = new Map<string, Change>()
  for (const [path, { identity }] of after) {
    const origin = identity && origins.get(identity)
    if (!origin || origin === path) continue
    const entry: Entry = { type: 'folder', mode: 0, whole: identity }
    changes.set(origin, { ...changes.get(origin), path: origin, before: entry })
    changes.set(path, { ...changes.get(path), path, after: entry })
  }
  return [...changes.values()]
}

/** Whether an uncovered path has lost nothing: it is one end of a move, and nothing was there before if it is the far one. */
export function isOnlyMoved(path: string, moves: Change[], before: Tree['gaps']): boolean {
  return moves.some((change) => change.path === path && (wholeOf(change.before) || !before.has(path)))
}

/** Those moves among `changes` that can be made, in an order in which each finds its place free. */
export function possibleMoves<T extends Change>(changes: T[]): { from: T; to: T }[] {
  const sources = new Map(
    changes.flatMap((change) => (wholeOf(change.before) ? [[wholeOf(change.before), change]] : [])),
  )
  const waiting = changes.flatMap((to) => {
    const from = sources.get(wholeOf(to.after))
    return from && from !== to ? [{ from, to }] : []
  })
  const moves: typeof waiting = []
  const isFree = ({ to }: { to: T }): boolean => !to.before || moves.some(({ from }) => from === to)
  for (let next = waiting.findIndex(isFree); next !== -1; next = waiting.findIndex(isFree))
    moves.push(...waiting.splice(next, 1))
  return moves
}
