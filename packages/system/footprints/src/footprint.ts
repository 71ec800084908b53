import type { Footprint } from '@belay/hooks'
import { readCommand, type ShellContext } from '@belay/shell-syntax'
import { followProgram } from './follow.ts'
import { identify } from './programs/index.ts'
import { RuleBook } from './rules/rule-book.ts'
import type { Knowledge } from './run.ts'

export interface CommandContext extends ShellContext, Pick<Knowledge, 'onRule' | 'workspace'> {
  /** With the user's own rules. By default there are only the built-in ones. */
  rules?: RuleBook
}

/**
 * Predicts what a shell command would do. It looks at the file system to expand globs and follow links,
 * but changes nothing and runs nothing. It never throws: what it cannot tell is an `unknown` effect.
 */
export function shellFootprint(command: string, context: CommandContext): Footprint {
  const { rules = new RuleBook(), onRule, workspace } = context
  const knows = (program: string): boolean =>
    identify([program]).file !== undefined || rules.own(program).length + rules.builtIn(program).length > 0
  return readCommand(command, context, (...call) => followProgram({ rules, knows, onRule, workspace }, ...call))
}
