import { type Host, serveAgent } from '@belay/acp'
import { boot } from '@belay/runtime'
import { ScannerPool } from '@belay/snapshots'
import { type Command, EXIT } from '../command.ts'
import { serveCommands } from '../sandbox-commands.ts'

export const command: Command = {
  usage: ['acp'],
  help: 'Speaks the Agent Client Protocol on stdio. The editor names the workspace of each session.',
  async run(cli, main) {
    if (cli.has('session')) throw cli.usageError('--session does not go with acp, where the editor picks sessions.')
    const common = { ...cli.options(), scanners: new ScannerPool(), serveCommands: serveCommands(cli, main) }
    const host: Host = {
      // Not `cli.open`, which would hold on to the runtime of every session that has come and gone.
      open: (options) => boot({ ...common, ...options, plugins: { ...common.plugins, ...options.plugins } }),
      warn: (text) => common.warn?.(text),
    }
    if (cli.io.stdin.isTTY) cli.err.line('Waiting for an editor on stdin. Add `belay acp` to your editor as an agent.')
    await serveAgent(host, cli.io)
    return cli.io.signal.aborted ? EXIT.interrupted : EXIT.ok
  },
}
