import { randomUUID } from 'node:crypto'
import paths from 'node:path'
import { caller } from '@belay/caller'
import { errorMessage } from '@belay/errors'
import type { RuleBook } from '@belay/footprints'
import { reversalNotice } from '@belay/guard-undo'
import {
  type Arguments,
  type CallResult,
  type Denial,
  deny,
  type Effect,
  type Executor,
  type ExecutorFacts,
  type FromGuard,
  type Hooks,
  isChange,
  type Note,
  type OpenCall,
  type Outcome,
  placesOf,
  resolveFootprint,
} from '@belay/hooks'
import { isWithin } from '@belay/paths'
import type { Session } from '@belay/session'
import type { Snapshots } from '@belay/snapshots'
import { type StateFile, sortKeys } from '@belay/state'
import type { Context } from 'cordis'
import { describeProgress, firstSnapshot } from './first-snapshot.ts'
import { givenFolders } from './given-folders.ts'
import {
  type After,
  type Answer,
  type Before,
  type Host,
  type HostCall,
  type HostEvent,
  type HostTool,
  mapText,
  textsOf,
} from './host.ts'
import { unknown } from './tools.ts'

/** A host runs its own calls under its own permissions, and reports their end in another event. */
export const HOST_EXECUTOR: ExecutorFacts = { asks: 'now', containment: 'executor', detached: true }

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

export interface RelayOptions {
  host: Host
  tools: Readonly<Record<string, HostTool>>
  /** Aborts when the host must have its answer. */
  deadline: AbortSignal
  /** Has the snapshot go on after the hook has answered. */
  prepare(): void
}

