import type { LanguageModelV3StreamPart } from '@ai-sdk/provider'
import { isObject } from '@belay/tools'
import { ModelError, type ModelReply, type Thought, type ToolCall } from './model.ts'

type Finish = Extract<LanguageModelV3StreamPart, { type: 'finish' }>

/** Collects a streamed reply. */
export async function fromWire(
  stream: AsyncIterable<LanguageModelV3StreamPart>,
  onText?: (text: string) => void,
): Promise<ModelReply> {
  let text = ''
  const calls: ToolCall[] = []
  const thoughts = new Map<string, Thought>()
  let finish: Finish | undefined
  let reported: unknown
  for await (const part of stream) {
    if (part.type === 'text-delta' && part.delta) onText?.(part.delta)
    if (part.type === 'raw') reported = errorIn(part.rawValue) ?? reported
    if (part.type === 'error') throw part.error
    if (part.type === 'finish') finish = part
    if (part.type === 'text-delta') text += part.delta
    if (part.type === 'reasoning-start' || part.type === 'reasoning-delta' || part.type === 'reasoning-end') {
      const before = thoughts.get(part.id)
      const more = part.type === 'reasoning-delta' ? part.delta : ''
      const { anthropic, openai } = part.providerMetadata ?? {}
      thoughts.set(part.id, {
        ...before,
        ...anthropic,
        ...(openai && { metadata: { openai } }),
        text: (before?.text ?? '') + more,
      })
    }
    if (part.type === 'tool-call') {
      const signature = part.providerMetadata?.openai?.thoughtSignature
      const call = { id: part.toolCallId, name: part.toolName, args: parseArguments(part.input) }
      calls.push(typeof signature === 'string' ? { ...call, signature } : call)
    }
  }
  if (!finish || isMadeUp(finish)) throw reported ?? new ModelError('The reply broke off before its end.', 'transient')

  const { unified, raw } = finish.finishReason
  if (unified === 'error' || raw === 'error')
    throw reported ?? new ModelError('The provider ended the reply with an error, and gave no reason.', 'transient')
  // OpenRouter's reasoning is whole, with its signatures, only at the end.
  const details = finish.providerMetadata?.openrouter?.reasoning_details
  if (Array.isArray(details) && details.length > 0)
    thoughts.set('openrouter', { text: '', metadata: { openrouter: { reasoning_details: details } } })
  const last = calls.at(-1)
  if (unified === 'length' && last) last.cutOff = true
  const { inputTokens, outputTokens } = finish.usage
  return {
    text,
    calls,
    thoughts: [...thoughts.values()],
    stop: unified === 'length' ? 'length' : unified === 'content-filter' ? 'refusal' : 'end',
    usage: { input: inputTokens.total ?? 0, output: outputTokens.total ?? 0, cached: inputTokens.cacheRead ?? 0 },
  }
}

/** Some provider packages end every stream with a finish, also one that the server has cut short. */
function isMadeUp({ finishReason: { unified, raw }, providerMetadata }: Finish): boolean {
  return !raw && (unified === 'other' || providerMetadata?.openrouter !== undefined)
}

/** Chat Completions servers put it beside the choices, or in one. */
function errorIn(chunk: unknown): unknown {
  if (!isObject(chunk)) return undefined
  return chunk.error ?? (Array.isArray(chunk.choices) ? chunk.choices[0]?.error : undefined)
}

function parseArguments(input: string): unknown {
  try {
    return input.trim() ? JSON.parse(input) : {}
  } catch {
    return input
  }
}
