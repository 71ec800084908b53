// The phases before a call runs. `pipeline.ts` puts them in order.
import { errorMessage } from '@belay/errors'
import type { Awaitable, Call, CallState, Note } from './call.ts'
import { executorOf } from './deprecated.ts'
import type { Executor } from './executor.ts'
import { resolveFootprint } from './footprint.ts'
import { type ApprovalContext, type Chain, type Guard, type Repair, undoable } from './guard.ts'
import { type Pause, withTimeout } from './timeout.ts'
import { type Ask, type Denial, deny, type FromGuard, NO_GUARD, type Verdict } from './verdict.ts'

const ALLOW: Verdict = { decision: 'allow' }

/** Validates the arguments that were `sent`, gives them a footprint, and lets each repair guard rewrite them. */
export async function repair(chain: Chain, call: Call, sent: unknown, executor: Executor): Promise<CallState> {
  const notes: Note[] = []
  const applyArgs = async (args: unknown): Promise<FromGuard<Denial> | undefined> => {
    const described = await executor.describe(args)
    if ('decision' in described) return described
    const footprint = resolveFootprint(call.cwd, described.footprint)
    // A guard that changed the arguments in place would go around validation, so they are frozen.
    const { tiered, folders } = described
    call = { ...call, args: freeze(described.args), footprint: freeze(footprint), tiered, folders }
  }

  const denyInvalid = (error: unknown) => ({ ...deny('invalid-call', errorMessage(error)), guard: NO_GUARD })
  const invalid = await applyArgs(sent).catch(denyInvalid)
  if (invalid) return { call, notes, verdict: invalid }
  for (const guard of chain.repair) {
    const response = await runGuard(guard, async () => {
      const change = await guard.before(call)
      return (responseKind(change) === 'repair' && (await applyArgs((change as Repair).args))) || change
    })
    if (!response) continue
    if ('decision' in response) return { call, notes, verdict: { ...response, guard: guard.name } }
    notes.push({ guard: guard.name, text: response.note })
  }
  return { call, notes, verdict: ALLOW, repaired: notes.length > 0 }
}

/** Runs the check guards, and then the approve guards. What they approve is put on the call. */
export async function checkAndApprove(chain: Chain, call: Call, ask: ApprovalContext['ask']): Promise<Verdict> {
  const facts = executorOf(call)
  let asks: FromGuard<Ask>[] = []
  function grant({ approved, confinement }: NonNullable<Ask['ifAllowed']>): void {
    call.approved = [...call.approved, ...approved]
    call.confinement = confinement ?? call.confinement
  }
  for (const guard of [...chain.check, ...chain.approve]) {
    const response = await runGuard(guard, (pause) =>
      guard.phase === 'check'
        ? guard.before(call)
        : guard.before(call, { asks, ask: (...args) => pause(ask(...args)), undoable: () => undoable(chain, facts) }),
    )
    if (response?.decision === 'deny') return { ...response, guard: guard.name }
    if (response?.decision === 'ask') asks = [...asks, { ...response, guard: guard.name }]
    if (response?.decision === 'ask' && response.ifAllowed && guard.phase === 'approve' && facts.asks === 'executor')
      grant(response.ifAllowed)
    if (response?.decision === 'allow' && guard.phase === 'approve') {
      grant(response)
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
export async function record(chain: Chain, call: Call, lock: Executor['lock']): Promise<FromGuard<Denial> | undefined> {
  try {
    await lock?.(call.footprint)
  } catch (error) {
    const reason = `The call did not run, because its files could not be locked: ${errorMessage(error)}.`
    return { ...deny('lock-failed', reason), guard: NO_GUARD }
  }
  for (const guard of chain.record) {
    const response = call.signal.aborted ? undefined : await runGuard(guard, () => guard.before(call))
    if (response) return { ...response, guard: guard.name }
  }
}

/** A guard that throws, times out or returns an invalid response denies the call. */
async function runGuard<T>(guard: Guard, work: (pause: Pause) => Awaitable<T | void>): Promise<T | Denial | undefined> {
  try {
    const response = await withTimeout(guard, work)
    if (response === undefined || response === null) return undefined
    const answer = responseKind(response)
    if (answer === 'allow' && guard.phase !== 'approve') return undefined
    if (!ALLOWED_RESPONSES[guard.phase].includes(answer))
      throw new Error(`its answer is not one that a ${guard.phase} guard can give`)
    return response
  } catch (error) {
    const cause = errorMessage(error).replace(/\.$/, '')
    return deny('guard-failed', `The ${guard.name} guard failed, so the call did not run: ${cause}. Tell the user.`)
  }
}

/** A plugin written in JavaScript may return anything. */
function responseKind(response: unknown): unknown {
  if (typeof response !== 'object' || response === null) return undefined
  return 'decision' in response ? response.decision : 'args' in response && 'repair'
}

const ALLOWED_RESPONSES: Record<Guard['phase'], readonly unknown[]> = {
  repair: ['repair', 'deny'],
  check: ['ask', 'deny'],
  approve: ['allow', 'ask', 'deny'],
  record: ['deny'],
  review: [],
}

/** Returns a deeply frozen copy. */
function freeze<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return Object.freeze(value.map(freeze)) as T
  const copy = { ...value } as Record<string, unknown>
  for (const key of Object.keys(copy)) copy[key] = freeze(copy[key])
  return Object.freeze(copy) as T
}
