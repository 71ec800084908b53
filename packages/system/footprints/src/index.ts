import type { Footprint } from '@belay/hooks'
import { readCommand, type ShellContext } from '@belay/shell-syntax'
import { followProgram } from './follow.ts'

export { matchesCommand } from './match.ts'

/**
 * Predicts what a bash command would do. It looks at the file system to expand globs and follow links,
 * but changes nothing and runs nothing. It never throws: what it cannot tell is an `unknown` effect.
 */
export function shellFootprint(command: string, context: ShellContext): Footprint {
  return readCommand(command, context, followProgram)
}
