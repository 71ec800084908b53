import { expect, test, vi } from '#test'
import { hurryClock, listed, PATIENTLY, Stub, yes } from '#test/mcp'

async function start(belay, stub, settings = {}) {
  const runtime = await belay.start({
    ask: yes,
    plugins: { 'tool-plugin': { providers: { p: { ...stub.program, ...settings } } } },
  })
  const act = (action, more = {}) => runtime.call('plugin_tool', { action, plugin: 'p', ...more })
  const bind = async (tool = 'work') => (await act('describe', { tool })).data.binding
  const call = (binding, args = {}, options = {}) =>
    runtime.call('plugin_tool', { action: 'call', binding, arguments: args }, options)
  return { runtime, act, bind, call }
}

test('a provider starts once, when it is first needed; check leaves nothing running', async ({ project, belay }) => {
  const stub = new Stub(project)
  const { runtime, act } = await start(belay, stub)
  expect((await act('list', { plugin: undefined })).data).toEqual({ providers: [{ name: 'p', state: 'not started' }] })
  expect(stub.log('start')).toEqual([])

  expect((await act('check')).text).toContain('- work: The work tool.')
  expect(stub.survivors()).toEqual([])
  const [{ data }] = await Promise.all([act('list'), act('describe', { tool: 'work' })])
  expect(data).toEqual({ tools: [{ name: 'work', description: 'The work tool.' }] })
  expect(stub.log('start')).toHaveLength(2)
  expect(stub.survivors()).toHaveLength(1)
  await runtime.dispose()
  expect(stub.survivors()).toEqual([])
})

test("a call enters the path once, as the provider's tool, which has no other door", async ({ project, belay }) => {
  const inputSchema = { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] }
  const stub = new Stub(project, { tools: [listed('work', { inputSchema })] })
  const { runtime, act, bind, call } = await start(belay, stub)
  await act('reload')
  const binding = await bind()
  expect(await call(binding, { n: 1 })).toMatchObject({ status: 'ok', data: { args: { n: 1 }, cwd: project.root } })
  const results = [...runtime.ctx.session.records()].filter(({ type }) => type === 'result')
  expect(results.map(({ name }) => name)).toEqual(['plugin_tool', 'plugin_tool', 'p/work'])
  expect(results[2].footprint).toMatchObject([{ kind: 'unknown' }])

  expect((await call(binding, {})).text).toContain('Invalid arguments for p/work: "n" is required.')
  expect(runtime.ctx.tools.schemas().filter(({ name }) => name.includes('work'))).toEqual([])
  for (const name of ['work', 'p/work']) expect((await belay.call(name, { n: 1 })).text).toContain('There is no tool')
  for (const guess of ['p/work', `${binding}0`])
    expect((await call(guess, { n: 1 })).text).toContain('Describe the tool again')
  expect((await act('call', { binding, tool: 'other' })).text).toContain('This binding is for p/work, not p/other')
  expect(stub.log('call')).toHaveLength(1)
})

test.for([
  [{ action: 'reload' }, 'The action "reload" needs "plugin": one of p.'],
  [{ action: 'check', plugin: 'q' }, 'No provider is named "q".'],
  [{ action: 'describe', plugin: 'p' }, 'needs "tool"'],
  [{ action: 'call', plugin: 'p', tool: 'work' }, 'needs "binding"'],
  [{ action: 'check', plugin: 'p', command: 'sh' }, '"command" is not a parameter'],
])('%j is refused with the next step', async ([args, message], { project, belay }) => {
  await start(belay, new Stub(project))
  expect(await belay.call('plugin_tool', args)).toMatchObject({
    status: 'error',
    text: expect.stringContaining(message),
  })
})

test('a reload keeps the bindings of unchanged tools, and makes the others stale', async ({ project, belay }) => {
  const first = { version: 1, tools: ['same', 'changed', 'gone'].map((name) => listed(name)) }
  const stub = new Stub(project, first)
  const { act, bind, call } = await start(belay, stub)
  await act('reload')
  const [same, changed, gone] = [await bind('same'), await bind('changed'), await bind('gone')]
  stub.set({
    version: 2,
    tools: [listed('same'), listed('changed', { inputSchema: { type: 'object', required: [] } })],
  })
  expect((await act('reload')).text).toContain('describe them again: changed, gone.')
  expect((await call(same)).data.version).toBe(2)
  for (const stale of [changed, gone]) expect((await call(stale)).text).toMatch(/stale.*Describe the tool again/)
  expect((await call(await bind('changed'))).status).toBe('ok')
  expect(await bind('same')).toBe(same)
  expect(stub.survivors()).toHaveLength(1)
})

