// Where each host keeps its hooks, and what Belay puts there.

import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { readSettingsFile } from '@belay/paths'
import { HOST_TIMEOUT_SECONDS } from '../hook.ts'
import { type HostEvent, optional, type Payload } from '../host.ts'
import * as claude from '../hosts/claude.ts'
import * as codex from '../hosts/codex.ts'
import type { Events } from '../hosts/command-hooks.ts'
import * as gemini from '../hosts/gemini.ts'
import { commandLine, isHookCommand, OR_BLOCK, type Shell, wordsOf } from './command-line.ts'
import { isStrict, valueAt } from './jsonc.ts'
import { commandOf, isPlugin, pluginSource } from './opencode-plugin.ts'
import { ownHandlers, withHandlers } from './settings.ts'

/** Belay's hook as found in a settings file. */
export interface Installed {
  /** What the host runs before a call. Absent if that entry is gone. */
  argv?: string[]
  /** The words of that command, without the shell around it. */
  words?: string[]
  /** What keeps it from working. */
  problems: string[]
  /** Why the host may never read it. */
  whyIgnored?: string
}

/** The functions that take a file's text throw if it is not one that Belay can change. */
export interface Target {
  projectFile(workspace: string): string
  userFile(): string
  install(text: string | undefined, argv: readonly string[]): string
  /** Returns undefined if the file would be left empty. */
  uninstall(text: string): string | undefined
  inspect(text: string): Installed | undefined
  /** What the user has to do before the host runs the hook. */
  trust?: string
  /** Whether the user is known not to have done that yet. */
  awaitsTrust?(file: string, workspace: string): boolean
  /** The setting that turns every hook off here, if there is one. */
  whyDisabled?(workspace: string): string | undefined
  /** The host runs the hook twice if both the project and the user have it. */
  runsDuplicates?: boolean
  /** Builds the event that the host sends before it runs a shell command. */
  shellEvent(command: string, cwd: string): Payload
}

interface Settings extends Pick<Target, 'trust' | 'awaitsTrust' | 'runsDuplicates'> {
  host: string
  file: string
  userFolder(): string
  events: Events
  shellTool: string
  /** The shell that runs hooks on Windows. */
  windows: Shell
  handler(command: string, type: HostEvent['type'], shell: Shell): Payload
  /** The host's own parser allows comments. */
  comments?: boolean
  /** A setting that turns all hooks off, and the value that does. */
  off?: [path: string[], value: boolean]
  /** The project's file that overrides `file`. */
  localFile?: string
}

