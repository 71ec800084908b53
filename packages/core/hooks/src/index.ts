import { errorMessage } from '@belay/errors'
import { type Session } from '@belay/session'
import { type Context, Service } from 'cordis'
import { runAfter } from './after.ts'
import { excess } from './argument-limits.ts'
import { type Gate, NO_GUARD, runBefore } from './before.ts'
import type { Arguments, CallResult, Note, Outcome, Passage, Request } from './call.ts'
import type { Footprint } from './footprint.ts'
import { arrange, type Chain, type Guard, PHASES } from './guard.ts'
import { type Asker, Questions } from './questions.ts'
import { deny, type Verdict } from './verdict.ts'

export { type Gate, NO_GUARD } from './before.ts'
export type * from './call.ts'
export * from './footprint.ts'
export type * from './guard.ts'
export { defineGuard, PHASES } from './guard.ts'
export { type Answer, type Asker, type Question, type Reply, unlessAborted } from './questions.ts'
export * from './verdict.ts'

declare module 'cordis' {
  interface Context {
    /** The guard chain that every call takes. */
    hooks: Hooks
  }
}

declare module '@belay/session' {
  interface LogEntries {
    /** A call has entered the chain. */
    call: { id: string; name: string; args: unknown; agent?: string }
    /** A call is complete. It has `args` if a repair changed them. */
    result: {
      id: string
      name: string
      args?: Arguments
      footprint: Footprint
      status: Outcome['status']
      text: string
      notes: Note[]
      verdict: Verdict
    }
  }
}

/** The guard chain. Its two halves stand alone, so they may run in different processes. */
export class Hooks extends Service {
  static readonly inject = ['session']

  // Cordis hands each plugin a proxy of this service. The two halves are arrow functions, which bypass it.
  private readonly state = { guards: [] as Guard[], chain: arrange([]) }
  private readonly questions = new Questions()
  private readonly session: Session

  constructor(ctx: Context) {
    super(ctx, 'hooks')
    this.session = ctx.session
  }

  /** Adds a guard until the calling plugin is disposed, or the returned function is called. */
  register(guard: Guard): () => void {
    const { state } = this
    assertGuard(guard, state.guards)
    const set = (guards: Guard[]): void => void Object.assign(state, { guards, chain: arrange(guards) })
    return this.ctx.effect(() => {
      set([...state.guards, guard])
      return () => set(state.guards.filter((other) => other !== guard))
    })
  }

  /** The guards of each phase, in the order that they run. */
  chain(): Chain {
    return this.state.chain
  }

  /** Repairs, checks, approves and records a call. Unless it is a dry run, `after` must follow. */
  readonly before = async (request: Request, gate: Gate, asker?: Asker): Promise<Passage> => {
    const { id, name, args, agent } = request
    const refuse = (guard: string, rule: string, reason: string): Passage => {
      const call = { ...request, args: {}, footprint: [], approved: [] }
      return { call, notes: [], verdict: { ...deny(rule, reason), guard } }
    }
    const over = excess(args)
    try {
      if (!request.dryRun) this.session.append({ type: 'call', id, name, args: over ? {} : args, agent })
    } catch (error) {
      const reason = `The call did not run, because it could not be logged. ${this.logFailure(error)}`
      return refuse('session', 'log-failed', reason)
    }
    if (over) return refuse(NO_GUARD, 'too-large', `The arguments of ${name} ${over}. Do the work in smaller calls.`)
    return runBefore(this.state.chain, request, gate, (...question) => this.questions.put(asker, ...question))
  }

  /** Reviews the outcome of a call, and logs it as complete. */
  readonly after = async (passage: Passage, outcome: Outcome): Promise<CallResult> => {
    const result = await runAfter(this.state.chain, passage, outcome)
    const { id, name, footprint } = passage.call
    const { status, text, notes, verdict } = result
    const args = passage.repaired ? passage.call.args : undefined
    try {
      this.session.append({ type: 'result', id, name, args, footprint, status, text, notes, verdict })
    } catch (error) {
      if (verdict.decision === 'deny' && verdict.guard === 'session') return result
      const note = { guard: 'session', text: `This result could not be logged. ${this.logFailure(error)}` }
      return { ...result, text: `${text}\n\n[${note.guard}] ${note.text}`, notes: [...notes, note] }
    }
    return result
  }

  private logFailure(error: unknown): string {
    const cause = errorMessage(error).replace(/\.$/, '')
    return `${cause}. Belay needs to write to ${this.session.store.home}; BELAY_HOME sets another folder.`
  }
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
