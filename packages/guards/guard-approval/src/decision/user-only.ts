import { win32 } from 'node:path'
import type { ExecEffect } from '@belay/hooks'

const BELAY = /^belay(-agent)?(@.*|\.(c?js|cmd))?$/i
const LAUNCHERS = /^(node|tsx|npx|npm|pnpm|pnpx|yarn|bun|bunx)(\.exe|\.cmd)?$/i
/** These commands change what the agent is allowed to do, or overwrite the user's own edits. */
const USER_ONLY: { command: string; argument?: string }[] = [
  ...['grants', 'trust', 'init', 'install', 'uninstall', 'hook', 'gc', 'review'].map((command) => ({ command })),
  { command: 'budget', argument: 'mark' },
  { command: 'budget', argument: 'accept' },
  { command: 'daemon', argument: 'stop' },
  { command: 'daemon', argument: 'run' },
  { command: 'call', argument: '--yes' },
  { command: 'undo', argument: '--force' },
  { command: 'redo', argument: '--force' },
]

/** The words after `belay`, if `exec` runs that. */
function belayWords({ argv }: ExecEffect): string[] {
  const names = argv.map((word) => win32.basename(word))
  const at = names.findIndex((name) => BELAY.test(name))
  if (at === -1 || (at > 0 && !LAUNCHERS.test(names[0] ?? ''))) return []
  return argv.slice(at + 1).filter((word) => word !== '--' && !BELAY.test(word))
}

/** The command of Belay's that `exec` runs, if it is one that only the user may run. */
export function userOnlyCommand(exec: ExecEffect): string | undefined {
  const words = belayWords(exec)
  const found = USER_ONLY.find(
    ({ command, argument }) => words[0] === command && (!argument || words.includes(argument)),
  )
  return found && ['belay', found.command, found.argument ?? []].flat().join(' ')
}

/** The command line, if `exec` runs `belay budget set`. An agent may do that, but the user is asked each time. */
export function budgetRequest(exec: ExecEffect): string | undefined {
  const words = belayWords(exec)
  return words[0] === 'budget' && words.includes('set') ? ['belay', ...words].join(' ') : undefined
}
