import { addressOf, stateOf, stop } from '@belay/daemon'
import { SetupError } from '@belay/errors'
import { suggest } from '@belay/tools'
import { type Command, EXIT } from '../command.ts'
import { describeDaemon } from '../daemon-state.ts'

const ACTIONS = ['status', 'stop', 'run']
const IDLE_SECONDS = 30 * 60

export const command: Command = {
  usage: ['daemon status', 'daemon stop', 'daemon run [--idle SECONDS]'],
  help: `The first hook starts the daemon, and it ends by itself. Neither status nor stop starts one.
run is the daemon itself, in the foreground. With BELAY_DAEMON=0, hooks do without it.`,
  flags: {
    idle: { value: 'SECONDS', help: `with run: end after this long without a hook (default: ${IDLE_SECONDS})` },
  },
  maxArgs: 1,
  async run(cli, main) {
    const [action = 'status'] = cli.args
    if (!ACTIONS.includes(action)) throw cli.usageError(`Unknown action "${action}". ${suggest(action, ACTIONS)}`)
    if (cli.has('idle') && action !== 'run') throw cli.usageError('--idle goes with run.')
    const { home, workspace } = cli.store()
    const address = addressOf(home, workspace)

    if (action === 'stop') {
      const pid = await stop(address)
      if (cli.has('json')) cli.out.json({ running: false, pid: pid ?? null })
      else
        cli.out.line(
          pid === undefined
            ? `No daemon serves ${workspace}.`
            : `Stopped process ${pid}. The next hook starts another.`,
        )
      return EXIT.ok
    }
    const state = await stateOf(address)
    if (action === 'status') {
      if (cli.has('json')) cli.out.json({ pid: null, ...state, log: address.log })
      else cli.out.line(describeDaemon(address, state).text)
      return EXIT.ok
    }
    if (state.running)
      throw new SetupError(`Process ${state.pid} already serves ${workspace}. \`belay daemon stop\` ends it.`)
    const { runDaemon } = await import('../hook/resident.ts')
    await runDaemon(address, (cli.number('idle') ?? IDLE_SECONDS) * 1000, cli.io.signal, main)
    return EXIT.ok
  },
}
