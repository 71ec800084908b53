import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CONFIG_FILE, CONFIG_VERSION } from '@belay/runtime'
import { errorCode } from '@belay/session'
import { type Command, EXIT } from '../command.ts'

const TEMPLATE = `# Belay's settings for this workspace. Every key is optional.
# What starts a program, loads code, chooses the model, turns a guard off or widens access
# applies only after \`belay trust\`, which you run again after each change.
version: ${CONFIG_VERSION}

# model: anthropic:MODEL    # or openai:MODEL, for any compatible server

# A key is a built-in plugin, a path or an npm package. Its value is its settings, true or false.
plugins:
  # tool-todo: false
  # ./my-guard.js: { limit: 3 }
`

export const command: Command = {
  usage: ['init'],
  async run(cli) {
    const file = join(cli.store().workspace, CONFIG_FILE)
    try {
      writeFileSync(file, TEMPLATE, { flag: 'wx' })
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error
      throw new Error(`${file} already exists, and is left as it is. Edit it, or remove it to start afresh.`)
    }
    if (cli.has('json')) cli.out.json({ file })
    else cli.out.line(`Wrote ${file}. Run \`belay doctor\` to check the set-up.`)
    return EXIT.ok
  },
}
