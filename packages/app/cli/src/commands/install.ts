import { resolve } from 'node:path'
import { loadInstaller } from '@belay/host-hooks'
import { loadConfiguration } from '@belay/runtime'
import { type Command, EXIT } from '../command.ts'
import { HOST_HELP, readHost, readScope, SCOPE_FLAGS, showRewrite } from '../hosts.ts'
import { ownProgram } from '../program.ts'

export const command: Command = {
  usage: ['install HOST'],
  help: `${HOST_HELP} With --config, the hooks read that file too.`,
  flags: SCOPE_FLAGS,
  maxArgs: 1,
  async run(cli) {
    const host = readHost(cli)
    const config = cli.value('config')
    // A hook with a broken configuration would refuse every call.
    await loadConfiguration(cli.store(), cli.io.cwd, { config })
    const argv = [...ownProgram(), 'hook', host.name, ...(config ? ['--config', resolve(cli.io.cwd, config)] : [])]
    const { install } = await loadInstaller()
    const { steps, ...rewrite } = await install(host, readScope(cli), argv)
    const where = `in ${rewrite.file}.`
    await showRewrite(
      cli,
      rewrite,
      [`Installed Belay for ${host.title} ${where}`, `Belay is already installed ${where}`],
      [...steps, '`belay doctor` tests the hook.'],
    )
    return EXIT.ok
  },
}
