import type { AgentEvent, RunResult } from '@belay/agent-loop'
import type { CallResult } from '@belay/hooks'
import type { KnownCall } from './calls.ts'
import { argumentsOf } from './footprint.ts'

/** Only this many characters from the end of a worker's text are kept. */
const KEPT = 100_000
const NO_USAGE = { input: 0, output: 0, cached: 0 }

type Totals = Pick<RunResult, 'steps' | 'calls' | 'usage' | 'guards' | 'unanswered'>

/** Records a worker's messages and calls, and emits them as the events of Belay's own agent. */
export class Transcript {
  readonly totals: Totals = { steps: 0, calls: 0, usage: NO_USAGE, guards: {}, unanswered: false }
  /** The worker's last message to each prompt. */
  private readonly answers: string[] = []
  private message = ''
  private earlier = ''

  constructor(private readonly emit: (event: AgentEvent) => void) {}

  readonly onText = (text: string): void => {
    this.message = (this.message + text).slice(-KEPT)
    this.emit({ type: 'text', text })
  }

  readonly onCall = (call: KnownCall): void => {
    this.endMessage()
    this.emit({ type: 'call', ...identify(call) })
  }

  readonly onResult = (call: KnownCall, result: CallResult): void => {
    const { totals } = this
    const { verdict } = result
    totals.calls++
    if (verdict.decision === 'deny') {
      const { denied = 0 } = totals.guards[verdict.guard] ?? {}
      totals.guards[verdict.guard] = { denied: denied + 1, notes: 0 }
      totals.unanswered ||= verdict.unanswered === true
    }
    this.keep(`- ${(call.title || call.name).slice(0, 200)}: ${result.status}`)
    this.emit({ type: 'result', ...identify(call), ...result })
  }

  beginPrompt(): void {
    this.emit({ type: 'step', step: ++this.totals.steps })
  }

  endPrompt(): void {
    if (this.message.trim()) this.answers.push(this.message.trim())
    this.endMessage()
  }

  answer(): string {
    return this.answers.join('\n\n')
  }

  /** All text so far, with a line for each call. It is shown when the worker does not finish. */
  soFar(): string {
    return `${this.earlier}${this.message}`.trim().toWellFormed()
  }

  private endMessage(): void {
    const text = this.message.trim()
    this.message = ''
    if (!text) return
    this.keep(text)
    this.emit({ type: 'reply', text, usage: NO_USAGE })
  }

  private keep(line: string): void {
    this.earlier = `${this.earlier}${line}\n`.slice(-KEPT)
  }
}

function identify(call: KnownCall): { id: string; name: string; args: unknown } {
  return { id: call.toolCallId, name: call.name || call.toolCallId, args: argumentsOf(call) ?? {} }
}
