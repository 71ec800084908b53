import { randomUUID } from 'node:crypto'
import { errorMessage } from '@belay/errors'
import { reversalNotice } from '@belay/guard-undo'
import {
  type Arguments,
  type CallResult,
  type Denial,
  deny,
  type FromGuard,
  type Hooks,
  type OpenCall,
  type Outcome,
} from '@belay/hooks'
import type { Session } from '@belay/session'
import type { Snapshots } from '@belay/snapshots'
import { sortKeys } from '@belay/state'
import type { Context } from 'cordis'
import { type Containment, containmentOf, HOST_EXECUTOR } from './contain/containment.ts'
import { mayRunUnasked } from './contain/prompts.ts'
import { Tickets, withLine, withoutLine } from './contain/tickets.ts'
import { Endings, labelled } from './endings.ts'
import { executorFor, placeOf } from './executor.ts'
import { describeProgress, firstSnapshot } from './first-snapshot.ts'
import {
  type After,
  type Answer,
  type Before,
  type Host,
  type HostCall,
  type HostEvent,
  type HostTool,
  mapText,
  type Payload,
  textsOf,
} from './host.ts'
import { unknown } from './tools.ts'

const refusal = (rule: string, reason: string): FromGuard<Denial> => ({ ...deny(rule, reason), guard: 'host-hooks' })

const LATE = refusal(
  'not-ready',
  'The call did not run, because Belay was not ready in time. Most likely the snapshot of the workspace is still ' +
    'being saved, which goes on in the background. Make the call again. If this goes on, ask the user to run ' +
    '`belay doctor`, and to leave large folders out with `snapshots.exclude` in belay.yml.',
)

/** The two events of a call are paired by its tool, with its id or else its final arguments. */
const keyOf = ({ id, name, args }: Partial<HostCall>): string => JSON.stringify([name, id ?? args], sortKeys)

export const PROBE_REFUSED = 'The probe was refused:'

const UNDO_ADVICE = 'If the user asks you to undo your last changes, run `belay undo --last-turn`.'
const SANDBOX_ADVICE =
  'Commands run in a sandbox, where only the workspace, temporary folders and tool caches can be changed. ' +
  'If it stops a command that you need, run the same command again, and the user is asked.'

export interface RelayOptions {
  host: Host
  payload: Payload
  /** The session, as the host names it. */
  session: string
  /** Aborts when the host must have its answer. */
  deadline: AbortSignal
  /** Has the snapshot go on after the hook has answered. */
  prepare(): void
}

