// The names and attributes are those of OpenTelemetry's conventions for generative AI.
import type { RunResult } from '@belay/agent-loop'
import type { Call, CallResult, Guard, Observer, Verdict } from '@belay/hooks'
import type { Message, ModelReply, ModelRequest, Usage } from '@belay/model'
import type { Session } from '@belay/session'
import {
  type Attributes,
  type Context,
  context,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api'

export class Spans implements Observer {
  /** An agent takes one turn at a time. */
  private turn: Context | undefined
  private readonly calls = new Map<string, Span>()

  constructor(
    private readonly tracer: Tracer,
    private readonly session: Session,
    private readonly withContent: boolean,
  ) {}

  readonly run = (prompt: string, result: Promise<RunResult>): void => {
    const input = this.content('gen_ai.input.messages', () => [messageOf({ role: 'user', text: prompt })])
    const span = this.start('invoke_agent', 'belay', {
      'gen_ai.agent.name': 'belay',
      'gen_ai.provider.name': 'belay',
      ...input,
    })
    const turn = trace.setSpan(context.active(), span)
    this.turn ??= turn
    settle(span, result, ({ status, usage }) => ({
      ...tokens(usage),
      ...(status !== 'done' && { 'error.type': status }),
    }))
    const leave = (): void => {
      if (this.turn === turn) this.turn = undefined
    }
    result.then(leave, leave)
  }

  readonly request = (model: string, { system, messages }: ModelRequest, reply: Promise<ModelReply>): void => {
    const [, provider = '', id = ''] = /^(\w+)[\w-]*:(.*)$/s.exec(model) ?? []
    const attributes = {
      'gen_ai.provider.name': provider,
      'gen_ai.request.model': id,
      ...this.content('gen_ai.system_instructions', () => [{ type: 'text', content: system }]),
      ...this.content('gen_ai.input.messages', () => messages.map(messageOf)),
    }
    settle(this.start('chat', id, attributes, SpanKind.CLIENT), reply, ({ usage, stop, text, calls }) => {
      const reason =
        stop === 'end' ? (calls.length > 0 ? 'tool_call' : 'stop') : stop === 'length' ? stop : 'content_filter'
      const output = () => [{ ...messageOf({ role: 'assistant', text, calls }), finish_reason: reason }]
      return {
        ...tokens(usage),
        'gen_ai.response.finish_reasons': [reason],
        ...this.content('gen_ai.output.messages', output),
      }
    })
  }

  opened(call: Call): void {
    const span = this.start('execute_tool', call.name, {
      'gen_ai.tool.name': call.name,
      'gen_ai.tool.call.id': call.id,
      'gen_ai.agent.id': call.agent,
    })
    const { traceId, spanId, traceFlags } = span.spanContext()
    call.trace = { traceId, spanId, traceFlags }
    this.calls.set(call.id, span)
  }

  wrap(guard: Guard): Guard {
    const { name, phase } = guard
    const method = phase === 'review' ? 'after' : 'before'
    const traced = (call: Call, ...rest: unknown[]): unknown => {
      const work = (): unknown => Reflect.apply(Reflect.get(guard, method), guard, [call, ...rest])
      if (!call.trace) return work()
      const attributes = { 'belay.guard.name': name, 'belay.guard.phase': phase }
      const span = this.tracer.startSpan(
        `guard ${name}`,
        { attributes },
        trace.setSpanContext(context.active(), call.trace),
      )
      const response = (async () => work())()
      settle(span, response, verdictOf)
      return response
    }
    return Object.create(guard, { [method]: { value: traced } })
  }

  stored(call: Call, verdict: Verdict): void {
    const span = this.take(call)
    if (span)
      end(span, {
        'belay.call.stored': true,
        ...verdictOf(verdict),
        ...this.content('gen_ai.tool.call.arguments', () => call.args),
      })
  }

  finished(call: Call, { status, verdict, text }: CallResult): void {
    const span =
      this.take(call) ??
      (call.trace &&
        this.tracer.startSpan(`finish ${call.name}`, {}, trace.setSpanContext(context.active(), call.trace)))
    if (!span) return
    end(span, {
      ...verdictOf(verdict),
      ...(status !== 'ok' && { 'error.type': status }),
      ...this.content('gen_ai.tool.call.arguments', () => call.args),
      ...this.content('gen_ai.tool.call.result', () => text),
    })
  }

  private take({ id }: Call): Span | undefined {
    const span = this.calls.get(id)
    this.calls.delete(id)
    return span
  }

  private start(operation: string, subject: string, own: Attributes, kind = SpanKind.INTERNAL): Span {
    const attributes = { 'gen_ai.operation.name': operation, 'gen_ai.conversation.id': this.session.id, ...own }
    return this.tracer.startSpan(`${operation} ${subject}`, { kind, attributes }, this.turn ?? context.active())
  }

  private content(name: string, value: () => unknown): Attributes {
    return this.withContent ? { [name]: JSON.stringify(this.session.masked(value())) } : {}
  }
}

function end(span: Span, attributes: Attributes): void {
  if (attributes['error.type']) span.setStatus({ code: SpanStatusCode.ERROR })
  span.setAttributes(attributes).end()
}

/** An error's message may hold content, so only its kind is recorded. */
function settle<T>(span: Span, work: Promise<T>, describe: (result: T) => Attributes): void {
  work.then(describe).then(
    (attributes) => end(span, attributes),
    (error: unknown) => end(span, { 'error.type': error instanceof Error ? error.name : '_OTHER' }),
  )
}

function verdictOf(response: unknown): Attributes {
  const { decision, rule, guard } = Object(response)
  return { 'belay.verdict': decision, 'belay.verdict.rule': rule, 'belay.verdict.guard': guard }
}

function tokens({ input, output, cached }: Usage): Attributes {
  return {
    'gen_ai.usage.input_tokens': input,
    'gen_ai.usage.output_tokens': output,
    'gen_ai.usage.cache_read.input_tokens': cached,
  }
}

function messageOf(message: Message): { role: string; parts: object[] } {
  const { role, text } = message
  if (role === 'tool') return { role, parts: [{ type: 'tool_call_response', id: message.id, response: text }] }
  const calls = role === 'assistant' ? message.calls : []
  return {
    role,
    parts: [
      ...(text ? [{ type: 'text', content: text }] : []),
      ...calls.map(({ id, name, args }) => ({ type: 'tool_call', id, name, arguments: args })),
    ],
  }
}
