import { canAsk } from '../ask.ts'
import type { Command } from '../command.ts'
import { Chat } from '../interactive/chat.ts'
import { AGENT_FLAGS } from '../resume.ts'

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
    return new Chat(cli, main).run()
  },
}
