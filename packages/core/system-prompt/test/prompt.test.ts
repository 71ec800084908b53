import { SystemPrompt } from '@belay/system-prompt'
import { Context } from 'cordis'
import { expect, test } from '#test'

async function start() {
  const ctx = new Context()
  await ctx.plugin(SystemPrompt)
  return ctx
}

test('sections go by order and then by name, however they were added', async () => {
  const sections = [
    { name: 'b', text: 'B' },
    { name: 'z', order: 1, text: 'Z' },
    { name: 'a', text: 'A' },
    { name: 'empty', text: () => undefined },
  ]
  for (const order of [sections, sections.toReversed()]) {
    const { systemPrompt } = await start()
    for (const section of order) systemPrompt.register(section)
    expect(systemPrompt.render()).toBe('Z\n\nA\n\nB')
  }
})

test('a section stays as it first was, has a name of its own, and goes with its plugin', async () => {
  const ctx = await start()
  let calls = 0
  const section = { name: 'clock', text: () => `call ${++calls}` }
  const fiber = await ctx.inject(['systemPrompt'], (inner) => void inner.systemPrompt.register(section))
  expect([ctx.systemPrompt.render(), ctx.systemPrompt.render()]).toEqual(['call 1', 'call 1'])
  expect(() => ctx.systemPrompt.register(section)).toThrow('already has a section named clock')
  await fiber.dispose()
  expect(ctx.systemPrompt.render()).toBe('')
})