const paragraphs = (texts: readonly (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join('\n\n') || undefined

const labelled = (notes: readonly Note[]): string[] => notes.map(({ guard, text }) => `[${guard}] ${text}`)

/** Takes one event of a host through the guard chain. */
export class Relay {
  private readonly hooks: Hooks
  private readonly session: Session
  private readonly snapshots: Snapshots | undefined
  private readonly rules: RuleBook | undefined
  /** Notes that arose when nothing could reach the model. */
  private readonly untold: StateFile<string[]>

  constructor(
    ctx: Context,
    private readonly options: RelayOptions,
  ) {
    this.hooks = ctx.hooks
    this.session = ctx.session
    this.snapshots = ctx.get('snapshots')
    this.rules = ctx.get('commandRules')
    this.untold = this.session.state<string[]>('untold', 1, () => [])
  }

  async answer(event: HostEvent): Promise<Answer> {
    const { session } = this
    if (event.type === 'before') return this.before(event)
    if (event.type === 'after') return this.after(event)
    if (event.type === 'start') {
      const told = await session.start()
      const undo = this.hooks.undoable(HOST_EXECUTOR)
      const coverage =
        undo.given && this.snapshots
          ? await firstSnapshot(this.snapshots, session.store.workspace, this.options.prepare)
          : `Belay guards this session, but no change can be taken back, because ${undo.text}.`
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
    const { host, deadline, prepare } = this.options
    const { call, replaces, probe, agent } = event
    if (replaces) {
      await this.close(this.hooks.resume(keyOf(replaces)), {
        status: 'ok',
        text: `${host.title} carries this out as ${call.name}.`,
      })
    }
    const cwd = event.cwd ?? this.session.store.workspace
    const request = { ...call, id: call.id ?? randomUUID(), cwd, signal: deadline, agent, dryRun: probe }
    const open = await this.hooks.open(request, this.executor(event))
    const { verdict, notes, repaired } = open
    const { args } = open.call
    const progress = verdict === LATE ? describeProgress(this.snapshots) : ''
    if (verdict === LATE) prepare()
    if (probe) return verdict.decision === 'allow' ? {} : { deny: `${PROBE_REFUSED} ${verdict.reason}` }

    // The user may say no, and what the model is told beside a question could be lost with the call.
    const told = host.tellsBefore && verdict.decision === 'allow'
    const refused = open.result ?? (await this.handOver(open, call, told))
    if (refused) return { deny: paragraphs([`Belay: ${refused.text}${progress}`, ...(agent ? [] : this.takeUntold())]) }
    const news = told && !agent ? [...this.takeUntold(), ...this.reversals()] : []
    return {
      ask: verdict.decision === 'ask' ? this.session.masked(`Belay: ${verdict.reason}`) : undefined,
      args: repaired ? args : undefined,
      context: told ? this.session.masked(paragraphs([...news, ...labelled(notes)])) : undefined,
    }
  }

  private executor({ call, cwd, asks, project }: Before): Executor {
    const { host } = this.options
    const { workspace } = this.session.store
    const place = { base: cwd, home: caller().home, paths, workspace, rules: this.rules }
    const tool = this.toolFor(call.name)
    return {
      facts: { ...HOST_EXECUTOR, asks: asks ? 'executor' : 'now', background: tool.lingers?.(call.args) },
      onAbort: LATE,
      describe: async (sent) => {
        const args = sent as Arguments
        const outside = (effect: Effect): string[] =>
          resolveFootprint(cwd ?? workspace, [effect])
            .flatMap(placesOf)
            .filter((path) => !isWithin(workspace, path))
        const isScratch = (effect: Effect): boolean =>
          isChange(effect) && outside(effect).some((path) => host.isScratch?.(path))
        const footprint = tool.footprint(args, place).filter((effect) => !isScratch(effect))
        const folders =
          host.folders && footprint.flatMap(outside).length > 0
            ? await givenFolders(host.folders, project ?? workspace)
            : undefined
        return { args, footprint, folders }
      },
    }
  }

  /** Stores the call for the event that reports its end. If the host cannot run it, this gives the refusal. */
  private async handOver(open: OpenCall, sent: HostCall, told: boolean): Promise<CallResult | undefined> {
    const { args } = open.call
    if (open.repaired && this.options.host.canRewrite?.(sent, args) === false) {
      const reason = `The call did not run, because it needs a correction. Make it again as ${sent.name} with: `
      return open.refuse(refusal('needs-repair', reason + JSON.stringify(args)))
    }
    try {
      open.store(keyOf({ ...sent, args }), { told, lingers: this.toolFor(sent.name).lingers?.(args) ?? false })
    } catch (error) {
      const reason = `The call did not run, because Belay could not keep track of it: ${errorMessage(error)}`
      return open.refuse(refusal('state-failed', `${reason}. Tell the user.`))
    }
  }

  private toolFor(name: string): HostTool {
    const { tools, host } = this.options
    return (Object.hasOwn(tools, name) && tools[name]) || unknown(`${host.title} does not say what ${name} does`)
  }

  private async after(event: After): Promise<Answer> {
    const { call, failed, text, exitCode, output } = event
    const tool = this.toolFor(call.name)
    // Its step stays open until the turn ends, so that what it changes meanwhile can be undone.
    if (!failed && !exitCode && tool.lingers?.(call.args)) return {}
    const texts = textsOf(output)
    const outcome: Outcome = { status: failed ? 'error' : 'ok', text, data: { exitCode, texts }, polling: tool.polls }
    const open = this.hooks.resume(keyOf(call))
    if (event.mute) {
      await this.close(open, outcome)
      return {}
    }

    const reviewed = open && (await this.finish(open, outcome))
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

  /** Finishes a call, and gives the notes that the model has not had yet. */
  private async finish(open: OpenCall, outcome: Outcome): Promise<{ result: CallResult; notes: string[] }> {
    const result = await open.finish(outcome)
    const isNew = ({ guard }: Note): boolean => !open.memo.told || !open.notes.some((note) => note.guard === guard)
    return { result, notes: labelled(result.notes.filter(isNew)) }
  }

  /** Finishes a call while nothing can reach the model. */
  private async close(open: OpenCall | undefined, outcome: Outcome): Promise<void> {
    const { notes = [] } = open ? await this.finish(open, outcome) : {}
    if (notes.length > 0) this.untold.update((earlier) => [...new Set([...earlier, ...notes])])
  }

  private async closeAll(): Promise<void> {
    const text = `${this.options.host.title} reported no end of this call: it was refused, interrupted or failed.`
    for (let open = this.hooks.resume(); open; open = this.hooks.resume()) {
      if (open.memo.lingers) await this.close(open, { status: 'ok', text: 'It ran in the background.' })
      else await this.close(open, { status: 'error', text, unseen: true })
    }
  }

  private takeUntold(): string[] {
    return this.untold.get().length > 0 ? this.untold.take() : []
  }

  private reversals(): string[] {
    return labelled(
      (this.snapshots?.takeReversals() ?? []).map((step) => ({ guard: 'undo', text: reversalNotice(step) })),
    )
  }
}
