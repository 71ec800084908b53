import { lineRules } from '@belay/workspace'
import type { Locate, Placed } from './locate.ts'
import { type Hunk, newLines, oldLines, PatchError } from './syntax.ts'

function place(lines: string[], hunks: readonly Hunk[], path: string, name: string, locate: Locate): Placed[] {
  let cursor = 0
  const placed = hunks.map((hunk, i) => {
    const found = locate(hunk, { path, lines, cursor, label: `Hunk ${i + 1} of ${name}` })
    cursor = found.at + oldLines(found.hunk).length
    return found
  })
  return placed.sort((a, b) => a.at - b.at)
}

/** Applies hunks to a file's `stored` text. Every line that no hunk removes keeps its bytes, context lines too. */
export function applyHunks(stored: string, hunks: readonly Hunk[], path: string, name: string, locate: Locate): string {
  // Git takes lines that end in CR for one long line, and so does a diff that it made.
  const isOneLine = hunks.some((hunk) => oldLines(hunk).some(({ text }) => text.includes('\r')))
  const { normalize, split, lineEndOf } = lineRules(isOneLine ? '' : stored)
  const hasEnd = (line: string): boolean => normalize(line.slice(-1)) === '\n'
  const withoutEnd = (line: string): string => (hasEnd(line) ? line.slice(0, line.endsWith('\r\n') ? -2 : -1) : line)
  const old = split(stored)
  const lines = old.map((line) => normalize(withoutEnd(line)))
  const usualEnd = lineEndOf(stored) ?? '\n'
  const result: string[] = []
  let terminated = stored === '' || hasEnd(stored)
  let done = 0
  for (const { hunk, at } of place(lines, hunks, path, name, locate)) {
    const end = at + oldLines(hunk).length
    const lineEnd = lineEndOf(old.slice(at, end).join('')) ?? usualEnd
    // Neighbouring hunks may share context, but not a line that either changes.
    const shared = hunk.lines.slice(0, Math.max(0, done - at))
    if (shared.some(({ sign }, i) => sign !== ' ' || result.at(i - shared.length) !== old[at + i])) {
      throw new PatchError('ambiguous', `Two hunks of ${name} overlap at line ${at + 1}. Join them into one.`)
    }
    for (; done < at; done++) result.push(old[done] ?? '')
    for (const { sign, text } of hunk.lines.slice(shared.length)) {
      if (sign === '+') result.push(text + lineEnd)
      else if (sign === ' ') result.push(old[done++] ?? '')
      else done++
    }
    if (end === old.length && hunk.lines.some((line) => line.unterminated)) {
      terminated = !newLines(hunk).at(-1)?.unterminated
    }
  }
  const withEnd = (line: string): string => (hasEnd(line) ? line : line + usualEnd)
  const all = result.concat(old.slice(done))
  return all.map((line, at) => (terminated || at < all.length - 1 ? withEnd(line) : withoutEnd(line))).join('')
}
