import * as undo from '@belay/guard-undo'
import { expect, test, vi } from '#test'

const REMOVE = { command: 'rm notes.txt' }

test('a deletion asks once the guard that would record it has been disposed', async ({ belay, project }) => {
  project.write({ 'notes.txt': 'mine' })
  const { ctx } = await belay.start()
  expect((await belay.check('bash', REMOVE)).decision).toBe('allow')
  await [...ctx.registry.get(undo).fibers][0].dispose()
  expect((await belay.call('bash', REMOVE)).verdict).toMatchObject({ rule: 'not-undoable', unanswered: true })
  expect(project.exists('notes.txt')).toBe(true)
})

test('the guard that has vouched records the call, even if it is disposed while a question waits', async ({
  belay,
  project,
}) => {
  project.write({ 'notes.txt': 'mine', '../other': '' })
  const { ctx } = await belay.start()
  const ask = async () => {
    await [...ctx.registry.get(undo).fibers][0].dispose()
    return 'once'
  }
  await belay.call('bash', { command: 'rm notes.txt ../other' }, { ask })
  await belay.cli('undo')
  expect(project.read('notes.txt')).toBe('mine')
})

test("a supervisor's variable counts only while its step is open", async ({ belay, project }) => {
  project.write({ 'notes.txt': 'mine' })
  const { ctx } = await belay.start()
  const request = { id: 'task', name: 'worker', args: {}, cwd: project.root, signal: new AbortController().signal }
  const task = await ctx.hooks.open(request, {
    facts: { asks: 'now', containment: 'executor', nesting: 'encloses' },
    describe: (args) => ({ args, footprint: [{ kind: 'unknown', reason: 'it is a worker' }] }),
  })
  vi.stubEnv('BELAY_ENCLOSING_STEP', project.root)
  const worker = await belay.start()
  expect((await worker.check('bash', REMOVE)).decision).toBe('ask')
  vi.stubEnv('BELAY_ENCLOSING_CALL', 'task')
  expect((await worker.check('bash', REMOVE)).decision).toBe('allow')
  await task.finish({ status: 'ok', text: '' })
  expect(await worker.check('bash', REMOVE)).toMatchObject({
    decision: 'ask',
    reason: expect.stringContaining('BELAY_ENCLOSING_STEP'),
  })
  expect((await belay.cli('status')).stdout).toMatch(/✗ undo .*BELAY_ENCLOSING_STEP/)
  expect((await belay.cli('doctor')).stdout).toContain('! undo')
  await worker.call('bash', REMOVE, { ask: async () => 'once' })
  await belay.cli('undo')
  expect(project.read('notes.txt')).toBe('mine')
})
