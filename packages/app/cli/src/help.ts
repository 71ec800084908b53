import { COMMON_FLAGS, type Command, type Flag } from './command.ts'
import { COMMANDS } from './commands/index.ts'

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length))
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n')
}

function flagList(flags: Record<string, Flag>): string {
  return columns(Object.entries(flags).map(([name, { value, help }]) => [`--${name} ${value ?? ''}`.trimEnd(), help]))
}

export function generalHelp(): string {
  return `Belay: what an agent does in the workspace can be undone, and it asks only for what cannot.

Usage: belay [COMMAND] [FLAGS]

${columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name || '(none)', summary]))}

Flags, given after the command:
${flagList({ ...COMMON_FLAGS, version: { help: 'show the version' } })}

Exit status: 0 done, 1 failed, 2 wrong usage or configuration, 3 denied, 4 would ask, 130 interrupted.
Run \`belay COMMAND --help\` for more.`
}

export function commandHelp(summary: string, { usage, help, flags }: Command): string {
  const ways = usage.map((way, index) => `${index ? '      ' : 'Usage:'} belay ${way}`).join('\n')
  const about = [`${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`, help].filter(Boolean).join('\n')
  return `${ways}\n\n${about}\n\n${flagList({ ...flags, ...COMMON_FLAGS, ...flags })}`
}
