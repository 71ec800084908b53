import { existsSync, symlinkSync } from 'node:fs'
import { ask, deny, PHASES } from '@belay/hooks'
import { resolvePath } from '@belay/paths'
import { bareRuntime, expect, test } from '#test/bare'

const A = { path: 'a' }
const asksFor = (rule: string) => (call) => ask(rule, `${rule}?`, call.footprint)
const never = () => new Promise(() => {})

test('guards see resolved paths, and a tool that declares nothing is unknown', async ({ project, bare }) => {
  bare.ctx.tools.register({ name: 'mystery', description: '', parameters: { type: 'object' }, execute: () => '' })
  expect((await bare.check('touch', A)).footprint).toEqual([{ kind: 'write', path: project.path('a'), arg: 'path' }])
  expect((await bare.check('mystery', {})).footprint).toMatchObject([{ kind: 'unknown' }])
})

test('a path with .. after a link resolves as the system resolves it', ({ project }) => {
  project.write({ '../elsewhere/inner/file': '' })
  symlinkSync('../elsewhere/inner', project.path('link'))
  expect(resolvePath(project.root, 'link/../x')).toBe(project.path('../elsewhere/x'))
  expect(resolvePath(project.root, 'link/file')).toBe(project.path('link/file'))
  expect(resolvePath(project.root, 'missing/../x')).toBe(project.path('x'))
})

test('order is by phase and then by the declared number, never by load order', async ({ bare }) => {
  const seen = []
  for (const phase of PHASES.toReversed()) {
    for (const order of [2, 1]) bare.guard(phase, `n${3 - order}`, () => void seen.push(`${phase} ${order}`), { order })
  }
  await bare.call('touch', A)
  expect(seen).toEqual(PHASES.flatMap((phase) => [`${phase} 1`, `${phase} 2`]))
})

test('a repair is validated again, gets a new footprint, and is told to the model', async ({ project, bare }) => {
  bare.guard('repair', 'mend', ({ args }) => ({ args: { path: args.path === 'a' ? 'b' : 7 }, note: 'Used b.' }))
  expect(await bare.call('touch', A)).toMatchObject({
    text: 'touched b\n\n[mend] Used b.',
    notes: [{ guard: 'mend', text: 'Used b.' }],
  })
  expect(bare.ran[0].footprint[0].path).toBe(project.path('b'))
  expect(await bare.call('touch', { path: 'c' })).toMatchObject({
    status: 'denied',
    verdict: { guard: 'mend', rule: 'guard-failed' },
  })
})

test('no other phase can rewrite arguments', async ({ bare }) => {
  const remove = bare.guard('check', 'sly', ({ args }) => void Object.assign(args, { path: 'b' }))
  expect((await bare.call('touch', A)).status).toBe('denied')
  await remove()
  bare.guard('check', 'bold', () => ({ args: { path: 'b' }, note: '' }))
  expect((await bare.call('touch', A)).status).toBe('denied')
  expect(bare.ran).toEqual([])
})

test('the first denial ends the chain: nothing is recorded, and review still runs', async ({ bare }) => {
  const seen = []
  bare.guard('check', 'asker', asksFor('sure'), { order: 1 })
  bare.guard('check', 'denier', () => deny('no', 'Do something else.'), { order: 2 })
  for (const phase of ['check', 'approve', 'record']) bare.guard(phase, 'later', () => void seen.push(phase))
  bare.guard('review', 'reviewer', (_, { status }) => void seen.push(status))

  expect(await bare.call('touch', A)).toEqual({
    status: 'denied',
    text: 'Do something else.',
    data: {},
    notes: [],
    verdict: { decision: 'deny', guard: 'denier', rule: 'no', reason: 'Do something else.' },
  })
  expect([seen, bare.ran]).toEqual([['denied'], []])
})

test("a check guard's allow settles no other guard's ask", async ({ bare }) => {
  bare.guard('check', 'asker', asksFor('sure'), { order: 1 })
  bare.guard('check', 'lenient', () => ({ decision: 'allow', approved: [] }), { order: 2 })
  expect((await bare.call('touch', A)).verdict).toMatchObject({ decision: 'deny', unanswered: true })
})

test('all asks are one question, and what was approved travels with the call', async ({ bare }) => {
  bare.guard('check', 'one', asksFor('first'))
  bare.guard('check', 'two', asksFor('second'))
  const questions = []
  await bare.call('touch', A, { ask: async ({ asks }) => questions.push(asks.map(({ rule }) => rule)) && 'once' })
  expect(questions).toEqual([['first', 'second']])
  expect(bare.ran[0].approved).toEqual(bare.ran[0].footprint)
  expect((await bare.call('touch', A, { ask: async () => 'reject' })).text).toContain('The user refused')
})

test("questions come one at a time, each answer reaches its call, and the wait is not the guard's time", async ({
  bare,
}) => {
  const approve = async (call, hearing) => {
    const reply = await hearing.ask(
      { call, asks: [], answers: ['once', 'reject'] },
      call.args.path === 'late' ? 1 : undefined,
    )
    return reply === 'once' ? { decision: 'allow', approved: [] } : deny(reply, reply)
  }
  bare.guard('approve', 'person', approve, { timeoutMs: 300 })
  let open = 0
  const person = async ({ call }) => {
    if (call.args.path === 'late') return never()
    expect(++open).toBe(1)
    await new Promise((resolve) => setTimeout(resolve, 200))
    open--
    return call.args.path === 'yes' ? 'once' : 'reject'
  }
  const results = await Promise.all(['no', 'late', 'yes'].map((path) => bare.call('touch', { path }, { ask: person })))
  expect(results.map(({ text }) => text)).toEqual(['reject', 'timeout', 'touched yes'])
})

