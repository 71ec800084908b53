import { join } from 'node:path'
import { SetupError } from '@belay/errors'
import { CONFIG_FILE, loadConfiguration, readConfigFile, trust } from '@belay/runtime'
import { type Command, EXIT } from '../command.ts'

export const command: Command = {
  usage: ['trust'],
  help: 'Until then, whatever in it starts a program, loads code, chooses the model, turns a guard off\nor widens access is left out. Any change to the file ends the trust.',
  async run(cli) {
    const store = cli.store()
    const file = join(store.workspace, CONFIG_FILE)
    const content = readConfigFile(file)
    if (!content) throw new SetupError(`There is no ${file} to trust. \`belay init\` writes one.`)
    const { leftOut } = await loadConfiguration(store, cli.io.cwd, {})
    trust(store, content)
    const applied = leftOut.length > 0 ? ` This now applies: ${leftOut.join(', ')}.` : ''
    if (cli.has('json')) cli.out.json({ file, applied: leftOut })
    else cli.out.line(`Trusted ${file} as it now is.`, applied)
    return EXIT.ok
  },
}
