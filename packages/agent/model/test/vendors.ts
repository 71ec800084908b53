// Loopback servers that answer as each vendor's does, and refuse what that would.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { onTestFinished } from 'vitest'
import { openai } from '#test/model-wire'

const events = (all) => all.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')
const refusal = (message, more = {}) => ({
  status: 400,
  error: { message, type: 'invalid_request_error', code: null, ...more },
})

/** `answer` gives a stream's text, pieces of it with pauses between, a refusal, or `{ json }`. Returns the URL and the bodies. */
export async function serve(answer) {
  const bodies = []
  const server = createServer(async (request, response) => {
    const body = request.method === 'POST' ? await json(request) : undefined
    if (body?.tools) bodies.push(body)
    const reply = answer(request.url, body, bodies.length)
    if (reply.error || reply.json)
      return response
        .writeHead(reply.status ?? 200, { 'content-type': 'application/json' })
        .end(JSON.stringify(reply.json ?? { error: reply.error }))
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const piece of [reply].flat()) typeof piece === 'number' ? await sleep(piece) : response.write(piece)
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, bodies }
}

export function chat(turn, serial) {
  const { opening, rest } = openai.say(turn, { serial, tokens: 100, model: 'm' })
  return opening + rest
}

export const responsesApi =
  (turns) =>
  (path, { input, tools, store, include = [] }, serial) => {
    if (path !== '/v1/responses')
      return { ...refusal('Function tools are only supported on /v1/responses'), status: 404 }
    const isLoose = ({ parameters: { properties, required = [] } }) => Object.keys(properties).length > required.length
    const invalid = tools.find((tool) => tool.parameters.anyOf || (tool.strict !== false && isLoose(tool)))
    if (invalid) return refusal(`Invalid schema for function '${invalid.name}'`)
    if (
      !store &&
      input.some(
        ({ type, encrypted_content }) => type === 'item_reference' || (type === 'reasoning' && !encrypted_content),
      )
    )
      return refusal('Items are not persisted when `store` is set to false.')
    const ids = (wanted) => input.flatMap(({ type, call_id }) => (type === wanted ? call_id : [])).join()
    if (ids('function_call') !== ids('function_call_output')) return refusal('No tool output found for function call')

    const { text, calls = [], error } = turns.shift()
    const response = { id: `resp_${serial}`, created_at: 0, model: 'gpt-5.5' }
    const encrypted_content = include.includes('reasoning.encrypted_content') ? `sealed-${serial}` : null
    const items = [
      { type: 'reasoning', id: `rs_${serial}`, summary: [], encrypted_content },
      ...(text ? [{ type: 'message', id: `msg_${serial}` }] : []),
      ...calls.map(({ name, args }, at) => ({
        type: 'function_call',
        id: `fc_${serial}_${at}`,
        call_id: `call_${serial}_${at}`,
        name,
        arguments: JSON.stringify(args),
        status: 'completed',
      })),
    ]
    const usage = { input_tokens: 100, input_tokens_details: { cached_tokens: 40 }, output_tokens: 10 }
    return events([
      { type: 'response.created', response },
      ...items.flatMap((item, output_index) => [
        { type: 'response.output_item.added', output_index, item },
        ...(item.type === 'message' ? [{ type: 'response.output_text.delta', item_id: item.id, delta: text }] : []),
        { type: 'response.output_item.done', output_index, item },
      ]),
      error
        ? {
            type: 'response.failed',
            sequence_number: 9,
            response: { ...response, status: 'failed', error: { code: 'server_error', message: error } },
          }
        : { type: 'response.completed', response: { ...response, usage } },
    ])
  }

export const openRouter =
  (turns) =>
  (path, { messages }, serial) => {
    if (path !== '/api/v1/chat/completions') return { ...refusal('Not found'), status: 404 }
    const isUnsigned = ({ tool_calls, reasoning_details = [] }) =>
      tool_calls && !reasoning_details.some(({ signature }) => signature)
    if (messages.some(isUnsigned))
      return refusal('Provider returned error', {
        code: 400,
        metadata: { raw: 'Expected `thinking`, but found `tool_use`' },
      })
    const turn = turns.shift()
    if (turn.raw) return refusal('Provider returned error', { code: 400, metadata: { raw: turn.raw } })
    const thinking = (more) => ({
      choices: [
        {
          index: 0,
          delta: { reasoning_details: [{ type: 'reasoning.text', format: 'anthropic-claude-v1', index: 0, ...more }] },
        },
      ],
    })
    const keepAlive = Array(turn.pauses ?? 0)
      .fill([': OPENROUTER PROCESSING\n\n', 300])
      .flat()
    return [
      ...keepAlive,
      events([thinking({ text: `Thought ${serial}` }), thinking({ signature: `signed-${serial}` })]),
      chat(turn, serial),
    ]
  }

export function ollama(turns, window) {
  let isLoaded = false
  return (path, body, serial) => {
    if (path === '/api/ps')
      return { json: { models: isLoaded && window ? [{ name: 'qwen:latest', context_length: window }] : [] } }
    isLoaded = true
    if (path === '/api/generate') return { json: { done: true, done_reason: 'load' } }
    if (JSON.stringify(body.messages).includes('image_url'))
      return { ...refusal('this model is missing data required for image input'), status: 500 }
    return chat(turns.shift(), serial).replaceAll('reasoning_content', 'reasoning')
  }
}
