import { ScannerPool } from '@belay/snapshots'
import { canAsk, terminalAsker } from '../ask.ts'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { Display } from '../display/index.ts'
import { AGENT_FLAGS, chosenSession, resumeCommand } from '../resume.ts'
import { serveCommands } from '../sandbox-commands.ts'

const CARRY_ON = 'Carry on with the task from where you stopped.'

export const command: Command = {
  usage: ['run PROMPT', 'run --resume ID [PROMPT]'],
  help: `A PROMPT of - is read from stdin. The answer goes to stdout, and its progress to stderr.
With --json, stdout has one event a line, and the last is "done".`,
  flags: AGENT_FLAGS,
  maxArgs: 1,
  async run(cli, main) {
    const maxSteps = cli.number('max-steps')
    const session = chosenSession(cli)
    const prompt = await readPrompt(cli)
    const json = cli.has('json')
    const display = new Display(cli)
    const runtime = await cli.open({
      session,
      ask: display.asking(terminalAsker(cli)),
      scanners: new ScannerPool(),
      serveCommands: serveCommands(cli, main),
    })
    const sandbox = canAsk(cli) ? undefined : await runtime.ctx.get('approval')?.sandbox()
    if (sandbox && sandbox.status !== 'ok') cli.err.line(['yellow', 'warning: '], sandbox.text)
    const onEvent = json ? cli.out.json.bind(cli.out) : display.show
    const result = await runtime
      .run(prompt, { maxSteps, signal: cli.io.signal, onEvent })
      .finally(() => display.pause())

    if (!json && (result.status !== 'done' || result.unanswered)) {
      cli.err.line(['dim', `To go on: ${resumeCommand(cli, result.session)}`])
    }
    if (result.status === 'cancelled') return EXIT.interrupted
    if (result.unanswered) return EXIT.denied
    return result.status === 'done' ? EXIT.ok : EXIT.failed
  },
}

async function readPrompt(cli: Invocation): Promise<string> {
  const [given = cli.has('resume') ? CARRY_ON : ''] = cli.args
  const prompt = given === '-' ? await cli.stdin() : given
  if (!prompt.trim())
    throw cli.usageError('The prompt is empty. Say what to do, as in: belay run "fix the failing test".')
  return prompt
}
