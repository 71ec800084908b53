// Lookups in the lines of a file. Each table is built once, so that a hunk does not cost a pass over the file.

/** Normalizes a line before it is compared. */
export type Fold = (line: string) => string

export const EXACT: Fold = (line) => line

const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? []
const indentOf = (line: string): number => line.length - line.trimStart().length

/** Returns a function that gives the numbers of the lines that have a key, in order. */
function lookup(lines: readonly string[], keysOf: (line: string) => string[]): (key: string) => readonly number[] {
  let table: Map<string, number[]> | undefined
  return (key) => {
    if (!table) {
      table = new Map()
      for (const [at, line] of lines.entries()) {
        for (const one of keysOf(line)) {
          const found = table.get(one)
          if (!found) table.set(one, [at])
          else if (found.at(-1) !== at) found.push(at)
        }
      }
    }
    return table.get(key) ?? []
  }
}

class LineIndex {
  readonly folded: readonly string[]
  /** The lines that equal a folded line. */
  readonly equalTo: (line: string) => readonly number[]
  /** The lines that equal a folded text, apart from the space around them. */
  readonly trimmedTo: (text: string) => readonly number[]
  private readonly withWord: (word: string) => readonly number[]
  private readonly phrases = new Map<string, readonly number[]>()
  private readonly blockEnds = new Map<number, number>()

  constructor(
    private readonly lines: readonly string[],
    fold: Fold,
  ) {
    this.folded = lines.map(fold)
    this.equalTo = lookup(this.folded, (line) => [line])
    this.trimmedTo = lookup(this.folded, (line) => [line.trim()])
    this.withWord = lookup(this.folded, wordsOf)
  }

  /** The lines that hold a folded `phrase` as whole words, as `class A(B):` holds `class A`. */
  holding(phrase: string): readonly number[] {
    let found = this.phrases.get(phrase)
    if (!found) {
      const escaped = phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      const asWords = new RegExp(`(?<!\\w)${escaped}${/\w$/.test(phrase) ? '(?!\\w)' : ''}`)
      const [rarest = [...this.folded.keys()]] = wordsOf(phrase)
        .map(this.withWord)
        .sort((a, b) => a.length - b.length)
      found = rarest.filter((at) => asWords.test(this.folded[at] ?? ''))
      this.phrases.set(phrase, found)
    }
    return found
  }

  /** The last line of the block that `head` opens: the next one that is indented no further. */
  blockEnd(head: number): number {
    let end = this.blockEnds.get(head)
    if (end === undefined) {
      const depth = indentOf(this.lines[head] ?? '')
      const isInside = (line: string): boolean => line.trim() === '' || line.trim() === '{' || indentOf(line) > depth
      end = head + 1
      while (end < this.lines.length && isInside(this.lines[end] ?? '')) end++
      this.blockEnds.set(head, end)
    }
    return end
  }
}

const indexes = new WeakMap<readonly string[], Map<Fold, LineIndex>>()

/** The index of `lines` as `fold` leaves them. It is kept for as long as that array is. */
export function indexOf(lines: readonly string[], fold: Fold): LineIndex {
  const byFold = indexes.get(lines) ?? new Map<Fold, LineIndex>()
  const index = byFold.get(fold) ?? new LineIndex(lines, fold)
  indexes.set(lines, byFold.set(fold, index))
  return index
}

/** The numbers of the lines that an `@@` line's text could mean. */
export function linesNaming(anchor: string, lines: readonly string[], fold: Fold = EXACT): readonly number[] {
  return indexOf(lines, fold).holding(fold(anchor))
}
