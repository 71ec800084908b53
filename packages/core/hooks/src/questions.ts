import type { Call } from './call.ts'
import type { Ask, FromGuard } from './verdict.ts'

const DEFAULT_TIMEOUT_MS = 10 * 60_000
const ANSWERS = ['once', 'task', 'always', 'reject'] as const

/** Allow this call, allow the like for this task, allow it always in this workspace, or refuse. */
export type Answer = (typeof ANSWERS)[number]

/** An answer, or why there is none. */
export type Reply = Answer | 'nobody' | 'timeout'

export interface Question {
  call: Call
  /** Why the call needs an answer. */
  asks: readonly FromGuard<Ask>[]
  /** The command or the diff that the person should see. */
  detail?: string
  /** The answers on offer. */
  answers: readonly Answer[]
}

/** How a surface reaches its person. Nothing is returned when no answer can be had; `signal` withdraws the question. */
export type Asker = (question: Question, signal: AbortSignal) => Promise<Answer | undefined>

/** Puts questions one at a time, so that each answer reaches its own call. */
export class QuestionQueue {
  private queue: Promise<unknown> = Promise.resolve()

  async enqueue(asker: Asker | undefined, question: Question, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<Reply> {
    if (!asker || question.call.dryRun) return 'nobody'
    const { signal } = question.call
    const turn = this.queue.then(() => (signal.aborted ? 'nobody' : askWithTimeout(asker, question, timeoutMs)))
    this.queue = turn.catch(() => {})
    return unlessAborted(turn, signal, 'nobody')
  }
}

async function askWithTimeout(asker: Asker, question: Question, timeoutMs: number): Promise<Reply> {
  const timeout = new AbortController()
  const timer = setTimeout(() => timeout.abort(), timeoutMs)
  const signal = AbortSignal.any([question.call.signal, timeout.signal])
  try {
    const answer = await unlessAborted(asker(question, signal), signal, undefined)
    if (timeout.signal.aborted) return 'timeout'
    if (answer === undefined || !ANSWERS.includes(answer)) return 'nobody'
    return answer === 'reject' || question.answers.includes(answer) ? answer : 'once'
  } finally {
    clearTimeout(timer)
  }
}

/** What `work` gives, or `otherwise` as soon as `signal` aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal, fallback: T): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(fallback)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
