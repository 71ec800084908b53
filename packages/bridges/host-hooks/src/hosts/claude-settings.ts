// What Claude Code's settings say about its sandbox, its shell prefix and its prompts.
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { readSettingsFile } from '@belay/paths'
import { fields, type HostCall } from '../host.ts'
import { mainCheckoutOf } from '../install/blind-spots.ts'

export const PREFIX_VARIABLE = 'CLAUDE_CODE_SHELL_PREFIX'

export function userFolder(): string {
  return caller().env.CLAUDE_CONFIG_DIR || join(caller().home, '.claude')
}

/** The one that wins comes first. */
function settingsFiles(project: string): string[] {
  const managed = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'
  // In a linked worktree, Claude Code also reads the personal settings of the main checkout.
  const main = mainCheckoutOf(project)
  return [
    join(managed, 'managed-settings.json'),
    ...['settings.local.json', 'settings.json'].map((name) => join(project, '.claude', name)),
    ...(main ? [join(main, '.claude', 'settings.local.json')] : []),
    join(userFolder(), 'settings.json'),
  ]
}

/** Each value that a setting has, with its file. The one that wins comes first. */
export function settingsAt(project: string, ...path: string[]): { file: string; value: unknown }[] {
  return settingsFiles(project).flatMap((file) => {
    const settings: unknown = attempt(() => JSON.parse(readSettingsFile(file).replace(/^\uFEFF/, '') || '{}'))
    const value = path.reduce((inner, key) => fields(inner)[key], settings)
    return value === undefined ? [] : { file, value }
  })
}

/** Whether one of the user's ask rules may be about this call. It errs towards yes. */
export function mayMatchAskRule(project: string, { name, args }: HostCall): boolean {
  const isCommand = typeof args.command === 'string'
  const subject = String(isCommand ? args.command : (args.file_path ?? args.notebook_path))
  return settingsAt(project, 'permissions', 'ask')
    .flatMap(({ value }) => value)
    .some((rule) => {
      const [, tool, pattern = ''] = /^(\w+)(?:\((.*)\))?$/s.exec(String(rule).trim()) ?? []
      const parts = pattern.split(isCommand ? /:\*$|[*\s]/ : /[*?~/]|\[.*?\]|\{.*?\}/)
      return (
        (tool === name || tool === (isCommand ? 'Bash' : 'Edit')) &&
        parts.every((part) => subject.includes(part === '.' ? '' : part))
      )
    })
}
