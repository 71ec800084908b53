// The index, path by path. So `git status`, which rewrites the file, changes nothing, and what the person stages stays.
import { rmSync, writeFileSync } from 'node:fs'
import type { Repository } from '@belay/git'
import { inspect, native } from '../disk.ts'
import type { GitChange } from './changes.ts'
import { ask } from './command.ts'
import { STAGED } from './view.ts'

/** An entry is `MARK MODE OBJECT STAGE`. The mark is that of `git ls-files -v`, or this for `git add -N`. */
const INTENDED = 'N'
const EMPTY_BLOB =
  / (e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813) /
/** A path in conflict has up to this many entries. */
const MAX_STAGES = 3
const INTENT_TO_ADD = 0x20000000

/** Otherwise git drops the mark of a sparse checkout from each file that is there now. */
const AS_STORED = ['-c', 'sparse.expectFilesOutsideOfPatterns=true']

const inIndex = (file: string | undefined): { env?: Record<string, string> } => ({
  env: file ? { GIT_INDEX_FILE: file } : undefined,
})
const list = (repository: Repository, file?: string): Promise<string[]> =>
  ask(repository, [...AS_STORED, 'ls-files', '-z', '--stage', '-v'], inIndex(file))

/** The values of those keys whose lines these are. A path in conflict has several. */
async function valuesOf(repository: Repository, lines: string[], file?: string): Promise<Map<string, string>> {
  const intended = new Set<string>()
  if (lines.some((line) => EMPTY_BLOB.test(line))) {
    // Each entry is a path, and the next one starts with that path's flags.
    const entries = await ask(repository, ['ls-files', '-z', '--debug'], inIndex(file))
    let path = entries[0] ?? ''
    for (const entry of entries.slice(1)) {
      const [, flags = '0', next = ''] = /flags: (\w+)\n(.*)/s.exec(entry) ?? []
      if (Number.parseInt(flags, 16) & INTENT_TO_ADD) intended.add(path)
      path = next
    }
  }
  const values = new Map<string, string>()
  for (const line of lines) {
    const path = line.slice(line.indexOf('\t') + 1)
    const entry = (intended.has(path) ? INTENDED : line[0]) + line.slice(1, line.indexOf('\t'))
    values.set(STAGED + path, [values.get(STAGED + path) ?? [], entry].flat().join('\n'))
  }
  return values
}

const keyOf = (line: string): string => STAGED + line.slice(line.indexOf('\t') + 1)

/** What the index has at these keys. */
export async function readStaged(repository: Repository, keys: ReadonlySet<string>): Promise<Map<string, string>> {
  return keys.size === 0
    ? new Map()
    : valuesOf(
        repository,
        (await list(repository)).filter((line) => keys.has(keyOf(line))),
      )
}

/** What differs between two copies of the index. */
export async function compareStaged(
  repository: Repository,
  files: [before: string, after: string],
): Promise<GitChange[]> {
  const [old, now] = (await Promise.all(files.map((file) => list(repository, file)))) as [string[], string[]]
  // Both lists are in one order, so only what lies between their common start and their common end can differ.
  let [start, end] = [0, 0]
  const shorter = Math.min(old.length, now.length)
  while (start < shorter && old[start] === now[start]) start++
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++
  const middle = (lines: string[]): string[] =>
    lines.slice(Math.max(0, start - MAX_STAGES), lines.length - Math.max(0, end - MAX_STAGES))
  const only = (some: string[], others: Set<string>): string[] => some.filter((line) => !others.has(line))
  const keys = new Set(
    [...only(middle(old), new Set(middle(now))), ...only(middle(now), new Set(middle(old)))].map(keyOf),
  )
  if (keys.size === 0) return []
  const [before, after] = await Promise.all(
    [old, now].map((lines, side) =>
      valuesOf(
        repository,
        middle(lines).filter((line) => keys.has(keyOf(line))),
        files[side],
      ),
    ),
  )
  return [...keys].sort().map((key) => ({ key, before: before?.get(key), after: after?.get(key) }))
}

/** The keys at which an index differs from a commit. At all others, that commit has its content. */
export async function stagedAgainst(repository: Repository, commit: string, file?: string): Promise<Set<string>> {
  const paths = await ask(
    repository,
    ['diff-index', '-z', '--cached', '--name-only', '--no-renames', commit, '--'],
    inIndex(file),
  )
  return new Set(paths.map((path) => STAGED + path))
}

/** Gives these paths their `after`. The files must be in place. `draft` is a name for a temporary file. */
export async function writeStaged(repository: Repository, changes: GitChange[], draft: string): Promise<void> {
  const feed = async (args: string[], lines: string[]): Promise<void> => {
    if (lines.length === 0) return
    writeFileSync(draft, native(lines.map((line) => `${line}\0`).join('')))
    await ask(repository, args, { from: draft }).finally(() => rmSync(draft, { force: true }))
  }
  const pathOf = ({ key }: GitChange): string => key.slice(STAGED.length)
  const marked = (marks: RegExp): string[] => changes.filter(({ after = '' }) => marks.test(after)).map(pathOf)
  const entries = changes.flatMap((change) => {
    const stages = change.after?.startsWith(INTENDED) ? [] : (change.after?.split('\n') ?? [])
    return stages.map((entry) => `${entry.slice(2)}\t${pathOf(change)}`)
  })
  const removals = changes.flatMap((change) =>
    change.before ? `0 ${change.before.split(' ')[2]}\t${pathOf(change)}` : [],
  )
  await feed(['update-index', '-z', '--index-info'], [...removals, ...entries])
  await feed(['update-index', '--skip-worktree', '-z', '--stdin'], marked(/^[Ss]/))
  await feed(['update-index', '--assume-unchanged', '-z', '--stdin'], marked(/^[hs]/))
  // A file that is gone cannot be marked again, and the mark holds no content.
  const add = ['--literal-pathspecs', 'add', '-Nf', '--pathspec-from-file=-', '--pathspec-file-nul']
  await feed(
    add,
    marked(/^N/).filter((path) => inspect(`${repository.root}/${path}`)),
  )
}

/** Without the times of its files in the index, `git merge --abort` would refuse. */
export async function refreshStaged(repository: Repository): Promise<void> {
  await ask(repository, ['update-index', '-q', '--unmerged', '--refresh']).catch(() => {})
}
