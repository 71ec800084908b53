import {
  type Action,
  describeGaps,
  describeSteps,
  isChosen,
  type Reversal,
  type RevertOptions,
  type Snapshots,
} from '@belay/snapshots'
import { canAsk, readLine } from './ask.ts'
import { type Command, EXIT, type Invocation } from './command.ts'
import { ALL_FLAG, openSnapshots, printLeft, readSelection, SELECTION_FLAGS, SELECTION_USAGE } from './steps.ts'
import { oneLine, type Printer, type Span } from './terminal.ts'

type Kind = 'undo' | 'redo'

const MAX_LISTED = 40
const HEADINGS = {
  undo: { planned: 'Would undo', done: 'Undid' },
  redo: { planned: 'Would take back', done: 'Took back' },
  resumed: { planned: 'Would finish', done: 'Finished' },
}

export function reversalCommand(kind: Kind, help: string): Command {
  return {
    usage: [`${kind} ${SELECTION_USAGE}`],
    maxArgs: 1,
    help,
    flags: {
      ...SELECTION_FLAGS,
      ...(kind === 'undo' && ALL_FLAG),
      'dry-run': { help: 'show what would change, and change nothing' },
      force: { help: 'overwrite later edits, and go across a branch switch; that too can be taken back' },
    },
    async run(cli) {
      const options = { ...readSelection(cli), dryRun: cli.has('dry-run'), force: cli.has('force') }
      const snapshots = await openSnapshots(cli)
      const by = cli.io.agent?.session
      if (by === undefined || isChosen(options) || kind === 'redo')
        return reverse(cli, snapshots, kind, { ...options, by })
      // To an agent, the latest step is its own latest.
      const [own] = snapshots
        .select({ ...options, all: false, session: by })
        .filter(({ changes }) => changes.length > 0)
      const step = own?.step.late?.completes ? own.step.late.follows : own?.step.number
      return reverse(cli, snapshots, kind, { ...options, by, session: by, step })
    },
  }
}

async function reverse(cli: Invocation, snapshots: Snapshots, kind: Kind, options: RevertOptions): Promise<number> {
  const asks = kind === 'undo' && !options.dryRun && !cli.has('json') && canAsk(cli)
  const authorize = options.dryRun ? undefined : cli.io.agent?.authorize
  const preview = asks || authorize ? await snapshots[kind]({ ...options, dryRun: true }) : undefined
  // A newer step may end while the user is answering, and that one was not previewed.
  const upTo = preview && Math.max(0, ...preview.steps.map(({ number }) => number))
  if (preview?.status === 'planned') await authorize?.(preview, snapshots)
  const keep = asks && preview ? await chooseKept(cli, preview) : []
  if (!keep) return EXIT.interrupted

  const reversal = await snapshots[kind]({ ...options, upTo, keep })
  const warnings = new Set([...(preview?.warnings ?? []), ...reversal.warnings])
  const succeeded = reversal.status === 'done' || reversal.status === 'planned'
  if (cli.has('json')) cli.out.json(toJson({ ...reversal, left: (preview ?? reversal).left }))
  else if (succeeded) printDone(cli.out, kind, reversal)
  else printRefusal(cli.err, kind, reversal)
  if (!cli.has('json')) {
    printLeft(succeeded ? cli.out : cli.err, (preview ?? reversal).left ?? [], 'undo')
    for (const warning of warnings) cli.err.warning(warning)
  }
  return succeeded && !reversal.actions.some(({ impossible }) => impossible) ? EXIT.ok : EXIT.failed
}

/** Asks which changes to keep, since some may be the user's own edits. Returns undefined if they cancel. */
async function chooseKept(cli: Invocation, { status, actions }: Reversal): Promise<string[] | undefined> {
  const unpredicted = actions.filter((action) => action.unpredicted && !isFolder(action))
  if (unpredicted.length === 0 || status === 'stopped') return []
  cli.err.line('Belay cannot tell that the agent made these changes, so they may be edits of your own:')
  for (const [index, { path }] of unpredicted.entries()) cli.err.line(`  ${index + 1}. ${path}`)
  const prompt = 'Leave any as they are? Give their numbers or "all", or press Enter to undo them › '
  for (;;) {
    const typed = await readLine(cli, prompt)
    if (typed === undefined) return undefined
    if (typed.trim() === 'all') return unpredicted.map(({ path }) => path)
    const chosen = typed.split(/[\s,]+/).flatMap((word) => (word ? [unpredicted[Number(word) - 1]?.path] : []))
    if (chosen.every((path) => path !== undefined)) return chosen
    cli.err.line(`The numbers go from 1 to ${unpredicted.length}.`)
  }
}

