// The end of a host's call: when the host reports it, and when it never does.
import type { CallResult, Note, OpenCall, Outcome, Waiting } from '@belay/hooks'
import { executorOf } from '@belay/hooks'
import type {} from '@belay/shell'
import type { StateFile } from '@belay/state'
import type { Context } from 'cordis'
import { type Aftermath, aftermathOf } from './contain/aftermath.ts'
import { Tickets } from './contain/tickets.ts'
import type { Host } from './host.ts'

/** No host waits longer than this for a command. */
const LONGEST_CALL_MS = 10 * 60_000

export const labelled = (notes: readonly Note[]): string[] => notes.map(({ guard, text }) => `[${guard}] ${text}`)

export class Endings {
  /** Notes that arose when nothing could reach the model. */
  private readonly untold: StateFile<string[]>
  /** The calls whose commands have gone on after the host stopped waiting. */
  private readonly tasks: StateFile<string[]>

  constructor(
    private readonly ctx: Context,
    private readonly host: Host,
  ) {
    this.untold = ctx.session.state<string[]>('untold', 1, () => [])
    this.tasks = ctx.session.state<string[]>('host-tasks', 1, () => [])
  }

  /** Finishes a call, and gives the notes that the model has not had yet. */
  async finish(open: OpenCall, outcome: Outcome): Promise<Aftermath & { result: CallResult }> {
    const { call, memo } = open
    if (typeof memo.ticket === 'string') new Tickets(this.host.name).spend(memo.ticket)
    const isContained = executorOf(call).containment === 'sandbox'
    const began = outcome.unseen || memo.lingers ? undefined : Number(memo.time)
    const { notes = [], notices = [] } = isContained ? await aftermathOf(this.ctx, call, outcome, began) : {}
    if (outcome.goesOn) this.tasks.update((ids) => [...ids, call.id])
    const result = await open.finish(outcome)
    const isNew = ({ guard }: Note): boolean => !memo.told || !open.notes.some((note) => note.guard === guard)
    const own = this.ctx.session.masked(notes)
    return {
      result: { ...result, text: [result.text, ...own].join('\n\n') },
      notes: [...own, ...labelled(result.notes.filter(isNew))],
      notices,
    }
  }

  /** Finishes a call while nothing can reach the model. */
  async close(open: OpenCall | undefined, outcome: Outcome): Promise<void> {
    const { notes = [] } = open ? await this.finish(open, outcome) : {}
    if (notes.length > 0) this.untold.update((earlier) => [...new Set([...earlier, ...notes])])
  }

  /** Closes the calls of an agent whose turn is over. Those of a subagent may run past the main agent's turn. */
  async closeTurn(agent: string | undefined): Promise<void> {
    const isOld = ({ time }: Waiting['memo']): boolean => !(Date.now() - Number(time) < LONGEST_CALL_MS)
    await this.closeAll(({ state: { call }, memo }) =>
      agent ? call.agent === agent && !memo.lingers : !call.agent || isOld(memo),
    )
  }

  async closeSession(): Promise<void> {
    await this.closeAll()
    for (const id of this.tasks.get().length > 0 ? this.tasks.take() : []) await this.ctx.parallel('shell/task-end', id)
  }

  takeUntold(): string[] {
    return this.untold.get().length > 0 ? this.untold.take() : []
  }

  private async closeAll(picks?: (waiting: Waiting) => boolean): Promise<void> {
    const text = `${this.host.title} reported no end of this call: it was refused, interrupted or failed.`
    const next = (): OpenCall | undefined => this.ctx.hooks.resume(undefined, picks)
    for (let open = next(); open; open = next()) {
      if (open.memo.lingers) await this.close(open, { status: 'ok', text: 'It ran in the background.' })
      else await this.close(open, { status: 'error', text, unseen: true })
    }
  }
}
