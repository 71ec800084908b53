import type { Journal } from '@belay/session'
import type { Step } from './cycles.ts'

/** However many agents share the trail, no more than this is read of it. */
const MAX_RECORDS = 400

/** A call leaves a step without an outcome when it starts, and a whole one when it ends. */
export type Entry = MarkedStep | { prompt: true }

export interface MarkedStep extends Step {
  agent?: string
  /** The call has changed files. */
  wrote?: boolean
  /** An earlier entry is the start of this call. */
  started?: boolean
}

/**
 * An agent's last `count` steps, newest first, since the user last spoke or another agent wrote.
 * Ends are paired with starts by key, because not every host gives a call the same id both times.
 * `ending` is the key of a call that has started and is about to add its end.
 */
export function lastSteps(trail: Journal<Entry>, agent: string | undefined, count: number, ending?: string): Step[] {
  const steps: Step[] = []
  const ended = ending ? [ending] : []
  let read = 0
  for (const entry of trail.reversed()) {
    if ('prompt' in entry || ++read > MAX_RECORDS || (entry.wrote && entry.agent !== agent)) break
    if (entry.agent !== agent) continue
    const end = entry.outcome === undefined ? ended.indexOf(entry.key) : -1
    if (end !== -1) ended.splice(end, 1)
    else if (steps.push(entry) === count) break
    if (entry.started) ended.push(entry.key)
  }
  return steps
}
