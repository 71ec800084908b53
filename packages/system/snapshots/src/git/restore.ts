// Gives the repository the view of a plan. Each part can be repeated, so a restore that was killed can be finished.
import { mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { attempt } from '@belay/errors'
import type { Repository } from '@belay/git'
import { ancestors } from '../disk.ts'
import { DRAFT } from '../restore.ts'
import { type GitChange, isLeftover, stashesOf } from './changes.ts'
import { ask } from './command.ts'
import type { GitPlan } from './plan.ts'
import { refreshStaged, writeStaged } from './staging.ts'
import { FILE, isRef, STAGED, STASH, SYMBOLIC } from './view.ts'

const differing = ({ changes }: GitPlan, matches: (key: string) => boolean): GitChange[] =>
  changes.filter(({ key, before, after }) => before !== after && matches(key))

/** Restores all but the index. It comes before the files, since a ref that has moved meanwhile stops it. */
export async function restoreView(plan: GitPlan, reason: string): Promise<void> {
  const { repository } = plan
  const refs = differing(plan, isRef)
  const transact = async (changes: GitChange[]): Promise<void> => {
    const lines = changes.flatMap(({ key, before, after }) => [
      'option no-deref',
      !after ? `delete ${key} ${before}` : !before ? `create ${key} ${after}` : `update ${key} ${after} ${before}`,
    ])
    if (lines.length > 0)
      await ask(repository, ['update-ref', '-m', reason, '--stdin'], { lines: ['start', ...lines, 'commit'] })
  }
  // A transaction cannot compare a symbolic ref, nor make one.
  const symbolic = refs.filter(({ key, before, after }) => key === 'HEAD' || `${before}${after}`.includes(SYMBOLIC))
  const plain = refs.filter((change) => !symbolic.includes(change) && !isLeftover(change))
  // Git cannot delete `a/b` and make `a` in one transaction.
  const inTheWay = plain.filter(
    ({ key, after }) =>
      !after && plain.some((other) => other.key.startsWith(`${key}/`) || key.startsWith(`${other.key}/`)),
  )
  await transact(inTheWay)
  await transact(plain.filter((change) => !inTheWay.includes(change)))
  for (const { key, after } of symbolic) {
    if (after?.startsWith(SYMBOLIC))
      await ask(repository, ['symbolic-ref', '-m', reason, key, after.slice(SYMBOLIC.length)])
    else await ask(repository, ['update-ref', '-m', reason, '--no-deref', ...(after ? [key, after] : ['-d', key])])
  }
  // Their objects are not saved, so one may be gone.
  for (const change of refs.filter(isLeftover)) await transact([change]).catch(() => {})

  if (plan.changes.some(({ key }) => key.startsWith(STASH))) await restoreStashes(plan)
  for (const { key, after } of differing(plan, (key) => key.startsWith(FILE)))
    restoreFile(repository, key.slice(FILE.length), after)
}

export async function restoreIndex(plan: GitPlan, draft: string): Promise<void> {
  await writeStaged(
    plan.repository,
    differing(plan, (key) => key.startsWith(STAGED)),
    draft,
  )
  await refreshStaged(plan.repository)
}

/** A stash can only be added on top. So those that belong above it are added again, before their old entries go. */
async function restoreStashes({ repository, now, next }: GitPlan): Promise<void> {
  const listed = await ask(repository, ['rev-list', '-g', '--ignore-missing', 'refs/stash', '--'])
  const present = listed.reverse().map((id) => STASH + id)
  // One that the person has made this moment stays.
  const wanted = [
    ...new Set([...stashesOf(next.values), ...present.filter((key) => !now.values.has(key) && !next.values.has(key))]),
  ]
  const kept = new Set<number>()
  for (const [at, key] of present.entries()) if (key === wanted[kept.size]) kept.add(at)
  const added = wanted.slice(kept.size)
  for (const key of added) {
    const [date = '', name = '', email = '', ...message] = next.values.get(key)?.split('\t') ?? []
    const env = date ? { GIT_COMMITTER_DATE: date, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email } : undefined
    await ask(
      repository,
      ['update-ref', '--create-reflog', '-m', message.join('\t') || 'stash', 'refs/stash', key.slice(STASH.length)],
      { env },
    )
  }
  // Oldest first, so that the numbers of the others stay as they are.
  for (const at of [...present.keys()].filter((one) => !kept.has(one)))
    await ask(repository, ['stash', 'drop', '-q', `stash@{${present.length + added.length - 1 - at}}`])
}

function restoreFile({ gitDir }: Repository, name: string, content: string | undefined): void {
  const path = join(gitDir, name)
  if (content !== undefined) {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(join(gitDir, DRAFT), content, 'latin1')
    renameSync(join(gitDir, DRAFT), path)
    return
  }
  rmSync(path, { force: true })
  // Git takes even an empty folder for an operation under way.
  for (const folder of ancestors(name).reverse()) attempt(() => rmdirSync(join(gitDir, folder)))
}
