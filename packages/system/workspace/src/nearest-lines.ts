import { distance } from 'fastest-levenshtein'
import { sharedEnds } from './lines.ts'

const MAX_SHOWN = 12
const MAX_COMPARED = 200
/** Keeps the search for a near miss quick in a very large file. */
const MAX_SCORED = 50_000
const MAX_VOTES_PER_LINE = 200

const withoutSpace = (line: string): string =>
  line
    .slice(0, MAX_COMPARED * 2)
    .replace(/\s+/g, '')
    .slice(0, MAX_COMPARED)

function similarity(a: string, b: string): number {
  if (Math.min(a.length, b.length) >= 4 && b.includes(a)) return 0.9
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1)
}

/** The most likely start of `wanted` in `lines`. Each matching line votes, and rare lines weigh more. */
function likeliestStart(lines: readonly string[], wanted: readonly string[]): number | undefined {
  const squeezed = lines.map(withoutSpace)
  const sought = wanted.map(withoutSpace)
  const places = new Map<string, number[]>(sought.filter(Boolean).map((line) => [line, []]))
  for (const [at, line] of squeezed.entries()) places.get(line)?.push(at)
  const votes = new Map<number, number>()
  const vote = (start: number, weight: number): void => void votes.set(start, (votes.get(start) ?? 0) + weight)
  for (const [i, line] of sought.entries()) {
    const found = places.get(line) ?? []
    for (const at of found.slice(0, MAX_VOTES_PER_LINE)) vote(at - i, 1 / found.length)
  }
  const [longest] = sought.filter((line) => places.get(line)?.length === 0).sort((a, b) => b.length - a.length)
  if (longest) {
    const i = sought.indexOf(longest)
    for (const [at, line] of squeezed.slice(0, MAX_SCORED).entries()) {
      const score = similarity(longest, line)
      if (score >= 0.5) vote(at - i, score)
    }
  }
  return [...votes].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0]
}

/** A line around `column`, quoted so that tabs and other invisible characters show. */
function quote(line: string, column: number): string {
  const from = Math.max(0, column - MAX_COMPARED / 2)
  const part = `${from > 0 ? '…' : ''}${line.slice(from, from + MAX_COMPARED)}${line.length > from + MAX_COMPARED ? '…' : ''}`
  return JSON.stringify(part).replace(
    /(?! )[\p{Z}\p{Cf}\p{M}]/gu,
    (c) => `\\u${(c.codePointAt(0) ?? 0).toString(16).padStart(4, '0')}`,
  )
}

function difference(real: string, typed: string, number: number): string {
  const [column] = sharedEnds(real, typed)
  const spacing = real.replace(/\s/g, '') === typed.replace(/\s/g, '')
  const tabs = real.includes('\t') !== typed.includes('\t') ? ' (tabs against spaces)' : ''
  return [
    `Line ${number} differs${spacing ? ` only in white space${tabs}` : ''}:`,
    `  the file has: ${quote(real, column)}`,
    `  you sent:     ${quote(typed, column)}`,
  ].join('\n')
}

/**
 * For `wanted` lines that are not among a file's `lines`: the real lines that come nearest, and the first difference.
 * With `fragment`, the first and last of `wanted` may be parts of lines.
 */
export function nearestLines(lines: readonly string[], wanted: readonly string[], fragment = false): string {
  const start = likeliestStart(lines, wanted)
  if (start === undefined) return 'No lines of the file come near.'
  const fits = (typed: string, i: number): boolean => {
    const real = lines[start + i]
    if (fragment && i === 0 && real?.endsWith(typed)) return true
    return fragment && i === wanted.length - 1 ? (real ?? '').startsWith(typed) : real === typed
  }
  const miss = wanted.findIndex((typed, i) => !fits(typed, i))
  const from = Math.max(0, start, start + miss - MAX_SHOWN / 2)
  const to = Math.min(from + MAX_SHOWN, start + wanted.length + (fragment ? 0 : 2))
  const listed = lines.slice(from, to).map((line, i) => {
    const cut = line.length > MAX_COMPARED ? `${line.slice(0, MAX_COMPARED)}…` : line
    return `${String(from + i + 1).padStart(6)}\t${cut}`
  })
  const [real, typed] = [lines[start + miss], wanted[miss]]
  if (real !== undefined && typed !== undefined) listed.push(difference(real, typed, start + miss + 1))
  else if (typed !== undefined)
    listed.push(`The file ${start + miss < 0 ? 'starts' : 'ends'} where you sent ${quote(typed, 0)}.`)
  return ['The nearest lines:', ...listed].join('\n')
}
