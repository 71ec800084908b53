// biome-ignore-all lint/suspicious/noExplicitAny: request bodies are whatever a client sent

/** One reply of the scripted model. `raw` stands for the JSON text of `args`, to send one that is broken. */
export interface Turn {
  text?: string
  thinking?: string
  calls?: { name: string; args?: unknown; raw?: string; id?: string }[]
  stop?: 'length' | 'refusal'
  /** How many input tokens to report as read from the cache. */
  cached?: number
}

/** A request, in the same shape for both formats. */
export interface Heard {
  system: string
  tools: string[]
  messages: { role: string; text: string; id?: string; calls?: { id: string; name: string; args: unknown }[] }[]
}

interface Wire {
  hear(body: any): Heard
  /** The stream up to the end of its text, the rest of it, and an error that can take the place of the rest. */
  say(
    turn: Turn,
    about: { serial: number; tokens: number; model: string },
  ): Record<'opening' | 'rest' | 'error', string>
  error(message: string, code: string): object
  overflow(tokens: number, limit: number): string
}

const OUTPUT_TOKENS = 10

const blocks = (content: any): any[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
const textOf = (content: any): string =>
  blocks(content)
    .flatMap((block) => block.text ?? [])
    .join('\n')

/** Two pieces, so that a client has to join them. */
function halves(text = ''): string[] {
  const characters = [...text]
  const middle = characters.length >> 1
  return [characters.slice(0, middle).join(''), characters.slice(middle).join('')].filter(Boolean)
}

export const anthropic: Wire = {
  hear: (body) => ({
    system: textOf(body.system),
    tools: (body.tools ?? []).map((tool: any) => tool.name),
    messages: body.messages.flatMap(({ role, content }: any) => {
      if (role === 'assistant') {
        const uses = blocks(content).filter((block) => block.type === 'tool_use')
        return { role, text: textOf(content), calls: uses.map(({ id, name, input }) => ({ id, name, args: input })) }
      }
      return blocks(content).map((block) =>
        block.type === 'tool_result'
          ? { role: 'tool', id: block.tool_use_id, text: textOf(block.content) }
          : { role, text: block.text ?? '' },
      )
    }),
  }),

  say({ text, thinking, calls = [], stop, cached = 0 }, { serial, tokens, model }) {
    const event = (type: string, fields: object = {}) =>
      `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`
    let blocks = 0
    const block = (content_block: object, deltas: object[]): string => {
      const index = blocks++
      return [
        event('content_block_start', { index, content_block }),
        ...deltas.map((delta) => event('content_block_delta', { index, delta })),
        event('content_block_stop', { index }),
      ].join('')
    }
    const usage = { input_tokens: tokens - cached, cache_read_input_tokens: cached, output_tokens: 1 }
    const message = {
      id: `msg_${serial}`,
      type: 'message',
      role: 'assistant',
      model,
      content: [],
      stop_reason: null,
      usage,
    }
    const thought = [
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature: `signed-${serial}` },
    ]
    const opening = [
      event('message_start', { message }),
      event('ping'),
      thinking ? block({ type: 'thinking', thinking: '' }, thought) : '',
      text
        ? block(
            { type: 'text', text: '' },
            halves(text).map((text) => ({ type: 'text_delta', text })),
          )
        : '',
    ]
    const stop_reason = stop === 'length' ? 'max_tokens' : (stop ?? (calls.length ? 'tool_use' : 'end_turn'))
    const rest = [
      ...calls.map(({ name, args = {}, raw = JSON.stringify(args), id }, index) =>
        block(
          { type: 'tool_use', id: id ?? `toolu_${serial}_${index}`, name, input: {} },
          halves(raw).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
        ),
      ),
      event('message_delta', { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: OUTPUT_TOKENS } }),
      event('message_stop'),
    ]
    return {
      opening: opening.join(''),
      rest: rest.join(''),
      error: event('error', this.error('Overloaded', 'overloaded_error')),
    }
  },

  error: (message, type) => ({ type: 'error', error: { type, message } }),
  overflow: (tokens, limit) => `prompt is too long: ${tokens} tokens > ${limit} maximum`,
}

export const openai: Wire = {
  hear(body) {
    const isSystem = ({ role }: any): boolean => role === 'system' || role === 'developer'
    return {
      system: body.messages
        .filter(isSystem)
        .map(({ content }: any) => textOf(content))
        .join('\n'),
      tools: (body.tools ?? []).map((tool: any) => tool.function.name),
      messages: body.messages
        .filter((message: any) => !isSystem(message))
        .map(({ role, content, tool_call_id, tool_calls = [] }: any) => ({
          role,
          text: textOf(content),
          ...(role === 'tool' && { id: tool_call_id }),
          ...(role === 'assistant' && {
            calls: tool_calls.map(({ id, function: call }: any) => ({
              id,
              name: call.name,
              args: JSON.parse(call.arguments),
            })),
          }),
        })),
    }
  },

  say({ text, thinking, calls = [], stop, cached = 0 }, { serial, tokens, model }) {
    const data = (value: object): string => `data: ${JSON.stringify(value)}\n\n`
    const head = { id: `chatcmpl-${serial}`, object: 'chat.completion.chunk', created: 0, model }
    const chunk = (delta: object, finish_reason: string | null = null): string =>
      data({ ...head, choices: [{ index: 0, delta, finish_reason }] })
    const opening = [
      chunk({ role: 'assistant', content: '' }),
      ...halves(thinking).map((reasoning_content) => chunk({ reasoning_content })),
      ...halves(text).map((content) => chunk({ content })),
    ]
    const usage = {
      prompt_tokens: tokens,
      completion_tokens: OUTPUT_TOKENS,
      total_tokens: tokens + OUTPUT_TOKENS,
      prompt_tokens_details: { cached_tokens: cached },
    }
    const rest = [
      ...calls.flatMap(({ name, args = {}, raw = JSON.stringify(args), id }, index) => [
        chunk({
          tool_calls: [
            { index, id: id ?? `call_${serial}_${index}`, type: 'function', function: { name, arguments: '' } },
          ],
        }),
        ...halves(raw).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
      chunk({}, stop === 'refusal' ? 'content_filter' : (stop ?? (calls.length ? 'tool_calls' : 'stop'))),
      data({ ...head, choices: [], usage }),
      'data: [DONE]\n\n',
    ]
    return { opening: opening.join(''), rest: rest.join(''), error: data(this.error('Overloaded', 'server_error')) }
  },

  error: (message, code) => ({ error: { message, type: code, param: null, code } }),
  overflow: (tokens, limit) =>
    `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${tokens} tokens.`,
}
