import { NO_GUARD } from '@belay/hooks'
import type { AgentEvent, RunResult } from './events.ts'

export type Totals = Pick<RunResult, 'calls' | 'usage' | 'guards' | 'unanswered'>

export function emptyTotals(): Totals {
  return { calls: 0, usage: { input: 0, output: 0, cached: 0 }, guards: {}, unanswered: false }
}

export function addToTotals(totals: Totals, event: AgentEvent): void {
  if (event.type === 'reply' || event.type === 'compaction') {
    for (const kind of ['input', 'output', 'cached'] as const) totals.usage[kind] += event.usage[kind]
  }
  if (event.type !== 'result') return
  const increment = (guard: string, how: 'denied' | 'notes'): void => {
    const counts = Object.hasOwn(totals.guards, guard) ? totals.guards[guard] : undefined
    totals.guards[guard] = { denied: 0, notes: 0, ...counts, [how]: (counts?.[how] ?? 0) + 1 }
  }
  totals.calls++
  for (const { guard } of event.notes) increment(guard, 'notes')
  if (event.verdict.decision !== 'deny' || event.verdict.guard === NO_GUARD) return
  increment(event.verdict.guard, 'denied')
  totals.unanswered ||= event.verdict.unanswered === true
}
