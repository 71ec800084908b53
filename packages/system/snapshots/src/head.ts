// Where the user's repository stands. It is read from git's files, since it is wanted twice for every edit.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { inspect } from './disk.ts'
import { git } from './git.ts'

export interface Head {
  /** Absent when HEAD is detached. */
  branch?: string
  /** Absent before the first commit. */
  commit?: string
  /** The commit that is being merged in, while a merge is unfinished. */
  merging?: string
  /** The length of HEAD's reflog. What comes after it tells how HEAD has moved since. */
  reflog: number
}

export interface Repository {
  root: string
  gitDir: string
}

function read(path: string): string | undefined {
  return inspect(path) && readFileSync(path, 'utf8').trim()
}

/** The repository that `folder` is in. */
export function repositoryOf(folder: string): Repository | undefined {
  const marker = join(folder, '.git')
  const stats = inspect(marker)
  if (!stats) return folder === dirname(folder) ? undefined : repositoryOf(dirname(folder))
  const named = stats.isFile() ? /^gitdir: (.+)/.exec(read(marker) ?? '')?.[1] : undefined
  return { root: folder, gitDir: resolve(folder, named ?? marker) }
}

export async function readHead(workspace: string): Promise<Head | undefined> {
  const { gitDir } = repositoryOf(workspace) ?? {}
  const text = gitDir && read(join(gitDir, 'HEAD'))
  if (!gitDir || !text) return undefined
  const reflog = inspect(join(gitDir, 'logs', 'HEAD'))?.size ?? 0
  const merging = read(join(gitDir, 'MERGE_HEAD'))?.split('\n')[0]
  const ref = /^ref: (.+)/.exec(text)?.[1]
  if (!ref) return { commit: text, merging, reflog }

  if (ref === 'refs/heads/.invalid') {
    // The repository keeps its refs in a reftable, which only git can read.
    const ask = async (...args: string[]): Promise<string | undefined> =>
      (await git(workspace, args))?.toString().trim()
    return {
      branch: await ask('symbolic-ref', '-q', '--short', 'HEAD'),
      commit: await ask('rev-parse', '-q', '--verify', 'HEAD'),
      reflog,
    }
  }
  const common = resolve(gitDir, read(join(gitDir, 'commondir')) ?? '.')
  const packed = (): string | undefined =>
    read(join(common, 'packed-refs'))
      ?.split('\n')
      .find((line) => line.endsWith(` ${ref}`))
      ?.split(' ')[0]
  return { branch: ref.replace(/^refs\/heads\//, ''), commit: read(join(common, ref)) ?? packed(), merging, reflog }
}

/** One entry of the reflog. `how` is git's word for it: `commit`, `reset`, `checkout`, `pull`, `merge`, `rebase`. */
export interface Move {
  how: string
  from: string
  to: string
}

/** How HEAD has moved since it stood at `since`. Empty where git keeps no reflog. */
export function movesSince(workspace: string, since: Head): Move[] {
  const path = join(repositoryOf(workspace)?.gitDir ?? workspace, 'logs', 'HEAD')
  if ((inspect(path)?.size ?? 0) <= since.reflog) return []
  const fd = openSync(path, 'r')
  try {
    const added = Buffer.alloc(fstatSync(fd).size - since.reflog)
    readSync(fd, added, 0, added.length, since.reflog)
    const lines = added.toString().matchAll(/^(\w{40,64}) (\w{40,64}) [^\t\n]*\t?([\w-]*)/gm)
    return [...lines].map(([, from = '', to = '', how = '']) => ({ how, from, to }))
  } finally {
    closeSync(fd)
  }
}
