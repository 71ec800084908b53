import { expect, test } from '#test'

const tool = (name) => ({
  name,
  description: 'Answer.',
  parameters: { type: 'object' },
  footprint: () => [{ kind: 'read', path: 'a.txt' }],
  execute: () => name,
})

test('a call waits for a tool that arrives late, and holds up no other call', async ({ belay }) => {
  const { ctx } = await belay.start()
  let arrive = () => {}
  const arrival = new Promise((resolve) => {
    arrive = resolve
  })
  ctx.tools.register(tool('early'))
  ctx.on('tools/discover', () => arrival.then(() => void ctx.tools.register(tool('late'))))

  const late = belay.call('late', {})
  expect(await belay.call('early', {})).toMatchObject({ status: 'ok', text: 'early' })
  arrive()
  expect(await late).toMatchObject({ status: 'ok', text: 'late' })
})

test('a plugin can say why a tool will not come', async ({ belay }) => {
  const { ctx } = await belay.start()
  ctx.on('tools/discover', (name) => Promise.reject(new Error(`The server of ${name} is down.`)))
  const reason = 'There is no tool named "late". The server of late is down.'
  expect(await belay.call('late', {})).toMatchObject({ status: 'error', text: reason })
  expect(await belay.check('late', {})).toMatchObject({ decision: 'deny', reason })
})

test('cancelling ends the wait for a tool', async ({ belay }) => {
  const { ctx } = await belay.start()
  const cancel = new AbortController()
  ctx.on('tools/discover', () => new Promise(() => cancel.abort()))
  expect(await belay.call('late', {}, { signal: cancel.signal })).toMatchObject({ verdict: { rule: 'cancelled' } })
})
