// The hosts that keep their hooks in a settings file, among the user's own.
import { join } from 'node:path'
import { readSettingsFile } from '@belay/paths'
import { type HostEvent, optional, type Payload } from '../host.ts'
import type { Events } from '../hosts/command-hooks.ts'
import { commandLine, isHookCommand, isPortableLine, portableLine, type Shell, wordsOf } from './command-line.ts'
import { isStrict, valueAt } from './jsonc.ts'
import { ownHandlers, withHandlers } from './settings.ts'
import { ABSENT, isPortable, type Target } from './target.ts'

export interface Settings
  extends Pick<Target, 'trust' | 'awaitsTrust' | 'runsDuplicates' | 'promptless' | 'skipsProject'> {
  host: string
  file: string
  userFolder(): string
  events: Events
  /** An entry works without these. */
  optionalEvents?: string[]
  /** The path of a chat command, from the folder of the settings. */
  chat: string
  shellTool: string
  /** The shell that runs hooks on Windows. */
  windows: Shell
  handler(command: string, type: HostEvent['type'], shell: Shell): Payload
  /** The host's own parser allows comments. */
  comments?: boolean
  /** A setting that turns all hooks off, and the value that does. */
  off?: [path: string[], value: boolean]
  /** The project's personal file, which overrides `file`. */
  localFile?: string
}

export function settingsTarget(
  {
    host,
    file,
    userFolder,
    events,
    optionalEvents = [],
    chat,
    shellTool,
    windows,
    handler,
    comments,
    off,
    localFile = file,
    ...rest
  }: Settings,
  platform: NodeJS.Platform,
): Target {
  const shell = platform === 'win32' ? windows : 'posix'
  const isOwn = (command: string): boolean => isHookCommand(command, host)
  const before = Object.keys(events).find((event) => events[event] === 'before') ?? ''
  return {
    ...rest,
    projectFile: (workspace) => join(workspace, `.${host}`, localFile),
    sharedFile: (workspace) => join(workspace, `.${host}`, file),
    chatFile: ({ workspace, user }) => join(user ? userFolder() : join(workspace, `.${host}`), chat),
    userFile: () => join(userFolder(), file),
    install(text, argv) {
      const command = (type: HostEvent['type']): string =>
        isPortable(argv)
          ? portableLine(argv, type === 'start' ? { systemMessage: ABSENT } : undefined)
          : commandLine(argv, shell)
      const wanted = Object.entries(events).map(([event, type]) => [event, handler(command(type), type, shell)])
      return withHandlers(text?.trim() ? text : '{}\n', Object.fromEntries(wanted), isOwn)
    },
    uninstall(text) {
      const left = text.trim() ? withHandlers(text, {}, isOwn) : text
      return left !== text && left.trim() === '{}' ? undefined : left
    },
    inspect(text) {
      const handlers = text.trim() ? ownHandlers(text, isOwn) : {}
      if (Object.keys(handlers).length === 0) return undefined
      const missing = Object.keys(events).filter((event) => !handlers[event] && !optionalEvents.includes(event))
      const command = optional(handlers[before]?.command)
      const runner = shell === 'posix' ? [platform === 'win32' ? 'bash' : '/bin/sh', '-c'] : ['powershell', '-Command']
      return {
        argv: command === undefined ? undefined : [...runner, command],
        shared: Object.values(handlers).some((one) => isPortableLine(String(one.command))),
        words: command === undefined ? undefined : wordsOf(command),
        whyIgnored: isStrict(text, comments)
          ? undefined
          : `the host ignores a file with ${comments ? '' : 'comments or '}trailing commas, so remove those`,
        problems: missing.length > 0 ? [`it has no entry for ${missing.join(', ')}`] : [],
      }
    },
    whyDisabled(workspace) {
      if (!off) return undefined
      const [path, value] = off
      const valueIn = (settings: string): unknown => valueAt(readSettingsFile(settings), path)
      const files = [...[localFile, file].map((name) => join(workspace, `.${host}`, name)), join(userFolder(), file)]
      const deciding = files.find((settings) => valueIn(settings) !== undefined)
      if (!deciding || valueIn(deciding) !== value) return undefined
      return `"${path.join('.')}" in ${deciding} turns every hook off, so remove that setting`
    },
    shellEvent: (command, cwd) => ({
      hook_event_name: before,
      session_id: 'probe',
      cwd,
      tool_name: shellTool,
      tool_input: { command },
    }),
  }
}
