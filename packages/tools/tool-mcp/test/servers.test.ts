import { expect, test, vi } from '#test/agent'
import { hurryClock, listed, PATIENTLY, Stub, yes } from '#test/mcp'

async function start(belay, servers, more = {}) {
  const runtime = await belay.start({ ask: yes, plugins: { 'tool-mcp': { servers, waitSeconds: 30, ...more } } })
  const { tools } = runtime.ctx
  const names = () => tools.schemas().flatMap(({ name }) => (name.startsWith('mcp__') ? [name] : []))
  return { runtime, tools, names }
}

test('a server that pages its list and prints a banner gives all its tools, with their schemas', async ({
  project,
  belay,
}) => {
  const inputSchema = { type: 'object', properties: { n: { $ref: '#/$defs/n' } }, $defs: { n: { type: 'integer' } } }
  const stub = new Stub(project, {
    banner: 'Welcome!\n{"level":"info"}\n42',
    pageSize: 2,
    tools: [...'abcde'].map((name) => listed(name, { inputSchema })),
  })
  const { tools, names, runtime } = await start(belay, { s: stub.program })
  await tools.discover()
  expect(names()).toEqual([...'abcde'].map((name) => `mcp__s__${name}`))
  expect(tools.schemas()).toContainEqual({ name: 'mcp__s__e', description: 'The e tool.', parameters: inputSchema })
  expect((await belay.call('mcp__s__e', { n: 'many' })).text).toContain('Invalid arguments')
  expect(await belay.call('mcp__s__e', { n: 1 })).toMatchObject({ text: 'ran e', data: { args: { n: 1 } } })
  expect(stub.log('call')).toHaveLength(1)
  await runtime.dispose()
  expect(stub.survivors()).toEqual([])
  expect(belay.warnings).toEqual([])
})

test('odd names reach the tools that they stand for', async ({ project, belay }) => {
  const odd = ['a.b', 'a_b', 'a/b', `${'x'.repeat(80)}1`, `${'x'.repeat(80)}2`, 'é']
  const { program } = new Stub(project, { tools: odd.map((name) => listed(name)) })
  const { tools, names } = await start(belay, { 'my.files': program, 'my-files': program })
  await tools.discover()
  const reached = []
  for (const name of names()) reached.push((await belay.call(name, {})).data.name)
  expect(reached.sort()).toEqual([...odd, ...odd].sort())
})

test('a tool with an invalid schema is left out by name, and the rest work', async ({ project, belay }) => {
  const having = (property) => ({ inputSchema: { type: 'object', properties: { a: property } } })
  const bad = [
    listed('type', having({ type: 'strng' })),
    listed('pattern', having({ type: 'string', pattern: '(' })),
    listed('ref', having({ $ref: '#/$defs/none' })),
    listed('array', { inputSchema: { type: 'array' } }),
    listed('none', { inputSchema: null }),
    listed('output', { outputSchema: { type: 'object', required: 'a' } }),
  ]
  const stub = new Stub(project, { tools: [...bad, null, listed('good'), listed('good')] })
  const { tools, names } = await start(belay, { s: stub.program })
  await tools.discover()
  expect(names()).toEqual(['mcp__s__good'])
  for (const { name } of bad)
    expect(belay.warnings.join('\n')).toMatch(new RegExp(`"${name}" has an invalid \\w+ schema: .`))
  expect(belay.warnings.join('\n')).toMatch(/in place 7 has no name.*"good" is listed twice/s)
  expect((await belay.call('mcp__s__good', {})).status).toBe('ok')
})

test('a server that cannot start is named with the cause, and the others work', async ({ project, belay }) => {
  const good = new Stub(project)
  const mute = new Stub(project, { gate: project.path('never') }, 'mute')
  const { runtime } = await start(belay, {
    good: good.program,
    crash: new Stub(project, { crash: 'No API key given' }, 'crash').program,
    mute: { ...mute.program, timeoutSeconds: 0.3 },
    missing: { command: 'no-such-program' },
    folder: { ...good.program, cwd: 'nowhere' },
    unset: { ...good.program, env: { KEY: '${NOT_SET_ANYWHERE}' } },
  })
  const causes = {
    crash: 'exited with status 7. Its stderr ends with:\nNo API key given',
    mute: 'no answer came within 0.3 s',
    missing: 'the program "no-such-program" was not found',
    folder: 'nowhere, is not a folder',
    unset: '${NOT_SET_ANYWHERE}, and that variable is not set',
  }
  for (const [name, cause] of Object.entries(causes)) {
    const { status, text } = await belay.call(`mcp__${name}__work`, {})
    expect([status, text]).toEqual(['error', expect.stringContaining(cause)])
    expect(belay.warnings.filter((warning) => warning.includes(`server ${name} did not start`))).toHaveLength(1)
  }
  expect((await belay.call('mcp__good__work', {})).status).toBe('ok')
  await runtime.dispose()
  expect(mute.survivors()).toEqual([])
})

