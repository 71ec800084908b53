import { expect, test } from '#test'
import { listed, Stub, yes } from '#test/mcp'

/** A runtime with nobody to ask, but for the reload. Returns the status of a call to each of `tools`. */
async function statuses(belay, stub, tools, approval = {}) {
  await belay.start({ plugins: { 'tool-plugin': { providers: { p: stub.program } }, 'guard-approval': approval } })
  await belay.call('plugin_tool', { action: 'reload', plugin: 'p' }, { ask: yes })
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
