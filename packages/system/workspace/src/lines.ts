export type LineEnd = '\n' | '\r\n'

/** Text as the model sees and types it: lines end in LF, and a stray byte is U+FFFD. */
export function normalize(text: string): string {
  return text.replaceAll('\r\n', '\n').toWellFormed()
}

/** The lines of `text`, each with its own line end. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? []
}

/** The line end that most lines of `text` have. */
export function lineEndOf(text: string): LineEnd | undefined {
  if (!text.includes('\n')) return undefined
  let balance = 0
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1))
    balance += text[at - 1] === '\r' ? 1 : -1
  return balance > 0 ? '\r\n' : '\n'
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
 * keeps its own line end and stray bytes. A new line ends in `lineEnd`.
 */
export function restyle(text: string, original: string, lineEnd: LineEnd): string {
  if (lineEnd === '\n' && normalize(original) === original) return text
  const stored = splitLines(original)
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
