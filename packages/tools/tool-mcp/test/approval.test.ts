import { expect, test } from '#test'
import { listed, Stub } from '#test/mcp'

const tools = [listed('look', { annotations: { readOnlyHint: true } }), listed('change')]

test.for([
  ['by default, every tool asks', {}, [], ['ask', 'ask']],
  ['allowedTools lifts the question for one tool', {}, ['mcp__s__change'], ['ask', 'allow']],
  ['trusted annotations lift it for read-only tools', { trustAnnotations: true }, [], ['allow', 'ask']],
])('%s', async ([, settings, allowedTools, decisions], { project, belay }) => {
  const stub = new Stub(project, { tools })
  await belay.start({
    plugins: { 'tool-mcp': { servers: { s: { ...stub.program, ...settings } } }, 'guard-approval': { allowedTools } },
  })
  for (const [index, { name }] of tools.entries()) {
    expect((await belay.check(`mcp__s__${name}`, {})).decision).toBe(decisions[index])
    expect((await belay.call(`mcp__s__${name}`, {})).status).toBe(decisions[index] === 'allow' ? 'ok' : 'denied')
  }
  expect(stub.log('call')).toHaveLength(decisions.filter((decision) => decision === 'allow').length)
})
