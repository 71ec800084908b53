import type { Shown } from '@belay/hooks'

type Span = [from: number, to: number]

/** What an agent has seen of one version of a file. */
export interface SeenLines {
  version: string
  /** Sorted line ranges that neither overlap nor touch. */
  spans: Span[]
  /** The last line of the file, once a page has reached it. */
  last?: number
  /** A line that no read can show whole. */
  tooLong?: number
}

/** Keeps the state small however a file is paged. Forgetting a span can only lead to one more read. */
const MAX_SPANS = 64

export function wholeFileSeen(version: string): SeenLines {
  return { version, spans: [], last: 0 }
}

/** The first line that has not been seen, or nothing if all have. */
export function firstUnseen({ spans: [first], last }: SeenLines): number | undefined {
  const seen = first?.[0] === 1 ? first[1] : 0
  return last !== undefined && seen >= last ? undefined : seen + 1
}

export function withPage(seenLines: SeenLines | undefined, { version, from, to, end, shortened }: Shown): SeenLines {
  const known: SeenLines = seenLines?.version === version ? seenLines : { version, spans: [] }
  if (firstUnseen(known) === undefined) return known
  if (shortened) return { ...known, tooLong: from }
  const spans: Span[] = []
  for (const [start, stop] of [...known.spans, [from, to] as Span].sort((a, b) => a[0] - b[0])) {
    const previous = spans.at(-1)
    if (previous && start <= previous[1] + 1) previous[1] = Math.max(previous[1], stop)
    else spans.push([start, stop])
  }
  return { ...known, spans: spans.slice(0, MAX_SPANS), last: end ? to : known.last }
}
