import { renameSync } from 'node:fs'
import { expect, test, vi } from '#test/agent'
import { chat, ollama, openRouter, responsesApi, serve } from './vendors.ts'

const GIF = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64')
const read = { name: 'read', args: { file_path: 'dot.gif' } }
const task = () => [
  { thinking: 'Hmm', calls: [read, { name: 'write', args: { file_path: 'made.txt', content: 'x' } }] },
  { text: 'Done.' },
]
const quick = { plugins: { model: { retries: 1 } } }

async function run(belay, project, model: string, options = {}) {
  project.write({ 'dot.gif': GIF })
  return (await belay.start({ model, ...options })).run('Go')
}

test('the Responses API gets tools, its reasoning back and an image, and its usage is counted', async ({
  belay,
  project,
}) => {
  const { url, bodies } = await serve(responsesApi(task()))
  vi.stubEnv('OPENAI_BASE_URL', `${url}/v1`)
  expect(await run(belay, project, 'openai-responses:gpt-5.5')).toMatchObject({
    text: 'Done.',
    usage: { input: 200, cached: 80, output: 20 },
  })
  expect(project.read('made.txt')).toBe('x')
  expect(bodies[1].input).toContainEqual(expect.objectContaining({ type: 'reasoning', encrypted_content: 'sealed-1' }))
  expect(bodies[1].input.find(({ type }) => type === 'function_call_output').output[1]).toMatchObject({
    type: 'input_image',
  })
})

test('a reply that fails in mid-stream is retried, and then reported with its reason', async ({ belay, project }) => {
  const failed = { text: 'Half', error: 'The upstream melted' }
  const asChat = `data: ${JSON.stringify({ choices: [{ delta: { content: 'Half' }, finish_reason: 'error', error: { message: failed.error } }] })}\n\ndata: [DONE]\n\n`
  for (const [model, answer] of [
    ['openai-responses:gpt-5.5', responsesApi([failed, failed])],
    ['openai:m', () => asChat],
    ['openrouter:m', () => asChat],
  ]) {
    const { url, bodies } = await serve(answer)
    for (const name of ['OPENAI_BASE_URL', 'OPENROUTER_BASE_URL', 'OPENROUTER_API_KEY']) vi.stubEnv(name, `${url}/v1`)
    expect(await run(belay, project, model, quick), model).toMatchObject({
      status: 'failed',
      error: expect.stringContaining(failed.error),
    })
    expect(bodies).toHaveLength(2)
  }
})

test('a stream that closes before its end is retried, and is not taken for an answer', async ({ belay, project }) => {
  const events = (...all) => all.map((one) => `data: ${JSON.stringify(one)}\n\n`).join('')
  const call = { index: 0, id: 'c', type: 'function', function: { name: 'read', arguments: '{"file_' } }
  for (const [model, stream] of [
    ['openai-responses:gpt-5.5', events({ type: 'response.output_text.delta', item_id: 'm', delta: 'Half' })],
    ['openrouter:m', events({ choices: [{ delta: { content: 'Half' } }] })],
    ['openrouter:m', events({ choices: [{ delta: { tool_calls: [call] } }] })],
  ]) {
    const { url, bodies } = await serve(() => stream)
    for (const name of ['OPENAI_BASE_URL', 'OPENROUTER_BASE_URL', 'OPENROUTER_API_KEY']) vi.stubEnv(name, `${url}/v1`)
    expect((await run(belay, project, model, quick)).error, model).toContain('broke off')
    expect(bodies).toHaveLength(2)
  }
})

test("OpenRouter gets its reasoning back, its comments keep a reply alive, and the provider's own error shows", async ({
  belay,
  project,
}) => {
  const [calls, done] = task()
  const { url, bodies } = await serve(openRouter([calls, { ...done, pauses: 7 }, { raw: 'Your region is not served' }]))
  vi.stubEnv('OPENROUTER_BASE_URL', `${url}/api/v1`)
  vi.stubEnv('OPENROUTER_API_KEY', 'dummy')
  expect(
    await run(belay, project, 'openrouter:org/m', { plugins: { model: { stallSeconds: 1, retries: 0 } } }),
  ).toMatchObject({ text: 'Done.' })
  expect(bodies[1].messages.slice(-3).map(({ role }) => role)).toEqual(['tool', 'tool', 'user'])
  expect(bodies[1].messages.at(-1).content[1].image_url.url).toBe(`data:image/gif;base64,${GIF.toString('base64')}`)
  expect((await (await belay.runtime()).run('More')).error).toContain('400: Your region is not served.')
})

