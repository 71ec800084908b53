// biome-ignore-all lint/suspicious/noExplicitAny: request bodies are whatever a host sent
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { anthropic, openai } from '../model-wire.ts'

/** With `input`, it is a call of a tool that takes free text. */
export interface ToolCall {
  name: string
  namespace?: string
  args?: object
  input?: string
}

type Say = (call: ToolCall | undefined, serial: number) => string

const data = (value: object): string => `data: ${JSON.stringify(value)}\n\n`

const streamed =
  (wire: typeof anthropic): Say =>
  (call, serial) => {
    const { opening, rest } = wire.say(call ? { calls: [call] } : { text: 'Done.' }, {
      serial,
      tokens: 100,
      model: 'mock',
    })
    return opening + rest
  }

const responses: Say = (call, serial) => {
  const named = { call_id: `call_${serial}`, name: call?.name, namespace: call?.namespace }
  const item = !call
    ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
    : call.input === undefined
      ? { type: 'function_call', ...named, arguments: JSON.stringify(call.args) }
      : { type: 'custom_tool_call', ...named, input: call.input }
  const response = { id: `resp_${serial}`, usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110 } }
  return [
    { type: 'response.created', response },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response },
  ]
    .map((event) => `event: ${event.type}\n${data(event)}`)
    .join('')
}

const gemini: Say = (call) =>
  data({
    candidates: [
      {
        content: { role: 'model', parts: [call ? { functionCall: call } : { text: 'Done.' }] },
        finishReason: 'STOP',
      },
    ],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
  })

const FORMATS: [path: RegExp, say: Say][] = [
  [/\/messages$/, streamed(anthropic)],
  [/\/chat\/completions$/, streamed(openai)],
  [/\/responses$/, responses],
  [/:streamGenerateContent$/, gemini],
]

/** A call, or a function that acts between two calls and gives the next. */
export type Step = ToolCall | (() => Promise<ToolCall>)

export interface ScriptedModel {
  url: string
  /** The body of each request of the agent's loop: the first holds the prompt, and each other the result of a step. */
  requests: any[]
  close(): void
}

/** A model on loopback that makes one call a turn, in the format of whichever of four APIs it is asked through. */
export async function scriptedModel(steps: Step[]): Promise<ScriptedModel> {
  const requests: any[] = []
  const server = createServer(async (request, response) => {
    const path = request.url?.split('?')[0] ?? ''
    const say = FORMATS.find(([pattern]) => pattern.test(path))?.[1]
    const sent = await text(request)
    if (!say) return void response.writeHead(404).end('{}')
    const body = JSON.parse(sent)
    // Hosts also ask for titles and summaries, and offer no tools then.
    const step = body.tools?.length ? steps[requests.push(body) - 1] : undefined
    const call = typeof step === 'function' ? await step() : step
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(say(call, requests.length))
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const close = (): void => server.close().closeAllConnections()
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close }
}
