import type { Footprint } from '@belay/hooks'
import { realPath } from '@belay/paths'
import { InputLimitError, LIMITS, TooComplexError } from './limits.ts'
import { Reading, type Walker } from './reading.ts'
import { type Environment, State } from './state.ts'
import { walker } from './walk.ts'
import { ZSH } from './zsh.ts'

export interface ShellContext {
  /** The absolute folder that the command starts in. */
  cwd: string
  /** The variables that the command will see. Any other is taken as unknown, not as empty. */
  env?: Environment
  /** What `~` stands for, unless `env` has a `HOME`. */
  home: string
  /** The shell may be zsh. What that would read differently from bash is then unknown. */
  zsh?: boolean
}

/** Follows a bash command, and asks `program` what each program in it does. */
export function readCommand(
  command: string,
  { cwd, env = {}, home, zsh = false }: ShellContext,
  program: Walker['program'],
): Footprint {
  const reading = new Reading({ ...walker, program })
  try {
    if (command.length > LIMITS.length)
      throw new InputLimitError(`it has over ${LIMITS.length.toLocaleString('en-US')} characters`)
    if (command.includes('\0')) reading.unreadable('it holds a NUL character')
    // Bash keeps the name that its folder was reached by only if it inherits that name.
    const start = env.PWD === cwd ? cwd : realPath(cwd)
    const state = State.initial(start, { ...env, HOME: env.HOME ?? home, OLDPWD: undefined, IFS: undefined })
    reading.subshell(() => walker.source(reading, command.replaceAll('\0', ''), state.turn(ZSH, zsh), undefined))
  } catch (error) {
    if (error instanceof InputLimitError)
      reading.add([{ kind: 'unknown', reason: error.message, destructive: true, excessive: true }])
    else if (error instanceof TooComplexError) reading.unreadable(`it is too complex to follow: ${error.message}`)
    else reading.unreadable('Belay failed to read it')
  }
  return reading.footprint()
}
