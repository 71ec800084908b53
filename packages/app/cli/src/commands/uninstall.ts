import { loadInstaller } from '@belay/host-hooks'
import { type Command, EXIT } from '../command.ts'
import { HOST_HELP, readHost, readScope, SCOPE_FLAGS, showResult } from '../hosts.ts'

export const command: Command = {
  usage: ['uninstall HOST'],
  help: `${HOST_HELP} Logs and snapshots stay, and so does all else in the host's settings.`,
  flags: SCOPE_FLAGS,
  maxArgs: 1,
  async run(cli) {
    const host = readHost(cli)
    const { uninstall } = await loadInstaller()
    const result = await uninstall(host, readScope(cli), cli.has('shared'))
    const other = cli.has('user')
      ? "Without --user, this takes it out of the project's."
      : "--user takes it out of the user's."
    await showResult(cli, result, (file, changed) =>
      changed
        ? `Removed Belay from ${file}. Restart ${host.title}.`
        : `Belay is not in the settings at ${file}. ${other}`,
    )
    return EXIT.ok
  },
}
