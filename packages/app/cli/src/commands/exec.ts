import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { constants } from 'node:os'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorMessage } from '@belay/errors'
import { BELAY_EXECUTOR, type Effect } from '@belay/hooks'
import { CONFINED_VARIABLE } from '@belay/sandbox'
import type { Attached } from '@belay/shell'
import { quote } from '@belay/shell-syntax'
import { commandFootprint } from '@belay/tool-bash'
import { terminalAsker } from '../ask.ts'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { serveCommands } from '../sandbox-commands.ts'

/** What a shell gives for a command that it cannot run. */
const NOT_RUN = 126
const SERVING_MS = 1000

export const command: Command = {
  usage: ['exec [--write PATH] -- COMMAND…'],
  help: `The command keeps this terminal, and its exit status is Belay's. If a guard refuses it, the status is 3.
For a pipe or a redirection inside the sandbox, use: belay exec -- sh -c '…'`,
  flags: { write: { value: 'PATH', multiple: true, help: 'ask to write this path too; may be given several times' } },
  maxArgs: Number.POSITIVE_INFINITY,
  async run(cli, main) {
    const { args: argv, io } = cli
    if (argv.length === 0) throw cli.usageError('Name the command after --, as in: belay exec -- npm test.')
    if (process.env[CONFINED_VARIABLE]) return runAsItIs(cli)

    const ask = terminalAsker(cli)
    const { ctx } = await cli.open({
      serveCommands: serveCommands(cli, main),
      only: ({ role }) => role !== 'tool' && role !== 'agent',
    })
    const text = argv.map(quote).join(' ')
    const writes = cli.values('write').map((path): Effect => ({ kind: 'write', path: resolve(io.cwd, path) }))
    const args = { command: text, workdir: io.cwd }
    const request = { id: randomUUID(), name: 'exec', args, cwd: io.cwd, signal: io.signal }
    const describe = () => ({ args, footprint: [...commandFootprint(ctx, text, io.cwd), ...writes] })
    const open = await ctx.hooks.open(request, { facts: BELAY_EXECUTOR, ask, describe })
    if (open.result) {
      cli.err.line(['red', 'belay: '], open.result.text)
      return EXIT.denied
    }

    let status = NOT_RUN
    let isFinished = false
    try {
      const attached = await ctx.shell.attach(argv, { text, cwd: io.cwd, call: open.call })
      io.takeSignals?.(attached.forward)
      if (await becomesServer(attached)) {
        isFinished = true
        await open.finish({ status: 'ok', text: 'It goes on as a server.', goesOn: true })
      }
      status = await attached.status
      if (await attached.isServing())
        cli.err.line(
          ['yellow', 'belay: '],
          'The server that this command left behind ends now. Run it in the foreground.',
        )
      const explanation = attached.explain(status)
      if (explanation) cli.err.line(['yellow', 'belay: '], explanation)
    } catch (error) {
      cli.err.line(['red', 'belay: '], errorMessage(error))
    }
    if (isFinished) await ctx.parallel('shell/task-end', request.id)
    else {
      const { notes } = await open.finish({
        status: 'ok',
        text: `Exit code ${status}.`,
        data: { exitCode: status },
        polling: true,
      })
      for (const { guard, text: note } of notes) cli.err.line(['dim', `[${guard}] ${note}`])
    }
    return status
  },
}

/** The person goes on working beside a server, so from then on it counts as a background task, and their edits stay theirs. */
async function becomesServer(attached: Attached): Promise<boolean> {
  const ended = attached.status.then(() => true)
  for (let seen = 0; seen < 2; seen = (await attached.isServing()) ? seen + 1 : 0) {
    if (await Promise.race([ended, sleep(SERVING_MS, false, { ref: false })])) return false
  }
  return true
}

/** In a sandbox, the call that started this one holds the command and records it. */
async function runAsItIs({ args: [program = '', ...args], io }: Invocation): Promise<number> {
  const child = spawn(program, args, { stdio: 'inherit' })
  io.takeSignals?.((signal) => child.kill(signal))
  const [code, signal] = await once(child, 'exit')
  return code ?? 128 + constants.signals[signal as NodeJS.Signals]
}