test("Ollama's window is learnt, and a model that takes no image is told so", async ({ belay, project }) => {
  const { url, bodies } = await serve(ollama(task(), 8192))
  vi.stubEnv('OLLAMA_HOST', new URL(url).host)
  expect(await run(belay, project, 'ollama:qwen')).toMatchObject({ text: 'Done.' })
  expect(bodies.at(-1).messages.find(({ role }) => role === 'assistant').reasoning).toBe('Hmm')
  expect(bodies.at(-1).messages.find(({ role }) => role === 'tool').content).toContain('You cannot see this image')
  expect([(await belay.runtime()).ctx.model.contextWindow, belay.warnings.join()]).toEqual([
    8192,
    expect.stringContaining('only 8192 tokens'),
  ])

  const long = await (await belay.start({ model: 'ollama:qwen' })).run('word '.repeat(9000))
  expect(long.error).toContain('OLLAMA_CONTEXT_LENGTH')
  vi.stubEnv('OLLAMA_HOST', (await serve(ollama([{ text: 'Done.' }]))).url)
  await run(belay, project, 'ollama:qwen')
  expect(belay.warnings.at(-1)).toContain('has not told its context window')
})

test('a schema that a provider would refuse, or does, fails no request', async ({ belay }) => {
  const { url, bodies } = await serve((_, { tools }, serial) => {
    const at = tools.findIndex(
      ({ function: { parameters } }) => parameters.anyOf || JSON.stringify(parameters).includes('$dynamicRef'),
    )
    return at < 0
      ? chat({ text: 'Done.' }, serial)
      : { status: 400, error: { message: `tools.${at}.custom.input_schema: JSON schema is invalid` } }
  })
  vi.stubEnv('OPENAI_BASE_URL', url)
  const runtime = await belay.start({ model: 'openai:m' })
  const by = (name: string) => ({ properties: { [name]: { type: 'string' } }, required: [name] })
  for (const [name, parameters] of Object.entries({
    either: { anyOf: [by('id'), by('url')] },
    odd: { properties: { a: { $dynamicRef: '#a' } } },
  }))
    runtime.ctx.tools.register({ name, description: '', parameters, execute: () => '' })
  expect((await runtime.run('Go')).text).toBe('Done.')
  const sent = (name: string) => bodies[1].tools.find((tool) => tool.function.name === name).function
  expect(Object.keys(sent('either').parameters.properties)).toEqual(['id', 'url'])
  expect(sent('odd').description).toContain('$dynamicRef')
})

test('an image survives compaction, a resume and a move, and is not in the log', async ({ belay, project, model }) => {
  model.script = [{ text: 'Ready.' }, { calls: [read] }, { status: 400 }, { text: 'Notes.' }, { text: 'Still there.' }]
  await run(belay, project, 'anthropic:m', { session: 's' })
  const first = await belay.runtime()
  await first.run('Look')
  await first.ctx.agent.compact()
  expect((await belay.cli('log', '--json')).stdout).not.toContain(GIF.toString('base64'))
  await first.dispose()

  renameSync(project.root, project.path('../moved'))
  await (await belay.start({ model: 'anthropic:m', session: 's', workspace: project.path('../moved') })).run('Again')
  const results = model.requests
    .at(-1)
    .body.messages.flatMap(({ content }) => content)
    .filter(({ type }) => type === 'tool_result')
  expect(results[0].content[1]).toEqual({
    type: 'image',
    source: { type: 'base64', media_type: 'image/gif', data: GIF.toString('base64') },
  })
})

test('an image that is too large is refused with the way out', async ({ belay, project }) => {
  project.write({ 'large.png': Buffer.concat([GIF, Buffer.alloc(4e6)]) })
  expect(await belay.call('read', { file_path: 'large.png' })).toMatchObject({
    status: 'error',
    text: expect.stringMatching(/4.00 MB.*smaller copy/),
  })
})

test('an image that the server refuses costs no earlier one, and a text is no image', async ({ belay, project }) => {
  const tall = Buffer.concat([GIF, Buffer.from('tall')])
  project.write({ 'tall.gif': tall, 'gif.txt': 'GIF89a is a format.' })
  const reading = (file_path) => ({ calls: [{ name: 'read', args: { file_path } }] })
  const turns = [reading('dot.gif'), reading('tall.gif'), reading('gif.txt'), { text: 'Done.' }]
  const { url, bodies } = await serve((_, body, serial) =>
    JSON.stringify(body).includes(tall.toString('base64'))
      ? { status: 400, error: { message: 'image dimensions exceed 8000 pixels' } }
      : chat(turns.shift(), serial),
  )
  vi.stubEnv('OPENAI_BASE_URL', `${url}/v1`)
  expect(await run(belay, project, 'openai:m')).toMatchObject({ text: 'Done.' })
  for (const part of [GIF.toString('base64'), 'You cannot see this image', 'GIF89a is a format.'])
    expect(JSON.stringify(bodies.at(-1))).toContain(part)
})
