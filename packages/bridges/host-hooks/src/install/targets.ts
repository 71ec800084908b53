// Where each host keeps its hooks, and what Belay puts there.

import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { readSettingsFile } from '@belay/paths'
import type { HostEvent, Payload } from '../host.ts'
import * as claude from '../hosts/claude.ts'
import { userFolder as claudeFolder } from '../hosts/claude-settings.ts'
import * as codex from '../hosts/codex.ts'
import * as copilot from '../hosts/copilot.ts'
import * as gemini from '../hosts/gemini.ts'
import * as pi from '../hosts/pi.ts'
import { HOST_TIMEOUT_SECONDS } from '../time-limits.ts'
import { OR_BLOCK } from './command-line.ts'
import { COPILOT_FILE } from './copilot-hooks.ts'
import { valueAt } from './jsonc.ts'
import { OPENCODE_PLUGIN } from './opencode-plugin.ts'
import { PI_EXTENSION } from './pi-extension.ts'
import { pluginFile } from './plugin.ts'
import { type Settings, settingsTarget } from './settings-target.ts'
import type { Target } from './target.ts'

/** Only tool calls fail closed. If a broken hook blocked prompts or stops too, the user could not ask what is wrong. */
const failClosed = (type: HostEvent['type']): Payload => (type === 'before' ? { onFailure: 'block' } : {})

const promptless = (title: string, mode: string, when: string): string =>
  `No hook can answer ${title}'s prompts. It has none with ${mode}, and Belay then asks for the tools that it cannot contain. ` +
  `In that mode every command, edit and MCP tool runs unguarded if the hook is skipped, as happens ${when}.`

const CLAUDE: Settings = {
  host: 'claude',
  file: 'settings.json',
  userFolder: claudeFolder,
  events: claude.EVENTS,
  optionalEvents: ['PermissionRequest', 'SubagentStop'],
  chat: 'commands/*.md',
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
  chat: 'skills/*/SKILL.md',
  promptless:
    'Start Codex with `-s danger-full-access`, which switches its own sandbox off. While that is on, Belay only watches. ' +
    'Without it, every command and patch runs unguarded whenever Codex skips the hooks, as it does until you approve them.',
  skipsProject: ['worktree'],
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
  chat: 'commands/*.toml',
  promptless: promptless('Gemini CLI', '`--approval-mode yolo`', 'in an untrusted folder, or after 60 s'),
  skipsProject: ['subfolder', 'new worktree'],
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

const COPILOT: Target = {
  ...COPILOT_FILE,
  projectFile: (workspace) => join(workspace, '.github', 'hooks', 'belay.json'),
  userFile: () => join(copilot.userFolder(), 'hooks', 'belay.json'),
  chatFile: ({ workspace, user }) =>
    join(user ? copilot.userFolder() : join(workspace, '.github'), 'skills/*/SKILL.md'),
  runsDuplicates: true,
  promptless: promptless(
    'Copilot CLI',
    '`--allow-all-tools --allow-all-paths`',
    'in an untrusted folder, or after 60 s',
  ),
  skipsProject: ['new worktree'],
  trust: 'Restart Copilot CLI, and trust the folder when it asks.',
  shellEvent: (command, cwd) => ({ sessionId: 'probe', cwd, toolName: 'bash', toolArgs: { command } }),
}

const PI: Target = {
  ...pluginFile('pi', PI_EXTENSION),
  projectFile: (workspace) => join(workspace, '.pi', 'extensions', 'belay.js'),
  userFile: () => join(pi.userFolder(), 'extensions', 'belay.js'),
  chatFile: ({ workspace, user }) => join(user ? pi.userFolder() : join(workspace, '.pi'), 'prompts/*.md'),
  promptless:
    'pi has no prompts, so Belay asks for the tools that it cannot contain. ' +
    'Every tool runs unguarded if the extension is skipped, as happens in an untrusted project or with --no-extensions.',
  skipsProject: ['subfolder', 'new worktree'],
  trust: 'Restart pi, and trust the project when it asks.',
  shellEvent: (command, cwd) => ({
    hook_event_name: 'tool_call',
    session_id: 'probe',
    cwd,
    tool_name: 'bash',
    tool_input: { command },
  }),
}

const openCodeFolder = (): string => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode')

const OPENCODE: Target = {
  ...pluginFile('opencode', OPENCODE_PLUGIN, ['7abc62e32c8fc79f']),
  projectFile: (workspace) => join(workspace, '.opencode', 'plugins', 'belay.js'),
  userFile: () => join(openCodeFolder(), 'plugins', 'belay.js'),
  chatFile: ({ workspace, user }) => join(user ? openCodeFolder() : join(workspace, '.opencode'), 'commands/*.md'),
  promptless: promptless('OpenCode', '`"permission": "allow"`', 'if the plugin fails to load'),
  skipsProject: ['new worktree'],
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
  return settings ? settingsTarget(settings, platform) : ({ copilot: COPILOT, pi: PI }[host] ?? OPENCODE)
}
