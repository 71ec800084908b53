// Starts the review page, for `belay review` and for the interactive agent.
import { execFile, spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { SetupError } from '@belay/errors'
import { serveReview } from '@belay/web'
import type { Invocation } from './command.ts'
import { ownProgram, pageFolder } from './program.ts'
import { openAnyway } from './steps.ts'

const PLUGINS = { 'guard-undo': true, snapshots: true, 'guard-secrets': true }
/** Belay and the hosts give these variables to an agent's commands. */
const IN_A_CALL =
  /^(BELAY_(CONFINED|RUN|JOB_\w+)|CLAUDECODE|CODEX_(SANDBOX\w*|THREAD_ID)|GEMINI_CLI|COPILOT_CLI|OPENCODE|AI_AGENT)$/
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
}

export const isAgentsProcess = (): boolean => Object.keys(process.env).some((name) => IN_A_CALL.test(name))

export interface ReviewPage {
  /** Prints an address that works once, and returns it. */
  announce(session: string | undefined): string
  /** Prints how to let the page approve calls, if it cannot yet. */
  printConfirmation(): void
  close(): void
}

export async function startReviewPage(cli: Invocation, port = 0): Promise<ReviewPage> {
  const page = pageFolder()
  if (!existsSync(page)) throw new SetupError('The page has not been built. Run `npm run build`.')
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
  return {
    announce(session) {
      const url = review.newAddress(session ? `${new URLSearchParams({ session })}` : '')
      if (cli.has('json')) cli.out.json({ url })
      else cli.out.line(`Review ${cli.store().workspace} at `, ['bold', url])
      return url
    },
    printConfirmation() {
      if (review.confirmation)
        cli.err.line(`It was started ${how}. Before it can approve, run in a terminal: ${review.confirmation}`)
    },
    close: () => review.close(),
  }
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
export function openBrowser(url: string): void {
  const [program = 'xdg-open', ...args] = process.env.BROWSER
    ? [process.env.BROWSER]
    : (OPENERS[process.platform] ?? [])
  spawn(program, [...args, url], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref()
}
