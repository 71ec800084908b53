// What `belay diff` and `runtime.diff` give.
import { formatHunks } from '@belay/workspace'
import { MAX_COMPARED_MB } from '../compare.ts'
import type { Change, Entry } from '../entry.ts'
import { describeRepository } from '../git/changes.ts'
import { netChanges } from '../history.ts'
import { isChosen, type Selection } from '../selection.ts'
import type { Snapshots } from '../snapshots.ts'

export interface FileDiff {
  path: string
  change: 'added' | 'modified' | 'deleted'
  /** In git's format, so that `git apply` takes it. Absent with `stat`. */
  diff?: string
  /** With `stat`: its lines, or where those are not compared, its `bytes` before and after. */
  added?: number
  removed?: number
  bytes?: [number, number]
}

export interface GitDiff {
  change: 'git'
  step: number
  text: string
}

/** The steps that a diff shows. The default is the last session that was not fully undone. */
export function shownSelection(snapshots: Snapshots, given: Selection): Selection | undefined {
  const selection = { ...given, git: !given.paths?.length }
  if (isChosen(selection)) return { ...selection, reverted: selection.step !== undefined }
  const [latest] = snapshots.select(selection)
  return latest && { ...selection, session: latest.step.session }
}

/** A program that reads it expects only files, unless it asks for `git`. */
export async function reportDiff(
  snapshots: Snapshots,
  { stat, ...selection }: Selection & { stat?: boolean },
): Promise<(FileDiff | GitDiff)[]> {
  await snapshots.settle()
  const chosen = shownSelection(snapshots, selection)
  const parts = chosen ? snapshots.selectWithHunks(chosen) : []
  const report: (FileDiff | GitDiff)[] = (selection.git ? parts.toReversed() : []).flatMap(({ step, git }) =>
    describeRepository(git, step.repository?.lost).map((text) => ({ change: 'git' as const, step: step.number, text })),
  )
  for (const change of netChanges(parts)) {
    const { path, before, after } = change
    if ([before, after].every((side) => !side || side.type === 'folder')) continue
    const content = stat ? await measure(snapshots, change) : { diff: await render(snapshots, change) }
    report.push({ path, change: !before ? 'added' : after ? 'modified' : 'deleted', ...content })
  }
  return report
}

async function measure(snapshots: Snapshots, change: Change): Promise<Pick<FileDiff, 'added' | 'removed' | 'bytes'>> {
  const compared = await snapshots.compare(change)
  const size = (side?: Entry): number => (side?.type === 'file' ? side.size : 0)
  return compared.kind === 'text'
    ? { added: compared.added, removed: compared.removed }
    : { bytes: [size(change.before), size(change.after)] }
}

async function render(snapshots: Snapshots, change: Change): Promise<string> {
  const [before, after] = [change.before, change.after].map((side) => (side?.type === 'folder' ? undefined : side))
  const name = (prefix: string): string => {
    const path = `${prefix}/${change.path.replace(/^\//, '')}`
    return /[\p{Cc}"\\]/u.test(path) ? JSON.stringify(path) : path
  }
  const lines = [`diff --git ${name('a')} ${name('b')}`]
  if (!before) lines.push(`new file mode ${gitMode(after)}`)
  else if (!after) lines.push(`deleted file mode ${gitMode(before)}`)
  else if (gitMode(before) !== gitMode(after)) lines.push(`old mode ${gitMode(before)}`, `new mode ${gitMode(after)}`)

  const [from, to] = [before ? name('a') : '/dev/null', after ? name('b') : '/dev/null']
  const isSame = before?.type === 'file' && after?.type === 'file' && before.object === after.object
  const compared = isSame ? undefined : await snapshots.compare({ before, after })
  const remarks = {
    lost: `Files ${from} and ${to} differ, and a saved copy has been pruned or is damaged`,
    large: `Files ${from} and ${to} differ, and one is over ${MAX_COMPARED_MB} MB, so their lines are not compared`,
    binary: `Binary files ${from} and ${to} differ`,
  }
  if (compared && compared.kind !== 'text') lines.push(remarks[compared.kind])
  else if (compared?.hunks.length) lines.push(`--- ${from}`, `+++ ${to}`, formatHunks(compared.hunks).join('\n'))
  return `${lines.join('\n')}\n`
}

function gitMode(entry: Entry | undefined): string {
  return entry?.type === 'file' ? (0o100000 | entry.mode).toString(8) : '120000'
}