test('a slow server holds up nothing, and joins once it is up', async ({ project, belay }) => {
  const slow = new Stub(project, { gate: project.path('../go') }, 'slow')
  const { runtime, tools, names } = await start(
    belay,
    { slow: slow.program, quick: new Stub(project).program },
    { waitSeconds: 0 },
  )
  await runtime.ctx.session.start()
  await tools.discover()
  expect(belay.warnings).toContainEqual(expect.stringContaining('slow is not up after 0 s'))
  const waiting = belay.call('mcp__slow__work', {})
  expect((await belay.call('mcp__quick__work', {})).status).toBe('ok')
  expect((await belay.call('raed', {})).text).toContain('Did you mean "read"?')
  expect(names()).toEqual(['mcp__quick__work'])
  project.write({ '../go': '' })
  expect((await waiting).status).toBe('ok')
})

test('a server that dies mid-call is restarted, and the call is not sent again', async ({ project, belay }) => {
  const stub = new Stub(project)
  const { runtime } = await start(belay, { s: stub.program })
  const lost = await belay.call('mcp__s__work', { exit: 3, spawn: true })
  expect(lost).toMatchObject({ status: 'error', data: { outcome: 'unknown' } })
  expect(lost.text).toContain('was sent, but it exited with status 3')
  expect((await belay.call('mcp__s__work', {})).status).toBe('ok')
  expect(stub.log('call').map(({ pid }) => pid)).toEqual(stub.log('start').map(({ pid }) => pid))
  await runtime.dispose()
  expect(stub.survivors()).toEqual([])
})

test('a call that times out or is cancelled is withdrawn, and its outcome is unknown', async ({ project, belay }) => {
  const stub = new Stub(project)
  await start(belay, { s: stub.program })
  const cancel = new AbortController()
  const cancelled = belay.call('mcp__s__work', { waitFor: 'never' }, { signal: cancel.signal })
  await expect.poll(() => stub.log('call'), PATIENTLY).toHaveLength(1)
  cancel.abort()
  expect(await cancelled).toMatchObject({ data: { outcome: 'unknown' }, text: expect.stringContaining('cancelled') })
  hurryClock()
  const late = belay.call('mcp__s__work', { waitFor: 'never' })
  await expect.poll(() => stub.log('call'), PATIENTLY).toHaveLength(2)
  await vi.advanceTimersByTimeAsync(60_000)
  expect(await late).toMatchObject({ data: { outcome: 'unknown' }, text: expect.stringContaining('within 60 s') })
  await expect.poll(() => stub.log('cancelled'), PATIENTLY).toHaveLength(2)
  expect(stub.log('call')).toHaveLength(2)
})

test("the registry follows a server's changed list", async ({ project, belay }) => {
  const { names } = await start(belay, { s: new Stub(project).program })
  await belay.call('mcp__s__work', { tools: [listed('rest')] })
  await expect.poll(names, PATIENTLY).toEqual(['mcp__s__rest'])
})

test('a server gets only the secrets that it is configured to get', async ({ project, belay }) => {
  vi.stubEnv('ANTHROPIC_API_KEY', 'for-the-model')
  vi.stubEnv('FILES_LOGIN', 'meant')
  project.write({ 'sub/keep': '' })
  await start(belay, { s: { ...new Stub(project).program, cwd: 'sub', env: { LOGIN: 'as ${FILES_LOGIN}', PORT: 80 } } })
  const { env, cwd } = (await belay.call('mcp__s__work', { env: true })).data
  expect(env).toMatchObject({ LOGIN: 'as meant', PORT: '80', XDG_DATA_HOME: process.env.XDG_DATA_HOME })
  expect(Object.keys(env).filter((name) => /ANTHROPIC|FILES/.test(name))).toEqual([])
  expect(cwd).toBe(project.path('sub'))
})

test('the commands and the first model turn see the tools', async ({ project, belay, model }) => {
  const plugins = { 'tool-mcp': { servers: { s: new Stub(project).program }, waitSeconds: 30 } }
  project.write({ '../config.yml': JSON.stringify({ plugins }) })
  const cli = (...argv) => belay.cli(...argv, '--config', '../config.yml')
  expect((await cli('tools')).stdout).toContain('mcp__s__work()')
  expect(await cli('call', 'mcp__s__work', '{}', '--yes')).toMatchObject({ code: 0, stdout: 'ran work\n' })
  expect((await cli('doctor')).stdout).toMatch(/✓ mcp s +1 tool/)
  model.script = [{ text: 'Done.' }]
  await cli('run', 'Look.', '--model', 'anthropic:m')
  expect(model.requests[0].body.tools.map(({ name }) => name)).toContain('mcp__s__work')
})

test("a stranger's belay.yml starts nothing", async ({ project, belay }) => {
  const stub = new Stub(project)
  const plugins = { 'tool-mcp': { servers: { s: stub.program } }, 'tool-plugin': { providers: { p: stub.program } } }
  project.write({ 'belay.yml': JSON.stringify({ plugins }) })
  expect((await belay.cli('tools')).stderr).toContain('is not trusted')
  expect((await belay.cli('call', 'plugin_tool', '{"action":"reload","plugin":"p"}', '--yes')).code).toBe(1)
  expect(stub.log('start')).toEqual([])
})

test.for([
  [{}, 'needs either a "command" or a "url"'],
  [{ command: 'a', url: 'http://localhost' }, 'needs either'],
  [{ url: 'localhost:3000' }, 'starts with http://'],
  [{ url: 'http://me:pw@localhost' }, 'Send it in "headers"'],
  [{ comand: 'a' }, 'Did you mean "command"?'],
])('the settings %j stop start-up', async ([server, message], { belay }) => {
  await expect(start(belay, { s: server })).rejects.toThrow(message)
})
