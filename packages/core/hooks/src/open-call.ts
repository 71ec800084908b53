import type { CallResult, CallState, Outcome } from './call.ts'
import { executorOf } from './deprecated.ts'
import type { Pipeline } from './pipeline.ts'
import { ANSWERS, type Answer, type Asker } from './questions.ts'
import type { Claim, Memo, StoredCalls } from './stored-calls.ts'
import { type Denial, deny, type FromGuard, NO_GUARD } from './verdict.ts'

/** A call that has its verdict. Unless that is a denial or a dry run, it waits for `finish`. */
export interface OpenCall extends Readonly<CallState> {
  /** The result of a denied call, which is complete already. */
  readonly result?: CallResult
  /** The data that was passed to `store`. */
  readonly memo: Memo
  /** Reviews the outcome, and logs the call as complete. */
  finish(outcome: Outcome): Promise<CallResult>
  /** Completes a call that the executor will not run after all. */
  refuse(denial: FromGuard<Denial>): Promise<CallResult>
  /**
   * Answers a deferred `ask`. The call is checked again, and the answer covers only the effects that were asked about.
   */
  answer(answer: Answer): Promise<OpenCall>
  /** Hands the call over to whichever process resumes `key`, which is the call's id by default. */
  store(key?: string, memo?: Memo): void
}

const STATUSES = ['ok', 'error', 'denied']

interface Dependencies {
  pipeline: Pipeline
  stored: StoredCalls
}

/** Completes a denied call at once, since no executor will. */
export async function completeIfDenied(deps: Dependencies, state: CallState, claim?: Claim): Promise<OpenCall> {
  const open = openCall(deps, state, claim)
  if (state.verdict.decision !== 'deny' || state.call.dryRun) return open
  const result = await open.refuse(state.verdict)
  return { ...open, result, finish: async () => result }
}

export function openCall(deps: Dependencies, state: CallState, claim?: Claim): OpenCall {
  const { pipeline, stored } = deps
  const { call, verdict } = state
  const facts = executorOf(call)
  const awaitsAnswer = verdict.decision === 'ask' && facts.asks === 'later'
  let closedBecause = call.dryRun ? 'is a dry run' : undefined

  /** A call may be finished, answered or stored only once, so that its result is logged only once. */
  function close(how: string): void {
    if (closedBecause) throw new Error(`The call ${call.id} ${closedBecause}, so it cannot be ${how}.`)
    closedBecause = `has been ${how}`
  }

  async function complete(final: CallState, outcome: Outcome): Promise<CallResult> {
    close('finished')
    const result = await pipeline.finish(final, outcome)
    claim?.remove()
    return result
  }

  return {
    call,
    verdict,
    notes: state.notes,
    repaired: state.repaired,
    memo: claim?.memo ?? {},
    async finish(outcome) {
      if (awaitsAnswer)
        throw new Error(`The call ${call.id} waits for its answer, and must not run. Call answer() first.`)
      if (!STATUSES.includes(outcome?.status) || typeof outcome.text !== 'string')
        throw new TypeError(`An outcome needs a "text", and one of ${STATUSES.join(', ')} as its "status".`)
      return complete(state, outcome)
    },
    refuse(denial) {
      const status = denial.guard === NO_GUARD ? 'error' : 'denied'
      return complete({ ...state, verdict: denial }, { status, text: denial.reason })
    },
    async answer(answer) {
      if (!awaitsAnswer) throw new Error(`The call ${call.id} waits for no answer.`)
      if (!ANSWERS.includes(answer)) throw new TypeError(`An answer is one of ${ANSWERS.join(', ')}.`)
      close('answered')
      const asked = new Set(verdict.effects.map((effect) => JSON.stringify(effect)))
      const ask: Asker = async ({ asks }) =>
        asks.every(({ effects }) => effects.every((effect) => asked.has(JSON.stringify(effect)))) ? answer : undefined
      const again = { ...call, approved: [], executor: { ...facts, asks: 'now' as const } }
      const judged = await pipeline.authorize({ ...state, call: again, verdict: { decision: 'allow' } }, { ask })
      // A refusal stands, also if a grant has made the question needless meanwhile.
      if (answer === 'reject' && judged.verdict.decision === 'allow')
        judged.verdict = { ...deny(verdict.rule, `${verdict.reason} The user refused.`), guard: verdict.guard }
      // If this process dies now, the next one must not answer and run the call again.
      claim?.update(judged)
      return completeIfDenied(deps, judged, claim)
    },
    store(key = call.id, memo = {}) {
      if (!facts.detached && !awaitsAnswer)
        throw new Error(`The call ${call.id} cannot be stored, as its executor is not detached.`)
      if (!closedBecause) stored.add(key, state, memo)
      close('stored')
      pipeline.observer?.stored(call, verdict)
      claim?.remove()
    },
  }
}
