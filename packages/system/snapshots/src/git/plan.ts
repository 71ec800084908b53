import { join } from 'node:path'
import type { Repository } from '@belay/git'
import { inspect } from '../disk.ts'
import type { Part } from '../history.ts'
import type { Store } from '../store.ts'
import {
  compareViews,
  type GitChange,
  isLeftover,
  isLocal,
  objectsOf,
  type RepositoryStep,
  stashesOf,
} from './changes.ts'
import { ask } from './command.ts'
import { describe, nameOf } from './describe.ts'
import { Quarantine, saveUnreachable, withoutCommitted } from './packs.ts'
import { recordedRepository } from './recorder.ts'
import { readStaged } from './staging.ts'
import { headOf, readView, STAGED, STASH, type View } from './view.ts'

export interface GitConflict {
  /** The ref, file or path, as a person knows it. */
  name: string
  conflict: string
  /** Not even force gets past it. */
  impossible?: true
}

/** What reverting some steps does to the repository. In `changes`, `before` is what is there now. */
export interface GitPlan {
  repository: Repository
  changes: GitChange[]
  now: View
  next: View
  conflicts: GitConflict[]
  warnings: string[]
  /** Brings back the objects that `next` needs, and saves those that it leaves unreachable. No ref has moved yet. */
  prepare(): Promise<RepositoryStep>
  dispose(): void
}

const short = (id: string | undefined): string => id?.slice(0, 12) ?? 'no commit'

/** Works out what reverting the git changes of these steps, given newest first, does. Undefined if they have none. */
export async function planGit(store: Store, parts: Part[]): Promise<GitPlan | undefined> {
  const steps = parts.filter(({ git }) => git.length > 0)
  if (steps.length === 0) return undefined
  const repository = recordedRepository(store.root)
  if (!repository)
    throw new Error(
      `Nothing was changed, because ${store.root} is in no repository any more. Without --git, the files come back.`,
    )
  const keys = new Set(steps.flatMap(({ git }) => git.map(({ key }) => key)))
  const [now, staged] = await Promise.all([
    readView(repository),
    readStaged(repository, new Set([...keys].filter((key) => key.startsWith(STAGED)))),
  ])
  for (const [key, value] of staged) now.values.set(key, value)

  const next: View = { ...now, values: new Map(now.values) }
  const found = steps.flatMap((part) => revert(next.values, part))
  const real = new Map(compareViews(now.values, next.values).map((change) => [change.key, change]))
  // A key that needs no change is listed too, since that is what marks it as reverted.
  const changes = [...keys].map((key): GitChange => {
    const reverts = steps.flatMap(({ step, git }) => (git.some((change) => change.key === key) ? step.number : []))
    return { ...(real.get(key) ?? { key, before: now.values.get(key), after: now.values.get(key) }), reverts }
  })
  const moving = changes.filter(({ key }) => real.has(key))
  const tips = [...new Set([...moving.flatMap(({ key, after }) => objectsOf(key, after))])]

  const quarantine = new Quarantine(repository, store.objects)
  try {
    const all = [
      ...found,
      ...obstacles(repository, moving, now, next),
      ...(await prove(store, quarantine, steps, moving, tips)),
    ]
    return {
      repository,
      changes,
      now,
      next,
      conflicts: [...new Map(all.map((one) => [one.name + one.impossible, one])).values()],
      warnings: await stillOnRemotes(repository, moving),
      dispose: () => quarantine.remove(),
      async prepare() {
        await quarantine.release(tips)
        const commits = { before: headOf(now.values).commit, after: headOf(next.values).commit }
        await describe(repository, moving, [now.values, next.values])
        return {
          changes,
          commits,
          pack: await saveUnreachable(
            repository,
            store.objects,
            await withoutCommitted(repository, moving, commits.before),
            next,
          ),
        }
      },
    }
  } catch (error) {
    quarantine.remove()
    throw error
  }
}

/** Takes one step back from `values`. As with a file, a key must be as the step left it, or as it found it. */
function revert(values: View['values'], { step, git }: Part): GitConflict[] {
  const conflicts: GitConflict[] = []
  const { branch = 'HEAD', commit } = headOf(values)
  const stood = Object.values(step.repository?.commits ?? {})
  const isAtStep = commit === undefined ? stood.filter(Boolean).length < 2 : stood.includes(commit)
  // An index, or an operation under way, makes sense only on the commit that it was made for.
  if (!isAtStep && git.some((change) => isLocal(change.key) && !isLeftover(change)))
    conflicts.push({
      name: nameOf(branch),
      conflict: `is at ${short(commit)}, and step ${step.number} left HEAD at ${short(step.repository?.commits.after)}`,
    })

  const wasOn = step.git?.after?.branch
  if (
    branch !== 'HEAD' &&
    branch !== `refs/heads/${wasOn}` &&
    !git.some(({ key }) => key === 'HEAD') &&
    git.some(({ key, before }) => key === branch && before !== commit)
  )
    conflicts.push({ name: nameOf(branch), conflict: `has been checked out since step ${step.number}` })

  const stashes = new Map(stashesOf(values).map((key) => [key, values.get(key) as string]))
  const order = [...stashes.keys()].filter(
    (key) => !git.some((change) => change.key === key && change.before !== change.after),
  )
  for (const change of git.toSorted((a, b) => (a.older ?? 0) - (b.older ?? 0))) {
    const { key, before, after, older = 0 } = change
    if (key.startsWith(STASH)) {
      if (!before || after) continue
      order.splice(older, 0, key)
      stashes.set(key, before)
      continue
    }
    const value = values.get(key)
    if (value !== after && value !== before && !isLeftover(change)) {
      const what = !value ? 'been deleted' : !after ? 'been made again' : key.includes(':') ? 'changed' : 'moved'
      conflicts.push({ name: nameOf(key), conflict: `has ${what} since step ${step.number}` })
    }
    if (before === undefined) values.delete(key)
    else values.set(key, before)
  }
  for (const key of stashes.keys()) values.delete(key)
  for (const key of order) values.set(key, stashes.get(key) as string)
  return conflicts
}