test('a candidate that fails its check leaves the running version in place', async ({ project, belay }) => {
  const stub = new Stub(project, { version: 1 })
  const { act, bind, call } = await start(belay, stub)
  await act('reload')
  const candidates = [
    [{ crash: 'SyntaxError: line 3' }, 'SyntaxError: line 3'],
    [
      { tools: [listed('work', { inputSchema: { type: 'object', required: 1 } })] },
      '"work" has an invalid input schema',
    ],
    [{ tools: [] }, 'offers no tools'],
  ]
  for (const [settings, cause] of candidates) {
    stub.set(settings)
    expect(await act('reload')).toMatchObject({ status: 'error', text: expect.stringContaining(cause) })
  }
  expect((await call(await bind())).data.version).toBe(1)
  expect(stub.survivors()).toHaveLength(1)
})

test('a call in flight finishes on the old process, which then stops', async ({ project, belay }) => {
  // With an empty footprint the call conflicts with nothing, so the reload need not wait for it.
  const stub = new Stub(project, { version: 1, footprint: [] })
  const { act, bind, call } = await start(belay, stub)
  await act('reload')
  const binding = await bind()
  const flying = call(binding, { waitFor: '../go' })
  await expect.poll(() => stub.log('call'), PATIENTLY).toHaveLength(1)
  stub.set({ version: 2, footprint: [] })
  await act('reload')
  expect((await call(binding)).data.version).toBe(2)
  project.write({ '../go': '' })
  expect((await flying).data.version).toBe(1)
  expect(stub.survivors()).toEqual([stub.log('start')[1].pid])
})

test('a call that waits behind a reload is not sent to a tool that the reload changed', async ({ project, belay }) => {
  const stub = new Stub(project)
  const { act, bind, call } = await start(belay, stub)
  await act('reload')
  const binding = await bind()
  stub.set({ tools: [listed('work', { description: 'Something else.' })] })
  const [, queued] = await Promise.all([act('reload'), call(binding)])
  expect(queued.text).toContain('stale')
  expect(stub.log('call')).toEqual([])
})

test('a provider killed mid-call leaves Belay serving and no process behind', async ({ project, belay }) => {
  const stub = new Stub(project)
  const { act, bind, call } = await start(belay, stub)
  await act('reload')
  const binding = await bind()
  const flying = call(binding, { spawn: true, waitFor: 'never' })
  await expect.poll(() => stub.survivors(), PATIENTLY).toHaveLength(3)
  process.kill(stub.log('start')[0].pid, 'SIGKILL')
  expect(await flying).toMatchObject({
    status: 'error',
    data: { outcome: 'unknown' },
    text: expect.stringContaining('SIGKILL'),
  })
  expect(stub.survivors()).toEqual([])
  expect(stub.log('start')).toHaveLength(1)

  expect((await call(binding)).status).toBe('ok')
  expect(stub.log('call')).toHaveLength(2)
})

test('a timeout gives the outcome unknown, and stops even a provider that ignores SIGTERM', async ({
  project,
  belay,
}) => {
  const stub = new Stub(project, { stubborn: true })
  const { act, bind, call } = await start(belay, stub)
  await act('reload')
  hurryClock()
  const late = call(await bind(), { spawn: true, waitFor: 'never' })
  await expect.poll(() => stub.log('call'), PATIENTLY).toHaveLength(1)
  await vi.advanceTimersByTimeAsync(33_000)
  expect(await late).toMatchObject({
    status: 'error',
    data: { outcome: 'unknown' },
    text: expect.stringContaining('within 30 s'),
  })
  expect(stub.survivors()).toEqual([])
  expect(stub.log('call')).toHaveLength(1)
})

test('a result that breaks the protocol or the output schema is not passed on', async ({ project, belay }) => {
  const stub = new Stub(project, { tools: [listed('work', { outputSchema: { type: 'object', required: ['name'] } })] })
  const { act, bind, call } = await start(belay, stub)
  await act('reload')
  const binding = await bind()
  for (const result of [{ content: 'text' }, { content: [] }, { content: [], structuredContent: {} }]) {
    expect(await call(binding, { result })).toMatchObject({ status: 'error', data: { outcome: 'unknown' } })
  }
  expect((await call(binding)).status).toBe('ok')
})

test("a provider's footprint starts at its root, and never passes for a sandboxed command", async ({
  project,
  belay,
}) => {
  project.write({ 'sub/keep': '' })
  const stub = new Stub(project, {
    footprint: [
      { kind: 'write', path: 'a.txt', arg: 'path', git: true, content: 'x' },
      { kind: 'exec', argv: ['make'] },
      { kind: 'unknown', reason: 'builds', action: 'make', inShell: true },
    ],
  })
  const { act, bind, call } = await start(belay, stub, { cwd: 'sub' })
  await act('reload')
  const binding = await bind()
  expect((await belay.check('plugin_tool', { action: 'call', binding })).footprint).toEqual([
    { kind: 'write', path: project.path('sub/a.txt'), arg: 'path' },
    { kind: 'unknown', reason: 'a plugin provider runs `make` outside the sandbox' },
    { kind: 'unknown', reason: 'builds' },
  ])

  stub.set({ footprint: [{ kind: 'erase', path: 'a.txt' }] })
  await act('reload')
  expect((await call(binding)).text).toContain('The call was not sent')
  expect(stub.log('call')).toEqual([])
})
