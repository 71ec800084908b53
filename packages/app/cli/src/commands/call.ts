import { terminalAsker } from '../ask.ts'
import { readCall } from '../call-input.ts'
import { type Command, EXIT } from '../command.ts'
import { serveCommands } from '../sandbox-commands.ts'

const STATUS = { ok: EXIT.ok, error: EXIT.failed, denied: EXIT.denied }

export const command: Command = {
  usage: ['call TOOL [ARGS]'],
  help: `ARGS is JSON, or - to read it from stdin. For example: belay call grep '{"pattern":"TODO"}'`,
  flags: { yes: { help: "answer this call's question with yes" } },
  maxArgs: 2,
  async run(cli, main) {
    const { tool, args } = await readCall(cli)
    const runtime = await cli.open({
      ask: cli.has('yes') ? async () => 'once' : terminalAsker(cli),
      serveCommands: serveCommands(cli, main),
    })
    const result = await runtime.call(tool, args, { signal: cli.io.signal })
    if (cli.has('json')) cli.out.json(result)
    else cli.out.result(result.text)
    const tasks = runtime.ctx.get('shell')?.tasks() ?? []
    if (tasks.some(({ job }) => job.running)) {
      cli.err.warning('Background tasks end when Belay exits, and `belay call` exits now.')
    }
    return cli.io.signal.aborted ? EXIT.interrupted : STATUS[result.status]
  },
}