const isFolder = ({ before, after }: Action): boolean => (after ?? before)?.type === 'folder'

function verb({ after, merged, impossible }: Action): string {
  return impossible ? 'skipped' : !after ? 'removed' : merged ? 'merged' : 'restored'
}

function printActions(out: Printer, actions: Action[], label: (action: Action) => Span[]): void {
  for (const action of actions.slice(0, MAX_LISTED)) out.line('  ', ...label(action))
  if (actions.length > MAX_LISTED) out.line(`  and ${actions.length - MAX_LISTED} more; --json lists them all`)
}

function describeAction(action: Action): Span[] {
  const { path, conflict, impossible, unpredicted, after } = action
  const written = after && !impossible
  const remark = conflict ? `${conflict}${written ? '; overwritten' : ''}` : unpredicted ? 'not predicted' : ''
  const name = isFolder(action) ? `${path}/` : path
  return [[written ? 'green' : 'red', verb(action).padEnd(9)], name, remark && ['dim', `  (${remark})`]]
}

function printDone(out: Printer, kind: Kind, { status, steps, actions, git, resumed }: Reversal): void {
  const [only] = steps.length === 1 ? steps : []
  const subject = only ? `step ${only.number}: ${oneLine(only.title)}` : describeSteps(steps)
  const { planned, done } = HEADINGS[resumed ? 'resumed' : kind]
  out.line(['bold', `${status === 'done' ? done : planned} ${subject}`])

  // Leave out a folder if a file in it is listed.
  const parents = new Set(actions.map(({ path }) => path.slice(0, Math.max(0, path.lastIndexOf('/')))))
  const listed = actions.filter((action) => !isFolder(action) || !parents.has(action.path))
  printActions(out, listed, describeAction)
  if (actions.length === 0) out.line('  No file needs to change.')
  const gaps = [...new Map(steps.flatMap((step) => step.uncovered.map((gap) => [gap.path, gap]))).values()]
  if (gaps.length > 0) out.line(['yellow', 'Not covered, so left as it is: '], describeGaps(gaps))
  if (!git) return
  const advice = `${git.reason} Belay moves neither HEAD nor the branch. To go back there too: `
  out.line(advice, ['bold', git.afterwards ?? git.command])
}

function printRefusal(err: Printer, kind: Kind, { status, steps, actions, git }: Reversal): void {
  const other = kind === 'undo' ? 'redo' : 'undo'
  const gaps = steps.flatMap(({ uncovered }) => uncovered)
  if (status === 'nothing') {
    err.line(`Nothing to ${kind}.`, gaps.length > 0 ? ` Undo does not cover ${describeGaps(gaps)}.` : '')
  } else if (status === 'stopped' && git) {
    err.line(`Nothing was changed. ${git.reason}\nTo go back: `, ['bold', git.command])
    err.line(`\`belay ${kind} --force\` restores the files here all the same.`)
  } else {
    err.line(`Nothing was changed, because this stands in the way of the ${kind} of ${describeSteps(steps)}:`)
    const conflicts = actions.filter(({ conflict }) => conflict)
    printActions(err, conflicts, ({ path, conflict }) => [['red', path], ` ${conflict}`])
    const forced = conflicts.every(({ impossible }) => impossible)
      ? 'does the rest'
      : `goes ahead, and \`belay ${other}\` can take that back`
    err.line(`\`belay ${kind} --force\` ${forced}. --path limits it to other files.`)
  }
}

function toJson({ steps, actions, ...rest }: Reversal): object {
  return {
    ...rest,
    steps: steps.map(({ number, session, title, uncovered }) => ({ number, session, title, uncovered })),
    files: actions.map((action) => {
      const { path, conflict, unpredicted = false } = action
      return { path, action: verb(action), unpredicted, conflict }
    }),
  }
}
