// A repository's view: all that says where its history stands, apart from the index. It is a map of texts, so that two views
// are compared, and one is restored, key by key.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { type Repository, readHead } from '@belay/git'
import { readSettingsFile, realPath, tryLstat } from '@belay/paths'
import { ask } from './command.ts'

/** `HEAD` holds this and a branch, or else a commit. */
export const SYMBOLIC = 'ref: '
/** The prefixes of the keys that are not refs: a stash by its commit, a file of an operation, and a path of the index. */
export const [STASH, FILE, STAGED] = ['stash:', 'file:', 'index:']

/** Git leaves these behind. They come back with the rest, but are no change by themselves. */
export const LEFTOVERS = ['ORIG_HEAD', 'AUTO_MERGE', 'REBASE_HEAD']
const PSEUDO_REFS = [
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'MERGE_AUTOSTASH',
  'BISECT_HEAD',
  'BISECT_EXPECTED_REV',
  ...LEFTOVERS,
]
const OPERATION_FILES =
  /^(MERGE_(HEAD|MSG|MODE|RR)|SQUASH_MSG|BISECT_(LOG|START|TERMS|NAMES)|rebase-merge|rebase-apply|sequencer)$/
/** These mirror another repository, so undo never changes them. */
const MIRRORS = /^refs\/(remotes|prefetch)(\/|$)/

export interface View {
  /** Stashes are in it oldest first. */
  values: Map<string, string>
  /** The branches that other worktrees have checked out, each with that worktree. */
  elsewhere: Map<string, string>
}

export const isRef = (key: string): boolean => !key.includes(':')

/** The branch that HEAD is on, and the commit that it stands at. */
export function headOf(values: View['values']): { branch?: string; commit?: string } {
  const head = values.get('HEAD')
  const branch = head?.startsWith(SYMBOLIC) ? head.slice(SYMBOLIC.length) : undefined
  return { branch, commit: branch ? values.get(branch) : head }
}

const entriesOf = (folder: string) => attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []

function filesIn(folder: string, matches = /./): string[] {
  return entriesOf(folder)
    .filter(({ name }) => matches.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesIn(join(folder, entry.name)).map((name) => `${entry.name}/${name}`) : entry.name,
    )
}

const operationFiles = ({ gitDir }: Repository): string[] => [
  ...filesIn(gitDir, OPERATION_FILES),
  'info/sparse-checkout',
]

function otherWorktrees({ gitDir, commonDir }: Repository): string[] {
  const linked = entriesOf(join(commonDir, 'worktrees')).map(({ name }) => join(commonDir, 'worktrees', name))
  return [commonDir, ...linked].filter((folder) => folder !== gitDir)
}

/** The paths of which one changes whenever the view does. Git replaces a ref by a rename, which changes its folder. */
export function witnesses(repository: Repository): string[] {
  const { gitDir, commonDir } = repository
  const refFolders = (base: string, name = 'refs'): string[] => [
    join(base, name),
    ...entriesOf(join(base, name)).flatMap((entry) =>
      entry.isDirectory() && !MIRRORS.test(`${name}/${entry.name}`) ? refFolders(base, `${name}/${entry.name}`) : [],
    ),
  ]
  return [
    ...[...new Set([commonDir, gitDir])].flatMap((base) => refFolders(base)),
    ...[gitDir, ...otherWorktrees(repository)].flatMap((base) => [join(base, 'HEAD'), join(base, 'reftable')]),
    ...['packed-refs', 'logs/refs/stash'].map((name) => join(commonDir, name)),
    ...[...PSEUDO_REFS, ...operationFiles(repository)].map((name) => join(gitDir, name)),
  ]
}

export async function readView(repository: Repository): Promise<View> {
  const { root, gitDir } = repository
  const stashFormat = '--format=%H %gd%x09%gn%x09%ge%x09%gs'
  const [refs, head, pseudo] = await Promise.all([
    ask(repository, ['for-each-ref', '--format=%(objectname) %(refname) %(symref) %(worktreepath)']),
    readHead(root),
    ask(repository, ['cat-file', '--batch-check=%(objectname)'], { lines: ['HEAD', ...PSEUDO_REFS] }),
  ])
  const branch = head?.branch && `refs/heads/${head.branch}`
  const hasStashes = refs.some((line) => line.includes(' refs/stash '))
  const stashes = hasStashes
    ? await ask(repository, ['log', '-g', '--no-show-signature', '--date=raw', stashFormat, 'refs/stash', '--'])
    : []
  const view: View = { values: new Map(), elsewhere: new Map() }
  const { values, elsewhere } = view
  for (const [index, name] of ['HEAD', ...PSEUDO_REFS].entries())
    if (/^\w+$/.test(pseudo[index] ?? '')) values.set(name, pseudo[index] as string)
  if (branch) values.set('HEAD', SYMBOLIC + branch)
  if (!values.has('HEAD')) throw new Error('its HEAD cannot be read')
  for (const line of refs) {
    const [id = '', name = '', target, ...path] = line.split(' ')
    if (name === 'refs/stash' || MIRRORS.test(name)) continue
    values.set(name, target ? SYMBOLIC + target : id)
    if (path[0] && realPath(path.join(' ')) !== root) elsewhere.set(name, path.join(' '))
  }
  // A worktree that is rebasing has no branch checked out, and will yet move one.
  for (const folder of otherWorktrees(repository)) {
    for (const kind of ['rebase-merge', 'rebase-apply']) {
      const name = readSettingsFile(join(folder, kind, 'head-name')).trim()
      if (name.startsWith('refs/')) elsewhere.set(name, folder)
    }
  }
  for (const line of stashes.reverse()) {
    const [, id, date, rest] = /^(\w+) [^\t]*@\{([^\t]*)\}\t(.*)/s.exec(line) ?? []
    if (id) values.set(STASH + id, `${date}\t${rest}`)
  }
  for (const name of operationFiles(repository)) {
    if (tryLstat(join(gitDir, name))?.isFile()) values.set(FILE + name, readFileSync(join(gitDir, name), 'latin1'))
  }
  return view
}
