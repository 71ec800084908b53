import { dirname, join, resolve } from 'node:path'
import { actionOf, type ExecEffect } from '@belay/hooks'
import { realPath } from '@belay/paths'
import { look, peek } from '../disk.ts'

/** The commands that note a branch's upstream, a remote or a module in the repository's settings. */
const KEEPS_SETTINGS =
  /^git (push|pull|fetch|branch|checkout|switch|remote|worktree|submodule|sparse-checkout|init|clone|config)\b/

export function writesSettings(exec: ExecEffect): boolean {
  return KEEPS_SETTINGS.test(actionOf(exec))
}

/** The folders in which git keeps the records of the `.git` at `path`. A linked worktree has two, both elsewhere. */
export function gitFolders(path: string): string[] {
  const link = /^gitdir: (.+?)\r?$/m.exec(peek(path))?.[1]
  const own = link ? realPath(resolve(dirname(path), link)) : path
  const common = peek(join(own, 'commondir')).trim()
  return [own, ...(common ? [realPath(resolve(own, common))] : [])].filter(isRepository)
}

function isRepository(folder: string): boolean {
  return look(join(folder, 'HEAD')) !== undefined
}

/** Whether the settings of the user, or of one of these repositories, speak of signing. */
export function signsCommits(folders: readonly string[], home: string): boolean {
  const files = [
    join(home, '.gitconfig'),
    join(home, '.config/git/config'),
    ...folders.map((one) => join(one, 'config')),
  ]
  return folders.length > 0 && files.some((file) => /gpgsign\s*=\s*(true|yes|on|1)|signingkey/i.test(peek(file)))
}
