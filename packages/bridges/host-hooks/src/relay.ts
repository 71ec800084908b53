import { homedir } from 'node:os'
import paths from 'node:path'
import { errorMessage } from '@belay/errors'
import { reversalNotice } from '@belay/guard-undo'
import {
  type Arguments,
  type CallResult,
  deny,
  type Gate,
  type Hooks,
  NO_GUARD,
  type Note,
  type Outcome,
  type Passage,
  type Request,
  unlessAborted,
} from '@belay/hooks'
import { type Session } from '@belay/session'
import type { Snapshots } from '@belay/snapshots'
import { type StateFile } from '@belay/state'
import type { Context } from 'cordis'
import { firstSnapshot } from './first-snapshot.ts'
import {
  type After,
  type Answer,
  type Before,
  type Host,
  type HostEvent,
  type HostTool,
  mapText,
  textsOf,
} from './host.ts'
import { keyOf, type OpenCall, Pending, uniqueName } from './pending.ts'
import { unknown } from './tools.ts'

const BRIDGE = 'host-hooks'

/** What the model is told when a call's guards have not finished by the deadline. */
const LATE =
  'The call did not run, because Belay was not ready in time. Most likely the snapshot of the workspace is still ' +
  'being saved, which goes on in the background. Make the call again. If this goes on, ask the user to run ' +
  '`belay doctor`, and to leave large folders out with `snapshots.exclude` in belay.yml.'

export const PROBE_REFUSED = 'The probe was refused:'

export interface Surroundings {
  host: Host
  tools: Readonly<Record<string, HostTool>>
  /** Aborts when the host must have its answer. */
  deadline: AbortSignal
  /** Has a process that outlives this one take a snapshot. */
  prepare(): void
}

