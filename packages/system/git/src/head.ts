// Where the user's repository stands. It is read from git's files, since it is wanted twice for every edit.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs'
import { join } from 'node:path'
import { tryLstat } from '@belay/paths'
import { repositoryOf } from './repository.ts'
import { git } from './run.ts'

export interface Head {
  /** Absent when HEAD is detached. */
  branch?: string
  /** Absent before the first commit. */
  commit?: string
  /** The commit that is being merged in, while a merge is unfinished. */
  merging?: string
  /** A rebase is unfinished. */
  rebasing?: true
  /** The length of HEAD's reflog. What comes after it tells how HEAD has moved since. */
  reflog: number
  /** When it was read, in a reftable repository. There the reflog is no file. */
  time?: number
}

function read(path: string): string | undefined {
  return tryLstat(path) && readFileSync(path, 'utf8').trim()
}

export async function readHead(workspace: string): Promise<Head | undefined> {
  const repository = repositoryOf(workspace)
  const text = repository && read(join(repository.gitDir, 'HEAD'))
  if (!text) return undefined
  const { gitDir, commonDir: common } = repository
  const reflog = tryLstat(join(gitDir, 'logs', 'HEAD'))?.size ?? 0
  const merging = read(join(gitDir, 'MERGE_HEAD'))?.split('\n')[0]
  const ref = /^ref: (.+)/.exec(text)?.[1]
  const rebasing = (): true | undefined =>
    ['rebase-merge', 'rebase-apply'].some((name) => tryLstat(join(gitDir, name))) || undefined
  if (!ref) return { commit: text, merging, rebasing: rebasing(), reflog }

  if (ref === 'refs/heads/.invalid') {
    // The repository keeps its refs in a reftable, which only git can read.
    const ask = async (...args: string[]): Promise<string | undefined> =>
      (await git(workspace, args))?.toString().trim()
    return {
      branch: (await ask('symbolic-ref', '-q', 'HEAD'))?.replace(/^refs\/heads\//, ''),
      commit: await ask('rev-parse', '-q', '--verify', 'HEAD'),
      merging,
      rebasing: tryLstat(join(gitDir, 'rebase-apply', 'applying')) ? undefined : rebasing(),
      reflog,
      time: Date.now(),
    }
  }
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
export async function movesSince(workspace: string, since: Head): Promise<Move[]> {
  if (since.time !== undefined) return movesAfter(workspace, since.time, since.commit)
  const path = join(repositoryOf(workspace)?.gitDir ?? workspace, 'logs', 'HEAD')
  if ((tryLstat(path)?.size ?? 0) <= since.reflog) return []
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

/** Reads the reflog back to the entry at which HEAD stood at `time`. Its entries count whole seconds. */
async function movesAfter(workspace: string, time: number, commit = ''): Promise<Move[]> {
  const log = await git(workspace, [
    'log',
    '-g',
    '-n1000',
    '--no-show-signature',
    '--date=unix',
    '--format=%H %gd %gs',
    'HEAD',
    '--',
  ])
  const moves: Move[] = []
  for (const [, to = '', seconds, how = ''] of log?.toString().matchAll(/^(\w+) HEAD@\{(\d+)\} ([\w-]*)/gm) ?? []) {
    if (moves[0]) moves[0].from = to
    if (Number(seconds) * 1000 <= time && (to === commit || Number(seconds) * 1000 + 1000 <= time)) break
    moves.unshift({ how, from: commit, to })
  }
  return moves
}
