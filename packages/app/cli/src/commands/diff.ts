import { printChanges } from '../changes.ts'
import { type Command, EXIT } from '../command.ts'
import { ALL_FLAG, openSnapshots, readSelection, SELECTION_FLAGS, SELECTION_USAGE } from '../steps.ts'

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
    await printChanges(cli, await openSnapshots(cli), selection)
    return EXIT.ok
  },
}
