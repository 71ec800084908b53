import { distance } from 'fastest-levenshtein'

const MAX_COMPARED = 200

function normalizeName(name: string): string {
  const folded = name.slice(0, MAX_COMPARED).normalize('NFKC').toLowerCase()
  return folded.replace(/[\s_-]/g, '')
}

/** Swapping two adjacent letters is a single typo, though Levenshtein distance counts it as two edits. */
function isTransposition(a: string, b: string): boolean {
  const at = a.split('').findIndex((letter, index) => letter !== b[index])
  return at !== -1 && b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2)
}

/** The names that `typed` may have been meant as, the likeliest first. */
export function nearNames(typed: string, names: Iterable<string>, limit = 3): string[] {
  const wanted = normalizeName(typed)
  return [...names]
    .flatMap((name) => {
      const other = normalizeName(name)
      const edits = isTransposition(wanted, other) ? 1 : distance(wanted, other)
      const [short, long] = wanted.length < other.length ? [wanted, other] : [other, wanted]
      const near = edits <= Math.max(1, Math.round(long.length * 0.4)) || (short.length >= 3 && long.includes(short))
      return near ? [{ name, edits }] : []
    })
    .sort((a, b) => a.edits - b.edits || (a.name < b.name ? -1 : 1))
    .slice(0, limit)
    .map(({ name }) => name)
}

/** A sentence that offers the nearest of `names`, or lists them where none is near. */
export function suggest(typed: string, names: readonly string[]): string {
  const [nearest] = nearNames(typed, names, 1)
  if (nearest) return `Did you mean "${nearest}"?`
  if (names.length === 0) return 'None is valid here.'
  return `Valid names: ${names.slice(0, 40).join(', ')}${names.length > 40 ? ', …' : ''}.`
}
