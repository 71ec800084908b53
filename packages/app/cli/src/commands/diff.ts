import { shownSelection } from '@belay/snapshots'
import { type Command, EXIT } from '../command.ts'
import { printStat } from '../diff-stat.ts'
import { paged } from '../pager.ts'
import { ALL_FLAG, openSteps, printLeft, readSelection, SELECTION_FLAGS, SELECTION_USAGE } from '../steps.ts'
import { oneLine } from '../terminal.ts'

export const command: Command = {
  usage: [`diff ${SELECTION_USAGE} [--stat]`],
  maxArgs: 1,
  help: 'By default, all of the last session that changed something. What has been undone is left out.',
  flags: {
    ...SELECTION_FLAGS,
    ...ALL_FLAG,
    stat: { help: 'a line for each file, with its counts' },
    git: { help: 'with --json: also list what the steps did to git' },
  },
  async run(cli) {
    const selection = readSelection(cli)
    const { paths: path, ...steps } = selection
    const runtime = await openSteps(cli)
    const changes = await runtime.diff({
      ...steps,
      path: path?.length ? path : undefined,
      stat: cli.has('stat'),
      git: cli.has('git') || !cli.has('json'),
    })
    if (cli.has('json')) {
      cli.out.json(changes)
      return EXIT.ok
    }
    await paged(cli, (out) => {
      for (const one of changes) {
        // `git apply` passes over such lines.
        if (one.change === 'git') out.line(['cyan', `# git, step ${one.step}: `], oneLine(one.text, 200))
        else if (one.diff && cli.io.stdout.isTTY) out.diff(one.diff)
        else if (one.diff) out.result(one.diff)
      }
      if (cli.has('stat'))
        printStat(
          out,
          changes.filter((one) => one.change !== 'git'),
        )
    })
    if (changes.length === 0) cli.err.line('No changes.')
    const { snapshots } = runtime.ctx
    printLeft(cli.err, snapshots.leftOut(shownSelection(snapshots, selection) ?? selection), 'diff')
    for (const title of snapshots.running()) cli.err.line(['yellow', 'Not shown until it has ended: '], oneLine(title))
    return EXIT.ok
  },
}
