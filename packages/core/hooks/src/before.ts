import { errorMessage } from '@belay/errors'
import type { Arguments, Call, Note, Passage, Request } from './call.ts'
import { type Footprint, resolveFootprint } from './footprint.ts'
import type { Awaitable, Chain, Guard, Hearing, Repair } from './guard.ts'
import { type Pause, withinTime } from './time-limit.ts'
import { type Ask, type Denial, deny, type Signed, type Verdict } from './verdict.ts'

/** What the chain needs from whoever will execute the call. */
export interface Gate {
  /** Validates arguments and gives their footprint. What it throws is told to the model. */
  describe(args: unknown): Awaitable<{ args: Arguments; footprint: Footprint }>
  /** Waits for the earlier calls that conflict with `footprint`, and says whether there were any. */
  wait?(footprint: Footprint): Awaitable<boolean>
  /** Keeps other processes from the files of `footprint` until the call is complete. */
  hold?(footprint: Footprint): Awaitable<void>
}

/** The name under which a call is refused that no guard objected to: it is malformed, or was cancelled. */
export const NO_GUARD = 'tools'

const ALLOW: Verdict = { decision: 'allow' }
const CANCELLED: Verdict = { ...deny('cancelled', 'The call was cancelled before it ran.'), guard: NO_GUARD }

/** The first half of the chain: repair, check, approve, record. */
export async function runBefore(chain: Chain, request: Request, gate: Gate, ask: Hearing['ask']): Promise<Passage> {
  let passage = await repair(chain, request, gate)
  // The calls that went first may have changed what the footprint and the repairs were based on.
  while ((await gate.wait?.(passage.call.footprint)) && !request.signal.aborted) {
    passage = await repair(chain, request, gate)
  }
  const { call } = passage
  if (passage.verdict.decision === 'allow' && !call.signal.aborted) passage.verdict = await judge(chain, call, ask)
  if (call.signal.aborted) passage.verdict = CANCELLED
  if (passage.verdict.decision === 'deny' || call.dryRun) return passage

  try {
    await gate.hold?.(call.footprint)
  } catch (error) {
    const denial = deny(
      'lock-failed',
      `The call did not run, because its files could not be locked: ${errorMessage(error)}.`,
    )
    return { ...passage, verdict: call.signal.aborted ? CANCELLED : { ...denial, guard: NO_GUARD } }
  }
  for (const guard of chain.record) {
    const said = await consult(guard, () => guard.before(call))
    if (said) return { ...passage, verdict: { ...said, guard: guard.name } }
  }
  return passage
}

async function repair(chain: Chain, request: Request, gate: Gate): Promise<Passage> {
  const notes: Note[] = []
  let call: Call = { ...request, args: asArguments(request.args), footprint: [], approved: [] }
  const refuse = (guard: string, denial: Denial): Passage => ({ call, notes, verdict: { ...denial, guard } })
  const adopt = async (args: unknown): Promise<void> => {
    const described = await gate.describe(args)
    // Frozen, because a guard that changed arguments in place would go around validation.
    call = { ...call, args: freeze(described.args), footprint: freeze(resolveFootprint(call.cwd, described.footprint)) }
  }

  try {
    await adopt(request.args)
  } catch (error) {
    return refuse(NO_GUARD, deny('invalid-call', errorMessage(error)))
  }
  for (const guard of chain.repair) {
    const said = await consult(guard, async () => {
      const change = await guard.before(call)
      if (answerOf(change) === 'repair') await adopt((change as Repair).args)
      return change
    })
    if (!said) continue
    if ('decision' in said) return refuse(guard.name, said)
    notes.push({ guard: guard.name, text: said.note })
  }
  return { call, notes, verdict: ALLOW, repaired: notes.length > 0 }
}

async function judge(chain: Chain, call: Call, ask: Hearing['ask']): Promise<Verdict> {
  let asks: Signed<Ask>[] = []
  for (const guard of [...chain.check, ...chain.approve]) {
    const said = await consult(guard, (pause) =>
      guard.phase === 'check'
        ? guard.before(call)
        : guard.before(call, { asks, ask: (...args) => pause(ask(...args)) }),
    )
    if (said?.decision === 'deny') return { ...said, guard: guard.name }
    if (said?.decision === 'ask') asks = [...asks, { ...said, guard: guard.name }]
    if (said?.decision === 'allow' && guard.phase === 'approve') {
      call.approved = [...call.approved, ...said.approved]
      asks = []
    }
  }

  const [first] = asks
  if (!first) return ALLOW
  const { guard, rule } = first
  const reason = [...new Set(asks.map((open) => open.reason))].join(' ')
  const effects = [...new Set(asks.flatMap((open) => open.effects))]
  if (call.dryRun || call.host?.asks) return { decision: 'ask', guard, rule, reason, effects }

  const reply = await ask({ call, asks, answers: ['once', 'reject'] }).catch(() => 'nobody' as const)
  if (reply === 'reject') return { ...deny(rule, `${reason} The user refused. Find another way, or ask them.`), guard }
  if (reply === 'nobody' || reply === 'timeout') {
    const why = reply === 'nobody' ? 'nobody can be asked' : 'nobody answered in time'
    return { ...deny(rule, `${reason} That needs the user's approval, and ${why}.`), guard, unanswered: true }
  }
  call.approved = [...call.approved, ...effects]
  return ALLOW
}

/** Asks one guard. A guard that throws, overruns or answers nonsense denies the call. */
async function consult<T>(guard: Guard, work: (pause: Pause) => Awaitable<T | void>): Promise<T | Denial | undefined> {
  try {
    const said = await withinTime(guard, work)
    if (said === undefined || said === null) return undefined
    const answer = answerOf(said)
    if (answer === 'allow' && guard.phase !== 'approve') return undefined
    if (!ANSWERS[guard.phase].includes(answer))
      throw new Error(`its answer is not one that a ${guard.phase} guard can give`)
    return said
  } catch (error) {
    const cause = errorMessage(error).replace(/\.$/, '')
    return deny('guard-failed', `The ${guard.name} guard failed, so the call did not run: ${cause}. Tell the user.`)
  }
}

/** A plugin written in JavaScript may return anything. */
function answerOf(said: unknown): unknown {
  if (typeof said !== 'object' || said === null) return undefined
  return 'decision' in said ? said.decision : 'args' in said && 'repair'
}

const ANSWERS: Record<Guard['phase'], readonly unknown[]> = {
  repair: ['repair', 'deny'],
  check: ['ask', 'deny'],
  approve: ['allow', 'ask', 'deny'],
  record: ['deny'],
  review: [],
}

function asArguments(args: unknown): Arguments {
  return typeof args === 'object' && args !== null && !Array.isArray(args) ? (args as Arguments) : {}
}

/** A copy that cannot be changed at any depth. */
function freeze<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return Object.freeze(value.map(freeze)) as T
  const copy = { ...value } as Record<string, unknown>
  for (const key of Object.keys(copy)) copy[key] = freeze(copy[key])
  return Object.freeze(copy) as T
}
