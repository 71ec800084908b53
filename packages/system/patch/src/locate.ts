import { nearestLines } from '@belay/workspace'
import { EXACT, type Fold, indexOf } from './line-index.ts'
import { intersection, merged, onwards, type Span, within } from './spans.ts'
import { type Hunk, oldLines, PatchError } from './syntax.ts'

const MAX_LISTED = 10

/** The file that a hunk is placed in. */
export interface Target {
  path: string
  /** As the model sees them, without line ends. */
  lines: readonly string[]
  /** Names the hunk in a message: "Hunk 2 of src/a.ts". */
  label: string
  /** The line after the hunk before this one, counted from 0. */
  cursor: number
}

/** A hunk and the number of lines before it. */
export interface Placed {
  hunk: Hunk
  at: number
}

/** Finds the single position of a hunk, or throws a `PatchError`. It may return a repaired hunk. */
export type Locate = (hunk: Hunk, target: Target) => Placed

/** Where an anchor was found, and the blocks that those lines open. */
interface Scope {
  heads: number[]
  blocks: Span[]
}

/** An anchor is a whole line, or else a part of one. It comes after the `outer` anchor, and in its block if it can. */
function scopeOf(anchor: string, outer: Scope | undefined, { lines, label, path }: Target, fold: Fold): Scope {
  const index = indexOf(lines, fold)
  const sought = fold(anchor)
  const from = outer?.heads[0] ?? 0
  const whole = index.trimmedTo(sought)
  const found = (whole.at(-1) ?? -1) >= from ? whole : index.holding(sought)
  const bodies = merged(outer?.heads.map((head): Span => [head + 1, index.blockEnd(head)]) ?? [])
  const nested = [...within(bodies, found)]
  const heads = nested.length > 0 ? nested : [...within(onwards(from), found)]
  if (heads.length > 0) return { heads, blocks: merged(heads.map((head) => [head, index.blockEnd(head)])) }
  const message = `${label} is to come after ${JSON.stringify(anchor)}, but there is no such line. Copy a real line after "@@", or leave it bare.`
  throw new PatchError('no-match', message, { path, text: nearestLines(lines, [anchor], true) })
}

/** Whether the hunk's old lines match after `at` lines. Anchors are not looked at. */
export function fitsAt(at: number, hunk: Hunk, { lines }: Target): boolean {
  const wanted = oldLines(hunk)
  const last = lines.length - wanted.length
  if (hunk.atEnd ? at !== last : at > last) return false
  return at >= 0 && wanted.every(({ text }, i) => lines[at + i] === text)
}

/** Returns a function that finds the matches of `wanted` in some spans. It tries only the places of its rarest line. */
function matcher(wanted: string[], { lines }: Target, fold: Fold): (spans: Span[]) => Generator<number> {
  const { folded, equalTo } = indexOf(lines, fold)
  const rarest = wanted
    .map((line, offset) => ({ offset, places: equalTo(line) }))
    .reduce((best, one) => (one.places.length < best.places.length ? one : best))
  return function* (spans) {
    for (const at of within(spans, rarest.places, rarest.offset)) {
      if (wanted.every((line, i) => folded[at + i] === line)) yield at
    }
  }
}

/** Every position where the hunk's old lines match, narrowed by its anchors and by the previous hunk. */
export function placesOf(hunk: Hunk, target: Target, fold: Fold = EXACT): number[] {
  const scopes: Scope[] = []
  for (const { text } of hunk.anchors) scopes.push(scopeOf(text, scopes.at(-1), target, fold))
  const wanted = oldLines(hunk).map(({ text }) => fold(text))
  const last = target.lines.length - wanted.length
  if (wanted.length === 0) {
    if (hunk.range) return fitsAt(hunk.range.start, hunk, target) ? [hunk.range.start] : []
    // With nothing to match, lines go right after their anchor, or else to the end of the file.
    return (hunk.atEnd ? undefined : scopes.at(-1)?.heads.map((head) => head + 1)) ?? [last]
  }

  const matchesIn = matcher(wanted, target, fold)
  let spans = onwards(hunk.atEnd ? Math.max(0, last) : 0)
  const prefer = (preferred: Span[]): void => {
    const narrowed = intersection(spans, preferred)
    if (!matchesIn(narrowed).next().done) spans = narrowed
  }
  for (const { heads, blocks } of scopes) {
    spans = intersection(spans, onwards(heads[0] ?? 0))
    prefer(blocks)
  }
  if (!hunk.range) prefer(onwards(target.cursor))
  return [...matchesIn(spans)]
}

/** Returns the single position. With none or several, throws an error that tells the model how to fix the hunk. */
export function onlyPlace(places: readonly number[], hunk: Hunk, { label, lines, path }: Target): number {
  const [only] = places
  if (only !== undefined && places.length === 1) return only
  if (only !== undefined) {
    const listed = places.slice(0, MAX_LISTED).map((at) => at + 1)
    throw new PatchError(
      'ambiguous',
      `${label} fits in ${places.length} places, at lines ${listed.join(', ')}${places.length > MAX_LISTED ? ', …' : ''}. ` +
        'Add context lines until only one fits.',
    )
  }
  const wanted = oldLines(hunk).map(({ text }) => text)
  if (wanted.length === 0) {
    throw new PatchError('no-match', `${label} starts after the last line, ${lines.length}. Give it context lines.`)
  }
  const anchor = hunk.anchors.at(-1)?.text
  const where = hunk.atEnd ? ' at the end of the file' : anchor ? ` after ${JSON.stringify(anchor)}` : ''
  const message = `${label} does not fit${where}. Its context and removed lines must be the file's, with none left out.`
  throw new PatchError('no-match', message, { path, text: nearestLines(lines, wanted) })
}

/** Places a hunk without repairs: at its line number if it has one, and otherwise at its only exact match. */
export const locateExactly: Locate = (hunk, target) => {
  const stated = hunk.range?.start
  if (stated !== undefined && fitsAt(stated, hunk, target)) return { hunk, at: stated }
  const at = onlyPlace(placesOf(hunk, target), hunk, target)
  if (stated === undefined) return { hunk, at }
  const message = `${target.label} says line ${stated + 1}, but fits at line ${at + 1}. Correct its "@@" line.`
  throw new PatchError('no-match', message)
}