const paragraphs = (texts: readonly (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join('\n\n') || undefined

const spoken = (notes: readonly Note[]): string[] => notes.map(({ guard, text }) => `[${guard}] ${text}`)

/** Takes one event of a host through the guard chain. */
export class Relay {
  private readonly hooks: Hooks
  private readonly session: Session
  private readonly snapshots: Snapshots | undefined
  private readonly pending: Pending
  /** Notes that arose when nothing could reach the model. */
  private readonly untold: StateFile<string[]>

  constructor(
    ctx: Context,
    private readonly around: Surroundings,
  ) {
    this.hooks = ctx.hooks
    this.session = ctx.session
    this.snapshots = ctx.get('snapshots')
    this.pending = new Pending(this.session.folder)
    this.untold = this.session.state<string[]>('untold', 1, () => [])
  }

  async answer(event: HostEvent): Promise<Answer> {
    const { session } = this
    if (event.type === 'before') return this.before(event)
    if (event.type === 'after') return this.after(event)
    if (event.type === 'start') {
      const told = await session.start()
      const coverage = await firstSnapshot(this.snapshots, session.store.workspace, this.around.prepare)
      return { context: paragraphs([coverage, ...told]), notice: coverage }
    }
    // A subagent's turn begins and ends while other calls of the session are running.
    if (event.agent) return {}
    await this.closeAll()
    if (event.type === 'prompt') {
      return { context: paragraphs([...this.takeUntold(), ...(await session.prompt(event.text))]) }
    }
    return event.type === 'stop' ? { notice: paragraphs(await session.stop()) } : {}
  }

  private async before(event: Before): Promise<Answer> {
    const { host, deadline } = this.around
    const { call, replaces, probe, agent } = event
    if (replaces) {
      const text = `${host.title} carries this out as ${call.name}.`
      await this.pending.complete(keyOf(replaces), (open) => this.close(open, { status: 'ok', text }))
    }
    const request: Request = {
      ...call,
      id: call.id ?? uniqueName(),
      cwd: event.cwd ?? this.session.store.workspace,
      signal: deadline,
      agent,
      dryRun: probe,
      host: { asks: event.asks },
    }
    const passage = await unlessAborted(this.hooks.before(request, this.gate(event)), deadline, undefined)
    if (!passage || deadline.aborted) return this.late(request, call.args)
    const { verdict, notes, repaired } = passage
    const { args } = passage.call
    if (probe) return verdict.decision === 'allow' ? {} : { deny: `${PROBE_REFUSED} ${verdict.reason}` }
    if (verdict.decision === 'deny') return this.refuse(passage)
    if (repaired && host.canRewrite?.(call, args) === false) {
      const reason = `The call did not run, because it needs a correction. Make it again as ${call.name} with: `
      return this.refuse(overruled(passage, 'needs-repair', reason + JSON.stringify(args)))
    }

    // The user may say no, and what the model is told beside a question could be lost with the call.
    const told = host.tellsBefore && verdict.decision === 'allow'
    try {
      const lingers = this.toolFor(call.name).lingers?.(args) ?? false
      this.pending.add(keyOf({ ...call, args }), { passage, told, lingers })
    } catch (error) {
      const reason = `The call did not run, because Belay could not keep track of it: ${errorMessage(error)}`
      return this.refuse(overruled(passage, 'state-failed', `${reason}. Tell the user.`))
    }
    const news = told && !agent ? [...this.takeUntold(), ...this.reversals()] : []
    return {
      ask: verdict.decision === 'ask' ? this.session.masked(`Belay: ${verdict.reason}`) : undefined,
      args: repaired ? args : undefined,
      context: told ? this.session.masked(paragraphs([...news, ...spoken(notes)])) : undefined,
    }
  }

  private gate({ call, cwd }: Before): Gate {
    const place = { base: cwd, home: homedir(), paths }
    return {
      describe: (sent) => {
        const args = sent as Arguments
        return { args, footprint: this.toolFor(call.name).footprint(args, place) }
      },
    }
  }

  private toolFor(name: string): HostTool {
    const { tools, host } = this.around
    return (Object.hasOwn(tools, name) && tools[name]) || unknown(`${host.title} does not say what ${name} does`)
  }

  private late(request: Request, args: Arguments): Promise<Answer> {
    this.around.prepare()
    const call = { ...request, args, footprint: [], approved: [] }
    return this.refuse(overruled({ call, notes: [] }, 'not-ready', LATE))
  }

  /** No after-event follows a denial, so the call is completed at once. */
  private async refuse(passage: Passage): Promise<Answer> {
    const { verdict, call } = passage
    const { guard, reason } = verdict.decision === 'allow' ? { guard: BRIDGE, reason: '' } : verdict
    const { text } = await this.hooks.after(passage, { status: guard === NO_GUARD ? 'error' : 'denied', text: reason })
    return { deny: paragraphs([`Belay: ${text}`, ...(call.agent ? [] : this.takeUntold())]) }
  }

  private async after(event: After): Promise<Answer> {
    const { call, failed, text, exitCode, output } = event
    const tool = this.toolFor(call.name)
    // Its step stays open until the turn ends, so that what it changes meanwhile can be undone.
    if (!failed && !exitCode && tool.lingers?.(call.args)) return {}
    const texts = textsOf(output)
    const outcome: Outcome = { status: failed ? 'error' : 'ok', text, data: { exitCode, texts }, polling: tool.polls }
    if (event.mute) {
      await this.pending.complete(keyOf(call), (open) => this.close(open, outcome))
      return {}
    }

    const reviewed = await this.pending.complete(keyOf(call), (open) => this.review(open, outcome))
    // A call that was closed early, or began before Belay was there, is not logged. Its secrets are hidden all the same.
    const { result, notes } = reviewed ?? { result: this.session.masked({ text, data: { texts } }), notes: [] }
    const earlier = event.agent ? [] : this.takeUntold()
    const shown = Array.isArray(result.data.texts) ? [...result.data.texts] : texts.map(() => result.text)
    const hides = texts.some((original, index) => original !== shown[index])
    return {
      context: paragraphs([...notes, ...earlier]),
      result: {
        text: paragraphs([result.text, ...earlier]) ?? '',
        output: hides ? mapText(output, () => shown.shift()) : undefined,
        blocking: reviewed?.result.blocking ?? false,
      },
    }
  }

  private async review(
    { passage, told }: OpenCall,
    outcome: Outcome,
  ): Promise<{ result: CallResult; notes: string[] }> {
    const result = await this.hooks.after(passage, outcome)
    const isNew = ({ guard }: Note): boolean => !told || !passage.notes.some((note) => note.guard === guard)
    return { result, notes: spoken(result.notes.filter(isNew)) }
  }

  /** Completes a call while nothing can reach the model. */
  private async close(open: OpenCall, outcome: Outcome): Promise<void> {
    const { notes } = await this.review(open, outcome)
    if (notes.length > 0) this.untold.update((earlier) => [...new Set([...earlier, ...notes])])
  }

  private closeAll(): Promise<void> {
    const lost = `${this.around.host.title} reported no end of this call: it was refused, interrupted or failed.`
    return this.pending.completeAll((open) =>
      this.close(
        open,
        open.lingers
          ? { status: 'ok', text: 'It ran in the background.' }
          : { status: 'error', text: lost, unseen: true },
      ),
    )
  }

  private takeUntold(): string[] {
    return this.untold.get().length > 0 ? this.untold.take() : []
  }

  private reversals(): string[] {
    return spoken(
      (this.snapshots?.takeReversals() ?? []).map((step) => ({ guard: 'undo', text: reversalNotice(step) })),
    )
  }
}

function overruled(passage: Omit<Passage, 'verdict'>, rule: string, reason: string): Passage {
  return { ...passage, verdict: { ...deny(rule, reason), guard: BRIDGE } }
}
