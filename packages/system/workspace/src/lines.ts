type LineEnd = '\n' | '\r\n' | '\r'

/** Where the lines of one file end. The functions take that file's text, a part of it, or text that is meant for it. */
interface LineRules {
  normalize(text: string): string
  /** The lines, each with its own line end. */
  split(text: string): string[]
  /** The line end that most lines have. */
  lineEndOf(text: string): LineEnd | undefined
}

/** Text as the model sees and types it: lines end in LF, and a stray byte is U+FFFD. */
export function normalize(text: string): string {
  return text.replaceAll('\r\n', '\n').toWellFormed()
}

/** The lines of `text`, each with its own line end. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? []
}

/** The line end that most lines of `text` have. */
function lineEndOf(text: string): LineEnd | undefined {
  if (!text.includes('\n')) return undefined
  let balance = 0
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1))
    balance += text[at - 1] === '\r' ? 1 : -1
  return balance > 0 ? '\r\n' : '\n'
}

function count(text: string, sought: string): number {
  let found = 0
  for (let at = text.indexOf(sought); at !== -1; at = text.indexOf(sought, at + 1)) found++
  return found
}

const isMostlyCr = (text: string): boolean =>
  text.includes('\r') && count(text, '\r') - count(text, '\r\n') > count(text, '\n')

const LF_RULES: LineRules = { normalize, split: splitLines, lineEndOf }

const CR_RULES: LineRules = {
  normalize: (text) => normalize(text).replaceAll('\r', '\n'),
  split: (text) => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [],
  lineEndOf: (text) => (isMostlyCr(text) ? '\r' : lineEndOf(text)),
}

/** A CR alone ends a line in a file where most lines end so. In any other it is a character, as it is to git and grep. */
export function lineRules(stored: string): LineRules {
  return isMostlyCr(stored) ? CR_RULES : LF_RULES
}

/** How many items two lists share at their start, and how many of the rest at their end. */
export function sharedEnds<T>(a: ArrayLike<T>, b: ArrayLike<T>): [head: number, tail: number] {
  const most = Math.min(a.length, b.length)
  let head = 0
  while (head < most && a[head] === b[head]) head++
  let tail = 0
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++
  return [head, tail]
}

/**
 * Puts the normalised `text` in the style of the `original` that it replaces. A line that is in both
 * keeps its own line end and stray bytes. A new line ends in `lineEnd`. Pass the file's `rules` if `original`
 * is only a part of it.
 */
export function restyle(text: string, original: string, lineEnd: LineEnd, rules = lineRules(original)): string {
  const { normalize, split } = rules
  if (lineEnd === '\n' && normalize(original) === original) return text
  const stored = split(original)
  const lines = splitLines(text)
  const [head, tail] = sharedEnds(stored.map(normalize), lines)
  const unused = new Map<string, string[]>()
  for (const line of stored.slice(head, stored.length - tail).reverse()) {
    const alike = unused.get(normalize(line)) ?? []
    alike.push(line)
    unused.set(normalize(line), alike)
  }
  const middle = lines
    .slice(head, lines.length - tail)
    .map((line) => unused.get(line)?.pop() ?? line.replace('\n', lineEnd))
  return [stored.slice(0, head), middle, stored.slice(stored.length - tail)].flat().join('')
}
