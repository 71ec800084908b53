import { nearestLines } from '@belay/workspace'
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

/** Normalizes a line before it is compared. */
export type Fold = (line: string) => string

const EXACT: Fold = (line) => line

const indentOf = (line: string): number => line.length - line.trimStart().length

/** The last line of the block that `head` opens: the next one that is indented no further. */
function blockEnd(lines: readonly string[], head: number): number {
  const depth = indentOf(lines[head] ?? '')
  for (let at = head + 1; at < lines.length; at++) {
    const line = lines[at] ?? ''
    if (line.trim() !== '' && line.trim() !== '{' && indentOf(line) <= depth) return at
  }
  return lines.length
}

/** An anchor is a whole line, or else a part of one, as `class A` is of `class A(B):`. */
function anchorLines(anchor: string, { lines, label, path }: Target, from: number, fold: Fold): number[] {
  const sought = fold(anchor)
  const where = (fits: (line: string) => boolean): number[] =>
    lines.flatMap((line, at) => (at >= from && fits(fold(line).trim()) ? [at] : []))
  const whole = where((line) => line === sought)
  const asWords = new RegExp(
    `(?<!\\w)${sought.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}${/\w$/.test(sought) ? '(?!\\w)' : ''}`,
  )
  const found = whole.length > 0 ? whole : where((line) => asWords.test(line))
  if (found.length > 0) return found
  const message = `${label} is to come after ${JSON.stringify(anchor)}, but there is no such line. Copy a real line after "@@", or leave it bare.`
  throw new PatchError('no-match', message, { path, text: nearestLines(lines, [anchor], true) })
}

/** Narrows `places` to those that `prefers`, unless that leaves none. */
function preferring(places: number[], prefers: (at: number) => boolean): number[] {
  return places.some(prefers) ? places.filter(prefers) : places
}

/** Every position where the hunk's old lines match, narrowed by its anchors and by the previous hunk. */
export function placesOf(hunk: Hunk, target: Target, fold: Fold = EXACT): number[] {
  const lines = target.lines.map(fold)
  const wanted = oldLines(hunk).map(({ text }) => fold(text))
  const last = lines.length - wanted.length
  let places: number[] = []
  for (let at = hunk.atEnd ? Math.max(0, last) : 0; at <= last; at++) {
    if (wanted.every((line, i) => lines[at + i] === line)) places.push(at)
  }
  let heads = [0]
  let blocks: [from: number, to: number][] = []
  for (const anchor of hunk.anchors) {
    const found = anchorLines(anchor.text, target, heads[0] ?? 0, fold)
    heads = preferring(found, (at) => blocks.some(([from, to]) => at > from && at <= to))
    blocks = heads.map((head) => [head, blockEnd(target.lines, head)])
    places = places.filter((at) => at >= (heads[0] ?? 0))
    places = preferring(places, (at) => blocks.some(([from, to]) => at >= from && at <= to))
  }
  // With nothing to match, lines go right after their anchor, or else to the end of the file.
  if (wanted.length === 0 && hunk.range) return places.filter((at) => at === hunk.range?.start)
  if (wanted.length === 0) return hunk.anchors.length > 0 && !hunk.atEnd ? heads.map((head) => head + 1) : [last]
  return hunk.range ? places : preferring(places, (at) => at >= target.cursor)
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
  const places = placesOf(hunk, target)
  const stated = hunk.range?.start
  if (stated !== undefined && places.includes(stated)) return { hunk, at: stated }
  const at = onlyPlace(places, hunk, target)
  if (stated === undefined) return { hunk, at }
  const message = `${target.label} says line ${stated + 1}, but fits at line ${at + 1}. Correct its "@@" line.`
  throw new PatchError('no-match', message)
}
