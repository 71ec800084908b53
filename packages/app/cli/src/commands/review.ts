import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { SetupError } from '@belay/errors'
import { belayHome } from '@belay/session'
import { Confirmations, serveReview } from '@belay/web'
import { canAsk, readLine } from '../ask.ts'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { ownProgram, pageFolder } from '../program.ts'
import { findSteps, namedSession, openAnyway } from '../steps.ts'

const PLUGINS = { 'guard-undo': true, snapshots: true, 'guard-secrets': true }
/** Belay and the hosts give these variables to an agent's commands. */
const IN_A_CALL =
  /^(BELAY_(CONFINED|RUN|JOB_\w+)|CLAUDECODE|CODEX_(SANDBOX\w*|THREAD_ID)|GEMINI_CLI|COPILOT_CLI|OPENCODE|AI_AGENT)$/
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
}

const isAgentsProcess = (): boolean => Object.keys(process.env).some((name) => IN_A_CALL.test(name))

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
    const page = pageFolder()
    if (!existsSync(page)) throw new SetupError('The page has not been built. Run `npm run build`.')
    findSteps(cli, 'undo')
    const session = namedSession(cli)
    const { ctx } = await openAnyway(cli, {
      plugins: PLUGINS,
      only: ({ key }) => ['workspace', 'snapshots', 'guard-secrets'].includes(key),
    })

    const isInCall = isAgentsProcess() || ctx.snapshots.running().length > 0
    const how = isInCall ? "during an agent's call" : !cli.io.stdin.isTTY && 'without a terminal'
    const review = await serveReview({
      ctx,
      page,
      port,
      doubt: how ? `This page was started ${how}, so it cannot approve yet.` : undefined,
      status: () => report(cli, ['status']),
      budget: ({ session: id }) => report<null>(cli, ['budget', ...(id ? [`--session=${id}`] : [])]).catch(() => null),
    })
    const announce = (): string => {
      const url = review.newAddress(session ? `${new URLSearchParams({ session })}` : '')
      if (cli.has('json')) cli.out.json({ url })
      else cli.out.line(`Review ${cli.store().workspace} at `, ['bold', url])
      return url
    }
    const url = announce()
    if (!cli.has('no-open')) openBrowser(url)
    if (review.confirmation)
      cli.err.line(`It was started ${how}. Before it can approve, run in a terminal: ${review.confirmation}`)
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

/** What another command prints as JSON. In a process of its own, it reads the settings afresh and holds up no diff. */
function report<Report>(cli: Invocation, words: string[]): Promise<Report> {
  const [program, ...args] = ownProgram()
  const flags = ['config', 'sandbox'].flatMap((flag) => (cli.has(flag) ? `--${flag}=${cli.value(flag)}` : []))
  const argv = [...args, ...words, ...flags, `--workspace=${cli.store().workspace}`, '--json']
  const options = { cwd: cli.io.cwd, signal: cli.io.signal, maxBuffer: 2 ** 26 }
  return new Promise<string>((resolve, reject) =>
    execFile(program, argv, options, (error, stdout, stderr) =>
      error ? reject(new SetupError(stderr.trim() || error.message)) : resolve(stdout),
    ),
  ).then(JSON.parse)
}

/** If that fails, the person still has the printed address. */
function openBrowser(url: string): void {
  const [program = 'xdg-open', ...args] = process.env.BROWSER
    ? [process.env.BROWSER]
    : (OPENERS[process.platform] ?? [])
  spawn(program, [...args, url], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref()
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
