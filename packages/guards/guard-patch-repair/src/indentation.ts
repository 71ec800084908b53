import type { HunkLine } from '@belay/patch'

/** The indentation that the patch gave a line, and the one that the file gives it. */
interface Pair {
  typed: string
  real: string
}

/** Turns indentation as typed into the file's, where it can. */
type Rule = (typed: string) => string | undefined

export const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? ''

const isUniform = (indent: string): boolean => !(indent.includes(' ') && indent.includes('\t'))

/** The whole hunk is indented too much or too little, by a fixed amount. */
function shift({ typed, real }: Pair): Rule {
  const by = real.length - typed.length
  return (indent) => {
    if (!isUniform(indent + typed + real) || indent.length + by < 0) return undefined
    return (real + typed).charAt(0).repeat(indent.length + by)
  }
}

/** The hunk uses another unit: two spaces for four, or four for a tab. */
function scale({ typed, real }: Pair): Rule {
  return (indent) => {
    if (!typed || !real || !isUniform(indent + typed) || !isUniform(real)) return undefined
    const width = (indent.length * real.length) / typed.length
    if (Number.isInteger(width)) return real.charAt(0).repeat(width)
    // Spaces left over after whole tabs are alignment, as in a block comment.
    const unit = typed.length / real.length
    return real[0] === '\t' && Number.isInteger(unit)
      ? '\t'.repeat(width) + ' '.repeat(indent.length % unit)
      : undefined
  }
}

/** The rules that explain every pair. */
function rulesFor(pairs: readonly Pair[]): Rule[] {
  const drifted = pairs.find(({ typed, real }) => typed !== real)
  if (!drifted) return [(indent) => indent]
  return [shift(drifted), scale(drifted)].filter((rule) => pairs.every(({ typed, real }) => rule(typed) === real))
}

/**
 * Returns a function that gives the added line at `index` with the file's indentation, or undefined if that is
 * ambiguous. `corrected` is `typed` with the file's real text in its context and removed lines.
 */
export function reindent(
  typed: readonly HunkLine[],
  corrected: readonly HunkLine[],
): (index: number) => string | undefined {
  const pairs = typed.flatMap(({ sign, text }, at) =>
    sign === '+' || !text.trim()
      ? []
      : [{ at, sign, typed: indentOf(text), real: indentOf(corrected[at]?.text ?? '') }],
  )
  const overall = rulesFor(pairs)
  // For each line of the hunk, the number of pairs before it.
  let passed = 0
  const pairsBefore = typed.map((_, at) => (pairs[passed]?.at === at ? passed++ : passed))
  return (index) => {
    const text = typed[index]?.text ?? ''
    if (!text.trim()) return text
    // If no one rule fits the whole hunk, use the line being replaced, or else both neighbours.
    const next = pairsBefore[index] ?? 0
    const [before, after] = [pairs[next - 1], pairs[next]]
    const near = before?.sign === '-' ? [before] : [before ?? [], after ?? []].flat()
    const indent = indentOf(text)
    const answers = new Set((overall.length > 0 ? overall : rulesFor(near)).map((rule) => rule(indent)))
    const [answer] = answers
    return answers.size === 1 && answer !== undefined ? answer + text.slice(indent.length) : undefined
  }
}
