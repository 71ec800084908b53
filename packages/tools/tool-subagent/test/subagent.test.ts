import { deny } from 'belay-agent'
import { expect, test, vi } from '#test/agent'

const delegate = (prompt, more = {}, name = 'subagent') => ({
  name,
  args: { description: `do ${prompt}`, prompt, ...more },
})
const write = (file_path) => ({ name: 'write', args: { file_path, content: 'x' } })
const texts = (request) => request.messages.map(({ text }) => text).join('\n')
const start = (belay, plugins = {}, more = {}) => belay.start({ model: 'anthropic:m', plugins, ...more })

test("a child starts fresh, takes the parent's path, and only its answer comes back", async ({
  belay,
  project,
  model,
}) => {
  const { ctx, run } = await start(belay)
  const callers = []
  ctx.hooks.register({
    name: 'no-b',
    phase: 'check',
    before({ agent, args }) {
      callers.push(agent)
      if (args.file_path === 'b') return deny('b', 'Not b.')
    },
  })
  model.script = [
    { calls: [delegate('child task')] },
    { calls: [write('a'), write('b')] },
    { text: 'Wrote a.' },
    { text: 'Done.' },
  ]
  const result = await run('parent task')
  expect([project.exists('a'), project.exists('b')]).toEqual([true, false])
  expect(callers).toEqual([undefined, 'agent-1', 'agent-1'])
  expect(texts(model.requests[1])).not.toContain('parent task')
  expect(texts(model.requests[3])).toContain('Wrote a.')
  expect(texts(model.requests[3])).not.toContain('Not b.')
  expect(result).toMatchObject({ text: 'Done.', calls: 3, usage: { output: 40 }, guards: { 'no-b': { denied: 1 } } })
})

test("a child's question reaches the parent's person, and with nobody there counts for the run", async ({
  belay,
  project,
  model,
}) => {
  const { ctx, run } = await start(belay)
  const before = ({ agent, footprint }) => agent && { decision: 'ask', rule: 'r', reason: 'Sure?', effects: footprint }
  ctx.hooks.register({ name: 'asks', phase: 'check', before })
  const turns = (file) => [{ calls: [delegate('x')] }, { calls: [write(file)] }, {}, {}]
  model.script = [...turns('a'), ...turns('b')]
  expect(await run('Go', { ask: async () => 'once' })).toMatchObject({ unanswered: false })
  expect(await run('Go')).toMatchObject({ unanswered: true })
  expect([project.exists('a'), project.exists('b')]).toEqual([true, false])
})

test("loaded again as subagent_fork, it starts from the parent's history", async ({ belay, project, model }) => {
  project.write({ '../config.yml': 'plugins:\n  tool-subagent/fork: { toolName: subagent_fork }' })
  const { run } = await start(belay, {}, { config: project.path('../config.yml') })
  model.script = [
    { text: 'Forking.', calls: [delegate('child task', {}, 'subagent_fork')] },
    { text: 'A' },
    { text: 'B' },
  ]
  await run('parent task')
  expect(model.requests[0].tools).toEqual(expect.arrayContaining(['subagent', 'subagent_fork']))
  expect(texts(model.requests[1])).toMatch(/parent task.*Forking.*still running.*child task/s)
  expect(texts(model.requests[2])).not.toContain('still running')
  expect(model.problems).toEqual([])
})

test('an untrusted workspace can lower the limits, but not add a worker', async ({ belay, project }) => {
  project.write({
    'belay.yml':
      'plugins:\n  tool-subagent: { maxDepth: 1, maxConcurrent: 99 }\n  tool-subagent/far: { toolName: far, command: [worker] }',
  })
  const { ctx } = await belay.start()
  expect(belay.warnings.join()).toContain('left out: tool-subagent.maxConcurrent, tool-subagent/far.')
  expect(ctx.tools.schemas().map(({ name }) => name)).not.toContain('far')
})

test('task_id continues a finished child, in a later runtime too; an unknown id lists the known ones', async ({
  belay,
  model,
}) => {
  model.script = [{ text: 'First answer.' }, { text: 'Second answer.' }]
  const first = await (await start(belay, {}, { session: 's' })).call('subagent', delegate('one').args)
  const { call } = await start(belay, {}, { session: 's' })
  const second = await call('subagent', delegate('two', { task_id: first.data.taskId }).args)
  expect(second).toMatchObject({ status: 'ok', data: first.data })
  expect(texts(model.requests[1])).toMatch(/one\nFirst answer\.\ntwo$/)
  expect((await call('subagent', delegate('x', { task_id: 'nope' }).args)).text).toContain(
    'Yours are: agent-1 (do one).',
  )
})

test('a running child is refused as task_id; cancelling reaches it and those that wait', async ({ belay, model }) => {
  model.script = [{ fault: 'stall', text: 'Partly' }, { text: 'Next.' }]
  const { call } = await start(belay, { 'tool-subagent': { maxConcurrent: 1 } })
  const stop = new AbortController()
  const calls = ['one', 'two'].map((prompt) => call('subagent', delegate(prompt).args, { signal: stop.signal }))
  await vi.waitFor(() => expect(model.requests).toHaveLength(1), { timeout: 20_000 })
  expect((await call('subagent', delegate('x', { task_id: 'agent-1' }).args)).text).toContain('still running')
  stop.abort()
  expect(await Promise.all(calls)).toMatchObject([{ status: 'error' }, { status: 'error' }])
  expect(model.requests).toHaveLength(1)
  expect(await call('subagent', delegate('go on', { task_id: 'agent-1' }).args)).toMatchObject({ status: 'ok' })
})

test('a failed child returns its partial work', async ({ belay, model }) => {
  model.script = [
    { text: 'Found the cause.', calls: [write('a')] },
    { status: 400, message: 'Broken' },
  ]
  const { status, text, data } = await (await start(belay)).call('subagent', delegate('x').args)
  expect({ status, data }).toEqual({ status: 'error', data: { taskId: 'agent-1' } })
  expect(text).toMatch(/Broken.*Found the cause\.\n- write \{"file_path":"a".*: ok/s)
})

test('depth and concurrency are limited, and nested children cannot starve', async ({ belay, model }) => {
  const { run } = await start(belay, { 'tool-subagent': { maxConcurrent: 2 } })
  const working = new Set()
  let most = 0
  model.script = ({ messages }) => {
    const prompt = messages[0].text.split('\n').at(-1)
    if (messages.at(-1).role === 'tool') {
      working.delete(prompt)
      return { text: `${prompt} done` }
    }
    if (prompt === 'job') return { calls: [1, 2, 3, 4].map((n) => delegate(`job.${n}`)) }
    if (/^job\.\d$/.test(prompt)) most = Math.max(most, working.add(prompt).size)
    return { calls: [delegate(`${prompt}.1`)] }
  }
  expect(await run('job')).toMatchObject({ status: 'done', text: 'job done' })
  expect(most).toBe(2)
  expect(model.requests.filter((request) => texts(request).includes('may nest only 2 deep'))).toHaveLength(4)
})
