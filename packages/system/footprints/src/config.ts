import Schema from 'schemastery'
import { CommandRule } from './rules/rule.ts'

export interface Config {
  rules: Record<string, CommandRule>
  questions: Record<string, CommandRule>
}

export const Config: Schema<Config> = Schema.object({
  rules: Schema.dict(CommandRule)
    .default({})
    .description('Your own [rules for commands](add-command-rules.md), by name.'),
  // What is left of an untrusted workspace's rules. They are kept apart, so that none can replace one of the user's.
  questions: Schema.dict(CommandRule).default({}).hidden(),
})

const LOOSENING = [
  'looks',
  'local',
  'reads',
  'uses',
  'dryRun',
  'runs',
  'runsElsewhere',
  'copies',
  'statements',
  'port',
  'risk',
] as const

/** An untrusted workspace's rules can only add questions, and a yes to one of those opens nothing in the sandbox. */
export function untrusted({ rules = {} }: Partial<Config>): Partial<Config> {
  const tightened = Object.entries(rules).map(([name, rule]): [string, CommandRule] => [
    name,
    { ...rule, runs: [], runsElsewhere: [], copies: [], risk: 'other' },
  ])
  const isWhole = Object.values(rules).every(
    (rule) => LOOSENING.every((key) => rule?.[key] === undefined) && (rule?.otherwise ?? 'changes') === 'changes',
  )
  // The user is warned of a setting that is missing from the result.
  return { questions: Object.fromEntries(tightened), rules: isWhole ? {} : undefined }
}
