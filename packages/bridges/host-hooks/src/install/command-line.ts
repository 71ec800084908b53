import { homedir } from 'node:os'
import { shellFootprint } from '@belay/footprints'
import { quote } from '@belay/shell-syntax'

/** Which shell a host hands the command to. */
export type Shell = 'posix' | 'powershell'

export function commandLine(argv: readonly string[], shell: Shell): string {
  if (shell === 'posix') return argv.map(quote).join(' ')
  // PowerShell takes typographic single quotes for plain ones.
  const word = (text: string): string => (/^[\w-]+$/.test(text) ? text : `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`)
  return `& ${argv.map(word).join(' ')}`
}

const IF_THERE = 'if command -v belay >/dev/null 2>&1; then '

/** Somebody who has no Belay is not blocked, and gets `reply` if there is one. */
export function portableLine(argv: readonly string[], reply?: object): string {
  const otherwise = reply ? `else echo ${quote(JSON.stringify(reply))}; ` : ''
  return `${IF_THERE}${commandLine([...argv, '--shared'], 'posix')}; ${otherwise}fi`
}

export function isPortableLine(command: string): boolean {
  return command.startsWith(`${IF_THERE}belay hook `)
}

/** Parses a command line into its program and arguments, without running it. */
export function wordsOf(command: string): string[] | undefined {
  const effects = shellFootprint(command.replace(/^& /, ''), { cwd: '/', home: homedir() })
  return effects.find((effect) => effect.kind === 'exec')?.argv
}

/** For a host that blocks on exit status 2, but lets a call through when Node fails to start Belay with status 1. */
export const OR_BLOCK = ' || exit 2'

/** Whether `command` runs Belay's hook for `host`, from wherever Belay is or was, and does nothing else. */
export function isHookCommand(command: string, host: string): boolean {
  if (command.startsWith(`${IF_THERE}belay hook ${host} `)) return true
  const own = command.replace(/^& /, '').replace(OR_BLOCK, '')
  const unquoted = own.replace(/\\.|'[^']*'|"[^"]*"/g, '')
  const program = String.raw`(^|[\s/\\'"])(belay(-agent|\.cjs)?|cli[/\\]src[/\\]bin\.ts)['"]?`
  return !/[;&|\n]/.test(unquoted) && new RegExp(`${program} hook ${host}( |$)`).test(own)
}
