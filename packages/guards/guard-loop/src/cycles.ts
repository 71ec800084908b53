export const MAX_PERIOD = 3
export const NOTE_AT = 3
export const DENY_AFTER = 5
/** A denial holds across this many idle calls, so that reading another file does not reset the count. */
const MAX_IDLE_CALLS = 3
/** A denial expires, because some changes do not show on disk, such as a server starting or a new grant. */
const EXPIRY_MS = 60_000
/** No decision looks at more steps than this. */
export const HISTORY = MAX_PERIOD * (DENY_AFTER + 1) + MAX_IDLE_CALLS

export interface Step {
  /** A hash of the tool's name and its arguments. */
  key: string
  /** A hash of the result. It is absent until the call ends, and some hosts never report the end. */
  outcome?: string
  /** A fingerprint of the files that the call depends on. It is computed only for a repeated call. */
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

/** The most repeated cycle at the start of `steps`, which are newest first. */
export function cycleOf(steps: readonly Step[]): Cycle {
  let best = { period: 1, length: 0 }
  for (let period = 1; period <= Math.min(MAX_PERIOD, steps.length); period++) {
    const length = period + steps.findIndex((step, at) => !repeats(step, steps[at + period]))
    if (length / period > best.length / best.period) best = { period, length }
  }
  return best
}

/** Whether the same call was made recently enough to form a cycle. Reads as few steps as possible. */
export function isRecent(key: string, steps: Iterable<Step>): boolean {
  let [seen, idleCalls] = [0, 0]
  for (const step of steps) {
    if (step.key === key) return true
    if (step.idle && idleCalls === seen && idleCalls < MAX_IDLE_CALLS) idleCalls++
    if (++seen === idleCalls + MAX_PERIOD) break
  }
  return false
}

/** The cycle that this call would continue, if it has reached its limit. `last` is the call's previous step. */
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
