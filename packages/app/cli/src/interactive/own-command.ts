import { Grants } from '@belay/guard-approval'
import type { Asker, CallResult } from '@belay/hooks'
import type { Runtime } from '@belay/runtime'

/** Makes the `bash` call of a `!command`. The user is asked even about what they have refused the model. */
export async function callAsUser(
  runtime: Runtime,
  args: { command: string },
  options: { signal: AbortSignal; ask: Asker },
): Promise<CallResult & { refusedToModel?: true }> {
  let declined = false
  const ask: Asker = async (...question) => {
    const answer = await options.ask(...question)
    declined = answer === 'reject' || answer === undefined
    return answer
  }
  const result = await runtime.call('bash', args, { ...options, ask })
  const { verdict } = result
  if (verdict.decision !== 'deny') return result
  // A guard's own words for this tell the model what to do next.
  if (declined) return { ...result, verdict: { ...verdict, reason: 'You did not allow it, so it was not run.' } }
  if (verdict.rule !== 'refused-earlier') return result

  const grants = new Grants(runtime.ctx.session.store)
  const refusal = grants.list().find(({ id, status }) => status === 'refused' && verdict.reason.includes(id))
  if (!refusal) return result
  // The refusal is lifted for this call only, and holds for the model afterwards.
  grants.revoke(refusal.id)
  const repeated = await callAsUser(runtime, args, options).finally(() => grants.add(refusal))
  return { ...repeated, refusedToModel: true }
}
