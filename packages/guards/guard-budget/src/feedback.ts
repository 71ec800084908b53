import type { Finding } from './finding.ts'
import { type Amounts, MEASURES, type Mode } from './limits.ts'

const MAX_SHOWN = 8

/** What the model should do about the overruns among `findings`, if there are any. */
export function overrunAdvice(findings: readonly Finding[]): string | undefined {
  const flags = findings.filter(({ tag }) => tag === 'budget').map(({ subject }) => `--${subject} N`)
  if (flags.length === 0) return undefined
  return (
    'Revert or shrink what the task does not need. If it does need more, ask the user to raise the budget. ' +
    `Do not compress code to fit. Running \`belay budget set ${flags.join(' ')}\` asks them for a limit of N.`
  )
}

export function headline(mode: Mode, used: Amounts, limits: Amounts): string {
  return `Budget (${mode}): ${MEASURES.map((measure) => `${measure} ${used[measure]}/${limits[measure]}`).join(', ')}`
}

export function aligned(findings: readonly Finding[]): string[] {
  const rows = findings.map(({ tag, grade, path, line }) => [tag, grade, `${path}:${line}`])
  const widths = [0, 1, 2].map((column) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0))
  return rows.map(
    (row, index) =>
      `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}  ${findings[index]?.message}`,
  )
}

export function feedback(head: string, findings: readonly Finding[], advice?: string): string {
  const more = findings.length > MAX_SHOWN ? `  and ${findings.length - MAX_SHOWN} more: belay budget` : []
  return [head, aligned(findings.slice(0, MAX_SHOWN)), more, advice ?? []].flat().join('\n')
}