function settingsTarget(
  { host, file, userFolder, events, shellTool, windows, handler, comments, off, localFile = file, ...rest }: Settings,
  platform: NodeJS.Platform,
): Target {
  const shell = platform === 'win32' ? windows : 'posix'
  const isOwn = (command: string): boolean => isHookCommand(command, host)
  const before = Object.keys(events).find((event) => events[event] === 'before') ?? ''
  return {
    ...rest,
    projectFile: (workspace) => join(workspace, `.${host}`, file),
    userFile: () => join(userFolder(), file),
    install(text, argv) {
      const command = commandLine(argv, shell)
      const wanted = Object.entries(events).map(([event, type]) => [event, handler(command, type, shell)])
      return withHandlers(text?.trim() ? text : '{}\n', Object.fromEntries(wanted), isOwn)
    },
    uninstall(text) {
      const left = text.trim() ? withHandlers(text, {}, isOwn) : text
      return left !== text && left.trim() === '{}' ? undefined : left
    },
    inspect(text) {
      const handlers = text.trim() ? ownHandlers(text, isOwn) : {}
      if (Object.keys(handlers).length === 0) return undefined
      const missing = Object.keys(events).filter((event) => !handlers[event])
      const command = optional(handlers[before]?.command)
      const runner = shell === 'posix' ? [platform === 'win32' ? 'bash' : '/bin/sh', '-c'] : ['powershell', '-Command']
      return {
        argv: command === undefined ? undefined : [...runner, command],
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

/** Only tool calls fail closed. If a broken hook blocked prompts or stops too, the user could not ask what is wrong. */
const failClosed = (type: HostEvent['type']): Payload => (type === 'before' ? { onFailure: 'block' } : {})

const CLAUDE: Settings = {
  host: 'claude',
  file: 'settings.json',
  userFolder: claude.userFolder,
  events: claude.EVENTS,
  shellTool: 'Bash',
  windows: 'posix',
  handler: (command, type) => ({ type: 'command', command, timeout: HOST_TIMEOUT_SECONDS, ...failClosed(type) }),
  off: [['disableAllHooks'], true],
  localFile: 'settings.local.json',
  trust:
    'Restart Claude Code. It runs no hook in a folder until you have accepted its question whether you trust that folder.',
}

/** Codex gives a hook no longer than this when a session ends. */
const CODEX_END_SECONDS = 3

const CODEX: Settings = {
  host: 'codex',
  file: 'hooks.json',
  userFolder: codex.userFolder,
  events: codex.EVENTS,
  shellTool: 'Bash',
  windows: 'powershell',
  handler(command, type) {
    const timeout = type === 'end' ? CODEX_END_SECONDS : HOST_TIMEOUT_SECONDS
    return { type: 'command', command, timeout, ...failClosed(type) }
  },
  runsDuplicates: true,
  trust:
    'Start `codex` in the project, trust the folder, and approve the hooks when it offers to review them. ' +
    'Until then `codex exec` skips them without a warning.',
  awaitsTrust(file) {
    const config = join(codex.userFolder(), 'config.toml')
    const key = `${file}:pre_tool_use:`
    const text = existsSync(config) ? readFileSync(config, 'utf8') : ''
    return !text.includes(key) && !text.includes(JSON.stringify(key).slice(1, -1))
  },
}

const GEMINI: Settings = {
  host: 'gemini',
  file: 'settings.json',
  userFolder: gemini.userFolder,
  events: gemini.EVENTS,
  shellTool: 'run_shell_command',
  windows: 'powershell',
  handler: (command, type, shell) => ({
    name: 'belay',
    type: 'command',
    command: type === 'before' && shell === 'posix' ? command + OR_BLOCK : command,
    timeout: HOST_TIMEOUT_SECONDS * 1000,
  }),
  comments: true,
  off: [['hooksConfig', 'enabled'], false],
  trust: "Restart Gemini CLI, and trust the folder when it asks. With --skip-trust it runs none of a project's hooks.",
  awaitsTrust: (_, workspace) =>
    valueAt(readSettingsFile(join(gemini.userFolder(), 'trustedFolders.json')), [workspace]) === 'DO_NOT_TRUST',
}

const OPENCODE: Target = {
  projectFile: (workspace) => join(workspace, '.opencode', 'plugins', 'belay.js'),
  userFile: () => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode', 'plugins', 'belay.js'),
  install(text, argv) {
    if (text?.trim() && !isPlugin(text)) throw new Error('it is not a plugin that Belay wrote')
    return pluginSource(argv)
  },
  uninstall: (text) => (isPlugin(text) ? undefined : text),
  inspect(text) {
    if (!isPlugin(text)) return undefined
    const argv = commandOf(text)
    const isCurrent = argv && text.replaceAll('\r\n', '\n') === pluginSource(argv)
    return { argv, words: argv, problems: isCurrent ? [] : ['it is not the plugin that this Belay writes'] }
  },
  trust: 'Restart OpenCode, which loads plugins when it starts.',
  shellEvent: (command, directory) => ({
    hook: 'tool.execute.before',
    directory,
    input: { tool: 'bash', sessionID: 'probe', callID: 'probe' },
    output: { args: { command } },
  }),
}

export function targetFor(host: string, platform = process.platform): Target {
  const settings = [CLAUDE, CODEX, GEMINI].find((one) => one.host === host)
  return settings ? settingsTarget(settings, platform) : OPENCODE
}
