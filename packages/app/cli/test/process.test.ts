import { expect, finished, test } from '#test'
import manifest from '../../../../package.json' with { type: 'json' }

test('the program prints its version', async ({ belay }) => {
  expect(await finished(belay.spawn('--version'))).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: '' })
})

test('a tool that a host registers can be called', async ({ belay }) => {
  const runtime = await belay.start()
  runtime.ctx.tools.register({
    name: 'ping',
    description: 'Answer.',
    parameters: { type: 'object' },
    footprint: () => [],
    execute: () => 'pong',
  })
  expect(await runtime.call('ping', {})).toEqual({
    status: 'ok',
    text: 'pong',
    data: {},
    notes: [],
    verdict: { decision: 'allow' },
  })
  expect((await belay.cli('log')).stdout).toContain('✓ ping')
})
