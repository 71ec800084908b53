import { expect, finished, test, vi } from '#test/agent'

const TASK = 'Count to the end, and never skip a number.'
const TODOS = [{ content: 'Reach the last number', status: 'in_progress' }]
const isSummary = (request) => request.tools.length === 0

/** A tool that adds its number to a file, and hangs on the one that `hang` names. */
const COUNTER = `import { appendFileSync } from 'node:fs'
export const inject = ['tools']
export function apply(ctx, { file, hang }) {
  ctx.tools.register({ name: 'count', description: 'Count.', parameters: { type: 'object' }, footprint: () => [],
    async execute({ n, size = 600 }) {
      appendFileSync(file, n + '\\n')
      if (n === hang) await new Promise(() => setInterval(() => {}, 1000))
      return ('Counted ' + n + '. ').padEnd(size, 'lorem ipsum ')
    } })
}`

function setUp(project, { contextWindow, hang }) {
  const plugins = { model: { contextWindow }, './counter.mjs': { file: project.path('../counted'), hang } }
  project.write({ '../counter.mjs': COUNTER, '../counted': '', '../config.yml': JSON.stringify({ plugins }) })
  return {
    config: project.path('../config.yml'),
    counted: () => project.read('../counted').split('\n').filter(Boolean).map(Number),
  }
}

/** Writes the todo list, then counts to `last`. */
function counting(last, args = {}) {
  let n = -1
  return (request) => {
    if (isSummary(request)) return { text: `Counted up to ${n}.` }
    if (++n === 0) return { calls: [{ name: 'todo_write', args: { todos: TODOS } }] }
    return n > last ? { text: 'Finished.' } : { calls: [{ name: 'count', args: { n, ...args } }] }
  }
}

test('500 steps in a small window survive compactions, provider faults and kill -9', async ({
  belay,
  project,
  model,
}) => {
  const { config, counted } = setUp(project, { contextWindow: 12_000, hang: 250 })
  const now = { 'retry-after': '0' }
  const faults = {
    30: { fault: 'drop', text: 'Ha' },
    320: { fault: 'error' },
    400: { status: 400, message: 'prompt is too long' },
  }
  const next = counting(500)
  model.contextWindow = 12_000
  model.script = (request) => {
    const serial = model.requests.length
    return faults[serial] ?? (serial % 23 === 0 ? { status: [429, 500, 529][serial % 3], headers: now } : next(request))
  }

  const first = belay.spawn('run', TASK, '--session', 'long', '--config', config, '--model', 'anthropic:m')
  const ended = finished(first)
  await vi.waitFor(() => expect(counted()).toContain(250), { timeout: 100_000 })
  first.kill('SIGKILL')
  await ended
  const beforeKill = model.requests.length
  const { code, stdout, stderr } = await belay.cli('run', '--resume', 'long', '--config', config, '--model', 'openai:m')

  expect({ code, stdout }).toEqual({ code: 0, stdout: 'Finished.\n' })
  expect(counted()).toEqual(Array.from({ length: 500 }, (_, index) => index + 1))
  expect(model.problems).toEqual([])
  expect(stderr).toMatch(/Trying again.*Compacted the history|Compacted the history.*Trying again/s)
  expect(model.requests.filter(isSummary).length).toBeGreaterThan(10)
  expect(Math.max(...model.requests.map(({ tokens }) => tokens))).toBeLessThan(12_000)

  const resumed = model.requests.slice(beforeKill).find((request) => !isSummary(request))
  expect(resumed.messages.findLast(({ role }) => role === 'tool').text).toContain('outcome is unknown')
  for (const request of model.requests.slice(1).filter((request) => !isSummary(request))) {
    expect(request.messages[0].text).toContain(TASK)
    expect(JSON.stringify(request.messages)).toContain(TODOS[0].content)
  }
}, 180_000)

test('a window that is smaller than it was said to be is learnt from the overflow', async ({
  belay,
  project,
  model,
}) => {
  const { config, counted } = setUp(project, { contextWindow: 200_000 })
  model.contextWindow = 9000
  model.script = counting(40, { size: 2000 })
  const runtime = await belay.start({ config, model: 'openai:m' })
  expect(await runtime.run(TASK)).toMatchObject({ status: 'done' })
  expect(counted()).toHaveLength(40)
  expect(model.requests.filter((request) => !isSummary(request) && request.tokens > 9000)).toHaveLength(1)
})

test('one result that is larger than the window is shortened, and stays with its call', async ({
  belay,
  project,
  model,
}) => {
  const { config } = setUp(project, { contextWindow: 9000 })
  model.contextWindow = 9000
  model.script = counting(1, { size: 90_000 })
  expect(await (await belay.start({ config, model: 'anthropic:m' })).run(TASK)).toMatchObject({ status: 'done' })
  expect(model.requests.at(-1).messages.at(-1).text).toMatch(/^Counted 1\..*characters left out/s)
  expect(model.problems).toEqual([])
})

test('a first prompt that cannot fit is reported, not cut', async ({ belay, model }) => {
  model.contextWindow = 9000
  const result = await (await belay.start({ model: 'openai:m' })).run('word '.repeat(20_000))
  expect(result).toMatchObject({ status: 'failed', error: expect.stringContaining('maximum context length is 9000') })
  expect(model.requests).toHaveLength(1)
})

test('a summary that fails loses nothing', async ({ belay, project, model }) => {
  const { config } = setUp(project, { contextWindow: 200_000 })
  model.script = counting(10, { size: 3000 })
  const { ctx, run } = await belay.start({ config, model: 'openai:m' })
  await run(TASK)
  model.script = [{ status: 401 }, { text: 'ok' }]
  await expect(ctx.agent.compact()).rejects.toThrow('401')
  await run('More')
  expect(model.requests.at(-1).messages.filter(({ role }) => role === 'tool')).toHaveLength(11)
})

test.for([
  ['anthropic:m', false],
  ['openai:m', true],
])('compaction on %s keeps reasoning only if it is unsigned', async ([name, kept], { belay, project, model }) => {
  const { config } = setUp(project, { contextWindow: 9000 })
  const call = { name: 'count', args: { n: 1, size: 90_000 } }
  const { ctx, run } = await belay.start({ config, model: name })
  model.script = [{ thinking: 'Aha', calls: [call] }, { text: 'Notes.' }, { thinking: 'So', text: 'Two.' }]
  expect(await run(TASK)).toMatchObject({ text: 'Two.' })
  expect(JSON.stringify(model.requests.at(-1).body).includes('Aha')).toBe(kept)

  model.script = () => ({ text: 'ok' })
  await ctx.agent.compact()
  await run('Again')
  expect(JSON.stringify(model.requests.at(-1).body).includes('"So"')).toBe(kept)
})
