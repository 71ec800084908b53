import { symlinkSync } from 'node:fs'
import { expect, test } from '#test/bare'

const read = (path: string) => ({ kind: 'read', path })
const write = (path: string) => ({ kind: 'write', path })
const unknown = { kind: 'unknown', reason: '' }
const pause = () => new Promise((resolve) => setTimeout(resolve, 5))

/** Registers `act`, which has the footprint that it is given and runs until it is released or cancelled. */
function stage(bare) {
  const events = []
  const releases = new Map()
  bare.ctx.tools.register({
    name: 'act',
    description: '',
    parameters: { type: 'object' },
    footprint: ({ effects }) => effects,
    async execute({ label }, { signal }) {
      events.push(`run ${label}`)
      await new Promise((resolve) => {
        releases.set(label, resolve)
        signal.addEventListener('abort', () => setTimeout(resolve, 5))
      })
      events.push(`stopped ${label}`)
      return label
    },
  })
  const started = async (label: string) => {
    while (!releases.has(label)) await pause()
    await pause()
  }
  const release = async (label: string) => started(label).then(() => releases.get(label)())
  return { events, started, release, act: (label, effects, options?) => bare.call('act', { label, effects }, options) }
}

const PAIRS = [
  ['two reads', [read('a')], [read('a')], false],
  ['writes of different files', [write('a')], [write('ab')], false],
  ['an unknown and an empty footprint', [unknown], [], false],
  ['a write and a read of one file', [write('a')], [read('a')], true],
  ['a search of a folder and a write in it', [{ kind: 'search', path: 'd' }], [write('d/a')], true],
  ['writes of one file under two names', [write('a')], [write('link')], true],
  ['a read and an unknown', [read('a')], [unknown], true],
]

for (const [what, first, second, conflict] of PAIRS) {
  test(`${what} run ${conflict ? 'in the order made' : 'side by side'}`, async ({ project, bare }) => {
    symlinkSync('a', project.path('link'))
    const { act, events, started, release } = stage(bare)
    const calls = [act('1', first), act('2', second)]
    await started(conflict ? '1' : '2')
    expect(events.toSorted()).toEqual(conflict ? ['run 1'] : ['run 1', 'run 2'])
    await Promise.all([release('1'), release('2'), ...calls])
  })
}

test('a waiting call is repaired and checked only against what the earlier one left, and holds up no other', async ({
  bare,
}) => {
  const { act, events, release } = stage(bare)
  bare.guard('repair', 'look', ({ args }) =>
    args.label === '2' && !events.includes('review 1') ? { decision: 'deny', rule: 'early', reason: '' } : undefined,
  )
  bare.guard('check', 'note', ({ args }) => void events.push(`check ${args.label}`))
  bare.guard('review', 'note', ({ args }) => void events.push(`review ${args.label}`))
  const calls = [act('1', [write('a')]), act('2', [write('a')]), act('3', [write('b')])]
  await release('3')
  await calls[2]
  await Promise.all([release('1'), release('2'), ...calls])
  expect(events.slice(-6)).toEqual(['stopped 1', 'review 1', 'check 2', 'run 2', 'stopped 2', 'review 2'])
})

test('cancelling waits until the work has stopped, and a cancelled waiter never runs', async ({ bare }) => {
  const { act, events, started } = stage(bare)
  const [running, waiting] = [new AbortController(), new AbortController()]
  const calls = [act('1', [unknown], { signal: running.signal }), act('2', [unknown], { signal: waiting.signal })]
  await started('1')
  waiting.abort()
  expect((await calls[1]).text).toContain('cancelled before it ran')
  running.abort()
  await calls[0]
  expect(events).toEqual(['run 1', 'stopped 1'])
})

test('disposing the runtime stops what is running', async ({ bare }) => {
  const { act, events, started } = stage(bare)
  void act('1', [])
  await started('1')
  await bare.dispose()
  expect(events).toEqual(['run 1', 'stopped 1'])
})

test('a call from inside a tool takes the guards under its own name, and does not wait for its parent', async ({
  bare,
}) => {
  const names = []
  bare.guard('check', 'note', ({ name }) => void names.push(name))
  bare.ctx.tools.register({
    name: 'outer',
    description: '',
    parameters: {},
    execute: (_, { invoke }) => invoke('touch', { path: 'a' }),
  })
  expect([(await bare.call('outer', {})).text, names]).toEqual(['touched a', ['outer', 'touch']])
})
