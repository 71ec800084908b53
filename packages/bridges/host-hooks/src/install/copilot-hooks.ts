// Copilot reads every file in its hooks folder, so Belay has one of its own there.

import { fields, optional } from '../host.ts'
import { EVENTS } from '../hosts/copilot.ts'
import { HOST_TIMEOUT_SECONDS } from '../time-limits.ts'
import { commandLine, isHookCommand, isPortableLine, portableLine, wordsOf } from './command-line.ts'
import { getNodeValue, parseObject } from './jsonc.ts'
import { ABSENT, isPortable, type Target } from './target.ts'

/** The command of each event. Undefined unless all that the file holds is Belay's. */
function commandsIn(text: string): Record<string, string> | undefined {
  const entries = Object.entries(fields(getNodeValue(parseObject(text)).hooks)).flatMap(([event, handlers]) =>
    [handlers].flat().map((handler) => [event, optional(fields(handler).bash) ?? ''] as const),
  )
  return entries.every(([, command]) => isHookCommand(command, 'copilot')) ? Object.fromEntries(entries) : undefined
}

export const COPILOT_FILE: Pick<Target, 'install' | 'uninstall' | 'inspect'> = {
  install(text, argv) {
    if (text?.trim() && !commandsIn(text)) throw new Error('it holds hooks that Belay did not write')
    const hooks = Object.entries(EVENTS).map(([event, type]) => {
      const commands = isPortable(argv)
        ? { bash: portableLine(argv, type === 'start' ? { additionalContext: `Tell the user: ${ABSENT}` } : undefined) }
        : {
            bash: commandLine(argv, 'posix'),
            powershell: process.platform === 'win32' ? commandLine(argv, 'powershell') : undefined,
          }
      return [event, [{ type: 'command', ...commands, timeoutSec: HOST_TIMEOUT_SECONDS }]]
    })
    return `${JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) }, null, 2)}\n`
  },
  uninstall: (text) => (text.trim() && commandsIn(text) ? undefined : text),
  inspect(text) {
    const commands = text.trim() ? commandsIn(text) : undefined
    if (!commands) return undefined
    const { preToolUse: command } = commands
    const missing = Object.keys(EVENTS).filter((event) => !commands[event])
    return {
      argv: command === undefined ? undefined : ['bash', '-c', command],
      words: command === undefined ? undefined : wordsOf(command),
      shared: isPortableLine(command ?? ''),
      problems: missing.length > 0 ? [`it has no entry for ${missing.join(', ')}`] : [],
    }
  },
}
