import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { SetupError } from '@belay/errors'
import { belayHome } from '@belay/session'
import { Confirmations } from '@belay/web'
import { canAsk, readLine } from '../ask.ts'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { isAgentsProcess, openBrowser, startReviewPage } from '../review-page.ts'
import { findSteps, namedSession } from '../steps.ts'

export const command: Command = {
  usage: ['review [--no-open] [--port N]', 'review --confirm CODE'],
  help: `It serves the page on this machine until you press Ctrl-C. Its address works once, and Enter prints another.
With --json, it first prints { "url": … } on one line.`,
  flags: {
    'no-open': { help: 'print the address, and open no browser' },
    port: { value: 'N', help: 'listen on this port (default: any that is free)' },
    confirm: { value: 'CODE', help: 'let the page that shows this code approve calls' },
  },
  async run(cli) {
    if (cli.has('confirm')) return confirm(cli, cli.value('confirm') ?? '')
    const port = cli.number('port', 0) ?? 0
    if (port > 65_535) throw cli.usageError(`--port goes up to 65535, not ${port}.`)
    findSteps(cli, 'undo')
    const session = namedSession(cli)
    const review = await startReviewPage(cli, port)
    const announce = (): string => review.announce(session)
    const url = announce()
    if (!cli.has('no-open')) openBrowser(url)
    review.printConfirmation()
    const keys = cli.io.stdin.isTTY
      ? createInterface({ input: cli.io.stdin, terminal: false }).on('line', announce)
      : undefined
    if (keys) cli.err.line(['dim', 'That address works once. Enter prints another, and Ctrl-C ends the page.'])

    if (!cli.io.signal.aborted) await once(cli.io.signal, 'abort')
    keys?.close()
    review.close()
    return EXIT.ok
  },
}

async function confirm(cli: Invocation, code: string): Promise<number> {
  if (!canAsk(cli) || isAgentsProcess())
    throw new SetupError('Only you can confirm a page. Run this in a terminal of your own.')
  const confirmations = new Confirmations(belayHome())
  const page = confirmations.find(code)
  if (!page) throw new SetupError(`No running page has the code ${code}. Its Questions tab shows the right one.`)
  cli.err.line(
    `The page on port ${page.port} reviews ${page.workspace}. Confirm it only if it is open in your own browser.`,
  )
  if (!/^y(es)?$/i.test((await readLine(cli, 'Let it approve calls? [y/N] '))?.trim() ?? '')) return EXIT.failed
  confirmations.confirm(code)
  cli.out.line('It can approve now.')
  return EXIT.ok
}
