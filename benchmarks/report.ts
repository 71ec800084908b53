// What the rows find, and its Markdown.

/** Milliseconds of the same work on both sides. */
export interface Race {
  kind: 'race'
  work: string
  against: string
  belay: number[]
  peer: number[]
  /** Absent for a figure that only explains another. */
  atMost?: number
}

/** Megabytes at rest, and at the peak of the work. */
interface Memory {
  kind: 'memory'
  work: string
  rest: number[]
  peak: number[]
  atMost: number
}

/** The resident memory of a process, or room on disk. */
interface Size {
  kind: 'size'
  work: string
  megabytes: number
  atMost?: number
}

export interface Cost {
  ms: number
  megabytes: number
}

/** The same work at one size and at ten times that. */
interface Growth {
  kind: 'growth'
  work: string
  small: Cost[]
  large: Cost[]
}

/** Something that a row saw happen. A row that does not see it throws. */
interface Observation {
  kind: 'observation'
  text: string
}

export type Result = Race | Memory | Size | Growth | Observation

export const GROWTH = 10

const HEADS: Record<Result['kind'], string[]> = {
  race: ['Work', 'Belay', 'Against', 'Its time', 'Ratio', 'At most'],
  memory: ['Work', 'At rest', 'Peak', 'More', 'At most'],
  size: ['What', 'Size', 'At most'],
  growth: ['Work', 'Time', 'At ten times', 'Growth', 'Memory', 'At ten times', 'Growth'],
  observation: ['Seen'],
}

function quantile(samples: number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b)
  const at = (sorted.length - 1) * share
  const [below = Number.NaN, above = below] = sorted.slice(Math.floor(at))
  return below + (above - below) * (at % 1)
}

const median = (samples: number[]): number => quantile(samples, 0.5)
const ratio = (over: number[], under: number[]): number => median(over) / median(under)
const times = (costs: Cost[]): number[] => costs.map(({ ms }) => ms)
const sizes = (costs: Cost[]): number[] => costs.map(({ megabytes }) => megabytes)
const figure = (value: number): string => String(Number(value.toPrecision(3)))

/** The median, and the first and third quartile. */
function spread(samples: number[], unit: string, scale = 1): string {
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => figure(quantile(samples, share) * scale))
  return samples.length > 1 ? `${middle} ${unit} (${low}–${high})` : `${middle} ${unit}`
}

function duration(samples: number[]): string {
  const ms = median(samples)
  return ms < 1 ? spread(samples, 'µs', 1000) : ms < 1000 ? spread(samples, 'ms') : spread(samples, 's', 0.001)
}

/** Nothing if the result has no target. */
export function isMet(result: Result): boolean | undefined {
  switch (result.kind) {
    case 'race':
      return result.atMost === undefined ? undefined : ratio(result.belay, result.peer) <= result.atMost
    case 'memory':
      return median(result.peak) - median(result.rest) <= result.atMost
    case 'size':
      return result.atMost === undefined ? undefined : result.megabytes <= result.atMost
    case 'growth':
      return [times, sizes].every((measure) => ratio(measure(result.large), measure(result.small)) <= GROWTH)
    case 'observation':
      return true
  }
}

function cells(result: Result): string[] {
  switch (result.kind) {
    case 'race': {
      const { work, belay, against, peer, atMost } = result
      return [
        work,
        duration(belay),
        against,
        duration(peer),
        `${ratio(belay, peer).toFixed(ratio(belay, peer) < 0.02 ? 4 : 2)} ×`,
        atMost ? `${atMost} ×` : '',
      ]
    }
    case 'memory': {
      const { work, rest, peak, atMost } = result
      const more = `${figure(median(peak) - median(rest))} MB`
      return [work, spread(rest, 'MB'), spread(peak, 'MB'), more, `${atMost} MB`]
    }
    case 'size':
      return [result.work, `${figure(result.megabytes)} MB`, result.atMost ? `${figure(result.atMost)} MB` : '']
    case 'growth': {
      const { work, small, large } = result
      return [
        work,
        ...[duration(times(small)), duration(times(large)), `${ratio(times(large), times(small)).toFixed(1)} ×`],
        ...[small, large].map((costs) => `${figure(median(sizes(costs)))} MB`),
        `${ratio(sizes(large), sizes(small)).toFixed(1)} ×`,
      ]
    }
    case 'observation':
      return [result.text]
  }
}

const outcome = (met: boolean | undefined): string => (met === undefined ? 'none' : met ? 'met' : '**missed**')

/** One table for each kind of result. Each comes with the name of its row. */
export function tables(results: [string, Result][]): string[] {
  return Object.entries(HEADS).flatMap(([kind, head]) => {
    const rows = results
      .filter(([, result]) => result.kind === kind)
      .map(([name, result]) => [`\`${name}\``, ...cells(result), outcome(isMet(result))])
    const titles = ['Row', ...head, 'Target']
    const lines = [titles, titles.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`)
    return rows.length > 0 ? [lines.join('\n')] : []
  })
}
