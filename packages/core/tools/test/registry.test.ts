import { defineTool, nearNames } from '@belay/tools'
import { expect, test } from '#test/bare'

const PARAMETERS = {
  type: 'object',
  properties: {
    text: { type: 'string' },
    count: { type: 'integer', minimum: 1 },
    items: {
      type: 'array',
      items: { type: 'object', properties: { state: { enum: ['on', 'off'] } }, additionalProperties: false },
    },
  },
  required: ['text'],
  additionalProperties: false,
}
const echo = defineTool({
  name: 'echo',
  description: 'Echo.',
  parameters: PARAMETERS,
  footprint: () => [],
  execute: (args) => JSON.stringify(args),
})

test('schemas are what was registered, sorted by name, and a name is taken once', ({ bare }) => {
  bare.ctx.tools.register(echo)
  expect(bare.ctx.tools.schemas()).toEqual([
    { name: 'echo', description: 'Echo.', parameters: PARAMETERS },
    expect.objectContaining({ name: 'touch' }),
  ])
  expect(() => bare.ctx.tools.register(echo)).toThrow('already a tool named echo')
  expect(() => bare.ctx.tools.register({ ...echo, name: 'a.b' })).toThrow('cannot name a tool')
})

test('a bad call comes back as a result that names the field or the nearest tool', async ({ bare }) => {
  bare.ctx.tools.register(echo)
  const cases = [
    ['ehco', {}, 'Did you mean "echo"?'],
    ['zzzzzz', {}, 'Valid names: echo, touch.'],
    ['echo', {}, '"text" is required.'],
    ['echo', { text: 1 }, '"text" must be string'],
    ['echo', { text: '', cuont: 1 }, '"cuont" is not a parameter. Did you mean "count"?'],
    ['echo', { text: '', count: 0 }, '"count" must be >= 1'],
    ['echo', { text: '', items: [{ state: 'up' }] }, '"items.0.state" must be one of "on", "off".'],
    ['echo', [], 'must be one JSON object'],
  ]
  for (const [name, args, text] of cases) {
    expect(await bare.call(name, args)).toMatchObject({ status: 'error', text: expect.stringContaining(text) })
  }
})

test('a value sent as a JSON string is accepted only where the schema leaves one reading', async ({ bare }) => {
  bare.ctx.tools.register(echo)
  const sent = async (args) => JSON.parse((await bare.call('echo', args)).text)
  expect(await sent({ text: '[1]', count: '3', items: '[{"state":"on"}]' })).toEqual({
    text: '[1]',
    count: 3,
    items: [{ state: 'on' }],
  })
  expect(await sent({ text: '7', count: null })).toEqual({ text: '7' })
})

test('what a tool throws is a result, and what it returns is bounded and well-formed', async ({ bare }) => {
  bare.ctx.tools.register({
    ...echo,
    execute: ({ text }) => (text ? `x${text.repeat(200_000)}\ud800` : Promise.reject(new Error('boom'))),
  })
  expect(await bare.call('echo', { text: '' })).toMatchObject({ status: 'error', text: 'boom' })
  const { text } = await bare.call('echo', { text: '😀' })
  expect([text.length < 101_000, text.isWellFormed(), text.includes('characters left out')]).toEqual([true, true, true])
})

test('two swapped letters are a near miss even in a short name', () => {
  expect(nearNames('scr', ['lib', 'src', 'rsc'])).toEqual(['src'])
})
