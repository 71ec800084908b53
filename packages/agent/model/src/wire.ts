import type {
  JSONSchema7,
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  LanguageModelV3StreamPart,
} from '@ai-sdk/provider'
import { isObject } from '@belay/tools'
import { type Message, ModelError, type ModelReply, type ModelRequest, type Thought, type ToolCall } from './model.ts'

const CACHE = { anthropic: { cacheControl: { type: 'ephemeral' } } }

/** A request in the form that the provider libraries take. */
export function toWire({ system, messages, tools, aside }: ModelRequest): LanguageModelV3CallOptions {
  const prompt: LanguageModelV3Message[] = [
    { role: 'system', content: system },
    ...mergeUserMessages(messages).flatMap(toWireMessage),
  ]
  if (!aside) {
    // The provider searches only a few blocks back from a cache breakpoint, so the end of the previous request gets a
    // breakpoint too.
    const previousEnd = prompt.findLastIndex(({ role }) => role === 'assistant') - 1
    for (const message of [prompt[0], prompt[previousEnd], prompt.at(-1)]) if (message) message.providerOptions = CACHE
  }
  return {
    prompt,
    tools: tools.map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      inputSchema: { type: 'object', properties: {}, ...parameters } as JSONSchema7,
    })),
  }
}

/** The chat templates of many local models refuse two user messages in a row. */
function mergeUserMessages(messages: readonly Message[]): Message[] {
  const joined: Message[] = []
  for (const message of messages) {
    const follows = message.role === 'user' && joined.at(-1)?.role === 'user'
    joined.push(follows ? { role: 'user', text: `${joined.pop()?.text}\n\n${message.text}` } : message)
  }
  return joined
}

// Providers refuse empty text, lone surrogates, and arguments that are not an object, even their own model's.
function toWireMessage(message: Message): LanguageModelV3Message[] {
  const text = message.text.toWellFormed()
  const textParts = text.trim() ? [{ type: 'text' as const, text }] : []
  switch (message.role) {
    case 'user':
      return textParts.length ? [{ role: 'user', content: textParts }] : []
    case 'tool': {
      const output = { type: message.failed ? 'error-text' : 'text', value: text || '(no output)' } as const
      const content = [{ type: 'tool-result' as const, toolCallId: message.id, toolName: message.name, output }]
      return [{ role: 'tool', content }]
    }
    case 'assistant': {
      const thoughts = (message.thoughts ?? []).map(({ text, ...anthropic }) => ({
        type: 'reasoning' as const,
        text,
        providerOptions: { anthropic },
      }))
      const calls = message.calls.map(({ id, name, args, signature }) => ({
        type: 'tool-call' as const,
        toolCallId: id,
        toolName: name.replace(/[^\w-]/g, '_').slice(0, 64) || '_',
        input: isObject(args) ? args : {},
        providerOptions: { google: { thoughtSignature: signature } },
      }))
      return textParts.length || calls.length
        ? [{ role: 'assistant', content: [...thoughts, ...textParts, ...calls] }]
        : []
    }
  }
}

/** Collects a streamed reply. `onPart` is called for every stream event, with its text if it has any. */
export async function fromWire(
  stream: AsyncIterable<LanguageModelV3StreamPart>,
  onPart: (text?: string) => void,
): Promise<ModelReply> {
  let text = ''
  const calls: ToolCall[] = []
  const thoughts = new Map<string, Thought>()
  let finish: Extract<LanguageModelV3StreamPart, { type: 'finish' }> | undefined
  for await (const part of stream) {
    onPart(part.type === 'text-delta' ? part.delta : undefined)
    if (part.type === 'error') throw part.error
    if (part.type === 'finish') finish = part
    if (part.type === 'text-delta') text += part.delta
    if (part.type === 'reasoning-start' || part.type === 'reasoning-delta') {
      const before = thoughts.get(part.id)
      const more = part.type === 'reasoning-delta' ? part.delta : ''
      thoughts.set(part.id, { ...before, ...part.providerMetadata?.anthropic, text: (before?.text ?? '') + more })
    }
    if (part.type === 'tool-call') {
      const signature = part.providerMetadata?.openai?.thoughtSignature
      const call = { id: part.toolCallId, name: part.toolName, args: parseArguments(part.input) }
      calls.push(typeof signature === 'string' ? { ...call, signature } : call)
    }
  }
  if (!finish) throw new ModelError('The reply broke off before its end.', 'transient')

  const { unified } = finish.finishReason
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

function parseArguments(input: string): unknown {
  try {
    return input.trim() ? JSON.parse(input) : {}
  } catch {
    return input
  }
}