/** What would make git refuse, or would pull a branch from under another worktree. */
function obstacles({ gitDir, commonDir }: Repository, moving: GitChange[], now: View, next: View): GitConflict[] {
  const refs = moving.filter(({ key }) => key.startsWith('refs/'))
  const wanted = moving.some(({ key }) => key === 'HEAD') ? (headOf(next.values).branch ?? []) : []
  const taken = [refs.map(({ key }) => key), wanted].flat().filter((key) => now.elsewhere.has(key))
  const names = [...next.values.keys()]
  const clashes = refs.flatMap(({ key, before }) => {
    const other = !before && names.find((name) => name.startsWith(`${key}/`) || key.startsWith(`${name}/`))
    return other ? [{ name: nameOf(key), conflict: `cannot be made beside ${nameOf(other)}` }] : []
  })
  const shared = ['packed-refs', 'refs/stash', 'reftable/tables.list', ...refs.map(({ key }) => key)]
  const locks = [join(gitDir, 'index'), join(gitDir, 'HEAD'), ...shared.map((name) => join(commonDir, name))].map(
    (path) => `${path}.lock`,
  )
  return [
    ...taken.map((key) => ({ name: nameOf(key), conflict: `is checked out in ${now.elsewhere.get(key)}` })),
    ...clashes,
    ...locks
      .filter(inspect)
      .map((name) => ({ name, conflict: 'is held. Wait for git to end, or remove that file if no git is running' })),
  ].map((one) => ({ ...one, impossible: true }))
}

/** Proves that the history to be restored is complete. A later `git gc` may have taken what a saved pack builds on. */
async function prove(
  store: Store,
  quarantine: Quarantine,
  parts: Part[],
  moving: GitChange[],
  tips: string[],
): Promise<GitConflict[]> {
  const conflicts: GitConflict[] = []
  for (const { step } of parts) {
    const damage = step.repository?.pack && (await quarantine.add(step.repository.pack))
    if (damage)
      conflicts.push({ name: `the git objects of step ${step.number}`, conflict: `cannot be read: ${damage}` })
  }
  if (tips.length === 0 || (await quarantine.isComplete(tips))) return conflicts
  // What a step's history builds on was saved by whichever later step made that unreachable.
  for (const { number, repository } of store.steps.since(Math.min(...parts.map(({ step }) => step.number)))) {
    if (repository?.pack && !parts.some(({ step }) => step.number === number)) await quarantine.add(repository.pack)
  }
  if (await quarantine.isComplete(tips)) return conflicts
  const why = parts.some(({ step }) => step.repository?.lost)
    ? 'were gone before they could be saved'
    : 'are neither in the repository nor saved'
  const names: string[] = []
  for (const { key, after } of moving.filter(({ key }) => !key.startsWith(STAGED)).slice(0, 20)) {
    if (!(await quarantine.isComplete(objectsOf(key, after)))) names.push(nameOf(key))
  }
  const missing = (names.length > 0 ? names : ['the index']).map((name) => ({
    name,
    conflict: `needs objects that ${why}`,
    impossible: true as const,
  }))
  return [...conflicts, ...missing]
}

async function stillOnRemotes(repository: Repository, moving: GitChange[]): Promise<string[]> {
  const warnings: string[] = []
  for (const { key, before, after } of moving
    .filter(({ key, before }) => before && key.startsWith('refs/heads/'))
    .slice(0, 8)) {
    const kept = after ? [after] : [`--exclude=${nameOf(key)}`, '--branches']
    const dropped = await ask(repository, [
      'rev-list',
      '--ignore-missing',
      '--topo-order',
      before as string,
      '--not',
      ...kept,
      '--',
    ]).catch(() => [])
    const oldest = dropped.at(-1)
    const holders = oldest
      ? await ask(repository, ['for-each-ref', '--format=%(refname:short)', `--contains=${oldest}`, 'refs/remotes'])
      : []
    const holder = holders.find((name) => name.endsWith(`/${nameOf(key)}`)) ?? holders.at(-1)
    if (holder)
      warnings.push(
        `The remote still has commits that this takes off ${nameOf(key)}: they are on ${holder}. Undo changes no remote.`,
      )
  }
  return warnings
}
