import { randomBytes } from 'node:crypto'
import { errorMessage, SetupError } from '@belay/errors'
import type { Model } from '@belay/model'
import type { Session } from '@belay/session'
import { isRunning, processToken } from '@belay/state'
import type { Assignment, Report } from '@belay/subagents'
import type { ToolRegistry } from '@belay/tools'
import { estimateTokens } from './compaction.ts'
import { Conversation, type RequestPrefix } from './conversation.ts'
import type { Emit, RunOptions, RunResult } from './events.ts'
import { History } from './history.ts'
import { loop } from './loop.ts'
import { loadHistory, rewind, standingPrompts } from './rewind.ts'
import { runSubagent, SUBAGENT_PREAMBLE } from './subagent.ts'
import { addToTotals, emptyTotals } from './totals.ts'

export interface Dependencies {
  model: Model
  session: Session
  call: ToolRegistry['call']
  /** Waits for the tools that arrive late. */
  discover(signal: AbortSignal): Promise<void>
  prefix(): RequestPrefix
  announce(prompt: string, result: Promise<RunResult>): void
  maxSteps: number
}

/** The session's agent. It takes one turn at a time, and each turn continues from the last. */
export class Agent {
  private main: Conversation | undefined
  private readonly children = new Map<string, Conversation>()
  private ids: Set<string> | undefined
  private started = false
  private turn: { stop: AbortController; finished: Promise<unknown>; emit?: Emit; maxSteps?: number } | undefined
  /** Stored with each turn, so that this agent can tell when another one has used the session since. */
  private readonly mark = randomBytes(8).toString('hex')

  constructor(private readonly deps: Dependencies) {}

  /** Works on a prompt until the model is done. Throws only if the turn cannot start. */
  async run(prompt: string, options: RunOptions = {}): Promise<RunResult> {
    const { model, session, call } = this.deps
    if (typeof prompt !== 'string' || !prompt.trim()) throw new SetupError('The prompt is empty. Say what to do.')
    const totals = emptyTotals()
    const emit: Emit = (event) => {
      addToTotals(totals, event)
      options.onEvent?.(event)
    }
    const running = this.takeTurn(options.signal, async (conversation, signal) => {
      const maxSteps = options.maxSteps ?? this.deps.maxSteps
      this.turn &&= { ...this.turn, emit, maxSteps }
      emit({ type: 'start', session: session.id, model: model.name })
      const notes = this.started ? [] : await session.start()
      this.started = true
      // Add the prompt to the history first, because it is in the log even if a plugin then throws.
      conversation.history.apply({ type: 'prompt', text: prompt })
      notes.push(...(await session.prompt(prompt)))
      for (const note of notes) conversation.history.addUserMessage(note)
      await this.deps.discover(signal)

      const { ask } = options
      const outcome = await loop({ conversation, call, uniqueId: this.uniqueId, maxSteps, signal, ask, emit })
      const notices = await session.stop().catch((error) => [`The turn could not be summed up: ${errorMessage(error)}`])
      const result = { ...outcome, session: session.id, ...totals, notices }
      emit({ type: 'done', ...result })
      return result
    })
    this.deps.announce(prompt, running)
    return running
  }

  /** Summarises the history now. Says whether there was any. */
  compact({ signal, onEvent = () => {} }: Pick<RunOptions, 'signal' | 'onEvent'> = {}): Promise<boolean> {
    return this.takeTurn(signal, async (conversation, signal) => {
      if (!conversation.canCompact()) return false
      await conversation.compact(signal, onEvent)
      return true
    })
  }

  /** Adds a message to the conversation, which the model reads with the next prompt. */
  tell(text: string): Promise<void> {
    return this.takeTurn(undefined, async ({ history }) => history.addUserMessage(text))
  }

  /** The prompts that are still in the conversation, oldest first. A compacted one counts. */
  prompts(): { text: string; time: number }[] {
    return standingPrompts(this.deps.session)
  }

