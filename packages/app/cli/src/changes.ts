import { isUtf8 } from 'node:buffer'
import { attempt } from '@belay/errors'
import {
  type Change,
  describeRepository,
  type Entry,
  isChosen,
  netChanges,
  type Selection,
  type Snapshots,
} from '@belay/snapshots'
import { decodeIfText, diffLines, splitLines } from '@belay/workspace'
import type { Invocation } from './command.ts'
import { printLeft } from './steps.ts'
import { oneLine } from './terminal.ts'

const MAX_DIFFED_MB = 8
const MAX_EDITS = 5000

/** Prints what the selected steps changed. The default is the last session that was not fully undone. */
export async function printChanges(cli: Invocation, snapshots: Snapshots, selection: Selection): Promise<void> {
  await snapshots.settle()
  const chosen = withDefault(snapshots, { ...selection, git: !selection.paths?.length })
  const parts = chosen ? snapshots.select(chosen) : []
  const changes = netChanges(parts)
  const files = changes.filter(({ before, after }) => [before, after].some((side) => side && side.type !== 'folder'))
  const listed: object[] = []
  const inGit = parts
    .toReversed()
    .flatMap(({ step, git }) =>
      describeRepository(git, step.repository?.lost).map((text) => ({ step: step.number, text })),
    )
  // `git apply` passes over such lines. A program that reads the JSON expects only files, unless it asks for more.
  for (const { step, text } of inGit) {
    if (!cli.has('json')) cli.out.line(['cyan', `# git, step ${step}: `], oneLine(text, 200))
    else if (cli.has('git')) listed.push({ change: 'git', step, text })
  }
  for (const change of files) {
    const diff = await render(snapshots, change)
    const kind = !change.before ? 'added' : change.after ? 'modified' : 'deleted'
    if (cli.has('json')) listed.push({ path: change.path, change: kind, diff })
    else if (cli.io.stdout.isTTY) cli.out.diff(diff)
    else cli.out.result(diff)
  }
  if (cli.has('json')) cli.out.json(listed)
  else if (files.length + inGit.length === 0) cli.err.line('No changes.')
  if (cli.has('json')) return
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
  const texts = attempt(() => [textOf(snapshots, before), textOf(snapshots, after)])
  if (!texts)
    return `${lines.join('\n')}\nFiles ${from} and ${to} differ, and a saved copy has been pruned or is damaged\n`
  const [old, now] = texts
  const sameBytes = before?.type === 'file' && after?.type === 'file' && before.object === after.object
  if (old === undefined || now === undefined) {
    const isLarge = [before, after].some((side) => side?.type === 'file' && side.size > MAX_DIFFED_MB * 2 ** 20)
    const large = `Files ${from} and ${to} differ, and one is over ${MAX_DIFFED_MB} MB, so their lines are not compared`
    if (!sameBytes) lines.push(isLarge ? large : `Binary files ${from} and ${to} differ`)
  } else if (old !== now) {
    const hunks = await diffLines(splitLines(old), splitLines(now), MAX_EDITS)
    lines.push(`--- ${from}`, `+++ ${to}`, hunks.join('\n'))
  }
  return `${lines.join('\n')}\n`
}

function gitMode(entry: Entry | undefined): string {
  return entry?.type === 'file' ? (0o100000 | entry.mode).toString(8) : '120000'
}

/** Returns undefined for content that is binary, too large or was never saved. */
function textOf(snapshots: Snapshots, entry: Entry | undefined): string | undefined {
  if (entry?.type !== 'file') return entry?.type === 'link' ? entry.target : ''
  const bytes = entry.size <= MAX_DIFFED_MB * 2 ** 20 ? snapshots.content(entry) : undefined
  // A byte-order mark stays, or `git apply` would not find the first line.
  return bytes && (isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : decodeIfText(bytes))
}
