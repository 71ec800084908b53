import type {
  JSONSchema7,
  LanguageModelV3CallOptions,
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3ToolResultOutput,
} from '@ai-sdk/provider'
import { readImage } from '@belay/hooks'
import { isObject } from '@belay/tools'
import type { Message, ModelRequest } from './model.ts'
import { flattened } from './schemas.ts'

const CACHE = { anthropic: { cacheControl: { type: 'ephemeral' } } }

/** How a provider's requests differ. */
export interface Dialect extends Pick<LanguageModelV3CallOptions, 'providerOptions'> {
  /** Otherwise a result holds only text, and its images follow in a user message. */
  imagesInResults?: boolean
  strict?: boolean
}

/** A request in the form that the provider libraries take. */
export function toWire({ system, messages, tools, aside }: ModelRequest, dialect: Dialect): LanguageModelV3CallOptions {
  const prompt: LanguageModelV3Message[] = [
    { role: 'system', content: system },
    ...withImages(mergeUserMessages(messages), dialect),
  ]
  if (!aside) {
    // The provider searches only a few blocks back from a cache breakpoint, so the end of the previous request gets a
    // breakpoint too.
    const previousEnd = prompt.findLastIndex(({ role }) => role === 'assistant') - 1
    for (const message of [prompt[0], prompt[previousEnd], prompt.at(-1)]) if (message) message.providerOptions = CACHE
  }
  return {
    prompt,
    providerOptions: dialect.providerOptions,
    tools: tools.map(flattened).map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      inputSchema: parameters as JSONSchema7,
      strict: dialect.strict,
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

function withImages(messages: Message[], { imagesInResults }: Dialect): LanguageModelV3Message[] {
  const following: LanguageModelV3FilePart[] = []
  return messages.flatMap((message, index) => {
    if (message.role !== 'tool') return toWireMessage(message)
    const images = (message.images ?? []).flatMap((image) => {
      const data = readImage(image)
      return data ? { mediaType: image.mediaType, data } : []
    })
    if (imagesInResults) return toWireMessage(message, images)
    following.push(...images.map((image) => ({ type: 'file' as const, ...image })))
    // Nothing may come between the results of one reply.
    if (following.length === 0 || messages[index + 1]?.role === 'tool') return toWireMessage(message)
    const content = [{ type: 'text' as const, text: 'The images of those results:' }, ...following.splice(0)]
    return [...toWireMessage(message), { role: 'user', content }]
  })
}

// Providers refuse empty text, lone surrogates, and arguments that are not an object, even their own model's.
function toWireMessage(message: Message, images: { mediaType: string; data: string }[] = []): LanguageModelV3Message[] {
  const text = message.text.toWellFormed()
  const textParts = text.trim() ? [{ type: 'text' as const, text }] : []
  switch (message.role) {
    case 'user':
      return textParts.length ? [{ role: 'user', content: textParts }] : []
    case 'tool': {
      const output: LanguageModelV3ToolResultOutput =
        images.length > 0
          ? {
              type: 'content',
              value: [...textParts, ...images.map((image) => ({ type: 'image-data' as const, ...image }))],
            }
          : { type: message.failed ? 'error-text' : 'text', value: text || '(no output)' }
      const content = [{ type: 'tool-result' as const, toolCallId: message.id, toolName: message.name, output }]
      return [{ role: 'tool', content }]
    }
    case 'assistant': {
      const thoughts = (message.thoughts ?? []).map(({ text, metadata, ...anthropic }) => ({
        type: 'reasoning' as const,
        text,
        providerOptions: { anthropic, ...metadata },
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
