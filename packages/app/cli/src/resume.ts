import { quote } from '@belay/shell-syntax'
import type { Flag, Invocation } from './command.ts'
import { namedSession } from './steps.ts'

/** The flags of the commands that run the agent. */
export const AGENT_FLAGS: Record<string, Flag> = {
  'max-steps': { value: 'N', help: 'stop after this many replies of the model to one prompt' },
  resume: { value: 'ID', help: 'continue that session, or "last" for the latest' },
}

/** The session that the flags name. Unlike `--session`, `--resume` takes only one that exists. */
export function chosenSession(cli: Invocation): string | undefined {
  if (!cli.has('resume')) return cli.value('session')
  if (cli.has('session')) throw cli.usageError('--resume names the session already. Leave --session out.')
  return namedSession(cli, 'resume')
}

/** The flags of this command that another needs, to work in the same place with the same settings. */
export function settingFlags(cli: Invocation): string[] {
  const flags = ['workspace', 'config', 'model', 'sandbox']
  return flags.flatMap((flag) => cli.values(flag).flatMap((value) => [`--${flag}`, value]))
}

/** The command that continues session `id` with the settings of this one, fit to paste into a shell. */
export function resumeCommand(cli: Invocation, id: string): string {
  const words = ['belay', cli.name, '--resume', id, ...settingFlags(cli)].filter(Boolean)
  return words.map(quote).join(' ')
}
