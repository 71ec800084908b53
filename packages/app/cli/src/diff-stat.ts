// `belay diff --stat`: a line for each file.
import type { FileDiff } from '@belay/snapshots'
import { oneLine, type Printer } from './terminal.ts'

const MAX_BAR = 30
const MAX_NAME = 50

export function printStat(out: Printer, files: FileDiff[]): void {
  if (files.length === 0) return
  const rows = files.map(({ path, added = 0, removed = 0, bytes }) => ({
    name: oneLine(path, Infinity),
    added,
    removed,
    bytes,
  }))
  const width = rows.reduce((most, { name }) => Math.max(most, Math.min(MAX_NAME, name.length)), 0)
  const largest = rows.reduce((most, { added, removed }) => Math.max(most, added + removed), 0)
  const digits = String(largest).length
  const room = Math.max(5, Math.min(MAX_BAR, (out.stream.columns || Infinity) - width - digits - 6))
  const bar = (sign: string, count: number): string => sign.repeat(Math.ceil(count * Math.min(1, room / largest)))
  for (const { name, added, removed, bytes } of rows) {
    const [start, lines] = [` ${name.padEnd(width)} | `, `${added + removed} `.padStart(digits + 1)]
    if (bytes) out.line(start, `Bin ${bytes.join(' -> ')} bytes`)
    else out.line(start, lines, ['green', bar('+', added)], ['red', bar('-', removed)])
  }
  const total = (side: 'added' | 'removed'): number => rows.reduce((sum, row) => sum + row[side], 0)
  const count = new Set(files.map(({ path }) => path)).size
  const start = ` ${count} file${count === 1 ? '' : 's'} changed, `
  out.line(start, ['green', `+${total('added')}`], ['red', ` -${total('removed')}`])
}
