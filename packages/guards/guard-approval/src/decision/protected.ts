import type { PathResolver } from './path-resolver.ts'

/** Belay's own commands in a host's chat. */
const chatCommands = (...patterns: string[]): string[] =>
  patterns.flatMap((pattern) => ['belay-undo', 'belay-status'].map((name) => pattern.replace('*', name)))

/** The hook and server settings of the agents that Belay can guard. Each reads them in a project and at home. */
const HOST_SETTINGS = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.claude/hooks',
  '.codex/config.toml',
  '.codex/hooks.json',
  '.codex/rules',
  '.gemini/settings.json',
  '.opencode/plugin',
  '.opencode/plugins',
  ...['opencode.json', 'opencode.jsonc', 'package.json', 'tool', 'tools'].map((name) => `.opencode/${name}`),
  ...['.gemini/.env', '.cursor/hooks.json', '.cursor/mcp.json'],
  ...chatCommands('.claude/commands/*.md', '.codex/skills/*', '.gemini/commands/*.toml', '.opencode/commands/*.md'),
]

const IN_WORKSPACE = [
  ...['belay.yml', '.husky', '.githooks', '.mcp.json', 'opencode.json', 'opencode.jsonc'],
  ...[
    '.github/hooks',
    '.github/mcp.json',
    '.github/copilot',
    '.vscode/mcp.json',
    '.pi/extensions',
    '.pi/settings.json',
    '.pi/mcp.json',
  ],
  ...chatCommands('.github/skills/*', '.pi/prompts/*.md'),
  ...HOST_SETTINGS,
]

const AT_HOME = [
  ...HOST_SETTINGS,
  ...['.claude.json', '.config/belay', '.config/opencode', '.gitconfig', '.config/git', '.ssh'],
  ...[
    '.copilot/hooks',
    '.copilot/settings.json',
    '.copilot/mcp-config.json',
    '.pi/agent/extensions',
    '.pi/agent/settings.json',
    '.pi/agent/mcp.json',
  ],
  ...['.profile', '.bashrc', '.bash_profile', '.bash_login', '.zshrc', '.zshenv', '.zprofile', '.config/fish'],
  ...['.config/autostart', '.config/systemd', 'Library/LaunchAgents'],
]

/** The variables that relocate a host's folder, each with the settings files in that folder. */
const MOVED_BY = {
  CLAUDE_CONFIG_DIR: ['settings.json', 'hooks', '.claude.json'],
  CODEX_HOME: ['config.toml', 'hooks.json'],
  GEMINI_CLI_HOME: ['.gemini/settings.json'],
  COPILOT_HOME: ['hooks', 'settings.json', 'mcp-config.json'],
  PI_CODING_AGENT_DIR: ['extensions', 'settings.json', 'mcp.json'],
  CLAUDE_PROJECT_DIR: ['.claude/settings.json', '.claude/settings.local.json', '.claude/hooks', '.mcp.json'],
  XDG_CONFIG_HOME: ['opencode'],
}

/** The well-known paths that configure the agent's guards, or whose content runs later on its own. */
export function wellKnownProtected({ workspace, home }: Pick<PathResolver, 'workspace' | 'home'>): string[] {
  return [
    ...(workspace ? IN_WORKSPACE.map((name) => `${workspace}/${name}`) : []),
    ...(home ? AT_HOME.map((name) => `${home}/${name}`) : []),
  ]
}

/** The folder in which a host would have to start to read this path as one of its settings. */
export function settingsOwnerOf(path: string): string | undefined {
  return /^(.*)\/(\.(claude|codex|cursor|gemini|opencode|pi)\/|(\.mcp\.json|opencode\.jsonc?)$)/s.exec(path)?.[1]
}

/** The hosts' settings that `env` puts in other places than the well-known ones. */
export function movedProtected(env: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(MOVED_BY).flatMap(([variable, names]) =>
    env[variable] ? names.map((name) => `${env[variable]}/${name}`) : [],
  )
}

/** The `.git` folder at or above a resolved path. */
export function gitFolderOf(path: string): string | undefined {
  return /^.*?\/\.git(?=\/|$)/is.exec(path)?.[0]
}

/** The hooks folder or config file of any repository, if a resolved path is at or under it. */
export function gitProgramOf(path: string): string | undefined {
  return /^.*?\/\.git\/((modules|worktrees)\/.+?\/)?(hooks|config|config\.worktree)(?=\/|$)/is.exec(path)?.[0]
}
