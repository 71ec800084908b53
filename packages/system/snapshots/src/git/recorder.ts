// The before and after of the workspace's repository. The view and the index are kept under the names of their stamps, so a
// call that leaves git alone starts no git process: it links the two files, and compares the stamps again when it ends.
import { copyFileSync, linkSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '@belay/errors'
import { git, movesSince, type Repository, repositoryOf } from '@belay/git'
import { readSettingsFile } from '@belay/paths'
import { inFolder, makeFolder, sha256, shape } from '@belay/state'
import { draftName, inspect, namesIn, publish } from '../disk.ts'
import type { OpenRepository, OpenStep, Step } from '../steps.ts'
import type { Store } from '../store.ts'
import { changedAt, TICK_MS } from '../tree.ts'
import { compareViews, type GitChange, isLeftover, type RepositoryStep } from './changes.ts'
import { describe } from './describe.ts'
import { type GitReach, ownerOf } from './ownership.ts'
import { saveUnreachable, withoutCommitted } from './packs.ts'
import { compareStaged } from './staging.ts'
import { headOf, readView, type View, witnesses } from './view.ts'

type Part = 'view' | 'index'
const PARTS: Part[] = ['view', 'index']
const MAX_TRIES = 3

/** The workspace's repository, unless that is a partial clone. There, git would fetch whatever object is looked for. */
export function recordedRepository(root: string): Repository | undefined {
  const repository = repositoryOf(root)
  const isPartial =
    repository &&
    /^\s*(promisor\s*=\s*true|partialclone)/im.test(readSettingsFile(join(repository.commonDir, 'config')))
  return repository && !isPartial && inspect(join(repository.gitDir, 'HEAD')) ? repository : undefined
}

/** Whether the steps of a workspace record the history that the `.git` at this path holds. */
export async function coversHistory(root: string, dotGit: string): Promise<boolean> {
  const repository = recordedRepository(root)
  if (!repository || dotGit !== join(repository.root, '.git')) return false
  // Transactions came with git 2.27. This also fails where git is missing, or distrusts the folder's owner.
  return (await git(repository.root, ['update-ref', '--stdin'], 'start\nabort\n')) !== undefined
}

function stampOf(repository: Repository, part: Part): { stamp: string; newest: number } {
  const paths = part === 'index' ? [join(repository.gitDir, 'index')] : witnesses(repository)
  const found = paths.map(inspect)
  const stamp = sha256(
    found.map((stats, at) => `${paths[at]} ${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`).join('\n'),
  ).slice(0, 32)
  return { stamp, newest: found.reduce((newest, stats) => Math.max(newest, stats?.mtimeMs ?? 0), 1) }
}

/** Puts a part as it is now into `file`. Returns its stamp, if that can be trusted. */
async function capture(
  { folder }: Store,
  repository: Repository,
  part: Part,
  file: string,
): Promise<string | undefined> {
  const cache = join(folder, 'git')
  for (let tries = 1; ; tries++) {
    const { stamp, newest } = stampOf(repository, part)
    const cached = join(cache, `${part}-${stamp}`)
    rmSync(file, { force: true })
    try {
      inFolder(file, () => linkSync(cached, file))
      return stamp
    } catch {
      // It is not cached, or the disk has no hard links.
    }
    await sleep(Math.min(TICK_MS, Math.max(0, newest + TICK_MS - Date.now())))
    const isSettled = changedAt({ ctimeMs: newest }, Date.now() + 1) > 0
    if (part === 'view') {
      const { values, elsewhere } = await readView(repository)
      publish(file, JSON.stringify([[...values], [...elsewhere]]))
    } else if (inspect(join(repository.gitDir, 'index'))) copyFileSync(join(repository.gitDir, 'index'), file)
    // Git takes an index that is missing for an empty one.
    else return stamp
    const isSteady = stampOf(repository, part).stamp === stamp
    if (!isSteady && tries < MAX_TRIES) continue
    if (!isSteady || !isSettled) return undefined
    makeFolder(cache)
    for (const name of namesIn(cache)) if (name.startsWith(part)) rmSync(join(cache, name), { force: true })
    attempt(() => linkSync(file, cached))
    return stamp
  }
}

const isPair = shape.fields({ 0: shape.text, 1: shape.text })

function loadView(file: string): View {
  const stored = attempt(() => JSON.parse(readFileSync(file, 'utf8')))
  if (!shape.list(shape.list(isPair))(stored)) throw new Error(`${file} is missing or damaged`)
  const [values, elsewhere] = stored
  return { values: new Map(values), elsewhere: new Map(elsewhere) }
}

/** Saves the repository's before. */
export async function openRepository(
  store: Store,
  step: OpenStep,
  reach: GitReach,
): Promise<OpenRepository | undefined> {
  const repository = recordedRepository(store.root)
  if (!repository) return undefined
  const [view, index] = await Promise.all(
    PARTS.map((part) => capture(store, repository, part, store.steps.companion(step, part))),
  )
  return { ...reach, stamps: { view, index } }
}

/** What the step has done to the repository, if anything. */
export async function compareRepository(
  store: Store,
  step: OpenStep,
  open: OpenRepository,
  isUnsure: boolean,
): Promise<RepositoryStep | undefined> {
  const repository = recordedRepository(store.root)
  const changed = PARTS.filter((part) => repository && stampOf(repository, part).stamp !== open.stamps[part])
  if (!repository || changed.length === 0) return undefined

  const before = (part: Part): string => store.steps.companion(step, part)
  const drafts = new Map(changed.map((part) => [part, draftName(before(part))]))
  const after = (part: Part): string => drafts.get(part) ?? before(part)
  try {
    const [staged] = await Promise.all([
      drafts.has('index')
        ? capture(store, repository, 'index', after('index')).then(() =>
            compareStaged(repository, [before('index'), after('index')]),
          )
        : [],
      drafts.has('view') && capture(store, repository, 'view', after('view')),
    ])
    const views: [View, View] = [loadView(before('view')), loadView(after('view'))]
    const [old, now] = views
    // With more commits than the call has commands for, somebody else has committed meanwhile.
    const moves =
      step.head && open.moves === 'head' && drafts.has('view') ? await movesSince(store.root, step.head) : []
    isUnsure ||= moves.filter(({ how }) => how === 'commit').length > (open.commits ?? Infinity)
    const changes = withoutOthers(
      [...compareViews(old.values, now.values), ...staged],
      store.steps.since(step.after),
    ).flatMap((change): GitChange[] => {
      const owner = ownerOf(change, open, views)
      return owner === 'nobody' ? [] : [owner === 'call' && !isUnsure ? change : { ...change, owner: 'perhaps' }]
    })
    if (changes.every(isLeftover)) return undefined

    const commits = { before: headOf(old.values).commit, after: headOf(now.values).commit }
    const [grown, uncommitted] = await Promise.all([
      describe(repository, changes, [old.values, now.values]),
      withoutCommitted(repository, changes, commits.before, before('index')).catch(() => changes),
    ])
    return await saveUnreachable(
      repository,
      store.objects,
      uncommitted.filter((change) => !grown.has(change)),
      now,
    ).then(
      (pack) => ({ changes, commits, pack }),
      () => ({ changes, commits, lost: true }),
    )
  } finally {
    for (const draft of drafts.values()) rmSync(draft, { force: true })
  }
}

/** Leaves out what the steps that ended meanwhile account for. */
function withoutOthers(changes: GitChange[], ended: Step[]): GitChange[] {
  const theirs = new Map(
    ended
      .flatMap(({ repository }) => repository?.changes ?? [])
      .flatMap((change) => (change.owner ? [] : [[change.key, change] as const])),
  )
  return changes
    .map((change) => (theirs.has(change.key) ? { ...change, before: theirs.get(change.key)?.after } : change))
    .filter(({ before, after }) => before !== after)
}
