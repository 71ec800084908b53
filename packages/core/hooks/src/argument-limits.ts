/** This is hundreds of times more than a model writes in one reply. */
const MAX_CHARACTERS = 10_000_000
const MAX_VALUES = 200_000
const MAX_DEPTH = 100

const formatNumber = (number: number): string => number.toLocaleString('en-US')

/** Describes the first limit that the arguments exceed. It stops there, so huge arguments are cheap to reject. */
export function exceededLimit(args: unknown): string | undefined {
  let [characters, values] = [0, 0]
  const visit = (value: unknown, depth: number): string | undefined => {
    if (typeof value === 'string') characters += value.length
    if (characters > MAX_CHARACTERS) return `hold over ${formatNumber(MAX_CHARACTERS)} characters`
    if (++values > MAX_VALUES) return `hold over ${formatNumber(MAX_VALUES)} values`
    if (typeof value !== 'object' || value === null) return undefined
    if (depth === MAX_DEPTH) return `are nested over ${MAX_DEPTH} deep`
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      if (typeof key === 'string') characters += key.length
      const found = visit(Reflect.get(value, key), depth + 1)
      if (found) return found
    }
  }
  return visit(args, 0)
}
