import { setMaxListeners } from 'node:events'
import { errorMessage } from '@belay/errors'
import { type Asker, type CallResult, deny, NO_GUARD } from '@belay/hooks'
import type { ToolCall } from '@belay/model'
import type { ToolRegistry } from '@belay/tools'
import type { Conversation } from './conversation.ts'
import type { Emit, Ending } from './events.ts'
import { CUT_OFF } from './history.ts'

/** A model that gets nothing through for this many steps will not start to, and each step costs money. */
const MAX_FRUITLESS = 20
const CONTINUE = 'The token limit cut your reply off. Carry on from where it ended.'

export interface Work {
  conversation: Conversation
  call: ToolRegistry['call']
  /** Turns the id that the model gave a call into one that no other call of the session has. */
  uniqueId(proposed: string): string
  maxSteps: number
  signal: AbortSignal
  ask: Asker | undefined
  emit: Emit
}

/** Asks the model and runs its calls, until it has no more. Whatever goes wrong is an ending, never an exception. */
export async function loop(work: Work): Promise<Ending> {
  const { conversation, maxSteps, signal, emit } = work
  const { history } = conversation
  let text = ''
  let arriving = ''
  let steps = 0
  const end = (status: Ending['status'], error?: string): Ending => ({ status, text, steps, ...(error && { error }) })
  // Every call of a step listens to the signal, and a step may have any number.
  setMaxListeners(0, signal)

  try {
    for (let fruitless = 0; fruitless < MAX_FRUITLESS; ) {
      signal.throwIfAborted()
      if (steps >= maxSteps) return end('max-steps', `The step limit of ${maxSteps} was reached.`)
      emit({ type: 'step', step: ++steps })
      const reply = await conversation.next(signal, (event) => {
        arriving = event.type === 'text' ? arriving + event.text : ''
        emit(event)
      })
      arriving = ''
      text = reply.text || text
      const calls = reply.stop === 'refusal' ? [] : reply.calls.map((call) => ({ ...call, id: work.uniqueId(call.id) }))
      history.reply({ ...reply, calls }, reply.usage)
      emit({ type: 'reply', text: reply.text, usage: reply.usage })

      if (reply.stop === 'refusal') return end('failed', 'The provider refused to go on with this request.')
      if (calls.length === 0 && reply.stop === 'end') return { ...end('done'), text: reply.text }
      if (calls.length === 0) history.tell(CONTINUE)
      const results = await Promise.all(calls.map((call) => perform(call, work)))
      fruitless = results.some(({ verdict }) => verdict.decision === 'allow') ? 0 : fruitless + 1
    }
    return end('failed', `The model is stuck: for ${MAX_FRUITLESS} steps in a row, no call of its could be run.`)
  } catch (error) {
    text = arriving || text
    if (!signal.aborted) return end('failed', errorMessage(error))
    if (arriving) history.reply({ text: arriving, calls: [] })
    return end('cancelled', 'The turn was interrupted.')
  }
}

async function perform({ id, name, args, cutOff }: ToolCall, work: Work): Promise<CallResult> {
  const { signal, ask, emit } = work
  const { history } = work.conversation
  emit({ type: 'call', id, name, args })
  const result: CallResult = cutOff
    ? { status: 'error', text: CUT_OFF, data: {}, notes: [], verdict: { ...deny('cut-off', CUT_OFF), guard: NO_GUARD } }
    : await work.call(name, args, { id, signal, ask, agent: history.agent })
  history.settle(id, result)
  emit({ type: 'result', id, name, args, ...result })
  return result
}
