// Belay's state is read-only in the sandbox. So a `belay` command that is typed there runs out here, through a socket that
// serves one call, and takes no environment or settings from it.
import { randomUUID } from 'node:crypto'
import { readdirSync, rmSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { type CommandRequest, exchange, listen, type Reply } from '@belay/daemon'
import { attempt } from '@belay/errors'
import { budgetRequest } from '@belay/guard-approval'
import type { Arguments, Asker, Call, Effect, ExecEffect } from '@belay/hooks'
import { isWithin, realPath } from '@belay/paths'
import type { BootOptions } from '@belay/runtime'
import { belayHome, daemonFolder } from '@belay/session'
import { isAgents, type Reversal, revertedBy, type Snapshots } from '@belay/snapshots'
import { isRunning, processToken } from '@belay/state'
import type { Context } from 'cordis'
import { runCaptured } from './captured.ts'
import { EXIT, type Invocation, type Main } from './command.ts'

const SOCKET_VARIABLE = 'BELAY_SOCKET'
const SERVED = ['status', 'log', 'diff', 'undo', 'redo', 'budget']
const REFUSED_FLAG = /^--(workspace|config|model|sandbox|force|all)(=|$)/

/** Runs a command outside the sandbox, if this process is inside one that serves it. Returns the exit status. */
export async function runOutside(cli: Invocation): Promise<number | undefined> {
  const socket = process.env[SOCKET_VARIABLE]
  // A test suite that runs Belay in the sandbox has a state folder of its own.
  if (!socket || !SERVED.includes(cli.name) || dirname(socket) !== daemonFolder(realPath(belayHome()))) return undefined
  // These two work on the workspace's files, so they stay confined.
  if (cli.name === 'budget' && ['audit', 'accept'].includes(cli.args[0] ?? '')) return undefined
  const outcome = await exchange(socket, { type: 'command', argv: [cli.name, ...cli.argv], cwd: cli.io.cwd })
  if (outcome.type === 'absent' || outcome.type === 'declined') return undefined
  if (outcome.type === 'refused') cli.err.line(['red', 'belay: '], outcome.reason)
  if (outcome.type !== 'output') return outcome.type === 'refused' ? EXIT.denied : EXIT.failed
  cli.io.stdout.write(outcome.stdout)
  cli.io.stderr.write(outcome.stderr)
  return outcome.status
}

/** The option with which a runtime serves those commands. */
export function serveCommands(cli: Invocation, main: Main): BootOptions['serveCommands'] {
  const settings = ['config', 'sandbox'].flatMap((flag) => {
    const value = cli.value(flag)
    return value === undefined ? [] : [`--${flag}=${flag === 'config' ? resolve(cli.io.cwd, value) : value}`]
  })
  return (ctx) => async (call, ask) => {
    const folder = daemonFolder(realPath(ctx.session.store.home))
    removeAbandoned(folder)
    const socket = join(folder, `${processToken()}.${randomUUID().slice(0, 8)}.call`)
    const listener = await listen(socket, async (request, signal) => {
      if (request.type !== 'command')
        return { type: 'refused', reason: `This socket serves only ${SERVED.join(', ')}.` }
      return answer(request, { ctx, call, ask, signal, main, settings })
    })
    return { socket, env: { [SOCKET_VARIABLE]: socket }, close: () => void listener.close() }
  }
}

function removeAbandoned(folder: string): void {
  for (const name of attempt(() => readdirSync(folder)) ?? []) {
    if (name.endsWith('.call') && !isRunning(name.split('.')[0] ?? '')) rmSync(join(folder, name), { force: true })
  }
}

interface Served {
  ctx: Context
  call: Call
  ask: Asker | undefined
  signal: AbortSignal
  main: Main
  /** The flags of the command that runs the sandbox. */
  settings: string[]
}

async function answer({ argv: [name = '', ...typed], cwd }: CommandRequest, served: Served): Promise<Reply> {
  const { ctx, signal, main, settings } = served
  const { id, store } = ctx.session
  if (!isWithin(store.workspace, realPath(cwd))) return { type: 'declined', reason: 'workspace' }
  const refused = SERVED.includes(name) ? typed.find((word) => REFUSED_FLAG.test(word)) : name
  if (refused !== undefined)
    return { type: 'refused', reason: `${refused} cannot be used in the sandbox. Leave that to the user.` }

  const words = typed.flatMap((word) =>
    word.startsWith('--session=') ? ['--session', word.slice('--session='.length)] : word,
  )
  const isSession = (at: number): boolean => words[at - 1] === '--session'
  const onlyShows = name === 'log' || name === 'diff'
  if (onlyShows && words.some((word, at) => isSession(at) && word !== id && word !== 'last')) {
    return {
      type: 'refused',
      reason: `In the sandbox, \`belay ${name}\` shows only this session. Leave --session out.`,
    }
  }
  const own = onlyShows || words.includes('--turn') || words.includes('--last-turn') ? ['--session', id] : []
  const argv = [name, ...own, ...words.map((word, at) => (isSession(at) && word === 'last' ? id : word))]
  const authorize = (plan: Reversal, snapshots: Snapshots): Promise<void> =>
    authorizeReversal(name, plan, snapshots, served)
  const output = await runCaptured(main, [name, ...settings, '--workspace', store.workspace, ...argv.slice(1)], {
    cwd,
    signal,
    agent: { session: id, authorize, authorizeLimits: () => authorizeLimits(['belay', name, ...typed], served) },
  })
  return { type: 'output', ...output }
}

/** Takes an undo or a redo through the guards, as a call that changes the paths that it would change. */
async function authorizeReversal(
  name: string,
  { steps, actions }: Reversal,
  snapshots: Snapshots,
  served: Served,
): Promise<void> {
  const { id } = served.ctx.session
  const reverted = new Set(revertedBy(...steps.flatMap(({ changes, repository }) => [changes, repository?.changes])))
  const originals =
    reverted.size === 0
      ? []
      : snapshots.stepsSince(Math.min(...reverted) - 1).filter(({ number }) => reverted.has(number))
  const foreign = [...steps, ...originals].filter((step) => (isAgents(step) ? step.session : step.by) !== id)
  const footprint: Effect[] = [
    ...actions.map(({ path, after }): Effect => ({ kind: after ? 'write' : 'delete', path })),
    ...foreign.map(
      ({ number }): Effect => ({
        kind: 'unknown',
        destructive: true,
        reason: `step ${number} is the work of the user or of another session`,
      }),
    ),
  ]
  await judge(name, { command: `belay ${name}`, steps: steps.map(({ number }) => number) }, footprint, served)
}

/** Asks the user, unless they agreed to this very line before the call ran. A script may have hidden it from that question. */
async function authorizeLimits(argv: string[], served: Served): Promise<void> {
  const exec: ExecEffect = { kind: 'exec', argv }
  const isSame = (effect: Effect): boolean => effect.kind === 'exec' && budgetRequest(effect) === budgetRequest(exec)
  if (!served.call.approved.some(isSame)) await judge('budget', { command: argv.join(' ') }, [exec], served)
}

/** Takes one of Belay's commands through the guards, and throws if they refuse it. */
async function judge(name: string, args: Arguments, footprint: Effect[], served: Served): Promise<void> {
  const { ctx, call, ask, signal } = served
  const { store } = ctx.session
  const request = { id: randomUUID(), name: `belay_${name}`, args, cwd: store.workspace, signal, agent: call.agent }
  const open = await ctx.hooks.open(request, {
    facts: { asks: 'now', containment: 'none' },
    ask,
    describe: () => ({ args, footprint }),
  })
  if (open.result) throw new Error(open.result.text)
  // A reversal is a step of its own, so the call is over before that begins.
  await open.finish({ status: 'ok', text: `belay ${name} may go ahead.`, polling: true })
}
