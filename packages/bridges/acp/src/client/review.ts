import { randomUUID } from 'node:crypto'
import type { PermissionOption, PermissionOptionKind, RequestPermissionOutcome } from '@agentclientprotocol/sdk'
import { errorMessage } from '@belay/errors'
import type { RuleBook } from '@belay/footprints'
import { decideApproval } from '@belay/guard-approval'
import type { Asker, CallResult, Executor, ExecutorFacts, Hooks, OpenCall, Outcome, Request } from '@belay/hooks'
import { deny } from '@belay/hooks'
import type { Session } from '@belay/session'
import type { KnownCall } from './calls.ts'
import { argumentsOf, describeCall } from './footprint.ts'

const CANCELLED: RequestPermissionOutcome = { outcome: 'cancelled' }
const ONLY_ALWAYS = 'The request offered no way to allow just this call, and a supervisor never answers "always".'

interface ReviewOptions extends Pick<Request, 'cwd' | 'agent'> {
  hooks: Pick<Hooks, 'open'>
  facts: ExecutorFacts
  session: Session
  rules: RuleBook | undefined
  ask: Asker | undefined
  /** A call is complete: refused, or reported by the worker as ended. */
  onResult(call: KnownCall, result: CallResult): void
}

/**
 * Answers a worker's permission requests. Each takes the guard chain as a call of the session, so the settings,
 * the remembered answers, the questions and the log are those of Belay's own agent.
 */
export class Review {
  /** Allowed calls whose end the worker has not reported. It may ask more than once for one call. */
  private readonly running = new Map<string, { call: KnownCall; opened: OpenCall[] }>()
  /** Refused calls. The worker's later report that they failed is not shown again. */
  private readonly refused = new Set<string>()
  private readonly busy = new Set<Promise<unknown>>()
  private readonly reasons: string[] = []

  constructor(private readonly options: ReviewOptions) {}

  /** Never rejects: any error becomes a refusal. */
  answer(call: KnownCall, options: PermissionOption[], signal: AbortSignal): Promise<RequestPermissionOutcome> {
    const pick = (kind: PermissionOptionKind): RequestPermissionOutcome => {
      const option = options.find((one) => one.kind === kind)
      return option && !signal.aborted ? { outcome: 'selected', optionId: option.optionId } : CANCELLED
    }
    const offered = options.some(({ kind }) => kind === 'allow_once')
    const allowed = this.judge(call, offered, signal).catch((error) => {
      this.note(call, `The supervisor failed on this request: ${errorMessage(error)}`)
      return false
    })
    return this.track(allowed.then((yes) => pick(yes ? 'allow_once' : 'reject_once')))
  }

  /** The worker has reported the end of a call, which it may never have asked about. */
  complete(call: KnownCall, outcome: Outcome): void {
    const { session, onResult } = this.options
    const { opened = [] } = this.running.get(call.toolCallId) ?? {}
    this.running.delete(call.toolCallId)
    const known = this.refused.delete(call.toolCallId) && outcome.status !== 'ok'
    const unasked: CallResult = {
      status: outcome.status,
      text: session.masked(outcome.text),
      data: {},
      notes: [],
      verdict: { decision: 'allow' },
    }
    const results = Promise.all(opened.map((open) => open.finish(outcome)))
    void this.track(results.then(([result = unasked]) => known || onResult(call, result)))
  }

  /** Returns and clears the reasons for recent refusals. ACP's permission response has no field for a reason. */
  takeReasons(): string[] {
    return this.reasons.splice(0)
  }

  /** Returns once every request has its answer and every call its result. */
  async close(): Promise<void> {
    await Promise.allSettled(this.busy)
    for (const { call } of [...this.running.values()]) {
      this.complete(call, { status: 'error', text: 'The call was allowed, but the worker did not report its end.' })
    }
    await Promise.allSettled(this.busy)
  }

  private async judge(call: KnownCall, offered: boolean, signal: AbortSignal): Promise<boolean> {
    const { hooks, session, ask, cwd, agent, facts, onResult } = this.options
    const [id, name, args] = [randomUUID(), call.name || 'unnamed', argumentsOf(call)]
    const describe: Executor['describe'] = (sent) => {
      if (args === undefined) {
        const { source, rule, reason } = decideApproval({ toolName: name }, {})
        session.append({ type: 'approval', id, decision: 'deny', source, rule, reason })
        return { ...deny(rule, reason), guard: 'acp' }
      }
      if (!offered) return { ...deny('invalid-call', ONLY_ALWAYS), guard: 'acp' }
      if (sent !== args) throw new Error("a worker's arguments cannot be repaired")
      return describeCall(call, args, cwd, this.options.rules)
    }
    const open = await hooks.open({ id, name, args, cwd, signal, agent }, { facts, describe, ask })
    const { result } = open
    if (!result) {
      const { opened = [] } = this.running.get(call.toolCallId) ?? {}
      this.running.set(call.toolCallId, { call, opened: [...opened, open] })
      return true
    }
    this.refused.add(call.toolCallId)
    this.note(call, result.text)
    onResult(call, result)
    return false
  }

  private note({ title, name, toolCallId }: KnownCall, reason: string): void {
    this.reasons.push(`${JSON.stringify((title || name || toolCallId).slice(0, 200))}: ${reason}`)
  }

  private track<T>(work: Promise<T>): Promise<T> {
    const done = (): void => void this.busy.delete(work)
    this.busy.add(work)
    work.then(done, done)
    return work
  }
}
