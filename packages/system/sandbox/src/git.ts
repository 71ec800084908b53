import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { git, gitFolders } from '@belay/git'
import { actionOf, type ExecEffect, type Footprint, targetOf } from '@belay/hooks'
import { readSettingsFile, realPath, tryLstat } from '@belay/paths'

/** These commands write an upstream, a remote or a submodule into the repository's config. */
const WRITES_CONFIG =
  /^(gh pr|glab mr) checkout|^git (push|pull|fetch|branch|checkout|switch|remote|worktree|submodule|sparse-checkout|init|clone|config)\b/

export function writesSettings(exec: ExecEffect): boolean {
  return WRITES_CONFIG.test(actionOf(exec))
}

/** The real paths of the worktrees that a call would make. Nothing is in them yet. */
export function newWorktrees(footprint: Footprint): string[] {
  const named = footprint.flatMap((effect) =>
    effect.kind === 'write' && effect.worktree && !effect.partial ? targetOf(effect) : [],
  )
  return named.filter((folder) => !tryLstat(folder) || attempt(() => readdirSync(folder))?.length === 0)
}

/** The folders in which git keeps the records of the `.git` at `path`. A linked worktree has two, both elsewhere. */
export function recordFolders(path: string): string[] {
  const { gitDir, commonDir } = gitFolders(path)
  const folders = [...new Set([gitDir, commonDir])]
  return folders.filter((folder) => tryLstat(join(folder, 'HEAD'))).map((folder) => realPath(folder))
}

/** Whether the user's git config, or that of one of these repositories, sets up commit signing. */
export async function signsCommits(folders: readonly string[], home: string, workspace: string): Promise<boolean> {
  if (folders.length === 0) return false
  const files = [
    join(home, '.gitconfig'),
    join(caller().env.XDG_CONFIG_HOME || join(home, '.config'), 'git/config'),
    ...[caller().env.GIT_CONFIG_GLOBAL ?? []].flat(),
    ...folders.map((one) => join(one, 'config')),
  ]
  const text = files.map(readSettingsFile).join('\n')
  // Only git knows which files a condition includes, and asking it costs a process.
  const all = /^\s*\[include/im.test(text) ? String(await git(workspace, ['config', '--list'])) : text
  return /gpgsign\s*=\s*(true|yes|on|1)|signingkey/i.test(all)
}
