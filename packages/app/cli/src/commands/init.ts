import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode } from '@belay/errors'
import { CONFIG_FILE, CONFIG_VERSION } from '@belay/runtime'
import { type Command, EXIT } from '../command.ts'

const TEMPLATE = `# Belay's settings for this workspace. Every key is optional.
# What starts a program, loads code, chooses the model, turns a guard off or widens access
# applies only after \`belay trust\`, which you run again after each change.
version: ${CONFIG_VERSION}

# model: anthropic:MODEL    # or openai:MODEL, for any compatible server

# A key is a built-in plugin, a path or an npm package. Its value is its settings, true or false.
plugins:
  # guard-approval:
  #   mode: auto                      # auto: ask only for what cannot be undone; ask: for every change
  #   network: false                  # true lets every command use the network without a question
  #   allowedCommands: [npm install]  # by their first words; these raise no question
  #   deniedCommands: [git push]      # always refused
  #   allowedPaths: [../sibling]      # outside the workspace, and changed without a question

  # guard-budget:                     # how large a change may grow
  #   mode: guard                     # on an overrun, advise: only report; guard: tell the model; strict: block
  #   files: 3                        # new files
  #   dependencies: 1                 # new dependencies
  #   lines: 150                      # added minus removed

  # snapshots:                        # what \`belay undo\` can bring back
  #   maxFileMb: 500                  # larger files are not covered
  #   include: [data/*.db]            # covered all the same; patterns as in .gitignore
  #   exclude: [logs/]                # not covered
  #   keepDays: 30

  # tool-safe-delete: true            # lets the agent move files to the system's trash
  # ./my-guard.js: { limit: 3 }       # a plugin of your own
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
