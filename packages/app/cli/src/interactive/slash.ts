import type { Runtime } from '@belay/runtime'
import { suggest } from '@belay/tools'
import type { Invocation, Main } from '../command.ts'
import type { Display } from '../display/index.ts'
import { settingFlags } from '../resume.ts'
import type { Io } from '../terminal.ts'

export interface SlashContext {
  cli: Invocation
  runtime: Runtime
  main: Main
  display: Display
  /** The terminal, as a command should see it: Ctrl-C aborts its signal. */
  io: Io
  leave(): void
}

interface SlashCommand {
  help: string
  run(context: SlashContext, args: string[]): unknown
}

/** Runs the command of that name, as the shell would. */
function belay(name: string, { ofSession = false } = {}): SlashCommand['run'] {
  return ({ cli, runtime, main, io }, args) => {
    const { id, store } = runtime.ctx.session
    // `--turn` needs this session's id, because the workspace's last prompt may be from another terminal.
    const own =
      ofSession ||
      (args.some((arg) => /^--(last-)?turn$/.test(arg)) && !args.some((arg) => arg.startsWith('--session')))
    if (own && !store.log(id).storedHeader()) return cli.err.line('Nothing has been done in this session yet.')
    const session = own ? ['--session', id] : []
    return main([name, ...settingFlags(cli), ...session, ...args], io)
  }
}

export const SLASH_COMMANDS: Readonly<Record<string, SlashCommand>> = {
  '/undo': { help: 'revert the latest change; with --turn, all since your last prompt', run: belay('undo') },
  '/redo': { help: 'take the last undo back', run: belay('redo') },
  '/diff': { help: 'show what this session has changed', run: belay('diff', { ofSession: true }) },
  '/budget': { help: 'show the change against its budget', run: belay('budget', { ofSession: true }) },
  '/compact': { help: 'summarise the conversation, to free the context window', run: compact },
  '/help': { help: 'show this', run: help },
  '/exit': { help: 'leave, as Ctrl-D does', run: ({ leave }) => leave() },
}

/** Returns undefined unless `text` is a slash command. A message may start with a path such as `/etc/hosts`. */
export function parseSlash(text: string): ((context: SlashContext) => unknown) | undefined {
  const [, name, rest = ''] = /^(\/[a-z]+)(?: +(.*))?$/.exec(text.trim()) ?? []
  if (!name) return undefined
  const args = [...rest.matchAll(/(?:"[^"]*"|'[^']*'|\S)+/g)].map(([word]) => word.replace(/(["'])(.*?)\1/g, '$2'))
  return (context) => {
    const slash = SLASH_COMMANDS[name]
    if (!slash) throw new Error(`There is no command ${name}. ${suggest(name, Object.keys(SLASH_COMMANDS))}`)
    return slash.run(context, args)
  }
}

async function compact({ cli, runtime, display, io }: SlashContext): Promise<void> {
  display.begin()
  const compacted = await runtime.ctx.agent.compact({ signal: io.signal, onEvent: display.show })
  display.pause()
  if (!compacted) cli.err.line('There is nothing to compact yet.')
}

function help({ cli: { out } }: SlashContext): void {
  for (const [name, { help }] of Object.entries(SLASH_COMMANDS)) out.line(['bold', name.padEnd(10)], help)
  out.line('\n↑ recalls a prompt. A line that ends in \\ goes on. Ctrl-C stops the turn, and a second one exits.')
}
