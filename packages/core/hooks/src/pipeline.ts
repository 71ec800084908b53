import type { Session } from '@belay/session'
import type { Arguments, Call, CallResult, CallState, Outcome, Request } from './call.ts'
import { executorOf, hostOf } from './deprecated.ts'
import type { Executor } from './executor.ts'
import { buildChain, type Chain } from './guard.ts'
import { saveImage } from './images.ts'
import { logCall, logResult } from './log.ts'
import type { Observer } from './observer.ts'
import { checkAndApprove, record, repair } from './phases.ts'
import { QuestionQueue, unlessAborted } from './questions.ts'
import { review } from './review.ts'
import { deny, NO_GUARD, type Verdict } from './verdict.ts'

const CANCELLED: Verdict = { ...deny('cancelled', 'The call was cancelled before it ran.'), guard: NO_GUARD }

/** Logs, repairs, checks, approves and records a call before it runs. Afterwards, reviews and logs its result. */
export class Pipeline {
  chain: Chain = buildChain([])
  observer: Observer | undefined
  private readonly questions: QuestionQueue
  private readonly openIds = new Set<string>()

  constructor(private readonly session: Session) {
    this.questions = new QuestionQueue(session)
  }

  async open(given: Request, executor: Executor): Promise<CallState> {
    const { facts, onAbort } = executor
    const request = given.dryRun || facts.detached ? given : { ...given, id: this.ownId(given.id) }
    const call: Call = Object.assign({}, request, {
      args: {},
      footprint: [],
      approved: [],
      executor: facts,
      host: hostOf(facts),
    })
    if (!call.dryRun) this.observer?.opened(call)
    const refusal = logCall(this.session, request)
    if (refusal) return { call, notes: [], verdict: refusal }

    call.args = asArguments(request.args)
    const decided = this.decide(this.chain, call, request.args, executor)
    return onAbort ? unlessAborted(decided, call.signal, { call, notes: [], verdict: onAbort }) : decided
  }

  /** Guards keep what they know of an open call under its id, and a model may give two calls the same. */
  private ownId(wanted: string): string {
    let id = wanted
    for (let count = 2; this.openIds.has(id); count++) id = `${wanted}-${count}`
    this.openIds.add(id)
    return id
  }

  private async decide(chain: Chain, call: Call, sent: unknown, executor: Executor): Promise<CallState> {
    let state = await repair(chain, call, sent, executor)
    // The calls that went first may have changed what the footprint and the repairs were based on.
    while ((await executor.wait?.(state.call.footprint)) && !call.signal.aborted) {
      state = await repair(chain, call, sent, executor)
    }
    return this.authorize(state, executor, chain)
  }

  /** The same `chain` approves and records, so the guard that promised undo is the one that takes the snapshot. */
  async authorize(state: CallState, { ask, lock }: Partial<Executor>, chain = this.chain): Promise<CallState> {
    let { call, verdict } = state
    if (verdict.decision === 'allow' && !call.signal.aborted) {
      verdict = await checkAndApprove(chain, call, (...question) => this.questions.enqueue(ask, ...question))
    }
    const mayRun = verdict.decision === 'allow' || (verdict.decision === 'ask' && executorOf(call).asks === 'executor')
    // An executor that asks its own user runs the call only after a yes.
    if (mayRun && verdict.decision === 'ask') call.approved = [...new Set([...call.approved, ...verdict.effects])]
    if (mayRun && !call.dryRun && !call.signal.aborted) verdict = (await record(chain, call, lock)) ?? verdict
    return { ...state, verdict: call.signal.aborted ? CANCELLED : verdict }
  }

  async finish(state: CallState, outcome: Outcome): Promise<CallResult> {
    const images = outcome.images?.map((bytes) => saveImage(this.session.folder, bytes)) ?? []
    const [saved, leftOut] = [
      images.filter((one) => typeof one !== 'string'),
      images.filter((one) => typeof one === 'string'),
    ]
    const shown = leftOut.length > 0 ? { ...outcome, text: [outcome.text, ...leftOut].join('\n') } : outcome
    const result = logResult(this.session, state, await review(this.chain, state, shown, saved))
    this.openIds.delete(state.call.id)
    this.observer?.finished(state.call, result)
    return result
  }
}

function asArguments(args: unknown): Arguments {
  return typeof args === 'object' && args !== null && !Array.isArray(args) ? (args as Arguments) : {}
}