const paragraphs = (texts: readonly (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join('\n\n') || undefined

/** Takes one event of a host through the guard chain. */
export class Relay {
  private readonly hooks: Hooks
  private readonly session: Session
  private readonly snapshots: Snapshots | undefined
  private readonly endings: Endings

  constructor(
    private readonly ctx: Context,
    private readonly options: RelayOptions,
  ) {
    this.hooks = ctx.hooks
    this.session = ctx.session
    this.snapshots = ctx.get('snapshots')
    this.endings = new Endings(ctx, options.host)
  }

  async answer(event: HostEvent): Promise<Answer> {
    const { session, endings } = this
    if (event.type === 'before') return this.before({ ...event, call: withoutLine(event.call) })
    if (event.type === 'after') return this.after({ ...event, call: withoutLine(event.call) })
    if (event.type === 'permit')
      return {
        allow: event.isRoutine && (await this.containment())?.given && (await mayRunUnasked(this.ctx, event.call)),
      }
    if (event.type === 'start') return this.start()
    // A subagent's turn begins and ends while other calls of the session are running.
    if (event.agent && event.type !== 'stop') return {}
    if (event.type === 'prompt' && this.options.host.isOwnPrompt?.(event.text)) return {}
    await (event.type === 'end' ? endings.closeSession() : endings.closeTurn(event.agent))
    if (event.type === 'prompt') {
      return { context: paragraphs([...endings.takeUntold(), ...(await session.prompt(event.text))]) }
    }
    return event.type === 'stop' && !event.agent ? { notice: paragraphs(await session.stop()) } : {}
  }

  private async start(): Promise<Answer> {
    const { session, snapshots } = this
    const { host, prepare } = this.options
    const told = await session.start()
    const undo = this.hooks.undoable(HOST_EXECUTOR)
    const coverage =
      undo.given && snapshots
        ? await firstSnapshot(snapshots, session.store.workspace, prepare)
        : `Belay guards this session, but no change can be taken back, because ${undo.text}.`
    const containment = await this.containment()
    if (containment) new Tickets(host.name).sweep()
    const sandbox = containment && (containment.given ? "Commands run in Belay's sandbox." : `${containment.text}.`)
    return {
      context: paragraphs([coverage, undo.given ? UNDO_ADVICE : '', containment?.given ? SANDBOX_ADVICE : '', ...told]),
      notice: [coverage, sandbox, host.caveat].filter(Boolean).join(' '),
    }
  }

  private containment(): Promise<Containment> {
    return containmentOf(this.ctx, this.options.host, this.options.payload)
  }

  private async before(event: Before): Promise<Answer> {
    const { endings, session } = this
    const { host, payload, deadline, prepare } = this.options
    const { call, replaces, probe, agent } = event
    if (replaces) {
      await endings.close(this.hooks.resume(keyOf(replaces)), {
        status: 'ok',
        text: `${host.title} carries this out as ${call.name}.`,
      })
    }
    const tool = this.toolFor(call.name)
    const { given, wrapper } = (await this.containment()) ?? {}
    const isWrapped = given && tool.startsIn && typeof call.args.command === 'string'
    const containment = isWrapped ? 'sandbox' : given && !host.contains?.asksForOthers?.(payload) ? 'none' : 'executor'
    const cwd = event.cwd ?? session.store.workspace
    const request = { ...call, id: call.id ?? randomUUID(), cwd, signal: deadline, agent, dryRun: probe }
    const open = await this.hooks.open(request, {
      ...executorFor(this.ctx, { host, tool, containment }, event),
      onAbort: LATE,
    })
    const { verdict, notes } = open
    const progress = verdict === LATE ? describeProgress(this.snapshots) : ''
    if (verdict === LATE) prepare()
    if (probe) return verdict.decision === 'allow' ? {} : { deny: `${PROBE_REFUSED} ${verdict.reason}` }

    // The user may say no, and what the model is told beside a question could be lost with the call.
    const told = host.tellsBefore && verdict.decision === 'allow'
    const { refused, args } = open.result
      ? { refused: open.result }
      : await this.handOver(open, event, told, isWrapped ? wrapper : undefined)
    if (refused)
      return { deny: paragraphs([`Belay: ${refused.text}${progress}`, ...(agent ? [] : endings.takeUntold())]) }
    const news = told && !agent ? [...endings.takeUntold(), ...this.reversals()] : []
    return {
      ask: verdict.decision === 'ask' ? session.masked(`Belay: ${verdict.reason}`) : undefined,
      args,
      context: told ? session.masked(paragraphs([...news, ...labelled(notes)])) : undefined,
      notice: this.once(tool.caveat),
    }
  }

  /** Stores the call for the event that reports its end. Gives the arguments if they have changed, or why the host cannot run it. */
  private async handOver(
    open: OpenCall,
    { call: sent, cwd }: Before,
    told: boolean,
    wrapper: string | undefined,
  ): Promise<{ refused?: CallResult; args?: Arguments }> {
    const { host } = this.options
    const { args, id } = open.call
    if (open.repaired && host.canRewrite?.(sent, args) === false) {
      const reason = `The call did not run, because it needs a correction. Make it again as ${sent.name} with: `
      return { refused: await open.refuse(refusal('needs-repair', reason + JSON.stringify(args))) }
    }
    const tool = this.toolFor(sent.name)
    const command = String(args.command)
    const ticket = wrapper && Tickets.nameFor(command, tool.startsIn?.(args, placeOf(this.ctx, cwd)) ?? '')
    try {
      if (ticket) new Tickets(host.name).issue(ticket, { session: this.options.session, command, callId: id })
      open.store(keyOf({ ...sent, args }), { told, ticket, lingers: tool.lingers?.(args) ?? false, time: Date.now() })
    } catch (error) {
      const reason = `The call did not run, because Belay could not keep track of it: ${errorMessage(error)}`
      return { refused: await open.refuse(refusal('state-failed', `${reason}. Tell the user.`)) }
    }
    if (ticket && host.contains?.by === 'line')
      return { args: { ...args, command: withLine(command, wrapper, ticket) } }
    return { args: open.repaired ? args : undefined }
  }

  private toolFor(name: string): HostTool {
    const { host, payload } = this.options
    const tools = host.tools(payload)
    return (Object.hasOwn(tools, name) && tools[name]) || unknown(`${host.title} does not say what ${name} does`)
  }

  /** The text, unless the user has had it in this session. */
  private once(text: string | undefined): string | undefined {
    if (text === undefined) return undefined
    const said = this.session.state<string[]>('said', 1, () => [])
    if (said.get().includes(text)) return undefined
    said.update((earlier) => [...earlier, text])
    return text
  }

  private async after(event: After): Promise<Answer> {
    const { call, failed, text, exitCode, output, goesOn } = event
    const tool = this.toolFor(call.name)
    // Its step stays open until the turn ends, so that what it changes meanwhile can be undone.
    if (!failed && !exitCode && tool.lingers?.(call.args)) return {}
    const texts = textsOf(output)
    const outcome: Outcome = {
      status: failed ? 'error' : 'ok',
      text,
      data: { exitCode, texts },
      polling: tool.polls,
      goesOn,
    }
    const open = this.hooks.resume(keyOf(call))
    if (event.mute) {
      await this.endings.close(open, outcome)
      return {}
    }

    const reviewed = open && (await this.endings.finish(open, outcome))
    // A call that was closed early, or began before Belay was there, is not logged. Its secrets are hidden all the same.
    const { result, notes } = reviewed ?? { result: this.session.masked({ text, data: { texts } }), notes: [] }
    const earlier = event.agent ? [] : this.endings.takeUntold()
    const shown = Array.isArray(result.data.texts) ? [...result.data.texts] : texts.map(() => result.text)
    const hides = texts.some((original, index) => original !== shown[index])
    return {
      context: paragraphs([...notes, ...earlier]),
      notice: paragraphs(reviewed?.notices ?? []),
      result: {
        text: paragraphs([result.text, ...earlier]) ?? '',
        output: hides ? mapText(output, () => shown.shift()) : undefined,
        blocking: reviewed?.result.blocking ?? false,
      },
    }
  }

  private reversals(): string[] {
    return labelled(
      (this.snapshots?.takeReversals() ?? []).map((step) => ({ guard: 'undo', text: reversalNotice(step) })),
    )
  }
}
