/** Shell patterns. In their text, a backslash takes away the meaning of the next character. */

const STAR = Symbol('*')
type Token = typeof STAR | ((character: string) => boolean)

const TOKEN = /\\(.)|\[([!^]?)(\]?(?:\[:\w+:\]|\\.|[^\]\\]){0,200})\]|./gsu

export function literal(text: string): string {
  return text.replace(/[\\*?[\]{},~" \t\n]/g, '\\$&')
}

export function unquoted(pattern: string): string {
  return pattern.replace(/\\(.)|"/gs, '$1')
}

export function isPattern(text: string): boolean {
  const live = text.replace(/\\./gs, '')
  const bracket = live.indexOf('[')
  return /[*?]/.test(live) || (bracket !== -1 && live.includes(']', bracket))
}

function tokenize(pattern: string): Token[] {
  return [...pattern.matchAll(TOKEN)].flatMap(([text, escaped, negated, members]): Token[] => {
    if (text === '"') return []
    if (text === '*') return [STAR]
    if (text === '?') return [() => true]
    if (members === undefined) return [(character) => character === (escaped ?? text)]
    // What a class holds depends on the locale, so it is taken to match anything.
    if (members.includes('[:')) return [() => true]
    const ranges = [...unquoted(members).matchAll(/(.)(?:-(.))?/gsu)]
    return [(character) => ranges.some(([, from = '', to = from]) => from <= character && character <= to) === !negated]
  })
}

/** A regular expression could take exponential time here. This takes at most name × pattern steps. */
export function matcher(pattern: string): (name: string) => boolean {
  const tokens = tokenize(pattern)
  return (name) => {
    const characters = [...name]
    let [at, next, star, resume] = [0, 0, -1, 0]
    while (at < characters.length) {
      const token = tokens[next]
      if (token === STAR) [star, resume] = [next++, at]
      else if (token?.(characters[at] ?? '')) [at, next] = [at + 1, next + 1]
      else if (star !== -1) [at, next] = [++resume, star + 1]
      else return false
    }
    return tokens.slice(next).every((token) => token === STAR)
  }
}
