import { dirname, join, resolve } from 'node:path'
import { readSettingsFile, tryLstat } from '@belay/paths'

/** The parts of a git folder that make git run programs. */
export const GIT_PROGRAMS = ['hooks', 'config', 'config.worktree']

export interface GitFolders {
  /** Holds HEAD and the index. */
  gitDir: string
  /** Holds the refs, settings and hooks. It differs from `gitDir` in a linked worktree. */
  commonDir: string
}

export interface Repository extends GitFolders {
  /** The top of the working tree. */
  root: string
}

/** Where the `.git` at `dotGit` keeps its records. In a linked worktree or a submodule, it is a file that names them. */
export function gitFolders(dotGit: string): GitFolders {
  const linked = /^gitdir: (.+)/.exec(readSettingsFile(dotGit))?.[1]
  const gitDir = resolve(dirname(dotGit), linked?.trim() ?? dotGit)
  return { gitDir, commonDir: resolve(gitDir, readSettingsFile(join(gitDir, 'commondir')).trim()) }
}

/** The repository that `folder` is in. */
export function repositoryOf(folder: string): Repository | undefined {
  const dotGit = join(folder, '.git')
  if (tryLstat(dotGit)) return { root: folder, ...gitFolders(dotGit) }
  return folder === dirname(folder) ? undefined : repositoryOf(dirname(folder))
}
