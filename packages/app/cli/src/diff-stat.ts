// `belay diff --stat`: a line for each file.
import type { Change, Snapshots } from '@belay/snapshots'
import { oneLine, type Printer } from './terminal.ts'

const MAX_BAR = 30
const MAX_NAME = 50

interface Stat {
  change: Change
  /** Absent where lines are not compared. */
  added?: number
  removed?: number
}

export async function measure(snapshots: Snapshots, changes: Change[]): Promise<Stat[]> {
  const stats: Stat[] = []
  for (const change of changes) {
    const compared = await snapshots.compare(change)
    stats.push(compared.kind === 'text' ? { change, added: compared.added, removed: compared.removed } : { change })
  }
  return stats
}

export function printStat(out: Printer, stats: Stat[]): void {
  if (stats.length === 0) return
  const rows = stats.map(({ change, added, removed = 0 }) => ({
    ...change,
    name: oneLine(change.path, Infinity),
    isText: added !== undefined,
    added: added ?? 0,
    removed,
  }))
  const most = (size: (row: (typeof rows)[number]) => number): number =>
    rows.reduce((a, row) => Math.max(a, size(row)), 0)
  const [width, largest] = [
    Math.min(
      MAX_NAME,
      most(({ name }) => name.length),
    ),
    most((row) => row.added + row.removed),
  ]
  const digits = String(largest).length
  const room = Math.max(5, Math.min(MAX_BAR, (out.stream.columns || Infinity) - width - digits - 6))
  const bar = (sign: string, count: number): string => sign.repeat(Math.ceil(count * Math.min(1, room / largest)))
  for (const { name, isText, added, removed, before, after } of rows) {
    const [from, to] = [before, after].map((side) => (side?.type === 'file' ? side.size : 0))
    const start = ` ${name.padEnd(width)} | `
    if (!isText) out.line(start, `Bin ${from} -> ${to} bytes`)
    else
      out.line(
        start,
        `${added + removed} `.padStart(digits + 1),
        ['green', bar('+', added)],
        ['red', bar('-', removed)],
      )
  }
  const total = (side: 'added' | 'removed'): number => rows.reduce((sum, row) => sum + row[side], 0)
  const files = new Set(rows.map(({ path }) => path)).size
  out.line(` ${files} file${files === 1 ? '' : 's'} changed, `, ['green', `+${total('added')}`], ' ', [
    'red',
    `-${total('removed')}`,
  ])
}
