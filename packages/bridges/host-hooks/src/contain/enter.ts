// Answers the wrapper, which evaluates the reply as shell text.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { caller } from '@belay/caller'
import { errorMessage } from '@belay/errors'
import type { Call } from '@belay/hooks'
import { endOf } from '@belay/shell'
import { quote } from '@belay/shell-syntax'
import { sha256 } from '@belay/state'
import type { Context } from 'cordis'
import { workspaceOf } from '../anchor.ts'
import { inSandbox, placeOf } from '../executor.ts'
import type { HookProcess, Occasion } from '../hook.ts'
import type { Host } from '../host.ts'
import { shell as shellTool } from '../tools.ts'
import { containmentOf } from './containment.ts'
import { insideSandbox, outsideSandbox } from './streams.ts'
import { type Ticket, Tickets } from './tickets.ts'

/** What the wrapper says of itself. The script that it was given is its input. */
export interface Entrant {
  pid: number
  shell: string
  ticket?: string
}

export interface Entry {
  reply: string
  /** Settles when the command has ended. The guards have to last until then. */
  ended?: Promise<unknown>
}

const FOREGROUND_MS = 10_000

const SPENT =
  'The command did not run, because its verdict has been used. Send it again, without the line that Belay puts before it.'

const AS_IT_IS: Entry = { reply: ':' }
const refusal = (reason: string): Entry => ({ reply: `printf '%s\\n' ${quote(`Belay: ${reason}`)} >&2; exit 126` })

interface Wanted extends Entrant {
  command: string
  /** All that the shell has to run, with what the host has put around the command. */
  script: string
  opens?: string[]
  awaitsOutput?: boolean
}

/** It never throws: a failure is a reply that ends the wrapper. */
export async function answerWrapper(host: Host, hook: HookProcess, entrant: Entrant): Promise<Entry> {
  try {
    const { cwd } = caller()
    const tickets = new Tickets(host.name)
    const script = await hook.input()
    const { command, session, opens } = host.contains?.readScript?.(script) ?? { command: script }
    const found = (entrant.ticket === undefined ? tickets.namesFor(command, cwd) : [entrant.ticket]).flatMap((name) => {
      const ticket = tickets.get(name)
      return ticket && ticket.session === (session ?? ticket.session) ? { name, ...ticket } : []
    })
    const [first] = found
    if (!first && entrant.ticket !== undefined) return refusal(SPENT)

    const occasion: Occasion = {
      type: 'enter',
      session: first?.session ?? session ?? `shell-${sha256(cwd).slice(0, 8)}`,
      cwd,
      probe: first && !first.callId,
    }
    const workspace = workspaceOf(host, occasion, hook.findWorkspace)
    const reply = await hook.delegate(workspace, occasion)
    if (reply !== undefined) return { reply }
    const ctx = await hook.open(workspace, occasion, () => {})

    const ticket = found.find(({ name, session: its }) => its === occasion.session && tickets.spend(name))
    const call = ticket && callOf(ctx, ticket)
    const { awaitsOutput } = host.contains ?? {}
    if (entrant.ticket !== undefined)
      return call
        ? await lend(ctx, call, { ...entrant, awaitsOutput, command: ticket.command, script: ticket.command })
        : refusal(SPENT)
    const wanted = { ...entrant, awaitsOutput, command, script, opens }
    if (call) return await lend(ctx, call, wanted)
    return (await containmentOf(ctx, host))?.given ? await judgeAfresh(ctx, wanted, hook.deadline) : AS_IT_IS
  } catch (error) {
    return refusal(`The command did not run. ${errorMessage(error)}`)
  }
}

function callOf(ctx: Context, { callId }: Ticket): Call | undefined {
  if (callId) return ctx.hooks.stored().find(({ state }) => state.call.id === callId)?.state.call
  const { signal } = new AbortController()
  return { id: 'probe', name: 'probe', args: {}, cwd: caller().cwd, signal, footprint: [], approved: [] }
}

async function lend(
  ctx: Context,
  call: Call,
  { pid, shell, command, script, opens, awaitsOutput }: Wanted,
): Promise<Entry> {
  if (call.confinement === 'none') return AS_IT_IS
  const { cwd } = caller()
  // The host's prompt may have been answered because the command would be contained.
  const confinement = call.confinement && { ...call.confinement, required: true }
  const plain = [shell, '-c', script]
  const launch = { argv: awaitsOutput ? insideSandbox(plain) : plain, cwd, opens }
  const { argv, ended } = await ctx.shell.lend(pid, launch, { text: command, cwd, call: { ...call, confinement } })
  return {
    reply: `exec ${(awaitsOutput ? outsideSandbox(argv) : argv).map(quote).join(' ')}`,
    ended: ended.then(() => ctx.parallel('shell/task-end', call.id)),
  }
}

/** No hook has announced this command, and none will report its end. */
async function judgeAfresh(ctx: Context, wanted: Wanted, signal: AbortSignal): Promise<Entry> {
  const { cwd } = caller()
  const args = { command: wanted.command }
  const predicted = shellTool({ program: () => wanted.shell }).footprint(args, placeOf(ctx, cwd))
  const footprint = inSandbox(ctx, predicted, args.command, cwd)
  const open = await ctx.hooks.open(
    { id: randomUUID(), name: 'shell', args, cwd, signal },
    { facts: { asks: 'now', containment: 'sandbox' }, describe: () => ({ args, footprint }) },
  )
  if (open.result) return refusal(`${open.result.text}\nIf you are the user, run it in a terminal of your own.`)
  // The person goes on working beside a long command, so from its first seconds on it counts as a background task.
  const finish = (goesOn: boolean): Promise<unknown> =>
    open.finish({ status: 'ok', text: 'No hook has announced this command.', polling: true, goesOn })
  const entry = await lend(ctx, open.call, wanted).catch((error) => refusal(errorMessage(error)))
  const { ended = endOf(wanted.pid) } = entry
  const isLong = Promise.race([ended.then(() => false), sleep(FOREGROUND_MS, true, { ref: false })])
  return {
    ...entry,
    ended: isLong
      .then(finish)
      .then(() => ended)
      .then(() => ctx.parallel('shell/task-end', open.call.id)),
  }
}
