import type { Journal } from '@belay/state'
import type { Step } from './cycles.ts'

/** Limits how much of the trail is read, since many agents may share it. */
const MAX_RECORDS = 400

/** A call appends a step without an outcome when it starts, and one with an outcome when it ends. */
export type Entry = LoggedStep | { prompt: true }

export interface LoggedStep extends Step {
  agent?: string
  /** The call has changed files. */
  wrote?: boolean
  /** An earlier entry is the start of this call. */
  started?: boolean
}

/**
 * An agent's steps, newest first, since the user last spoke or another agent wrote. They are read as they are consumed.
 * Ends are paired with starts by key, because not every host gives a call the same id both times.
 * `ending` is the key of a call that has started and is about to add its end.
 */
export function* stepsOf(trail: Journal<Entry>, agent: string | undefined, ending?: string): Generator<Step> {
  const ended = ending ? [ending] : []
  let read = 0
  for (const entry of trail.reversed()) {
    if ('prompt' in entry || ++read > MAX_RECORDS || (entry.wrote && entry.agent !== agent)) return
    if (entry.agent !== agent) continue
    const end = entry.outcome === undefined ? ended.indexOf(entry.key) : -1
    if (end === -1) yield entry
    else ended.splice(end, 1)
    if (entry.started) ended.push(entry.key)
  }
}

export function take(steps: Iterable<Step>, count: number): Step[] {
  const taken: Step[] = []
  for (const step of steps) if (taken.push(step) === count) break
  return taken
}