  /**
   * Cuts the conversation to just before `prompt`, if `restoreFiles` returns true. Says whether it did.
   * No turn can run between the two.
   */
  rewind(prompt: { time: number }, restoreFiles: () => Promise<boolean>): Promise<boolean> {
    return this.takeTurn(undefined, async () => {
      if (!this.prompts().some(({ time }) => time === prompt.time))
        throw new Error('That prompt is no longer in the conversation. Choose another.')
      if (!(await restoreFiles())) return false
      this.main = undefined
      rewind(this.deps.session, prompt.time)
      return true
    })
  }

  /** An estimate of the tokens in the next request. */
  estimateContext(): number {
    const { messages } = this.main?.history ?? loadHistory(this.deps.session)
    return estimateTokens([this.deps.prefix(), messages])
  }

  /** Runs a subagent. What it does shows in the events and totals of the turn under way. */
  async delegate({ id, prompt, start, parent, signal, ask }: Assignment): Promise<Report> {
    const { model, session, call, prefix } = this.deps
    const { emit = () => {}, maxSteps = this.deps.maxSteps } = this.turn ?? {}
    await Promise.all([model.prepare(), this.deps.discover(signal)])
    const history = new History(session, id)
    if (start === 'continue') history.load()
    if (start === 'fork') {
      const live = parent === undefined ? this.main : this.children.get(parent)
      history.replace((live?.history ?? new History(session, parent).load()).fork())
    }
    if (history.tasks.length === 0) history.addUserMessage(SUBAGENT_PREAMBLE)
    history.addUserMessage(prompt, true)

    const conversation = new Conversation(history, model, prefix)
    this.children.set(id, conversation)
    try {
      return await runSubagent({ conversation, call, uniqueId: this.uniqueId, maxSteps, signal, ask, emit })
    } finally {
      this.children.delete(id)
    }
  }

  /** Cancels the turn under way, and waits until it has ended. */
  async stop(): Promise<void> {
    this.turn?.stop.abort()
    await this.turn?.finished
  }

  private async takeTurn<T>(
    outer: AbortSignal | undefined,
    work: (conversation: Conversation, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    if (this.turn) throw new Error('The agent is in the middle of a turn. Wait for it to end, or cancel it.')
    const stop = new AbortController()
    const signal = outer ? AbortSignal.any([outer, stop.signal]) : stop.signal
    const result = this.deps.model.prepare().then(() => this.withSessionLock((main) => work(main, signal)))
    this.turn = { stop, finished: result.catch(() => {}) }
    try {
      return await result
    } finally {
      this.turn = undefined
    }
  }

  /** Only one process may run a session at a time. Two would each miss the other's messages. */
  private async withSessionLock<T>(work: (main: Conversation) => Promise<T>): Promise<T> {
    const { session, model, prefix } = this.deps
    const holder = session.state<{ mark?: string; process?: string }>('agent', 1, () => ({}))
    holder.update(({ mark, process }) => {
      if (process && isRunning(process)) {
        const pid = Number.parseInt(process, 10)
        throw new SetupError(`Session ${session.id} is being run by process ${pid}. Wait for it, or start a new one.`)
      }
      if (mark !== this.mark) this.main = this.ids = undefined
      return { mark: this.mark, process: processToken() }
    })
    try {
      this.main ??= new Conversation(loadHistory(session), model, prefix)
      return await work(this.main)
    } finally {
      holder.update(({ mark }) => ({ mark }))
    }
  }

  /** Some servers number the calls of each reply from 0, or give ids that another provider would refuse. */
  private readonly uniqueId = (proposed: string): string => {
    if (!this.ids) {
      this.ids = new Set()
      for (const record of this.deps.session.records()) {
        if (record.type === 'reply') for (const { id } of record.calls) this.ids.add(id)
      }
    }
    const id =
      /^[\w-]{1,40}$/.test(proposed) && !this.ids.has(proposed) ? proposed : `call_${randomBytes(8).toString('hex')}`
    this.ids.add(id)
    return id
  }
}
