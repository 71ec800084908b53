// Prints the outcome of an undo or a redo.
import { type Action, describeGaps, describeSteps, listSome, mayBeUsers, type Reversal, verbOf } from '@belay/snapshots'
import { oneLine, type Printer, type Span } from './terminal.ts'

export type Kind = 'undo' | 'redo'

const MAX_LISTED = 40
const MAX_MARKED = 5
const MAX_HINTS = 6
const HEADINGS = {
  undo: { planned: 'Would undo', done: 'Undid' },
  redo: { planned: 'Would take back', done: 'Took back' },
  between: { planned: 'Would return versions from during', done: 'Returned versions from during' },
  resumed: { planned: 'Would finish', done: 'Finished' },
}

export const isFolder = ({ before, after }: Action): boolean => (after ?? before)?.type === 'folder'

function printActions(out: Printer, actions: Action[], label: (action: Action) => Span[]): void {
  for (const action of actions.slice(0, MAX_LISTED)) out.line('  ', ...label(action))
  if (actions.length > MAX_LISTED) out.line(`  and ${actions.length - MAX_LISTED} more; --json lists them all`)
}

function describeAction(action: Action, isMarked: boolean): Span[] {
  const { path, conflict, impossible, after } = action
  const written = after && !impossible
  const remark = conflict ? `${conflict}${written ? '; overwritten' : ''}` : isMarked ? 'not predicted' : ''
  const name = isFolder(action) ? `${path}/` : path
  return [[written ? 'green' : 'red', verbOf(action).padEnd(9)], name, remark && ['dim', `  (${remark})`]]
}

export function printDone(
  out: Printer,
  kind: Kind | 'between',
  { status, steps, actions, git, resumed, missing = [], repository, reinstall = [] }: Reversal,
): void {
  const [only] = steps.length === 1 ? steps : []
  const subject = only ? `step ${only.number}: ${oneLine(only.title)}` : describeSteps(steps)
  const { planned, done } = HEADINGS[resumed ? 'resumed' : kind]
  out.line(['bold', `${status === 'done' ? done : planned} ${subject}`])

  // Leave out a folder if a file in it is listed.
  const parents = new Set(actions.map(({ path }) => path.slice(0, Math.max(0, path.lastIndexOf('/')))))
  const listed = actions.filter((action) => !isFolder(action) || !parents.has(action.path))
  // A mark on every line of a build's output would point at nothing.
  const doubtful = listed.filter(mayBeUsers)
  const marks = doubtful.length <= MAX_MARKED
  printActions(out, listed, (action) => describeAction(action, marks && mayBeUsers(action)))
  if (!marks)
    out.line([
      'dim',
      `  No command named ${doubtful.length} of these files, so a save of yours while it ran may be among them.`,
    ])
  for (const text of repository?.changes ?? [])
    out.line('  ', ['cyan', 'git'.padEnd(9)], `${resumed ? '' : 'taken back: '}${oneLine(text)}`)
  for (const { name, conflict } of repository?.conflicts ?? []) out.line(['dim', `  ${name} ${conflict}; overwritten`])
  if (actions.length === 0 && !repository) out.line('  No file needs to change.')
  const gaps = [...new Map(steps.flatMap((step) => step.uncovered.map((gap) => [gap.path, gap]))).values()]
  if (gaps.length > 0) out.line(['yellow', 'Not covered, so left as it is: '], describeGaps(gaps))
  for (const what of missing) out.line(['yellow', 'No longer stored, so not undone: '], what)
  for (const command of reinstall) out.line('To bring the installed dependencies in line: ', ['bold', command])
  if (!git) return
  printWayBack(out, `${git.reason} No ref was moved for that. To go back there too: `, git.afterwards ?? git.command)
}

/** Undo cannot take back a git command that the user types, so one that drops commits comes with a warning. */
function printWayBack(out: Printer, lead: string, command: string): void {
  out.line(lead, ['bold', command])
  if (/^git (reset|update-ref -d) /.test(command))
    out.line(['yellow', 'That takes every later commit off the branch, your own too. Only the reflog keeps them.'])
}

/** `command` is what was refused, typed out, so that the advice to force it means the same steps. */
export function printRefusal(
  err: Printer,
  kind: Kind,
  { status, steps, actions, git, missing = [], repository }: Reversal,
  command: string,
): void {
  const other = kind === 'undo' ? 'redo' : 'undo'
  const gaps = steps.flatMap(({ uncovered }) => uncovered)
  if (status === 'nothing') {
    err.line(`Nothing to ${kind}.`, gaps.length > 0 ? ` Undo does not cover ${describeGaps(gaps)}.` : '')
    for (const what of missing) err.line(`No longer stored: ${what}.`)
  } else if (status === 'stopped' && git) {
    err.line(`Nothing was changed. ${git.reason}`)
    if (git.steps) err.line('To go back: ', ['bold', git.steps])
    printWayBack(err, git.steps ? 'Or with git itself: ' : 'To go back: ', git.command)
    err.line(`\`${command} --force\` restores the files here all the same.`)
  } else {
    err.line(`Nothing was changed, because this stands in the way of the ${kind} of ${describeSteps(steps)}:`)
    const conflicts = actions.filter(({ conflict }) => conflict)
    printActions(err, conflicts, ({ path, conflict }) => [['red', path], ` ${conflict}`])
    for (const what of missing) err.line(`  ${what}`)
    const inGit = repository?.conflicts ?? []
    for (const { name, conflict } of inGit) err.line('  ', ['red', name], ` ${conflict}`)
    if (inGit.some(({ impossible }) => impossible)) return
    const forced =
      inGit.length === 0 && conflicts.every(({ impossible }) => impossible)
        ? 'does the rest'
        : `goes ahead, and \`belay ${other}\` can take that back`
    err.line(`\`${command} --force\` ${forced}.${inGit.length > 0 ? '' : ' --path limits it to other files.'}`)
  }
}

export function printGitLeft(out: Printer, left: NonNullable<Reversal['gitLeft']>): void {
  for (const perhaps of [undefined, true]) {
    const some = left.filter((one) => one.perhaps === perhaps)
    if (some.length > 0)
      out.line(['yellow', perhaps ? "Left as it is in git, since it may not be the agent's:" : 'Left as it is in git:'])
    for (const { step, changes } of some.slice(0, MAX_HINTS))
      out.line(
        `  \`belay undo ${step} --git${perhaps ? ' --all' : ''}\` takes back ${oneLine(listSome(changes, 4), 200)}`,
      )
    if (some.length > MAX_HINTS) out.line(`  and ${some.length - MAX_HINTS} more steps; --json lists them all`)
  }
}

export function printBetween(out: Printer, between: NonNullable<Reversal['between']>): void {
  if (between.length === 0) return
  out.line(['yellow', 'Files had other versions while a call was open, which may be your own saves:'])
  const latest = between.toSorted((a, b) => a.age - b.age || b.step - a.step)
  for (const { step, age, paths } of latest.slice(0, MAX_HINTS))
    out.line(
      `  \`belay undo ${step} --between ${age}\` returns ${age > 1 ? 'an earlier version of ' : ''}${listSome(paths)}`,
    )
  if (latest.length > MAX_HINTS) out.line(`  and ${latest.length - MAX_HINTS} more; --json lists them all`)
}
