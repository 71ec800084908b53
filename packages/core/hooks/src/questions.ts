import type { Session } from '@belay/session'
import type { Call } from './call.ts'
import { PostedQuestions } from './posted-questions.ts'
import type { Ask, FromGuard } from './verdict.ts'

const DEFAULT_TIMEOUT_MS = 10 * 60_000
export const ANSWERS = ['once', 'task', 'always', 'reject'] as const

/** Allow this call, allow similar calls for this task, always allow them in this workspace, or refuse. */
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

/** Shows a question to the user. Returns undefined if there is no answer. `signal` withdraws the question. */
export type Asker = (question: Question, signal: AbortSignal) => Promise<Answer | undefined>

/** Asks one question at a time, so that an answer cannot be applied to the wrong call. */
export class QuestionQueue {
  private queue: Promise<unknown> = Promise.resolve()

  constructor(private readonly session: Session) {}

  async enqueue(asker: Asker | undefined, question: Question, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<Reply> {
    if (!asker || question.call.dryRun) return 'nobody'
    const { signal } = question.call
    const turn = this.queue.then(() =>
      signal.aborted ? 'nobody' : askWithTimeout(this.alsoPosted(asker), question, timeoutMs),
    )
    this.queue = turn.catch(() => {})
    return unlessAborted(turn, signal, 'nobody')
  }

  /** The first answer counts, and withdraws the question from the other place. */
  private alsoPosted(asker: Asker): Asker {
    const { session } = this
    return async (question, signal) => {
      const { call, asks, detail = JSON.stringify(call.args), answers } = question
      const shown = session.masked({ tool: call.name, reasons: asks.map(({ reason }) => reason), detail })
      const [posting, asking] = [new AbortController(), new AbortController()]
      const posted = new PostedQuestions(session.store).post(
        { ...shown, session: session.id, answers },
        AbortSignal.any([signal, posting.signal]),
      )
      try {
        return await Promise.race([
          posted.finally(() => setImmediate(() => asking.abort())),
          asker(question, AbortSignal.any([signal, asking.signal])),
        ])
      } finally {
        posting.abort()
      }
    }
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

/** Resolves with the result of `work`, or with `fallback` as soon as `signal` aborts. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal, fallback: T): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(fallback)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
