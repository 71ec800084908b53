/** The lines `from` to `to`, both included. A list of spans is in order, and none overlaps another. */
export type Span = readonly [from: number, to: number]

export const onwards = (from: number): Span[] => [[from, Number.POSITIVE_INFINITY]]

/** Joins the overlapping ones among spans that are sorted by their start. */
export function merged(spans: readonly Span[]): Span[] {
  const result: [number, number][] = []
  for (const [from, to] of spans) {
    const last = result.at(-1)
    if (last && from <= last[1]) last[1] = Math.max(last[1], to)
    else result.push([from, to])
  }
  return result
}

export function intersection(a: readonly Span[], b: readonly Span[]): Span[] {
  const result: Span[] = []
  let [i, j] = [0, 0]
  for (let [x, y] = [a[i], b[j]]; x && y; [x, y] = [a[i], b[j]]) {
    const shared: Span = [Math.max(x[0], y[0]), Math.min(x[1], y[1])]
    if (shared[0] <= shared[1]) result.push(shared)
    if (x[1] < y[1]) i++
    else j++
  }
  return result
}

/** The numbers among `sorted`, each less `offset`, that lie in `spans`. */
export function* within(spans: readonly Span[], sorted: readonly number[], offset = 0): Generator<number> {
  const at = (i: number): number => (sorted[i] ?? Number.NaN) - offset
  for (const [from, to] of spans) {
    let [low, high] = [0, sorted.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (at(middle) < from) low = middle + 1
      else high = middle
    }
    for (let i = low; i < sorted.length && at(i) <= to; i++) yield at(i)
  }
}
