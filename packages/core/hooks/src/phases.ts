// The phases before a call runs. `pipeline.ts` puts them in order.
import { errorMessage } from '@belay/errors'
import type { Awaitable, Call, CallState, Note } from './call.ts'
import { executorOf } from './deprecated.ts'
import type { Executor } from './executor.ts'
import { resolveFootprint } from './footprint.ts'
import { type ApprovalContext, type Chain, type Guard, type Repair, undoable } from './guard.ts'
import { type Pause, withinTime } from './time-limit.ts'
import { type Ask, type Denial, deny, NO_GUARD, type Signed, type Verdict } from './verdict.ts'

const ALLOW: Verdict = { decision: 'allow' }

/** Validates the arguments that were `sent`, gives them a footprint, and lets each repair guard rewrite them. */
export async function repair(chain: Chain, call: Call, sent: unknown, executor: Executor): Promise<CallState> {
  const notes: Note[] = []
  const adopt = async (args: unknown): Promise<Signed<Denial> | undefined> => {
    const described = await executor.describe(args)
    if ('decision' in described) return described
    const footprint = resolveFootprint(call.cwd, described.footprint)
    // A guard that changed the arguments in place would go around validation, so they are frozen.
    call = { ...call, args: freeze(described.args), footprint: freeze(footprint), tiered: described.tiered }
  }

  const denyInvalid = (error: unknown) => ({ ...deny('invalid-call', errorMessage(error)), guard: NO_GUARD })
  const invalid = await adopt(sent).catch(denyInvalid)
  if (invalid) return { call, notes, verdict: invalid }
  for (const guard of chain.repair) {
    const said = await consult(guard, async () => {
      const change = await guard.before(call)
      return (answerOf(change) === 'repair' && (await adopt((change as Repair).args))) || change
    })
    if (!said) continue
    if ('decision' in said) return { call, notes, verdict: { ...said, guard: guard.name } }
    notes.push({ guard: guard.name, text: said.note })
  }
  return { call, notes, verdict: ALLOW, repaired: notes.length > 0 }
}

/** Runs the check guards, and then the approve guards. What they approve is put on the call. */
export async function checkAndApprove(chain: Chain, call: Call, ask: ApprovalContext['ask']): Promise<Verdict> {
  const facts = executorOf(call)
  let asks: Signed<Ask>[] = []
  for (const guard of [...chain.check, ...chain.approve]) {
    const said = await consult(guard, (pause) =>
      guard.phase === 'check'
        ? guard.before(call)
        : guard.before(call, { asks, ask: (...args) => pause(ask(...args)), undoable: () => undoable(chain, facts) }),
    )
    if (said?.decision === 'deny') return { ...said, guard: guard.name }
    if (said?.decision === 'ask') asks = [...asks, { ...said, guard: guard.name }]
    if (said?.decision === 'allow' && guard.phase === 'approve') {
      call.approved = [...call.approved, ...said.approved]
      call.confinement = said.confinement ?? call.confinement
      asks = []
    }
  }

  const [first] = asks
  if (!first) return ALLOW
  const { guard, rule } = first
  const reason = [...new Set(asks.map((open) => open.reason))].join(' ')
  const effects = [...new Set(asks.flatMap((open) => open.effects))]
  if (call.dryRun || facts.asks !== 'now') return { decision: 'ask', guard, rule, reason, effects }

  const reply = await ask({ call, asks, answers: ['once', 'reject'] }).catch(() => 'nobody' as const)
  if (reply === 'reject') return { ...deny(rule, `${reason} The user refused. Find another way, or ask them.`), guard }
  if (reply === 'nobody' || reply === 'timeout') {
    const why = reply === 'nobody' ? 'nobody can be asked' : 'nobody answered in time'
    return { ...deny(rule, `${reason} That needs the user's approval, and ${why}.`), guard, unanswered: true }
  }
  call.approved = [...call.approved, ...effects]
  return ALLOW
}

/** Locks the call's files, and tells the record guards that it is about to run. Returns why it must not, if so. */
export async function record(chain: Chain, call: Call, lock: Executor['lock']): Promise<Signed<Denial> | undefined> {
  try {
    await lock?.(call.footprint)
  } catch (error) {
    const reason = `The call did not run, because its files could not be locked: ${errorMessage(error)}.`
    return { ...deny('lock-failed', reason), guard: NO_GUARD }
  }
  for (const guard of chain.record) {
    const said = call.signal.aborted ? undefined : await consult(guard, () => guard.before(call))
    if (said) return { ...said, guard: guard.name }
  }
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

/** A copy that cannot be changed at any depth. */
function freeze<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return Object.freeze(value.map(freeze)) as T
  const copy = { ...value } as Record<string, unknown>
  for (const key of Object.keys(copy)) copy[key] = freeze(copy[key])
  return Object.freeze(copy) as T
}
