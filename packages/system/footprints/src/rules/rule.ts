import type { Risk } from '@belay/hooks'
import Schema from 'schemastery'

export const VERDICTS = ['looks', 'local', 'reads', 'uses', 'changes'] as const

/** What a command does, from the mildest to the gravest. */
export type Verdict = (typeof VERDICTS)[number]

/** What is known of a program, as plain data. The schema below describes each field. */
export interface CommandRule extends Partial<Record<Verdict, string[]>> {
  programs?: string[]
  otherwise?: Verdict | 'verbs'
  alone?: Verdict
  tasks?: boolean
  valueFlags?: string[]
  dryRun?: string[]
  runs?: string[]
  runsElsewhere?: string[]
  copies?: string[]
  statements?: Statements
  port?: number
  risk?: Risk['kind']
  reason?: string
  examples?: { ask?: string[]; allow?: string[] }
}

export interface Statements {
  language: 'sql' | 'redis' | 'mongo'
  flags?: string[]
  files?: string[]
  fromOperand?: number
}

const list = (description: string): Schema<string[]> =>
  Schema.array(Schema.string().pattern(/\S/).max(1000).required()).max(1000).description(description)

const statements = Schema.object({
  language: Schema.union(['sql', 'redis', 'mongo']).required().description('The language of the statements.'),
  flags: list('The flags whose values are statements.'),
  files: list('The flags that name a file of statements.'),
  fromOperand: Schema.natural().min(1).description('The operands from this one on are statements.'),
})

export const CommandRule = Schema.object({
  programs: list("The programs that it is for, each perhaps with a subcommand. By default the rule's name."),
  looks: list('Subcommands that change nothing and use no network.'),
  local: list('Subcommands that work on files, as a build does.'),
  reads: list('Subcommands that read from a service.'),
  uses: list('Subcommands that have a service do something that loses nothing, such as a build.'),
  changes: list('Subcommands that cannot be undone, and so ask.'),
  otherwise: Schema.union([...VERDICTS, 'verbs']).description(
    'For any other subcommand. Under `verbs`, one such as `list` reads, and all else changes.',
  ),
  alone: Schema.union(VERDICTS).description('For the program with no operand, if that differs from `otherwise`.'),
  tasks: Schema.boolean().description('Each operand is a subcommand of its own, as for `rake`.'),
  valueFlags: list('Flags that take the next word, which is then no subcommand.'),
  dryRun: list('Flags, perhaps with a subcommand, under which a change is only shown.'),
  runs: list('Where it runs another `COMMAND`, or a `SCRIPT` of shell text.'),
  runsElsewhere: list(
    'Like `runs`, on another machine or in a container. Only a command that just reads asks nothing.',
  ),
  copies: list('Subcommands that copy a source to a destination. A download asks only about its destination.'),
  statements: Schema.union([statements]).description('For a database client: it reads if all its statements do.'),
  port: Schema.natural().max(65_535).description('For a client that speaks no HTTP: the usual port of its server.'),
  risk: Schema.union(['remote', 'history', 'privilege', 'device', 'process', 'schedule', 'other']).description(
    'What its changes put at risk. `remote` by default.',
  ),
  reason: Schema.string().description('Ends the sentence that the question starts with the command.'),
  examples: Schema.object({
    ask: list('Commands that the rule must ask about. `belay doctor` checks them.'),
    allow: list('Commands that it must not ask about.'),
  }).description('Commands that show what the rule means.'),
}) as Schema<CommandRule>
