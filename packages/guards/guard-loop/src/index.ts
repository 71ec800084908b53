import { randomUUID } from 'node:crypto'
import { type Call, type Denial, deny, isChange, type Outcome, type Review } from '@belay/hooks'
import type {} from '@belay/session'
import type { Context } from 'cordis'
import { cycleOf, DENY_AFTER, exhaustedCycle, HISTORY, isRecent, MAX_PERIOD, NOTE_AT, repeats } from './cycles.ts'
import { digest, filesFingerprint, keyOf } from './fingerprints.ts'
import { type Entry, type LoggedStep, stepsOf, take } from './history.ts'

const ADVICE = 'Use the result that you have, try another way, or tell the user what is in the way.'

export const name = 'guard-loop'
export const inject = ['hooks', 'session']

export function apply(ctx: Context): void {
  const { hooks, session } = ctx
  const trail = session.trail<Entry>('loop', 1)
  const stamp = (call: Call): string => filesFingerprint(call, session.store.home)
  /** The keys of calls that matched no recent call. That is most calls, and it saves reading the trail again. */
  const newCalls = new WeakMap<Call, string>()
  /** The calls that this guard denied. Recording one would break the cycle, and so lift the denial. */
  const refused = new WeakSet<Call>()

  /** Appends a step, and returns whether it repeats a recent one. Files are fingerprinted only if it does. */
  function add(call: Call, step: LoggedStep): boolean {
    const ending = step.started ? step.key : undefined
    const isRepeat =
      !newCalls.has(call) &&
      take(stepsOf(trail, call.agent, ending), MAX_PERIOD).some((earlier) => repeats(step, earlier))
    trail.append({ agent: call.agent, stamp: isRepeat ? stamp(call) : undefined, ...step })
    return isRepeat
  }

  function check(call: Call): Denial | undefined {
    const key = keyOf(call)
    if (!isRecent(key, stepsOf(trail, call.agent))) return void newCalls.set(call, key)
    const cycle = exhaustedCycle(key, take(stepsOf(trail, call.agent), HISTORY), Date.now())
    if (!cycle || cycle.last.stamp !== stamp(call)) return undefined
    refused.add(call)
    const lifts = 'It is allowed again once something has changed.'
    return deny('no-progress', `Refused as a loop: ${describe(cycle.period, `${DENY_AFTER} times`)} ${ADVICE} ${lifts}`)
  }

  function record(call: Call): void {
    if (recordsStart(call))
      add(call, { key: newCalls.get(call) ?? keyOf(call), idle: isReadOnly(call), time: Date.now() })
  }

  function review(call: Call, { status, text, data, polling }: Outcome): Review | undefined {
    if (refused.has(call)) return undefined
    const isRepeat = add(call, {
      key: newCalls.get(call) ?? keyOf(call),
      // A poll or a cancelled call gets a unique outcome, so that it never counts as a repeat.
      outcome: polling || call.signal.aborted ? randomUUID() : digest(`${status} ${text}`),
      idle: status === 'denied' || (status === 'error' && !mayRunAnything(call)) || isReadOnly(call),
      wrote: status === 'ok' && !data?.exitCode && call.footprint.some(isChange),
      started: status !== 'denied' && recordsStart(call),
      time: Date.now(),
    })
    if (!isRepeat) return undefined
    const { period, length } = cycleOf(take(stepsOf(trail, call.agent), HISTORY))
    const rounds = Math.ceil(length / period)
    if (rounds < NOTE_AT) return undefined
    const times = rounds > DENY_AFTER ? `more than ${DENY_AFTER} times` : `${rounds} times`
    return { note: `This looks like a loop: ${describe(period, times)} ${ADVICE}` }
  }

  hooks.register({ name: 'loop', phase: 'check', order: 300, before: check })
  hooks.register({ name: 'loop', phase: 'record', order: 900, before: record })
  hooks.register({ name: 'loop', phase: 'review', order: 300, after: review })
  ctx.on('session/prompt', () => trail.append({ prompt: true }))
}

/** A call without effects may be a poll, which only its result can show, so its start is not recorded. */
const recordsStart = ({ footprint }: Call): boolean => footprint.length > 0

const mayRunAnything = ({ footprint }: Call): boolean => footprint.some(({ kind }) => kind === 'unknown')

const isReadOnly = ({ footprint }: Call): boolean =>
  footprint.length > 0 && footprint.every(({ kind }) => kind === 'read' || kind === 'search')

function describe(period: number, times: string): string {
  const what = period === 1 ? 'this call has been made' : `the same ${period} calls have come round`
  return `${what} ${times} with the same outcome, and nothing has changed in between.`
}
