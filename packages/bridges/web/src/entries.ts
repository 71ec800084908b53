// Turns a log, read backwards, into the entries of the timeline.
import type {} from '@belay/guard-approval'
import type {} from '@belay/guard-undo'
import { outcomeOf, summarizeArguments } from '@belay/hooks'
import { nameOf } from '@belay/network'
import type {} from '@belay/sandbox'
import type { LogRecord } from '@belay/session'
import { describeSteps } from '@belay/snapshots'
import type { Entry, StepSummary } from './api.ts'
import type { History } from './history.ts'

type RecordOf<Type> = Extract<LogRecord, { type: Type }>

const MAX_TEXT = 4000
const ANSWERS: Record<string, string | undefined> = {
  once: 'You allowed it once.',
  task: 'You allowed it for this task.',
  always: 'You allowed it always.',
}

export const clip = (text: string): string =>
  text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT).toWellFormed()}…` : text

export class Entries {
  /** What has been read of the calls whose start is still to come. */
  private readonly later = new Map<string, LogRecord[]>()

  constructor(
    private readonly session: string,
    private readonly history: History,
  ) {}

  /** Takes the next older record, and gives the entry that begins with it. */
  take(record: LogRecord): Entry | undefined {
    if (record.type === 'step' && record.kind !== 'call') return this.ofStep(record)
    const id = record.type === 'step' ? record.call : 'id' in record ? record.id : undefined
    if (id === undefined) return undefined
    const records = this.later.get(id) ?? []
    if (record.type !== 'call') return void this.later.set(id, [record, ...records])
    this.later.delete(id)
    return this.ofCall(record, records)
  }

  private summarize({ number, kind, changed, paths, git = [] }: RecordOf<'step'>): StepSummary {
    return this.history.summarize(number) ?? { number, kind, files: changed, paths, others: 0, git, state: 'pruned' }
  }

  private ofStep(record: RecordOf<'step'>): Entry {
    const { number, kind, time, reverts } = record
    const summary = reverts
      ? `of ${describeSteps(reverts.map((one) => ({ number: one })))}`
      : (this.history.get(number)?.step.title ?? '')
    return {
      key: `${this.session} step ${number}`,
      time,
      tool: kind,
      summary: clip(summary),
      hosts: [],
      notes: [],
      step: this.summarize(record),
    }
  }

  private ofCall(call: RecordOf<'call'>, records: LogRecord[]): Entry {
    const all = <Type extends LogRecord['type']>(type: Type): RecordOf<Type>[] =>
      records.filter((record): record is RecordOf<Type> => record.type === type)
    const [[result], [step]] = [all('result'), all('step')]
    const { verdict, notes = [] } = result ?? {}
    const said = [
      verdict && verdict.decision !== 'allow' ? { guard: verdict.guard, text: verdict.reason } : [],
      all('approval').flatMap(({ reason, answer = '' }) =>
        ANSWERS[answer] ? { guard: 'approval', text: `${reason} ${ANSWERS[answer]}` } : [],
      ),
      notes,
      all('step-elsewhere').map(({ number, workspace }) => ({
        guard: 'undo',
        text: `It also made step ${number} of ${workspace}, a workspace of its own.`,
      })),
      result?.status === 'error' ? { guard: 'error', text: result.text } : [],
    ].flat()
    return {
      key: `${this.session} ${call.time} ${call.id}`,
      time: call.time,
      tool: call.name,
      summary: clip(summarizeArguments(result?.args ?? call.args)),
      agent: call.agent,
      outcome: result ? outcomeOf(result) : 'running',
      exitCode: result?.exitCode ?? undefined,
      isLasting:
        all('step-elsewhere').length > 0 ||
        result?.footprint.some((effect) => effect.kind === 'exec' && effect.risk !== undefined && !effect.risk.local),
      hosts: all('network').map((record) => ({ name: nameOf(record), allowed: record.allowed })),
      notes: said.map(({ guard, text }) => ({ guard, text: clip(text) })),
      step: step && this.summarize(step),
    }
  }
}
