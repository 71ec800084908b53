import type { AgentEvent } from '@belay/agent-loop'
import type { Asker } from '@belay/hooks'
import type { Invocation } from '../command.ts'
import { describeArguments } from '../describe.ts'
import { printResult } from './result.ts'
import { type Status, StatusLine } from './status-line.ts'
import { duration, grouped, printSummary } from './summary.ts'

/**
 * Shows an agent's turns as they happen. On a terminal, the model's text is streamed. Otherwise only the final answer
 * goes to stdout, and progress goes to stderr.
 */
export class Display {
  private readonly streams: boolean
  private readonly running = new Map<string, string>()
  private started = Date.now()
  private tokens = 0
  private midLine = false
  /** A reply that is not yet known to be the answer. */
  private unprinted = ''
  /** Events that arrive while a question is on the screen. They are shown after the answer. */
  private queued: AgentEvent[] | undefined

  constructor(
    private readonly cli: Invocation,
    private readonly status: Status = new StatusLine(cli.io.stderr),
  ) {
    this.streams = Boolean(cli.io.stdout.isTTY && cli.io.stderr.isTTY)
  }

  readonly show = (event: AgentEvent): void => {
    if (this.queued) {
      this.queued.push(event)
      return
    }
    if (event.type === 'text' && (event.agent || !this.streams)) return
    this.status.hide()
    if (event.type !== 'text') this.endLine()
    this.print(event)
    if (event.type !== 'done' && !this.midLine) this.spin()
  }

  /** Wraps `ask` so that nothing else is printed while its question is open. */
  asking(ask: Asker | undefined): Asker | undefined {
    if (!ask) return undefined
    return async (question, signal) => {
      this.pause()
      this.queued ??= []
      try {
        return await ask(question, signal)
      } finally {
        const { queued = [] } = this
        this.queued = undefined
        this.spin()
        for (const event of queued) this.show(event)
      }
    }
  }

  begin(): void {
    this.started = Date.now()
    this.tokens = 0
    this.spin()
  }

  /** Leaves the cursor at the start of an empty line. */
  pause(): void {
    this.status.hide()
    this.endLine()
  }

  private print(event: AgentEvent): void {
    const { out, err } = this.cli
    if (this.unprinted && !(event.type === 'done' && event.status === 'done')) err.line(this.unprinted)
    this.unprinted = ''
    switch (event.type) {
      case 'start':
        this.begin()
        break
      case 'text':
        out.write(event.text)
        this.midLine = !event.text.endsWith('\n')
        break
      case 'reply':
        this.tokens += event.usage.input + event.usage.output
        if (!this.streams && !event.agent) this.unprinted = event.text.trim()
        break
      case 'call':
        this.running.set(event.id, `${event.name} ${describeArguments(event.args)}`)
        break
      case 'result':
        this.running.delete(event.id)
        printResult(err, event)
        break
      case 'retry':
        err.line(
          ['yellow', `↻ ${event.reason}`],
          ['dim', ` Trying again in ${duration(Math.max(event.waitMs, 1000))}.`],
        )
        break
      case 'compaction':
        err.line([
          'dim',
          `Compacted the history from about ${grouped(event.before)} tokens to ${grouped(event.after)}.`,
        ])
        break
      case 'done':
        if (!this.streams && event.status === 'done') out.result(event.text)
        printSummary(err, event, Date.now() - this.started)
    }
  }

  private spin(): void {
    this.status.show(() => {
      const doing = [...this.running.values()].reverse().join(', ') || 'Thinking'
      return [duration(Date.now() - this.started), this.tokens && `${grouped(this.tokens)} tokens`, doing]
        .filter(Boolean)
        .join(' · ')
    })
  }

  private endLine(): void {
    if (this.midLine) this.cli.out.line()
    this.midLine = false
  }
}
