import { quote } from '@belay/shell-syntax'
import {
  describeRepository,
  isChosen,
  type Reversal,
  type RevertOptions,
  reportReversal,
  type Snapshots,
} from '@belay/snapshots'
import { canAsk, readLine } from './ask.ts'
import { type Command, EXIT, type Invocation } from './command.ts'
import { isFolder, type Kind, printBetween, printDone, printGitLeft, printRefusal } from './reversal-report.ts'
import {
  ALL_FLAG,
  openSnapshots,
  printElsewhere,
  printLeft,
  readSelection,
  SELECTION_FLAGS,
  SELECTION_USAGE,
} from './steps.ts'
import { oneLine } from './terminal.ts'

const UNDO_FLAGS = {
  git: { help: 'also take back what the steps did to git: commits, branches, tags, stashes and the index' },
  between: { value: 'K', help: 'with a step: the version that files had while it was open; 1 is the last' },
}

export function reversalCommand(kind: Kind, help: string): Command {
  return {
    usage: [`${kind} ${SELECTION_USAGE}`],
    maxArgs: 1,
    help,
    flags: {
      ...SELECTION_FLAGS,
      ...(kind === 'undo' && { ...ALL_FLAG, ...UNDO_FLAGS }),
      'dry-run': { help: 'show what would change, and change nothing' },
      force: { help: 'overwrite later edits, and go across a branch switch; that too can be taken back' },
    },
    async run(cli) {
      const options = {
        ...readSelection(cli, kind),
        between: cli.number('between'),
        git: cli.has('git'),
        dryRun: cli.has('dry-run'),
        force: cli.has('force'),
      }
      if (options.between && !options.step) throw cli.usageError('--between needs the number of a step.')
      const snapshots = await openSnapshots(cli)
      if (kind === 'undo' && !options.step) printElsewhere(cli)
      const by = cli.io.agent?.session
      if (by === undefined || isChosen(options) || kind === 'redo')
        return reverse(cli, snapshots, kind, { ...options, by })
      // To an agent, the latest step is its own latest.
      const [own] = snapshots
        .select({ ...options, all: false, session: by })
        .filter(({ changes, git }) => changes.length + git.length > 0)
      const step = own?.step.late?.completes ? own.step.late.follows : own?.step.number
      return reverse(cli, snapshots, kind, { ...options, by, session: by, step })
    },
  }
}

async function reverse(cli: Invocation, snapshots: Snapshots, kind: Kind, given: RevertOptions): Promise<number> {
  const asks = kind === 'undo' && !given.dryRun && !cli.has('json') && canAsk(cli)
  const options = asks ? await offerGit(cli, snapshots, given) : given
  if (!options) return EXIT.interrupted
  const authorize = options.dryRun ? undefined : cli.io.agent?.authorize
  const preview = asks || authorize ? await snapshots[kind]({ ...options, dryRun: true, endsRunning: true }) : undefined
  // A newer step may end while the user is answering, and that one was not previewed.
  const upTo = preview && Math.max(0, ...preview.steps.map(({ number }) => number))
  if (preview?.status === 'planned') await authorize?.(preview, snapshots)
  const keep = asks && preview ? await chooseKept(cli, preview) : []
  if (!keep) return EXIT.interrupted

  const reversal = await snapshots[kind]({ ...options, upTo, keep })
  const warnings = new Set([...(preview?.warnings ?? []), ...reversal.warnings])
  const succeeded = reversal.status === 'done' || reversal.status === 'planned'
  // Only the preview knows of the steps that were passed over.
  const { left = [], between, gitLeft } = preview ?? reversal
  const typed = cli.argv.filter((word) => word !== '--dry-run' && word !== '--force').map(quote)
  if (cli.has('json')) cli.out.json(reportReversal({ ...reversal, left, between, gitLeft }))
  else if (succeeded) printDone(cli.out, options.between ? 'between' : kind, reversal)
  else printRefusal(cli.err, kind, reversal, ['belay', kind, ...typed].join(' '))
  if (reversal.status === 'nothing' && cli.has('turn') && !cli.has('json'))
    cli.err.line('A new turn begins with each prompt. For the one before: ', ['bold', `belay ${kind} --last-turn`])
  if (!cli.has('json')) {
    const out = succeeded ? cli.out : cli.err
    printLeft(out, left, 'undo')
    printGitLeft(out, gitLeft ?? [])
    printBetween(out, between ?? [])
    for (const warning of warnings) cli.err.warning(warning)
  }
  return succeeded && !reversal.missing && !reversal.unmoved && !reversal.actions.some(({ impossible }) => impossible)
    ? EXIT.ok
    : EXIT.failed
}

/** Asks whether git is to go back too, if that is a part of what was chosen. Returns undefined if the user cancels. */
async function offerGit(
  cli: Invocation,
  snapshots: Snapshots,
  options: RevertOptions,
): Promise<RevertOptions | undefined> {
  const isOpen = !options.git && !options.between && !options.paths?.length
  const parts = isOpen ? snapshots.select({ ...options, git: true }).filter(({ git }) => git.length > 0) : []
  if (parts.length === 0) return options
  const upTo = snapshots.lastStep()
  for (const { step, git } of parts)
    cli.err.line(`Step ${step.number} changed git: ${oneLine(step.title)}\n  ${describeRepository(git).join('\n  ')}`)
  const typed = await readLine(cli, 'Take that back too? [y/N] › ')
  if (typed === undefined) return undefined
  // A step that ends while the user is answering was not offered.
  return /^\s*y/i.test(typed) ? { ...options, git: true, upTo } : options
}

/** Asks which changes to keep, since some may be the user's own edits. Returns undefined if they cancel. */
export async function chooseKept(
  cli: Invocation,
  { status, actions }: Reversal,
  signal?: AbortSignal,
): Promise<string[] | undefined> {
  const unpredicted = actions.filter((action) => action.unpredicted && !isFolder(action))
  if (unpredicted.length === 0 || status === 'stopped') return []
  cli.err.line('Belay cannot tell that the agent made these changes, so they may be edits of your own:')
  for (const [index, { path }] of unpredicted.entries()) cli.err.line(`  ${index + 1}. ${path}`)
  const prompt = 'Leave any as they are? Give their numbers or "all", or press Enter to undo them › '
  for (;;) {
    const typed = await readLine(cli, prompt, signal)
    if (typed === undefined) return undefined
    if (typed.trim() === 'all') return unpredicted.map(({ path }) => path)
    const chosen = typed.split(/[\s,]+/).flatMap((word) => (word ? [unpredicted[Number(word) - 1]?.path] : []))
    if (chosen.every((path) => path !== undefined)) return chosen
    cli.err.line(`The numbers go from 1 to ${unpredicted.length}.`)
  }
}
