import { expect, test } from '#test'

const CONTRACT = {
  repair: ['patch-repair', 'path-rescue'],
  check: ['search-path', 'stale-write', 'loop', 'budget', 'secrets'],
  approve: ['approval'],
  record: ['stale-write', 'undo', 'loop'],
  review: ['undo', 'stale-write', 'budget', 'loop', 'secrets'],
}

const refuse = () => ({ decision: 'deny', rule: 'full', reason: 'The disk is full.' })

test('the default guards run in the declared order', async ({ belay }) => {
  const chain = (await belay.runtime()).ctx.hooks.chain()
  for (const [phase, order] of Object.entries(CONTRACT)) {
    const names = chain[phase].map(({ name }) => name)
    expect(names, phase).toEqual(order.filter((name) => names.includes(name)))
  }
})

test.for([
  ['as declared', false, 'ok'],
  ['swapped', true, 'denied'],
])('a guessed path is rescued only before the search guard: %s', async ([, swap, status], { project, belay }) => {
  project.write({ 'src/a': 'hit' })
  const { hooks } = (await belay.runtime()).ctx
  const guard = hooks.chain().check.find(({ name }) => name === 'search-path')
  if (swap) hooks.register({ ...guard, phase: 'repair', order: 0 })
  const result = await belay.call('grep', { pattern: 'hit', path: project.path('../../guess/app/src') })
  expect(result.status).toBe(status)
})

test.for([
  ['as declared', undefined, 0],
  ['swapped', 1000, 1],
])(
  'a refusal leaves no call pending only if the loop guard records last: %s',
  async ([, order, pending], { belay }) => {
    const { hooks, session } = (await belay.runtime()).ctx
    hooks.register({ name: 'backup', phase: 'record', order, before: refuse })
    expect((await belay.call('read', { file_path: 'a' })).status).toBe('denied')
    expect([...session.trail('loop', 1).entries()].filter(({ outcome }) => !outcome)).toHaveLength(pending)
  },
)
