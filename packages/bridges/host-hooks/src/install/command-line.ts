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

/** Parses a command line into its program and arguments, without running it. */
export function wordsOf(command: string): string[] | undefined {
  const effects = shellFootprint(command.replace(/^& /, ''), { cwd: '/', home: homedir() })
  return effects.find((effect) => effect.kind === 'exec')?.argv
}

/** For a host that blocks on exit status 2, but lets a call through when Node fails to start Belay with status 1. */
export const OR_BLOCK = ' || exit 2'

/** Whether `command` runs Belay's hook for `host`, from wherever Belay is or was, and does nothing else. */
export function isHookCommand(command: string, host: string): boolean {
  const own = command.replace(/^& /, '').replace(OR_BLOCK, '')
  const unquoted = own.replace(/\\.|'[^']*'|"[^"]*"/g, '')
  const program = String.raw`(^|[\s/\\'"])(belay(-agent|\.cjs)?|cli[/\\]src[/\\]bin\.ts)['"]?`
  return !/[;&|\n]/.test(unquoted) && new RegExp(`${program} hook ${host}( |$)`).test(own)
}
