import {
  type Change,
  describeRepository,
  type Entry,
  isChosen,
  MAX_COMPARED_MB,
  netChanges,
  type Selection,
  type Snapshots,
} from '@belay/snapshots'
import { formatHunks } from '@belay/workspace'
import type { Invocation } from './command.ts'
import { measure, printStat } from './diff-stat.ts'
import { paged } from './pager.ts'
import { printLeft } from './steps.ts'
import { oneLine } from './terminal.ts'

/** Prints what the selected steps changed. The default is the last session that was not fully undone. */
export async function printChanges(cli: Invocation, snapshots: Snapshots, selection: Selection): Promise<void> {
  await snapshots.settle()
  const chosen = withDefault(snapshots, { ...selection, git: !selection.paths?.length })
  const parts = chosen ? snapshots.selectWithHunks(chosen) : []
  const changes = netChanges(parts)
  const files = changes.filter(({ before, after }) => [before, after].some((side) => side && side.type !== 'folder'))
  const inGit = parts
    .toReversed()
    .flatMap(({ step, git }) =>
      describeRepository(git, step.repository?.lost).map((text) => ({ step: step.number, text })),
    )
  const kindOf = ({ before, after }: Change): string => (!before ? 'added' : after ? 'modified' : 'deleted')
  await paged(cli, async (out) => {
    // A program that reads the JSON expects only files, unless it asks for more.
    const listed: object[] = cli.has('git') ? inGit.map((one) => ({ change: 'git', ...one })) : []
    // `git apply` passes over such lines.
    for (const { step, text } of cli.has('json') ? [] : inGit)
      out.line(['cyan', `# git, step ${step}: `], oneLine(text, 200))
    if (cli.has('stat')) {
      const stats = await measure(snapshots, files)
      if (!cli.has('json')) return printStat(out, stats)
      return out.json([
        ...listed,
        ...stats.map(({ change, ...counts }) => ({ path: change.path, change: kindOf(change), ...counts })),
      ])
    }
    for (const change of files) {
      const diff = await render(snapshots, change)
      if (cli.has('json')) listed.push({ path: change.path, change: kindOf(change), diff })
      else if (cli.io.stdout.isTTY) out.diff(diff)
      else out.result(diff)
    }
    if (cli.has('json')) out.json(listed)
  })
  if (cli.has('json')) return
  if (files.length + inGit.length === 0) cli.err.line('No changes.')
  printLeft(cli.err, snapshots.leftOut(chosen ?? selection), 'diff')
  for (const title of snapshots.running()) cli.err.line(['yellow', 'Not shown until it has ended: '], oneLine(title))
}

function withDefault(snapshots: Snapshots, selection: Selection): Selection | undefined {
  if (isChosen(selection)) return { ...selection, reverted: selection.step !== undefined }
  const [latest] = snapshots.select(selection)
  return latest && { ...selection, session: latest.step.session }
}

/** One file's change in git's format, so that `git apply` takes it. */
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
