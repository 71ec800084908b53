import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from '#test/agent'

/** A runtime on the loopback model, with a tool `note` that records what it is called with. */
async function start(belay, options = {}) {
  const runtime = await belay.start({ model: 'openai:m', ...options })
  const notes = []
  runtime.ctx.tools.register({
    name: 'note',
    description: 'Take a note.',
    parameters: { type: 'object', properties: { n: { type: 'number' }, list: { type: 'array' } } },
    footprint: () => [],
    execute: (args) => `noted ${notes.push(args)}`,
  })
  return { ...runtime, notes }
}

const note = (n, more = {}) => ({ name: 'note', args: { n }, ...more })
const said = (request) => request.messages.map(({ role, text }) => `${role}: ${text}`)

test('runs the calls of a step side by side, and gives the results back in the order made', async ({
  belay,
  model,
}) => {
  const { ctx, run } = await start(belay)
  const second = new Promise((resolve) => {
    ctx.tools.register({
      name: 'second',
      description: '',
      parameters: {},
      footprint: () => [],
      execute: () => resolve('1st') ?? '2nd',
    })
  })
  ctx.tools.register({ name: 'first', description: '', parameters: {}, footprint: () => [], execute: () => second })
  model.script = [{ text: 'Both.', calls: [{ name: 'first' }, { name: 'second' }] }, { text: 'Done.' }]
  const types = []
  const result = await run('Go', { onEvent: ({ type }) => type !== 'text' && types.push(type) })
  expect(said(model.requests[1])).toEqual(['user: Go', 'assistant: Both.', 'tool: 1st', 'tool: 2nd'])
  expect(types.join(' ')).toBe('start step reply call call result result step reply done')
  const input = model.requests[0].tokens + model.requests[1].tokens
  expect(result).toMatchObject({ status: 'done', text: 'Done.', steps: 2, calls: 2, usage: { input, output: 20 } })
  expect(model.requests[1].system).toBe(model.requests[0].system)
})

test("plugins' words reach the model at the start and the user at the end", async ({ belay, model }) => {
  const { ctx, run } = await start(belay)
  ctx.on('session/start', (tell) => tell('on start'))
  ctx.on('session/prompt', (text, tell) => tell(`on ${text}`))
  ctx.on('session/stop', (tell) => tell('on stop'))
  model.script = [{ text: 'A' }, { text: 'B' }]
  await run('one')
  expect((await run('two')).notices).toContain('on stop')
  expect(said(model.requests[1])).toEqual(['user: one\n\non start\n\non one', 'assistant: A', 'user: two\n\non two'])
})

test('an id that the model uses twice is replaced, in a resumed session too', async ({ belay, model }) => {
  const step = { calls: [note(1, { id: 'call_0' })] }
  model.script = [step, step, { text: 'A' }, step, { text: 'B' }]
  await (await start(belay, { session: 's' })).run('one')
  expect(await (await start(belay, { session: 's' })).run('two')).toMatchObject({ status: 'done' })
  expect(model.problems).toEqual([])
})

describe.for(['anthropic:m', 'openai:m'])('%s', (name) => {
  test.for(['{"n": 12', '{"n": 1}', ''])(
    'arguments cut off at %j are never executed, and the model is told',
    async (raw, { belay, model }) => {
      model.script = [{ calls: [note(7), { name: 'note', raw }], stop: 'length' }, { text: 'ok' }]
      const { run, notes } = await start(belay, { model: name })
      await run('Go')
      expect(notes).toEqual([{ n: 7 }])
      expect(model.requests[1].messages.at(-1).text).toContain('token limit cut its arguments off')
    },
  )

  test('a refusal ends the run, and its calls are not made', async ({ belay, model }) => {
    model.script = [{ calls: [note(1)], stop: 'refusal' }]
    const { run, notes } = await start(belay, { model: name })
    expect(await run('Go')).toMatchObject({ status: 'failed', error: expect.stringContaining('refused') })
    expect(notes).toEqual([])
  })
})

test('an array or a number sent as a JSON string is accepted; broken JSON is not', async ({ belay, model }) => {
  model.script = [
    {
      calls: [
        { name: 'note', args: { n: '3', list: '[1]' } },
        { name: 'note', raw: '{n:' },
      ],
    },
    { text: 'ok' },
  ]
  const { run, notes } = await start(belay)
  await run('Go')
  expect(notes).toEqual([{ n: 3, list: [1] }])
  expect(model.requests[1].messages.at(-1).text).toContain('must be one JSON object')
})

test('a reply that the token limit cut off is continued', async ({ belay, model }) => {
  model.script = [{ text: 'The first', stop: 'length' }, { text: 'half.' }]
  expect(await (await start(belay)).run('Go')).toMatchObject({ status: 'done', steps: 2 })
})

test('stops at the step limit, and when no call gets through', async ({ belay, model }) => {
  const { run } = await start(belay)
  model.script = () => ({ calls: [note(model.requests.length)] })
  expect(await run('Go', { maxSteps: 3 })).toMatchObject({ status: 'max-steps', steps: 3, calls: 3 })
  model.script = () => ({ calls: [{ name: 'missing' }] })
  expect(await run('Go')).toMatchObject({ status: 'failed', steps: 20, error: expect.stringContaining('stuck') })
})

test('cancelling a stream keeps what was said, and the next turn goes on from there', async ({ belay, model }) => {
  model.script = [{ fault: 'stall', text: 'x' }, { text: 'ok' }]
  const { run } = await start(belay)
  const stop = new AbortController()
  const result = await run('one', { signal: stop.signal, onEvent: ({ type }) => type === 'text' && stop.abort() })
  expect(result).toMatchObject({ status: 'cancelled', text: 'x' })
  await run('two')
  expect(said(model.requests[1])).toEqual(['user: one', 'assistant: x', 'user: two'])
})

test('disposing ends the turn and waits for its calls; until then nobody else can take a turn', async ({
  belay,
  model,
}) => {
  const { ctx, run, dispose } = await start(belay, { session: 's' })
  let stopped = false
  const running = new Promise((started) => {
    const execute = async (_, { signal }) => {
      await new Promise((resolve) => started(signal.addEventListener('abort', () => setImmediate(resolve))))
      stopped = true
      return 'stopped'
    }
    ctx.tools.register({ name: 'wait', description: '', parameters: {}, footprint: () => [], execute })
  })
  model.script = [{ calls: [{ name: 'wait' }] }]
  const turn = run('Go')
  await running
  await expect(run('Again')).rejects.toThrow('middle of a turn')
  await expect((await start(belay, { session: 's' })).run('Too')).rejects.toThrow(`being run by process ${process.pid}`)
  await dispose()
  expect(stopped).toBe(true)
  expect(await turn).toMatchObject({ status: 'cancelled' })
  expect(model.requests).toHaveLength(1)
})

test('a log whose last line is torn resumes with every whole record', async ({ belay, model }) => {
  model.script = [{ text: 'Hm.', calls: [note(1)] }, { text: 'A' }, { text: 'B' }, { text: 'C' }]
  const first = await start(belay, { session: 's' })
  await first.run('one')
  appendFileSync(join(first.ctx.session.folder, 'log.jsonl'), '\n{"type":"reply","text":"to')
  await (await start(belay, { session: 's' })).run('two')
  // The first runtime has to notice the turn that it missed.
  await first.run('three')
  expect(said(model.requests[3])).toEqual([
    'user: one',
    'assistant: Hm.',
    'tool: noted 1',
    'assistant: A',
    'user: two',
    'assistant: B',
    'user: three',
  ])
})
