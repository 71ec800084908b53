import { shellFootprint } from '../footprint.ts'
import type { CommandRule } from './rule.ts'
import type { RuleBook } from './rule-book.ts'

/** Says which of a rule's examples come out wrong. They are only read, never run. */
export function failedExamples({ examples = {} }: CommandRule, rules: RuleBook, cwd: string): string[] {
  const isRisky = (command: string): boolean =>
    shellFootprint(command, { cwd, home: cwd, rules }).some((effect) => effect.kind === 'exec' && effect.risk)
  return [
    ...(examples.ask ?? []).filter((command) => !isRisky(command)).map((command) => `lets \`${command}\` pass`),
    ...(examples.allow ?? []).filter(isRisky).map((command) => `asks about \`${command}\``),
  ]
}
