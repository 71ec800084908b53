export const MAX_PERIOD = 3
export const NOTE_AT = 3
export const DENY_AFTER = 5
/** A denial outlasts this many idle calls, so that a glance elsewhere does not reset the count. */
const MAX_IDLE_CALLS = 3
/** Not every change can be seen on disk: a server comes up, a person grants a request. */
const EXPIRY_MS = 60_000
/** No decision looks at more steps than this. */
export const HISTORY = MAX_PERIOD * (DENY_AFTER + 1) + MAX_IDLE_CALLS

/** One call, as far as loops go. */
export interface Step {
  /** Stands for the tool and its arguments. */
  key: string
  /** Stands for what came of it. Absent while no result has come, which may be for ever. */
  outcome?: string
  /** Stands for the files that the call depends on. It is taken only once a call repeats itself. */
  stamp?: string
  /** The call only looked at files, or did not run. */
  idle?: boolean
  time: number
}

export interface Cycle {
  period: number
  /** How many steps in a row have followed the cycle. */
  length: number
}

export function repeats(step: Step, earlier: Step | undefined): boolean {
  if (step.key !== earlier?.key || step.outcome !== earlier.outcome) return false
  return step.stamp === undefined || earlier.stamp === undefined || step.stamp === earlier.stamp
}

/** The cycle that has gone round most often at the head of `steps`, which are newest first. */
export function cycleOf(steps: readonly Step[]): Cycle {
  let best = { period: 1, length: 0 }
  for (let period = 1; period <= Math.min(MAX_PERIOD, steps.length); period++) {
    const length = period + steps.findIndex((step, at) => !repeats(step, steps[at + period]))
    if (length / period > best.length / best.period) best = { period, length }
  }
  return best
}

/** Whether a call is near enough to an earlier one like it to be part of a cycle. Takes as few steps as it can. */
export function isRecent(key: string, steps: Iterable<Step>): boolean {
  let [seen, idleCalls] = [0, 0]
  for (const step of steps) {
    if (step.key === key) return true
    if (step.idle && idleCalls === seen && idleCalls < MAX_IDLE_CALLS) idleCalls++
    if (++seen === idleCalls + MAX_PERIOD) break
  }
  return false
}

/** The spent cycle that a call would go round once more, with the call's own last step in it. */
export function exhaustedCycle(key: string, steps: readonly Step[], now: number): (Cycle & { last: Step }) | undefined {
  for (let idleCalls = 0; idleCalls <= MAX_IDLE_CALLS; idleCalls++) {
    const cycle = cycleOf(steps.slice(idleCalls))
    const round = steps.slice(idleCalls, idleCalls + cycle.period)
    const last = round.find((step) => step.key === key)
    const recent = round.some(({ time }) => Math.abs(now - time) < EXPIRY_MS)
    if (last && recent && cycle.length >= cycle.period * DENY_AFTER) return { ...cycle, last }
    if (!steps[idleCalls]?.idle || steps[idleCalls]?.key === key) return undefined
  }
}
