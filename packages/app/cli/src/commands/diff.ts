import { printChanges } from '../changes.ts'
import { type Command, EXIT } from '../command.ts'
import { openSnapshots, readSelection, SELECTION_FLAGS } from '../steps.ts'

export const command: Command = {
  usage: ['diff [--step N | --turn | --session ID] [--path PATH]'],
  help: 'By default, all of the last session that changed something. What has been undone is left out.',
  flags: SELECTION_FLAGS,
  async run(cli) {
    const selection = readSelection(cli)
    await printChanges(cli, await openSnapshots(cli), selection)
    return EXIT.ok
  },
}