for (const phase of ['repair', 'check', 'approve', 'record']) {
  test(`a ${phase} guard that throws, overruns or answers nonsense denies under its own name`, async ({ bare }) => {
    for (const [work, cause] of [
      [() => Promise.reject(new Error('boom')), 'boom'],
      [never, 'longer than 20 ms'],
      [() => 'deny', 'its answer'],
    ]) {
      const remove = bare.guard(phase, 'broken', work, { timeoutMs: cause.includes('ms') ? 20 : undefined })
      expect((await bare.call('touch', A)).verdict).toMatchObject({
        guard: 'broken',
        rule: 'guard-failed',
        reason: expect.stringContaining(cause),
      })
      await remove()
    }
    expect(bare.ran).toEqual([])
  })
}

test('a failed review is reported beside the result, and a failed masking withholds it', async ({ bare }) => {
  const fail = () => Promise.reject(new Error('boom'))
  bare.guard('review', 'counter', fail)
  expect((await bare.call('touch', A)).text).toMatch(/^touched a\n\n\[counter\].*boom/)
  bare.guard('review', 'masker', fail, { masks: true })
  const result = await bare.call('touch', A)
  expect(result).toMatchObject({ text: expect.stringContaining('withheld'), data: {} })
  expect(JSON.stringify([result, bare.log().at(-1).text])).not.toContain('touched')
})

test('every call is logged as completed exactly once, however it ends', async ({ bare }) => {
  bare.guard('check', 'picky', ({ args }) => (args.path === 'no' ? deny('no', 'No.') : undefined))
  await Promise.all([
    bare.call('touch', A, { id: 'ok' }),
    bare.call('touch', { path: 'no' }, { id: 'denied' }),
    bare.call('touch', {}, { id: 'invalid' }),
    bare.call('nothing', {}, { id: 'unknown' }),
    bare.call('touch', A, { id: 'cancelled', signal: AbortSignal.abort() }),
  ])
  const ids = (kind: string) =>
    bare
      .log()
      .flatMap(({ type, id }) => (type === kind ? id : []))
      .sort()
  expect([ids('call'), ids('result')]).toEqual(Array(2).fill(['cancelled', 'denied', 'invalid', 'ok', 'unknown']))
})

test('the two halves run in different runtimes, and a question that goes to a host is recorded', async ({
  project,
}) => {
  const [first, second] = [await bareRuntime(project.root, 'shared'), await bareRuntime(project.root, 'shared')]
  const pending = ({ ctx }) => ctx.session.state('pending', 1, () => [])
  first.guard('check', 'asker', asksFor('sure'))
  first.guard('record', 'keeper', ({ id }) => void pending(first).update((ids) => [...ids, id]))
  second.guard('review', 'keeper', () => ({ note: `pending: ${pending(second).get()}` }))

  const request = {
    id: 'c1',
    name: 'HostTool',
    args: {},
    cwd: project.root,
    signal: new AbortController().signal,
    host: { asks: true },
  }
  const passage = await first.ctx.hooks.before(request, { describe: (args) => ({ args, footprint: [] }) })
  await first.dispose()
  expect(passage.verdict.decision).toBe('ask')
  const result = await second.ctx.hooks.after(JSON.parse(JSON.stringify(passage)), { status: 'ok', text: 'done' })
  expect(result.text).toBe('done\n\n[keeper] pending: c1')
  await second.dispose()
})

test('a dry run asks no one, records nothing and writes no state', async ({ bare }) => {
  const seen = []
  bare.guard('check', 'asker', asksFor('sure'))
  for (const phase of ['record', 'review']) bare.guard(phase, 'later', () => void seen.push(phase))
  expect(await bare.check('touch', A)).toMatchObject({ decision: 'ask', guard: 'asker', rule: 'sure', args: A })
  expect([seen, bare.ran, existsSync(process.env.BELAY_HOME)]).toEqual([[], [], false])
})

test('a call that cannot be logged does not run', async ({ project, bare }) => {
  project.write({ [process.env.BELAY_HOME]: 'a file in the way' })
  expect(await bare.call('touch', A)).toMatchObject({
    status: 'denied',
    text: expect.stringMatching(/could not be logged.*BELAY_HOME/),
  })
  expect(bare.ran).toEqual([])
})

test('disposing a plugin removes its guards and tools, and a malformed guard is refused', async ({ bare }) => {
  const fiber = await bare.ctx.inject(['hooks', 'tools'], (ctx) => {
    ctx.hooks.register({ name: 'wall', phase: 'check', before: () => deny('no', 'No.') })
    ctx.tools.register({ name: 'extra', description: '', parameters: {}, execute: () => '' })
  })
  expect((await bare.call('touch', A)).status).toBe('denied')
  await fiber.dispose()
  expect([(await bare.call('touch', A)).status, bare.ctx.tools.schemas().length]).toEqual(['ok', 1])
  expect(() => bare.ctx.hooks.register({ name: 'x', phase: 'review', before() {} })).toThrow(
    'needs the function "after"',
  )
})
