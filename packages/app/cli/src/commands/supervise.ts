import { posix, resolve } from 'node:path'
import { supervise } from '@belay/acp'
import { SetupError } from '@belay/errors'
import { terminalAsker } from '../ask.ts'
import { type Command, EXIT } from '../command.ts'
import { Display } from '../display/index.ts'

const EXAMPLE = 'belay supervise "fix the failing test" -- opencode acp'

export const command: Command = {
  usage: ['supervise PROMPT -- COMMAND…'],
  help: `COMMAND starts an ACP agent in the workspace, as in: ${EXAMPLE}
Belay reviews what that agent asks about, and sees nothing else. A PROMPT of - is read from stdin.`,
  flags: {
    remote: { value: 'DIR', help: 'the worker runs on another machine, in that folder; undo does not reach it' },
  },
  maxArgs: Number.POSITIVE_INFINITY,
  async run(cli) {
    const [given = '', program, ...args] = cli.args
    if (cli.beforeDashes !== 1 || !program) {
      throw cli.usageError(`Give one prompt, then -- and the worker's command, as in: ${EXAMPLE}.`)
    }
    const remote = cli.value('remote')
    if (remote !== undefined && !posix.isAbsolute(remote)) throw cli.usageError('--remote needs an absolute path.')
    const prompt = given === '-' ? await cli.stdin() : given
    if (!prompt.trim()) throw cli.usageError(`The prompt is empty. Say what to do, as in: ${EXAMPLE}.`)

    // The worker brings its own model and tools.
    const { ctx } = await cli.open({ only: ({ role }) => role !== 'agent' && role !== 'tool' })
    if (!ctx.get('approval'))
      throw new SetupError('guard-approval is off, so nothing would review the worker. Turn it on.')
    const json = cli.has('json')
    const display = new Display(cli)
    const { status, text, unanswered } = await supervise(ctx, {
      prompt,
      command: [program.includes('/') ? resolve(cli.io.cwd, program) : program, ...args],
      remote,
      signal: cli.io.signal,
      ask: display.asking(terminalAsker(cli)),
      onEvent: json ? cli.out.json.bind(cli.out) : display.show,
    }).finally(() => display.pause())

    if (status !== 'done' && !json && !cli.io.stdout.isTTY) cli.out.result(text)
    if (status === 'cancelled') return EXIT.interrupted
    if (unanswered) return EXIT.denied
    return status === 'done' ? EXIT.ok : EXIT.failed
  },
}
