import { describe, expect, test, vi } from '#test'

const mark = ({ verdict, notes }) =>
  verdict.guard === 'loop' ? 'D' : notes.some(({ guard }) => guard === 'loop') ? 'n' : '.'

/** Makes the calls in turn, `times` over: `.` for a plain result, `n` for a note, `D` for a denial. */
async function repeat(belay, times, ...calls) {
  let marks = ''
  for (let round = 0; round < times; round++) for (const call of calls) marks += mark(await belay.call(...call))
  return marks
}

const read = (file_path, agent?) => ['read', { file_path }, { agent }]

/** Adds a tool with the given effects and answer. */
async function tool(belay, name, footprint, execute = () => 'same') {
  const { ctx } = await belay.runtime()
  ctx.tools.register({ name, description: '', parameters: { type: 'object' }, footprint: () => footprint, execute })
  return [name, {}]
}

const RUNS = [{ kind: 'exec', argv: ['make'] }]

describe('is a loop', () => {
  test('the same call, failing or not', async ({ project, belay }) => {
    project.write({ a: 'a' })
    expect(await repeat(belay, 8, read('a'))).toBe('..nnnDDD')
    expect(await repeat(belay, 6, read('missing'))).toBe('..nnnD')
    expect(await belay.check(...read('missing'))).toMatchObject({ decision: 'deny', rule: 'no-progress' })
  })

  test('a cycle of two or three, but not of four', async ({ belay }) => {
    expect(await repeat(belay, 6, read('a'), read('b'))).toBe('....nnnnnnDD')
    expect(await repeat(belay, 6, read('c'), read('c'), read('d'))).toBe('......nnnnnnnnnDDD')
    expect(await repeat(belay, 6, ...['e', 'f', 'g', 'h'].map((name) => read(name)))).toBe('.'.repeat(24))
  })

  test('a call that is refused, or malformed', async ({ belay }) => {
    const { ctx } = await belay.runtime()
    ctx.hooks.register({
      name: 'no',
      phase: 'approve',
      before: () => ({ decision: 'deny', rule: 'no', reason: 'No.' }),
    })
    expect(await repeat(belay, 6, read('a'))).toBe('..nnnD')
    expect(await repeat(belay, 4, ['grep', { pattern: 'a', path: 'missing' }])).toBe('..nn')
    expect(await repeat(belay, 4, ['reed', {}])).toBe('..nn')
  })

  test('a command with its arguments in another order, or described anew', async ({ belay }) => {
    await tool(belay, 'run', RUNS)
    const calls = [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
      { a: 1, b: 2, description: 'Again' },
    ].map((args) => ['run', args])
    expect(await repeat(belay, 1, ...calls)).toBe('..n')
  })

  test('even after a glance at another file', async ({ belay }) => {
    expect(await repeat(belay, 5, read('a'))).toBe('..nnn')
    expect(await repeat(belay, 1, read('b'), read('a'))).toBe('.D')
  })

  test('for each agent on its own', async ({ belay }) => {
    expect(await repeat(belay, 6, read('a'), read('a', 'child'))).toBe('....nnnnnnDD')
    expect(await repeat(belay, 1, read('a', 'other'))).toBe('.')
  })
})

describe('is no loop', () => {
  test('polling, with or without a call between', async ({ belay }) => {
    const poll = await tool(belay, 'poll', [], () => ({ text: 'running', polling: true }))
    expect(await repeat(belay, 7, poll)).toBe('.'.repeat(7))
    expect(await repeat(belay, 7, await tool(belay, 'sleep', RUNS), poll)).toBe('.'.repeat(14))
  })

  test('rereading a file that changes, even outside the part that is read', async ({ project, belay }) => {
    for (let n = 1; n < 8; n++) {
      project.write({ a: `same\n${'x'.repeat(n)}` })
      expect(mark(await belay.call('grep', { pattern: 'same', path: 'a' }))).toBe('.')
    }
  })

  test('a command that says the same, but changes files each time', async ({ project, belay }) => {
    let log = ''
    const grow = await tool(belay, 'grow', RUNS, () => {
      log += 'x'
      project.write({ 'deep/log': log })
      return 'same'
    })
    expect(await repeat(belay, 7, grow)).toBe('.'.repeat(7))
  })

  test('any number of dry runs', async ({ belay }) => {
    for (let n = 0; n < 7; n++) await belay.check(...read('a'))
    expect(await repeat(belay, 1, read('a'))).toBe('.')
  })
})

describe('a denial lifts', () => {
  const write = { file_path: 'new', content: '' }
  test.for([
    ['a write completes', ({ belay }) => belay.call('write', write)],
    ['another agent writes', ({ belay }) => belay.call('write', write, { agent: 'child' })],
    ['another command runs', async ({ belay }) => belay.call(...(await tool(belay, 'run', RUNS)))],
    ['the path changes on disk', ({ project }) => project.write({ 'src/deep/a': 'longer' })],
    ['the user speaks', async ({ belay }) => (await belay.runtime()).ctx.session.prompt('Try again.')],
    ['a minute has passed', () => vi.setSystemTime(Date.now() + 60_000)],
  ])('when %s', async ([, change], { project, belay, onTestFinished }) => {
    onTestFinished(() => void vi.useRealTimers())
    project.write({ 'src/deep/a': '' })
    const search = await tool(belay, 'search', [{ kind: 'search', path: 'src' }])
    expect(await repeat(belay, 6, search)).toBe('..nnnD')
    await change({ project, belay })
    expect((await belay.call(...search)).status).toBe('ok')
  })

  test('for a command, when any file changes', async ({ project, belay }) => {
    project.write({ 'src/a': '' })
    const make = await tool(belay, 'make', RUNS)
    expect(await repeat(belay, 6, make)).toBe('..nnnD')
    project.write({ 'src/a': 'fixed' })
    expect(await repeat(belay, 6, make)).toBe('..nnnD')
  })

  test('but not for a write that failed, or a file that the call does not depend on', async ({ project, belay }) => {
    await repeat(belay, 5, read('a'))
    await belay.call('edit', { file_path: 'missing', old_string: 'a', new_string: 'b' })
    project.write({ other: '' })
    expect(await repeat(belay, 1, read('a'))).toBe('D')
  })
})

describe('when another agent executes the calls', () => {
  /** Each half runs in a runtime of its own, which shares only the session's files. */
  async function hosted(project, belay, outcome?) {
    const hooks = async () => (await belay.start({ session: 'host' })).ctx.hooks
    const request = { id: 'before', name: 'Read', args: {}, cwd: project.root, signal: new AbortController().signal }
    const gate = { describe: (args) => ({ args, footprint: [{ kind: 'read', path: 'a' }] }) }
    const passage = await (await hooks()).before({ ...request, host: { asks: true } }, gate)
    if (!outcome || passage.verdict.decision === 'deny') return mark(passage)
    return mark(await (await hooks()).after({ ...passage, call: { ...passage.call, id: 'after' } }, outcome))
  }

  test.for([
    ['reports each result', { status: 'ok', text: 'same' }, '..nnnD'],
    ['never reports one', undefined, '.....D'],
  ])('and %s', async ([, outcome, expected], { project, belay }) => {
    let marks = ''
    for (let n = 0; n < 6; n++) marks += await hosted(project, belay, outcome)
    expect(marks).toBe(expected)
    project.write({ a: '' })
    expect(await hosted(project, belay, outcome)).toBe('.')
  })
})
