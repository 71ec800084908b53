import { diffTexts } from '@belay/git'
import type { StructuredPatchHunk as Hunk } from 'diff'
import { lineRules, sharedEnds, splitLines } from './lines.ts'

const CONTEXT = 3
const MAX_LINES = 400
const MAX_LINE_LENGTH = 500
/** The search for the smallest diff is quadratic in the number of edits. Past this many, starting git is faster. */
const MAX_EDITS = 300

export type { Hunk }

/** One side of a diff. `undefined` in its place stands for no file. */
export interface DiffSide {
  name: string
  text: string
}

export interface Diff {
  /** A unified diff, cut to a size that can be shown. Line ends are not compared. */
  diff: string
  added: number
  removed: number
}

const linesOf = (text = ''): string[] => splitLines(lineRules(text).normalize(text))

export async function unifiedDiff(before: DiffSide | undefined, after: DiffSide | undefined): Promise<Diff> {
  const old = linesOf(before?.text)
  const now = linesOf(after?.text)
  const [head, tail] = sharedEnds(old, now)
  const skipped = Math.max(0, head - CONTEXT)
  const stretch = (lines: string[]): string[] => lines.slice(skipped, lines.length - Math.max(0, tail - CONTEXT))
  const body = formatHunks(await findHunks(stretch(old), stretch(now)), skipped)
  const shown = body
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()}…` : line))
  if (body.length > MAX_LINES) shown.push(`[… ${body.length - MAX_LINES} more lines of diff]`)
  const header = [`--- ${label('a', before)}`, `+++ ${label('b', after)}`]
  return {
    diff: body.length === 0 && before?.name === after?.name ? '' : `${[...header, ...shown].join('\n')}\n`,
    added: body.filter((line) => line.startsWith('+')).length,
    removed: body.filter((line) => line.startsWith('-')).length,
  }
}

function label(prefix: string, side: DiffSide | undefined): string {
  if (!side) return '/dev/null'
  const name = side.name.startsWith('/') ? side.name : `${prefix}/${side.name}`
  return /[\p{Cc}"]/u.test(name) ? JSON.stringify(name) : name
}

/** The lines of a unified diff, for hunks that start after `skipped` lines. */
export function formatHunks(hunks: readonly Hunk[], skipped = 0): string[] {
  const range = (start: number, count: number): string => `${start + skipped - (count === 0 ? 1 : 0)},${count}`
  return hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ])
}

/** `old` and `now` are lines with their line ends. */
export async function findHunks(old: string[], now: string[]): Promise<Hunk[]> {
  if (old.length === 0 && now.length === 0) return []
  if (old.length > 0 && now.length > 0) {
    const { parsePatch, structuredPatch } = await import('diff')
    const texts = [old.join(''), now.join('')] as const
    const patch =
      structuredPatch('', '', ...texts, undefined, undefined, { context: CONTEXT, maxEditLength: MAX_EDITS }) ??
      parsePatch((await diffTexts(...texts).catch(() => undefined)) ?? '')[0]
    if (patch && (patch.hunks.length > 0 || texts[0] === texts[1])) return patch.hunks
  }
  const mark = (sign: string, lines: string[]): string[] =>
    lines.flatMap((line) =>
      line.endsWith('\n') ? sign + line.slice(0, -1) : [sign + line, '\\ No newline at end of file'],
    )
  const lines = [...mark('-', old), ...mark('+', now)]
  return [{ oldStart: 1, oldLines: old.length, newStart: 1, newLines: now.length, lines }]
}
