import { pathToFileURL } from 'node:url'
import { expect, test } from '#test'
import { listed, PATIENTLY, Stub, yes } from '#test/mcp'

/** A runtime with nobody to ask. Returns the status of a call to each of `tools`. */
async function statuses(belay, stub, tools, approval = {}) {
  await belay.start({ plugins: { 'tool-plugin': { providers: { p: stub.program } }, 'guard-approval': approval } })
  const found = []
  for (const tool of tools) {
    const { binding } = (await belay.call('plugin_tool', { action: 'describe', plugin: 'p', tool })).data
    found.push((await belay.call('plugin_tool', { action: 'call', binding })).status)
  }
  return found
}

test('check and reload ask, and name the command', async ({ project, belay }) => {
  const stub = new Stub(project)
  await belay.start({ plugins: { 'tool-plugin': { providers: { p: stub.program } } } })
  for (const action of ['check', 'reload']) {
    const { status, text } = await belay.call('plugin_tool', { action, plugin: 'p' })
    expect([status, text]).toEqual(['denied', expect.stringContaining('mcp-stub.js')])
  }
  expect((await belay.call('plugin_tool', { action: 'list' })).status).toBe('ok')
  expect(stub.log('start')).toEqual([])
})

test('a call with no footprint asks, unless allowedTools has it under its own name', async ({ project, belay }) => {
  const stub = new Stub(project, { tools: [listed('one'), listed('two')] })
  const allowedTools = ['p/one', 'plugin_tool', 'two']
  expect(await statuses(belay, stub, ['one', 'two'], { allowedTools })).toEqual(['ok', 'denied'])
})

test.for([
  [[{ kind: 'write', path: 'a.txt' }], 'ok'],
  [[{ kind: 'write', path: '../../outside.txt' }], 'denied'],
  [
    [
      { kind: 'exec', argv: ['make'] },
      { kind: 'unknown', reason: 'builds', inShell: true },
    ],
    'denied',
  ],
])('the declared footprint %j is judged: %s', async ([footprint, status], { project, belay }) => {
  expect(await statuses(belay, new Stub(project, { footprint }), ['work'])).toEqual([status])
})

const DESCRIBE = { action: 'describe', plugin: 'p', tool: 'work' }

/** A provider whose script is in the workspace, where an agent can change it. */
function inWorkspace(project, more = {}) {
  const stub = new Stub(project, { footprint: [] })
  const [script, settings] = stub.program.args
  project.write({ 'tools/main.mjs': `import '${pathToFileURL(script)}'` })
  const p = { command: process.execPath, args: ['tools/main.mjs', settings] }
  return { stub, options: { plugins: { 'tool-plugin': { providers: { p } }, ...more } } }
}

test.for([
  ['src/app.js', 'ok'],
  ['tools/notes.txt', 'ok'],
  ['tools/main.mjs', 'denied'],
  ['tools/lib/part.js', 'denied'],
])('after an agent has changed %s, a first use is %s', async ([file, status], { project, belay }) => {
  const { stub, options } = inWorkspace(project)
  const runtime = await belay.start(options)
  if (project.exists(file)) await runtime.call('read', { file_path: file })
  const [, used] = await Promise.all([
    runtime.call('write', { file_path: file, content: '' }),
    runtime.call('plugin_tool', DESCRIBE),
  ])
  expect(used.status === 'ok').toBe(status === 'ok')
  expect((await runtime.call('plugin_tool', DESCRIBE)).status).toBe(status)
  expect(stub.log('start')).toHaveLength(status === 'ok' ? 1 : 0)
})

test("an agent's change asks in later sessions too, until a start is approved", async ({ project, belay }) => {
  const { options } = inWorkspace(project)
  const inNewSession = async (...call) => {
    const runtime = await belay.start(options)
    return runtime.call(...call).finally(runtime.dispose)
  }
  await inNewSession('write', { file_path: 'tools/part.js', content: '' })
  expect((await inNewSession('plugin_tool', DESCRIBE)).text).toContain('an agent has changed tools/part.js')
  expect((await inNewSession('plugin_tool', DESCRIBE, { ask: yes })).status).toBe('ok')
  expect((await inNewSession('plugin_tool', DESCRIBE)).status).toBe('ok')
})

test("a call does not restart a provider on an agent's code", async ({ project, belay }) => {
  const { stub, options } = inWorkspace(project)
  await belay.start(options)
  const { binding } = (await belay.call('plugin_tool', DESCRIBE)).data
  await belay.call('write', { file_path: 'tools/part.js', content: '' })
  process.kill(stub.log('start')[0].pid, 'SIGKILL')
  await expect
    .poll(async () => (await belay.call('plugin_tool', { action: 'list' })).text, PATIENTLY)
    .toContain('stopped')
  expect((await belay.call('plugin_tool', { action: 'call', binding })).text).toMatch(/tools\/part.js.*"reload"/)
  expect(stub.log('start')).toHaveLength(1)
})

test('with undo off, every start asks', async ({ project, belay }) => {
  await belay.start(inWorkspace(project, { 'guard-undo': false, 'guard-budget': false }).options)
  expect(await belay.call('plugin_tool', DESCRIBE)).toMatchObject({ status: 'denied' })
})
