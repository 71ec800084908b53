import type { Answer, Asker, Question } from '@belay/hooks'
import type { ElicitRequestFormParams, RequestId, Server } from '@modelcontextprotocol/server'

const LABELS: Record<Answer, string> = {
  once: 'Allow once',
  task: 'Allow for this task',
  always: 'Always allow in this workspace',
  reject: 'Refuse',
}
const MAX_DETAIL = 4000
/** The longest that a timer can wait. The guard that asks has its own limit, and withdraws the question. */
const NO_LIMIT_MS = 2 ** 31 - 1

/** Asks the client's user through elicitation. Returns undefined if the client cannot show a form. */
export function askerFor(server: Server, relatedRequestId: RequestId): Asker | undefined {
  if (!server.getClientCapabilities()?.elicitation?.form) return undefined
  return async (question, signal) => {
    const reply = await server
      .request(
        { method: 'elicitation/create', params: form(question) },
        { signal, relatedRequestId, timeout: NO_LIMIT_MS },
      )
      .catch(() => undefined)
    if (reply?.action === 'decline') return 'reject'
    if (reply?.action !== 'accept') return undefined
    const chosen = reply.content?.answer ?? 'once'
    return question.answers.find((answer) => answer === chosen) ?? 'reject'
  }
}

function form({ call, asks, detail = JSON.stringify(call.args), answers }: Question): ElicitRequestFormParams {
  const more = detail.length - MAX_DETAIL
  const shown = more > 0 ? `${detail.slice(0, MAX_DETAIL)}\n[… ${more} more characters]`.toWellFormed() : detail
  const reasons = [...new Set(asks.map(({ reason }) => reason))]
  return {
    message: [`${call.name} needs your approval.`, reasons.join('\n'), shown].join('\n\n'),
    requestedSchema: {
      type: 'object',
      properties: {
        answer: {
          type: 'string',
          title: 'Answer',
          enum: [...answers],
          enumNames: answers.map((answer) => LABELS[answer]),
          default: 'once',
        },
      },
    },
  }
}
