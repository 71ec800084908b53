import { canAsk } from '../ask.ts'
import type { Command } from '../command.ts'
import { Chat } from '../interactive/chat.ts'
import { AGENT_FLAGS } from '../resume.ts'
import { isDumb } from '../terminal.ts'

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
    if (isDumb()) {
      cli.err.line(
        'TERM is dumb, so this screen may be garbled. For plain lines, use `belay run PROMPT`, and `belay run --resume last PROMPT` to go on.',
      )
    }
    return new Chat(cli, main).run()
  },
}
