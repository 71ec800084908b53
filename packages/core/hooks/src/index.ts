import type {} from '@belay/session'
import { type Context, Service } from 'cordis'
import type { CallResult, Outcome, Request } from './call.ts'
import { executorOf, type Gate, type Passage } from './deprecated.ts'
import type { Executor, ExecutorFacts } from './executor.ts'
import { buildChain, type Chain, type Guard, PHASES, undoable } from './guard.ts'
import type { Observer } from './observer.ts'
import { completeIfDenied, type OpenCall, openCall } from './open-call.ts'
import { Pipeline } from './pipeline.ts'
import type { Assurance } from './protection.ts'
import type { Asker } from './questions.ts'
import { StoredCalls, type Waiting } from './stored-calls.ts'

export type * from './call.ts'
export type { Gate, Passage } from './deprecated.ts'
export { executorOf } from './deprecated.ts'
export * from './executor.ts'
export * from './footprint.ts'
export type * from './guard.ts'
export { defineGuard, PHASES } from './guard.ts'
export * from './images.ts'
export { outcomeOf } from './log.ts'
export type { Observer } from './observer.ts'
export type { OpenCall } from './open-call.ts'
export { PostedQuestions } from './posted-questions.ts'
export type * from './protection.ts'
export { ANSWERS, type Answer, type Asker, type Question, type Reply, unlessAborted } from './questions.ts'
export type { Memo } from './stored-calls.ts'
export { hasStoredCalls, storedCallsIn, type Waiting } from './stored-calls.ts'
export { summarizeArguments } from './summary.ts'
export * from './verdict.ts'

declare module 'cordis' {
  interface Context {
    /** The guard chain that every call takes. */
    hooks: Hooks
  }
}

export class Hooks extends Service {
  static readonly inject = ['session']

  private readonly guards = new Set<Guard>()
  private readonly deps: { pipeline: Pipeline; stored: StoredCalls }

  constructor(ctx: Context) {
    super(ctx, 'hooks')
    const { session } = ctx
    this.deps = { pipeline: new Pipeline(session), stored: new StoredCalls(session.folder) }
  }

  /** Adds a guard until the calling plugin is disposed, or the returned function is called. */
  register(guard: Guard): () => void {
    const { guards } = this
    assertGuard(guard, [...guards])
    return this.whileMounted(
      () => guards.add(guard),
      () => guards.delete(guard),
    )
  }

  /** Has calls watched until the calling plugin is disposed. There is one observer at most. */
  observe(observer: Observer): () => void {
    const { pipeline } = this.deps
    if (pipeline.observer) throw new Error('The calls have an observer already. Turn one of the two off.')
    return this.whileMounted(
      () => Object.assign(pipeline, { observer }),
      () => Object.assign(pipeline, { observer: undefined }),
    )
  }

  private whileMounted(add: () => unknown, remove: () => unknown): () => void {
    const { guards, deps } = this
    const apply = (change: () => unknown): void => {
      change()
      deps.pipeline.chain = buildChain([...guards].map((guard) => deps.pipeline.observer?.wrap(guard) ?? guard))
    }
    return this.ctx.effect(() => {
      apply(add)
      return () => apply(remove)
    })
  }

  /** The guards of each phase, in the order that they run. */
  chain(): Chain {
    return this.deps.pipeline.chain
  }

  // Cordis hands each plugin a proxy of this service, which is slow. Arrow functions bypass it.

  /** Repairs, checks, approves and records a call. The executor runs it unless it is denied, and then calls `finish`. */
  readonly open = async (request: Request, executor: Executor): Promise<OpenCall> =>
    completeIfDenied(this.deps, await this.deps.pipeline.open(request, executor))

  /** Takes over the oldest call that was stored under `key`, or without one the oldest of all. `picks` narrows that down. */
  readonly resume = (key?: string, picks?: (waiting: Waiting) => boolean): OpenCall | undefined => {
    const claim = this.deps.stored.claim(key, picks)
    return claim && openCall(this.deps, claim.state, claim)
  }

  /** Shows the calls that `resume` could take, and leaves them stored. */
  readonly stored = (key?: string): Waiting[] => this.deps.stored.list(key)

  /** Whether a guard would make this executor's calls undoable. */
  readonly undoable = (executor: ExecutorFacts): Assurance => undoable(this.chain(), executor)

  /** Deprecated: use `open`. Unless it is a dry run, `after` must follow, even for a denied call. */
  readonly before = (request: Request, gate: Gate, asker?: Asker): Promise<Passage> =>
    this.deps.pipeline.open(request, {
      facts: executorOf(request),
      ask: asker,
      describe: (args) => gate.describe(args),
      wait: gate.wait?.bind(gate),
      lock: gate.hold?.bind(gate),
    })

  /** Deprecated: use `finish` of the open call. */
  readonly after = (passage: Passage, outcome: Outcome): Promise<CallResult> =>
    this.deps.pipeline.finish(passage, outcome)
}

function assertGuard(guard: Guard, others: readonly Guard[]): void {
  const { name, phase } = guard
  if (typeof name !== 'string' || !name) throw new TypeError('A guard needs a name.')
  if (!PHASES.includes(phase)) throw new TypeError(`The ${name} guard needs a phase: one of ${PHASES.join(', ')}.`)
  const method = phase === 'review' ? 'after' : 'before'
  if (typeof Reflect.get(guard, method) !== 'function') {
    throw new TypeError(`The ${name} guard is in the ${phase} phase, so it needs the function "${method}".`)
  }
  if (others.some((other) => other.name === name && other.phase === phase)) {
    throw new Error(`The ${phase} phase already has a guard named ${name}. Give one of them another name.`)
  }
}
