import { describe, expect, test, vi } from '#test/agent'

const AT_ONCE = { 'retry-after': '0' }
const ECHO = { name: 'echo', description: 'Echo.', parameters: { type: 'object' } }

async function open(belay, model, settings = {}) {
  const { ctx } = await belay.start({ model, plugins: { model: settings } })
  const seen = { text: [], retries: [] }
  const ask = (request = {}) =>
    ctx.model.respond({
      system: 'Be brief.',
      messages: [{ role: 'user', text: 'Hello' }],
      tools: [ECHO],
      signal: new AbortController().signal,
      onText: (text) => seen.text.push(text),
      onRetry: (retry) => seen.retries.push(retry),
      ...request,
    })
  return { ask, ...seen }
}

describe.for(['anthropic', 'openai'])('%s', (provider) => {
  const name = `${provider}:org/some-model:7b`

  test('streams text, calls and usage', async ({ belay, model }) => {
    model.script = [
      {
        text: 'Grüße 🧗',
        calls: [
          { name: 'echo', args: { a: 1 }, id: 'x' },
          { name: 'echo', raw: '', id: 'y' },
        ],
        cached: 7,
      },
    ]
    const { ask, text } = await open(belay, name)
    const reply = await ask()
    const [request] = model.requests
    expect(text).toEqual(['Grü', 'ße 🧗'])
    expect(reply).toMatchObject({
      text: 'Grüße 🧗',
      stop: 'end',
      usage: { input: request.tokens, output: 10, cached: 7 },
    })
    expect(reply.calls).toEqual([
      { id: 'x', name: 'echo', args: { a: 1 } },
      { id: 'y', name: 'echo', args: {} },
    ])
    expect(request).toMatchObject({
      format: provider,
      system: 'Be brief.',
      tools: ['echo'],
      body: { model: 'org/some-model:7b' },
    })
    expect(request.headers['x-api-key'] ?? request.headers.authorization).toContain(`dummy-${provider}-key`)
  })

  test('sends a history that providers accept, whatever the model put in it', async ({ belay, model }) => {
    model.script = [{ text: 'ok' }]
    const messages = [
      { role: 'user', text: 'a\ud800' },
      { role: 'assistant', text: ' ', calls: [{ id: 'c', name: 'no such.tool', args: '{"broken' }] },
      { role: 'tool', id: 'c', name: 'no such.tool', text: '', failed: true },
      { role: 'assistant', text: '', calls: [] },
    ]
    await (await open(belay, name)).ask({ messages })
    expect(model.requests[0].messages).toEqual([
      { role: 'user', text: 'a\ufffd' },
      { role: 'assistant', text: '', calls: [{ id: 'c', name: 'no_such_tool', args: {} }] },
      { role: 'tool', id: 'c', text: '(no output)' },
    ])
  })

  test.for(['drop', 'truncate', 'error', 'stall'])(
    'repeats a request whose stream has the fault %s',
    async (fault, { belay, model }) => {
      model.script = [{ fault, text: 'Half', calls: [{ name: 'echo' }] }, { text: 'Whole' }]
      const { ask, retries } = await open(belay, name, fault === 'stall' ? { stallSeconds: 1 } : {})
      expect(await ask()).toMatchObject({ text: 'Whole', calls: [] })
      expect(retries).toHaveLength(1)
    },
  )

  test("endless 429: honours retry-after, then gives up with the provider's message", async ({ belay, model }) => {
    const waits = [{ 'retry-after': '0.02' }, { 'retry-after-ms': '5' }, { 'retry-after': new Date(0).toUTCString() }]
    model.script = () => ({ status: 429, message: 'Slow down', headers: waits.shift() ?? AT_ONCE })
    const { ask, retries } = await open(belay, name)
    await expect(ask()).rejects.toThrow('answered 429: Slow down.')
    expect(retries.map(({ waitMs }) => waitMs)).toEqual([20, 5, 0, 0, 0])
    expect(model.requests).toHaveLength(6)
  })

  test.for([
    [{ status: 429, message: 'Quota used up', code: 'insufficient_quota' }, 'Quota used up'],
    [
      { status: 429, message: 'Daily limit', headers: { 'retry-after': '3600' } },
      'Daily limit. It asks to wait 60 minutes',
    ],
    [{ status: 308, headers: { location: '/v2' } }, 'redirects to /v2'],
    [{ status: 401, message: 'Bad key' }, `Bad key. Check ${provider.toUpperCase()}_API_KEY`],
    [{ status: 404, body: '<h1>No such page</h1>' }, "No such page</h1>. Check the model's name"],
  ])('does not repeat what waiting cannot mend: %j', async ([refusal, message], { belay, model }) => {
    model.script = () => refusal
    await expect((await open(belay, name)).ask()).rejects.toThrow(message)
    expect(model.requests).toHaveLength(1)
  })

  test('tells an overflow from other faults', async ({ belay, model }) => {
    model.contextWindow = 1
    await expect((await open(belay, name)).ask()).rejects.toMatchObject({ kind: 'overflow' })
  })

  test('takes a request that is over the rate limit by itself for an overflow', async ({ belay, model }) => {
    model.script = [{ status: 429, message: 'Request too large for m on tokens per min (TPM): Limit 30000' }]
    await expect((await open(belay, name)).ask()).rejects.toMatchObject({ kind: 'overflow' })
  })

  test('leaves reasoning out once the server has refused it', async ({ belay, model }) => {
    const message = {
      anthropic: 'messages.1.content.0: Invalid `signature` in `thinking` block.',
      openai: "messages.2: property 'reasoning_content' is unsupported",
    }[provider]
    model.script = ({ body }) => (JSON.stringify(body).includes('Hmm') ? { status: 400, message } : { text: 'ok' })
    const messages = [
      { role: 'user', text: 'Hello' },
      { role: 'assistant', text: 'Hi', calls: [], thoughts: [{ text: 'Hmm', signature: 'old' }] },
      { role: 'user', text: 'More' },
    ]
    const { ask } = await open(belay, name)
    for (const requests of [2, 3]) {
      expect(await ask({ messages })).toMatchObject({ text: 'ok' })
      expect(model.requests).toHaveLength(requests)
    }
    model.script = () => ({ status: 400, message })
    await expect(ask({ messages })).rejects.toThrow('answered 400')
  })

  test('names a server that is not there', async ({ belay, model }) => {
    await model.close()
    await expect((await open(belay, name, { retries: 0 })).ask()).rejects.toThrow(
      /127\.0\.0\.1:\d+ cannot be reached \(ECONNREFUSED\)/,
    )
  })

  test('cancelling ends a wait between attempts', async ({ belay, model }) => {
    model.script = () => ({ status: 529, headers: { 'retry-after': '100' } })
    const stop = new AbortController()
    const { ask } = await open(belay, name)
    await expect(ask({ signal: stop.signal, onRetry: () => stop.abort() })).rejects.toThrow(/abort/)
  })
})

