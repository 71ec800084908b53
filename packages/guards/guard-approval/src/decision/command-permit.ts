import { actionOf, type ExecEffect } from '@belay/hooks'
import type { Permit } from './memory.ts'

/**
 * The permit for a program with its subcommand. A program name alone would be too broad, so then it is the whole
 * command.
 */
export function commandPermit(rule: string, exec: ExecEffect): Permit {
  const action = actionOf(exec)
  return {
    rule,
    kind: 'command',
    subject: action.includes(' ') && action !== exec.argv[0] ? action : wholeCommand(exec),
  }
}

export function wholeCommand({ argv }: ExecEffect): string {
  return argv.map((word) => (/^[^\s"]+$/.test(word) ? word : JSON.stringify(word))).join(' ')
}
