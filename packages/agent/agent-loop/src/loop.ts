import { setMaxListeners } from 'node:events'
import { errorMessage } from '@belay/errors'
import { type Asker, type CallResult, deny, NO_GUARD } from '@belay/hooks'
import type { ToolCall } from '@belay/model'
import type { ToolRegistry } from '@belay/tools'
import type { Conversation } from './conversation.ts'
import type { Emit, LoopResult } from './events.ts'
import { CUT_OFF } from './history.ts'

/** Stop after this many steps in a row with no allowed call. The model is stuck, and steps cost money. */
const MAX_STALLED_STEPS = 20
const CONTINUE = 'The token limit cut your reply off. Carry on from where it ended.'

export interface LoopOptions {
  conversation: Conversation
  call: ToolRegistry['call']
  /** Turns the id that the model gave a call into one that no other call of the session has. */
  uniqueId(proposed: string): string
  maxSteps: number
  signal: AbortSignal
  ask: Asker | undefined
  emit: Emit
}

/** Asks the model and runs its calls until it makes no more. Failures are returned, never thrown. */
export async function loop(options: LoopOptions): Promise<LoopResult> {
  const { conversation, maxSteps, signal, emit } = options
  const { history } = conversation
  let text = ''
  let streamed = ''
  let steps = 0
  const end = (status: LoopResult['status'], error?: string): LoopResult => ({
    status,
    text,
    steps,
    ...(error && { error }),
  })
  // Every call of a step listens to the signal, and a step may have any number.
  setMaxListeners(0, signal)

  try {
    for (let stalled = 0; stalled < MAX_STALLED_STEPS; ) {
      signal.throwIfAborted()
      if (steps >= maxSteps) return end('max-steps', `The limit on the model's replies, ${maxSteps}, was reached.`)
      emit({ type: 'step', step: ++steps })
      const reply = await conversation.next(signal, (event) => {
        streamed = event.type === 'text' ? streamed + event.text : ''
        emit(event)
      })
      streamed = ''
      text = reply.text || text
      const calls =
        reply.stop === 'refusal' ? [] : reply.calls.map((call) => ({ ...call, id: options.uniqueId(call.id) }))
      history.reply({ ...reply, calls }, reply.usage)
      emit({ type: 'reply', text: reply.text, usage: reply.usage })

      if (reply.stop === 'refusal') return end('failed', 'The provider refused to go on with this request.')
      if (calls.length === 0 && reply.stop === 'end') return { ...end('done'), text: reply.text }
      if (calls.length === 0) history.addUserMessage(CONTINUE)
      const results = await Promise.all(calls.map((call) => runCall(call, options)))
      stalled = results.some(({ verdict }) => verdict.decision === 'allow') ? 0 : stalled + 1
    }
    return end('failed', `The model is stuck: for ${MAX_STALLED_STEPS} replies in a row, no call of its could be run.`)
  } catch (error) {
    text = streamed || text
    if (!signal.aborted) return end('failed', errorMessage(error))
    if (streamed) history.reply({ text: streamed, calls: [] })
    return end('cancelled', 'The turn was interrupted.')
  }
}

async function runCall({ id, name, args, cutOff }: ToolCall, options: LoopOptions): Promise<CallResult> {
  const { signal, ask, emit } = options
  const { history } = options.conversation
  emit({ type: 'call', id, name, args })
  const result: CallResult = cutOff
    ? { status: 'error', text: CUT_OFF, data: {}, notes: [], verdict: { ...deny('cut-off', CUT_OFF), guard: NO_GUARD } }
    : await options.call(name, args, { id, signal, ask, agent: history.agent })
  history.setResult(id, result)
  emit({ type: 'result', id, name, args, ...result })
  return result
}
