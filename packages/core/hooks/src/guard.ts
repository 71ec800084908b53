import type { Arguments, Awaitable, Call, Outcome } from './call.ts'
import type { ExecutorFacts } from './executor.ts'
import type { Effect } from './footprint.ts'
import type { Assurance } from './protection.ts'
import type { Question, Reply } from './questions.ts'
import type { Ask, Denial, FromGuard } from './verdict.ts'

export const PHASES = ['repair', 'check', 'approve', 'record', 'review'] as const

export interface GuardBase {
  name: string
  /** The position within the phase, lowest first. Built-in guards use 100 to 900; the default is 500. */
  order?: number
  /** How long the guard may take, 30 s by default. Waiting for a person does not count. */
  timeoutMs?: number
}

export interface Repair {
  args: Arguments
  /** Tells the model what was changed. */
  note: string
}

/** May rewrite arguments. It runs again when the call had to wait for another, so it must change nothing else. */
export interface RepairGuard extends GuardBase {
  phase: 'repair'
  before(call: Call): Awaitable<Repair | Denial | void>
}

export interface CheckGuard extends GuardBase {
  phase: 'check'
  before(call: Call): Awaitable<Denial | Ask | void>
}

export interface ApprovalContext {
  /** The asks that are still open. */
  asks: readonly FromGuard<Ask>[]
  /** Asks the user, once any earlier question has been answered. */
  ask(question: Question, timeoutMs?: number): Promise<Reply>
  /** Whether one of the record guards will make this call undoable. */
  undoable(): Assurance
}

/** Approves every open ask of the call. */
export interface Approval {
  decision: 'allow'
  approved: readonly Effect[]
  confinement?: Call['confinement']
}

export interface ApproveGuard extends GuardBase {
  phase: 'approve'
  before(call: Call, context: ApprovalContext): Awaitable<Approval | Denial | Ask | void>
}

/** Notes that a call is about to run. Never called in a dry run, or after a denial. */
export interface RecordGuard extends GuardBase {
  phase: 'record'
  before(call: Call): Awaitable<Denial | void>
  /** Only for a guard that makes calls undoable: whether it will do so for this executor. */
  undoable?(executor: ExecutorFacts): Assurance
}

export interface Review {
  note?: string
  /** The note must be acted on before the work goes on. */
  blocking?: boolean
  /** Applied to every string of the result. */
  mask?: (text: string) => string
}

/** Sees every outcome, denials included. */
export interface ReviewGuard extends GuardBase {
  phase: 'review'
  /** The guard hides something, so the result is withheld if it fails. */
  masks?: boolean
  after(call: Call, outcome: Outcome): Awaitable<Review | void>
}

export type Guard = RepairGuard | CheckGuard | ApproveGuard | RecordGuard | ReviewGuard

/** The guards of each phase, in the order that they run. */
export type Chain = { readonly [Phase in Guard['phase']]: readonly Extract<Guard, { phase: Phase }>[] }

/** Lets TypeScript infer a guard's type from its phase. */
export function defineGuard(guard: Guard): Guard {
  return guard
}

export function buildChain(guards: readonly Guard[]): Chain {
  const sorted = guards.toSorted((a, b) => (a.order ?? 500) - (b.order ?? 500) || (a.name < b.name ? -1 : 1))
  const phases = PHASES.map((phase) => [phase, sorted.filter((guard) => guard.phase === phase)])
  return Object.fromEntries(phases) as Chain
}

/** Asks the record guards whether this executor's calls will be undoable. */
export function undoable({ record }: Chain, executor: ExecutorFacts): Assurance {
  const assurances = record.flatMap((guard) => guard.undoable?.(executor) ?? [])
  return assurances.find(({ given }) => given) ?? assurances[0] ?? { given: false, text: 'undo is off' }
}