test('Anthropic: marks the cache at the system prompt and the ends of two requests, and returns thinking signed', async ({
  belay,
  model,
}) => {
  model.script = [{ thinking: 'Hmm', calls: [{ name: 'echo', id: 'c' }] }, { text: 'ok' }]
  const { ask } = await open(belay, 'anthropic:m')
  const reply = await ask()
  const result = { role: 'tool', id: 'c', name: 'echo', text: 'x', failed: false }
  await ask({ messages: [{ role: 'user', text: 'Hello' }, { role: 'assistant', ...reply }, result] })
  const { system, messages } = model.requests[1].body
  for (const block of [system[0], messages[0].content[0], messages[2].content[0]]) {
    expect(block.cache_control).toEqual({ type: 'ephemeral' })
  }
  expect(messages[1].content[0]).toEqual({ type: 'thinking', thinking: 'Hmm', signature: 'signed-1' })
})

test('a server named by OPENAI_BASE_URL needs no key', async ({ belay, model }) => {
  vi.stubEnv('OPENAI_API_KEY', '')
  vi.stubEnv('OPENAI_BASE_URL', `${model.url}/v1/`)
  model.script = [{ text: 'ok' }]
  await (await open(belay, 'openai:m', { maxOutputTokens: 99 })).ask()
  expect(model.requests[0].headers.authorization).toBeUndefined()
  expect(model.requests[0].body.max_tokens).toBe(99)
})

test.for([
  [undefined, {}, 'No model is set. Pass --model'],
  ['gpt', {}, '"gpt" does not name a model'],
  ['anthropic:m', {}, 'ANTHROPIC_API_KEY is not set'],
  ['openai:m', {}, 'OPENAI_API_KEY is not set'],
  ['openai:m', { OPENAI_BASE_URL: 'localhost:8080' }, 'OPENAI_BASE_URL must be an address'],
  ['anthropic:m', { ANTHROPIC_API_KEY: 'one\ntwo' }, 'ANTHROPIC_API_KEY holds a line break'],
  ['replay:missing.jsonl', {}, 'missing.jsonl cannot be read: it does not exist'],
])('the model %s with %j is a set-up fault, once it is needed', async ([model, env, message], { belay }) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  const { ctx } = await belay.start({ model })
  await expect(ctx.model.prepare()).rejects.toMatchObject({
    name: 'SetupError',
    message: expect.stringContaining(message),
  })
})

describe('replay', () => {
  const turns = '\ufeff{"text":"é"}\r\n\r\n{"calls":[{"name":"echo"}]}\r\n'

  test.for([
    ['UTF-8', Buffer.from(turns)],
    ['UTF-16LE', Buffer.from(turns, 'utf16le')],
    ['UTF-16BE', Buffer.from(turns, 'utf16le').swap16()],
  ])('plays a %s file with a mark and CRLF, then says that it is used up', async ([, bytes], { belay, project }) => {
    project.write({ turns: bytes })
    const { ask } = await open(belay, `replay:${project.path('turns')}`)
    expect(await ask({ aside: true })).toMatchObject({ text: '' })
    expect(await ask()).toMatchObject({ text: 'é', calls: [] })
    expect(await ask()).toMatchObject({ calls: [{ name: 'echo', args: {} }] })
    await expect(ask()).rejects.toThrow('has no turn left')
  })

  test.for([
    ['{"text":', 'JSON'],
    ['{"call":[]}', 'no field "call".*calls'],
    ['{"calls":[{}]}', 'needs the "name"'],
    ['[]', 'must be an object'],
  ])('refuses the line %s before the first turn', async ([line, message], { belay, project }) => {
    project.write({ turns: `{"text":"fine"}\n${line}` })
    const { ask } = await open(belay, `replay:${project.path('turns')}`)
    await expect(ask()).rejects.toThrow(new RegExp(`turns:2: .*${message}`))
  })
})
