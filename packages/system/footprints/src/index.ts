import type {} from '@belay/session'
import type { Context } from 'cordis'
import type { Config } from './config.ts'
import { failedExamples } from './rules/examples.ts'
import { type NamedRule, RuleBook } from './rules/rule-book.ts'

export { Config, untrusted } from './config.ts'
export { type CommandContext, shellFootprint } from './footprint.ts'
export { matchesCommand } from './match.ts'
export { programsInCode } from './programs/index.ts'
export { failedExamples } from './rules/examples.ts'
export { readFamilies } from './rules/families.ts'
export { CommandRule } from './rules/rule.ts'
export { programsOf, RuleBook, type RuleSource } from './rules/rule-book.ts'

declare module 'cordis' {
  interface Context {
    /** What is known of commands, with the rules from `belay.yml`. Without it, only the built-in rules apply. @internal */
    commandRules: RuleBook
  }
}

export const name = 'commands'

export function apply(ctx: Context, config: Config): void {
  const setup = ctx.get('setup')
  const named = (rules: Config['rules'], onlyAsks: boolean): NamedRule[] =>
    Object.entries(rules).map(([key, rule]) => {
      const file = setup?.whereSet(['plugins', name, 'rules', key]) ?? 'the settings'
      return { name: key, file, rule, onlyAsks }
    })
  const book = new RuleBook([...named(config.rules, false), ...named(config.questions, true)])
  ctx.provide('commandRules', book)
  ctx.on('setup/check', (report) => {
    for (const { name: key, file, rule } of book.all) {
      const failed = failedExamples(rule, book, setup?.caller.cwd ?? '/')
      if (failed.length > 0)
        report({
          name: 'commands',
          status: 'warning',
          text: `The rule ${key} (${file}) ${failed.join(', and ')}. Mend the rule or its examples.`,
        })
    }
  })
}
