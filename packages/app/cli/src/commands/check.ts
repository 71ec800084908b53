import { isDeepStrictEqual } from 'node:util'
import { caller } from '@belay/caller'
import { type RuleBook, type RuleSource, shellFootprint } from '@belay/footprints'
import type { ExecEffect } from '@belay/hooks'
import { readCall } from '../call-input.ts'
import { type Command, EXIT } from '../command.ts'
import { describeEffect } from '../describe.ts'

const VERDICTS = {
  allow: { status: EXIT.ok, style: 'green' },
  ask: { status: EXIT.wouldAsk, style: 'yellow' },
  deny: { status: EXIT.denied, style: 'red' },
} as const

/** The rule that decides each program of a command. Of several, that is the last. */
function rulesFor(command: string, cwd: string, rules?: RuleBook): (RuleSource & { argv: string[] })[] {
  const found = new Map<ExecEffect, RuleSource>()
  const { env, home } = caller()
  shellFootprint(command, { cwd, env, home, rules, onRule: (exec, rule) => found.set(exec, rule) })
  return [...found].map(([{ argv }, rule]) => ({ argv, ...rule }))
}

export const command: Command = {
  usage: ['check TOOL [ARGS]', 'check --shell COMMAND'],
  help: 'Nothing runs and nothing is stored. Exits with 0 for allow, 3 for deny and 4 for ask.',
  flags: { shell: { value: 'COMMAND', help: 'check a shell command' } },
  maxArgs: 2,
  async run(cli) {
    const shell = cli.value('shell')
    if (shell !== undefined && cli.args.length > 0)
      throw cli.usageError('Put the whole command in quotes after --shell.')
    const { tool, args } = shell === undefined ? await readCall(cli) : { tool: 'bash', args: { command: shell } }
    const runtime = await cli.open()
    const result = await runtime.check(tool, args)
    const { status, style } = VERDICTS[result.decision]
    const { workspace } = runtime.ctx.session.store
    const rules = shell === undefined ? undefined : rulesFor(shell, workspace, runtime.ctx.get('commandRules'))
    if (cli.has('json')) {
      cli.out.json({ ...result, rules })
      return status
    }

    const objection = result.decision === 'allow' ? '' : ` (${result.guard}: ${result.rule})\n${result.reason}`
    cli.out.line([style, result.decision], objection)
    for (const note of result.notes) cli.out.line(`[${note.guard}] ${note.text}`)
    for (const effect of result.footprint) {
      cli.out.line(['dim', `  ${effect.kind.padEnd(8)}`], describeEffect(workspace, effect))
      const rule = effect.kind === 'exec' && rules?.find(({ argv }) => isDeepStrictEqual(argv, effect.argv))
      if (rule) cli.out.line(['dim', `  rule    ${rule.name}, in ${rule.file}`])
    }
    return status
  },
}
