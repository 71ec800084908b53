import { expect, finished, test, vi } from '#test'
import manifest from '../../../../package.json' with { type: 'json' }

test('the program prints its version', async ({ belay }) => {
  expect(await finished(belay.spawn('--version'))).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: '' })
})

test('an interrupt stops the work, and the program exits with 130', async ({ project, belay }) => {
  const child = belay.spawn('call', 'bash', '{"command":"echo so far; touch started; sleep 600"}')
  await vi.waitUntil(() => project.exists('started'), { timeout: 50_000 })
  child.kill('SIGINT')
  expect(await finished(child)).toMatchObject({ code: 130, stdout: expect.stringContaining('so far') })
})
