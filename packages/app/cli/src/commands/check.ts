import { readCall } from '../call-input.ts'
import { type Command, EXIT } from '../command.ts'
import { describeEffect } from '../describe.ts'

const VERDICTS = {
  allow: { status: EXIT.ok, style: 'green' },
  ask: { status: EXIT.wouldAsk, style: 'yellow' },
  deny: { status: EXIT.denied, style: 'red' },
} as const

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
    if (cli.has('json')) {
      cli.out.json(result)
      return status
    }

    const objection = result.decision === 'allow' ? '' : ` (${result.guard}: ${result.rule})\n${result.reason}`
    cli.out.line([style, result.decision], objection)
    for (const note of result.notes) cli.out.line(`[${note.guard}] ${note.text}`)
    const { workspace } = runtime.ctx.session.store
    for (const effect of result.footprint)
      cli.out.line(['dim', `  ${effect.kind.padEnd(8)}`], describeEffect(workspace, effect))
    return status
  },
}
