import { NO_GUARD } from '@belay/hooks'
import type { AgentEvent, RunResult } from './events.ts'

export type Tally = Pick<RunResult, 'calls' | 'usage' | 'guards' | 'unanswered'>

export function emptyTally(): Tally {
  return { calls: 0, usage: { input: 0, output: 0, cached: 0 }, guards: {}, unanswered: false }
}

/** Adds an event to a turn's totals. */
export function count(tally: Tally, event: AgentEvent): void {
  if (event.type === 'reply' || event.type === 'compaction') {
    for (const kind of ['input', 'output', 'cached'] as const) tally.usage[kind] += event.usage[kind]
  }
  if (event.type !== 'result') return
  const acted = (guard: string, how: 'denied' | 'notes'): void => {
    const counts = Object.hasOwn(tally.guards, guard) ? tally.guards[guard] : undefined
    tally.guards[guard] = { denied: 0, notes: 0, ...counts, [how]: (counts?.[how] ?? 0) + 1 }
  }
  tally.calls++
  for (const { guard } of event.notes) acted(guard, 'notes')
  if (event.verdict.decision !== 'deny' || event.verdict.guard === NO_GUARD) return
  acted(event.verdict.guard, 'denied')
  tally.unanswered ||= event.verdict.unanswered === true
}
