import {
  type Fold,
  fitsAt,
  type Hunk,
  type Locate,
  linesNaming,
  newLines,
  oldLines,
  onlyPlace,
  PatchError,
  parsePatch,
  placesOf,
  planPatch,
  type Target,
} from '@belay/patch'
import { nearestLines } from '@belay/workspace'
import { indentOf, reindent } from './indentation.ts'
import { indentedFormat } from './indented-formats.ts'

/** Replaces typographic quotes, dashes and spaces one for one, so that column positions are unchanged. */
const toAsciiPunctuation = (line: string): string =>
  line
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/\p{Zs}/gu, ' ')

const IGNORING_INDENTATION: Fold = (line) => toAsciiPunctuation(line).trim()
const KEEPING_INDENTATION: Fold = (line) => toAsciiPunctuation(line).trimEnd()

/** An anchor as the file spells it. One that the file has as typed, or spells in several ways, stays as it is. */
function spelledAs(anchor: string, lines: readonly string[]): string {
  if (linesNaming(anchor, lines).length > 0) return anchor
  const sought = toAsciiPunctuation(anchor)
  const [spelling = anchor, other] = new Set(
    linesNaming(anchor, lines, toAsciiPunctuation).map((number) => {
      const line = lines[number] ?? ''
      const at = toAsciiPunctuation(line).indexOf(sought)
      return line.slice(at, at + sought.length)
    }),
  )
  return other === undefined ? spelling : anchor
}

function describeDifferences(typed: string, real: string): string[] {
  if (typed === real) return []
  if (!real.trim()) return ['trailing space']
  const trailing = (line: string): string => line.slice(line.trimEnd().length)
  return [
    indentOf(typed) !== indentOf(real) ? 'indentation' : [],
    trailing(typed) !== trailing(real) ? 'trailing space' : [],
    typed.slice(indentOf(typed).length).trimEnd() !== real.slice(indentOf(real).length).trimEnd()
      ? 'typographic characters'
      : [],
  ].flat()
}

function findPosition(hunk: Hunk, target: Target): number {
  const stated = hunk.range?.start
  if (stated !== undefined && fitsAt(stated, hunk, target)) return stated
  const exact = placesOf(hunk, target)
  // Without context, only its indentation tells a top-level key or statement from a nested one.
  const hasContext = hunk.lines.some(({ sign, text }) => sign === ' ' && text.trim() !== '')
  const format = hasContext ? undefined : indentedFormat(target.path)
  // A loose match at the stated line is as plausible as an exact match elsewhere, so both are candidates.
  const loose = placesOf(hunk, target, format ? KEEPING_INDENTATION : IGNORING_INDENTATION)
  const pointed = loose.filter((at) => (stated === undefined ? loose.length === 1 : at === stated))
  const places = exact.length > 0 ? [...new Set([...exact, ...pointed])].sort((a, b) => a - b) : loose
  if (format && places.length === 0 && placesOf(hunk, target, IGNORING_INDENTATION).length > 0) {
    const message =
      `${target.label} has no context, and fits only at another indentation, which in ${format} has another meaning. ` +
      "If that is the place you mean, send the hunk with the file's own indentation and a line of context."
    const wanted = oldLines(hunk).map(({ text }) => text)
    throw new PatchError('no-match', message, { path: target.path, text: nearestLines(target.lines, wanted) })
  }
  return onlyPlace(places, hunk, target)
}

/** The hunk with the file's own text for its old lines, and its added lines indented to match. */
function alignHunk(hunk: Hunk, at: number, { lines, label, path }: Target): Hunk {
  let next = at
  const real = hunk.lines.map((line) => (line.sign === '+' ? line : { ...line, text: lines[next++] ?? '' }))
  const indented = reindent(hunk.lines, real)
  const repaired = real.map((line, index) => {
    const text = line.sign === '+' ? indented(index) : line.text
    if (text !== undefined) return { ...line, text }
    const message =
      `${label} fits at line ${at + 1} but is indented differently, and it is unclear how to indent its added lines. ` +
      "Send it with the file's own indentation."
    const shown = lines
      .slice(at, Math.min(next, at + 12))
      .map((one, i) => `${String(at + i + 1).padStart(6)}\t${one.slice(0, 200)}`)
    throw new PatchError('no-match', message, { path, text: shown.join('\n') })
  })
  return { ...hunk, lines: repaired }
}

/**
 * Rewrites the rows of `patch` that have drifted from the files, and leaves the rest as it was sent.
 * Lines are matched one for one, so a repair never brings in a line that the patch does not list.
 * `repairs` has one entry for each changed hunk.
 */
export async function repairPatch(
  patch: string,
  cwd: string,
  encoding?: string,
): Promise<{ patch: string; repairs: string[] }> {
  const rows = patch.split('\n')
  const repairs: string[] = []
  const rewrite = (row: number, text: string): void => {
    rows[row] = rows[row]?.endsWith('\r') ? `${text}\r` : text
  }
  let growth = 0

  const locate: Locate = (typed, target) => {
    const kinds = new Set<string>()
    const anchors = typed.anchors.map(({ text: sent, row }) => {
      const text = spelledAs(sent, target.lines)
      if (text !== sent) {
        rewrite(row, `@@ ${text}`)
        kinds.add('typographic characters in its "@@" line')
      }
      return { text, row }
    })
    const anchored = { ...typed, anchors }
    const at = findPosition(anchored, target)
    const hunk = alignHunk(anchored, at, target)
    for (const [i, { sign, text, row }] of hunk.lines.entries()) {
      const sent = typed.lines[i]?.text ?? ''
      if (sent !== text) rewrite(row, sign + text)
      for (const kind of describeDifferences(sent, text))
        kinds.add(sign === '+' ? 'added lines indented to match' : kind)
    }

    const [oldCount, newCount] = [oldLines(hunk).length, newLines(hunk).length]
    if (target.cursor === 0) growth = 0
    const { range } = hunk
    if (range && (range.start !== at || range.oldCount !== oldCount || range.newCount !== newCount)) {
      const side = (start: number, count: number): string => `${Math.max(0, start) + (count > 0 ? 1 : 0)},${count}`
      rewrite(range.row, `@@ -${side(at, oldCount)} +${side(at + growth, newCount)} @@`)
      kinds.add('line numbers')
    }
    growth += newCount - oldCount
    if (kinds.size > 0) repairs.push(`${target.label}, at line ${at + 1}: ${[...kinds].join(', ')}.`)
    return { hunk, at }
  }

  await planPatch(parsePatch(patch), cwd, { locate, encoding })
  return { patch: rows.join('\n'), repairs }
}
