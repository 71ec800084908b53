const ADVICE = 'Escape special characters with \\. A match lies within one line, with no look-around or backreference.'
/** An escape, the start of a class with the `]` that is literal there, the end of a class, or a parenthesis. */
const TOKENS = /\\.|\[\^?\]?|[\]()]/gs

export function badPattern(errors: string): Error {
  // ripgrep goes on to recommend flags, which this tool does not have.
  const message = errors.replace(/^rg: /, '').replace(/\n\s*(Consider enabling|Binary detection)[\s\S]*/, '')
  return new Error(`The pattern cannot be used: ${message.trim()}\n${ADVICE}`)
}

/** Rejects the invalid patterns that ripgrep itself would not report. */
export function checkPattern(pattern: string): void {
  if (pattern.includes('\0')) throw badPattern('it holds a NUL character, and binary files are not searched.')
  // ripgrep wraps a pattern in a group, which makes `a) b(` valid, and a search for something else.
  let [groups, classes] = [0, 0]
  for (const { 0: token, index } of pattern.matchAll(TOKENS)) {
    if (token.startsWith('[')) classes++
    else if (classes > 0) classes -= Number(token === ']')
    else if (token === '(') groups++
    else if (token === ')' && --groups < 0) {
      throw badPattern(`regex parse error:\n    ${pattern}\n    ${' '.repeat(index)}^\nerror: unopened group`)
    }
  }
}
