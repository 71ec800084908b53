import { SetupError } from '@belay/errors'
import { ScannerPool } from '@belay/snapshots'
import { canAsk } from '../ask.ts'
import type { Command } from '../command.ts'
import { Chat } from '../interactive/chat.ts'
import { AGENT_FLAGS, chosenSession, resumeCommand } from '../resume.ts'
import { serveCommands } from '../sandbox-commands.ts'

export const command: Command = {
  usage: ['[--resume ID]'],
  help: 'Type /help there for its commands.',
  flags: AGENT_FLAGS,
  async run(cli, main) {
    if (!canAsk(cli) || !cli.io.stdout.isTTY || cli.has('json')) {
      throw cli.usageError(
        'The interactive agent needs a terminal, and prints no JSON. Use `belay run PROMPT` instead.',
      )
    }
    const maxSteps = cli.number('max-steps')
    const runtime = await cli.open({
      session: chosenSession(cli),
      scanners: new ScannerPool(),
      serveCommands: serveCommands(cli, main),
    })
    const { ctx } = runtime
    if (!ctx.get('agent')) throw new SetupError('The agent is off. Turn the plugins model and agent-loop on.')
    const { model, session } = ctx
    await model.prepare()

    const hasLog = (): boolean => session.store.log(session.id).storedHeader() !== undefined
    cli.err.line(['bold', 'Belay'], ` in ${session.store.workspace}, on ${model.name}. `, [
      'dim',
      '/help lists the commands.',
    ])
    if (hasLog()) cli.err.line(['dim', `Continuing session ${session.id}.`])
    const status = await new Chat(cli, runtime, main, maxSteps).run()
    if (hasLog()) cli.err.line(['dim', `To go on: ${resumeCommand(cli, session.id)}`])
    return status
  },
}
