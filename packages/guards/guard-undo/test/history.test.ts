import * as fs from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from '#test'
import { edit, numbered, script, sh, succeeds, until } from '#test/undo'

test("the user's edits between steps are kept", async ({ project, belay }) => {
  project.write({ a: 'one\n', b: 'one\n', mine: 'one\n' })
  await script(belay, `fs.writeFileSync('a', 'two')`)
  project.write({ mine: 'edited\n', fresh: 'new\n' })
  await script(belay, `fs.rmSync('b')`)
  await succeeds(belay.cli('undo', '--session', 'last'))
  expect(['a', 'b', 'mine', 'fresh'].map((name) => project.read(name))).toEqual(['one\n', 'one\n', 'edited\n', 'new\n'])
})

test('a later edit of the same file is merged where that is clean', async ({ project, belay }) => {
  project.write({ 'a.txt': numbered(20) })
  await edit(belay, 'a.txt', 'line 2\n', 'agent\n')
  project.write({ 'a.txt': project.read('a.txt').replace('line 18', 'user') })
  expect(await succeeds(belay.cli('undo'))).toContain('merged   a.txt')
  expect(project.read('a.txt')).toBe(numbered(20).replace('line 18', 'user'))
})

test('after a clashing edit nothing changes without force, and force can be taken back', async ({ project, belay }) => {
  project.write({ a: 'one\n', b: 'one\n' })
  await sh(belay, 'echo two > a; echo two > b')
  project.write({ b: 'mine\n' })
  const edited = project.tree()

  expect(await belay.cli('undo')).toMatchObject({ code: 1, stderr: expect.stringContaining('b was changed since') })
  expect(project.tree()).toEqual(edited)
  await succeeds(belay.cli('undo', '--force'))
  expect([project.read('a'), project.read('b')]).toEqual(['one\n', 'one\n'])
  await succeeds(belay.cli('redo'))
  expect(project.tree()).toEqual(edited)
})

test("a folder that a step made stays if it holds the user's file", async ({ project, belay }) => {
  await sh(belay, 'mkdir made; echo x > made/agent')
  project.write({ 'made/user': 'mine' })
  await succeeds(belay.cli('undo'))
  expect(Object.keys(project.tree())).toEqual(['made/', 'made/user'])
})

test('undo walks back step by step, and redo forward again', async ({ project, belay }) => {
  project.write({ n: '0' })
  for (const n of [1, 2, 3]) await edit(belay, 'n', String(n - 1), String(n))
  await sh(belay, 'cat n')
  const seen = []
  for (const verb of ['undo', 'undo', 'redo', 'undo', 'undo', 'undo', 'redo', 'redo', 'redo', 'redo']) {
    seen.push(`${(await belay.cli(verb)).code}:${project.read('n')}`)
  }
  expect(seen).toEqual(['0:2', '0:1', '0:2', '0:1', '0:0', '1:0', '0:1', '0:2', '0:3', '1:3'])
})

test('--step, --path, --turn and --dry-run choose what is undone', async ({ project, belay }) => {
  const { ctx } = await belay.start()
  const files = () => Object.keys(project.tree()).join(' ')
  await ctx.session.prompt('first')
  await sh(belay, 'touch a')
  await sh(belay, 'touch b')
  await ctx.session.prompt('second')
  await sh(belay, 'touch c d')
  await sh(belay, 'touch e')

  expect(await succeeds(belay.cli('undo', '--turn', '--dry-run'))).toContain('Would undo steps 3, 4')
  expect(files()).toBe('a b c d e')
  await succeeds(belay.cli('undo', '--step', '1'))
  expect(files()).toBe('b c d e')
  await succeeds(belay.cli('undo', '--path', 'c'))
  expect(files()).toBe('b d e')
  await succeeds(belay.cli('undo', '--turn'))
  expect(files()).toBe('b')
  await succeeds(belay.cli('redo', '--step', '1'))
  expect(files()).toBe('a b')
  expect(await belay.cli('undo', '--step', '99')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no step 99'),
  })
  expect(await belay.cli('undo', '--session', 'nope')).toMatchObject({ code: 2 })
})

test('the model is told once what was reverted, and the user what a turn changed', async ({ belay }) => {
  const { ctx } = await belay.start({ session: 'my task' })
  await sh(belay, 'touch a b')
  expect(await ctx.session.stop()).toContain(
    "Changed 2 files: a, b\nTo take it back: belay undo --turn --session 'my task'",
  )
  await succeeds(belay.cli('undo'))
  expect((await belay.call('list', {})).text).toContain(
    'The user has undone your changes to: a (now gone), b (now gone)',
  )
  expect((await belay.call('list', {})).notes).toEqual([])
  await succeeds(belay.cli('redo'))
  expect((await ctx.session.prompt('go on')).join()).toContain('brought back')
})

test('log shows the steps, and diff what git can apply', async ({ project, belay }) => {
  project.commit({ 'a b.txt': numbered(9), gone: 'bye\n' })
  await edit(belay, 'a b.txt', 'line 5', 'five')
  await sh(belay, 'rm gone; printf new > made; chmod +x made')
  const changed = project.tree()
  project.write({ '../change.patch': await succeeds(belay.cli('diff')) })
  await succeeds(belay.cli('undo', '--session', 'last'))

  expect(await succeeds(belay.cli('log'))).toMatch(
    /edit a b.txt\n +step 1: a b.txt\n.*step 2: gone, made\n.*step 3 undid steps 1, 2/s,
  )
  expect((await belay.cli('diff')).stderr).toBe('No changes.\n')
  expect(await succeeds(belay.cli('diff', '--step', '1'))).toContain('-line 5\n+five\n')
  project.git('apply', '../change.patch')
  expect(project.tree()).toEqual(changed)
})

test("what happens during a command is the step's and is marked, unless another session's step did it", async ({
  project,
  belay,
}) => {
  project.write({ theirs: 'one\n' })
  const slow = await belay.start({ session: 'slow' })
  const command = 'node -e 0; touch named; until [ -e ../go ]; do sleep 0.02; done'
  const running = slow.call('bash', { command }, { ask: async () => 'once' })
  await until(() => project.exists('named'))
  await belay.start({ session: 'other' })
  await edit(belay, 'theirs', 'one', 'two')
  await sh(belay, 'touch also-theirs')
  project.write({ user: 'mine', '../go': '' })
  await running

  const { files } = JSON.parse(await succeeds(belay.cli('undo', '--session', 'slow', '--dry-run', '--json')))
  expect(files).toEqual([
    { path: 'named', action: 'removed', unpredicted: false },
    { path: 'user', action: 'removed', unpredicted: true },
  ])
  await slow.ctx.snapshots.undo({ session: 'slow', keep: ['user'] })
  expect(Object.keys(project.tree())).toEqual(['also-theirs', 'theirs', 'user'])
})

test('what a background task changed can be undone, while it runs and after', async ({ project, belay }) => {
  const wait = (name: string) => `until [ -e ../${name} ]; do sleep 0.02; done`
  await sh(belay, `${wait('1')}; touch first; ${wait('2')}; touch second; sleep 600`, { run_in_background: true })
  project.write({ '../1': '' })
  await until(() => project.exists('first'))
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual({})

  project.write({ '../2': '' })
  await until(() => project.exists('second'))
  await (await belay.runtime()).dispose()
  project.write({ mine: 'written after the task had ended' })
  await succeeds(belay.cli('undo'))
  expect(Object.keys(project.tree())).toEqual(['mine'])
})

test('a step that kill -9 cut short can be undone', async ({ project, belay }) => {
  project.write({ precious: 'keep me' })
  const child = belay.spawn('call', 'bash', '{"command":"rm precious; sleep 600"}')
  await until(() => !project.exists('precious'))
  child.kill('SIGKILL')
  await new Promise((resolve) => child.on('exit', resolve))
  await succeeds(belay.cli('undo'))
  expect(project.read('precious')).toBe('keep me')
})

for (const [verb, expected] of [
  ['undo', 'old old'],
  ['redo', 'new new'],
]) {
  test(`an undo that failed half-way is settled by ${verb}`, async ({ project, belay }) => {
    project.write({ 'a/f': 'old', 'b/f': 'old' })
    await sh(belay, 'printf new > a/f; printf new > b/f')
    fs.mkdirSync(project.path('b/.belay-restore.tmp'))
    expect(await belay.cli('undo')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('`belay undo` finishes the job'),
    })
    expect([project.read('a/f'), project.read('b/f')]).toEqual(['old', 'new'])

    fs.rmdirSync(project.path('b/.belay-restore.tmp'))
    await succeeds(belay.cli(verb))
    expect(`${project.read('a/f')} ${project.read('b/f')}`).toBe(expected)
  })
}

test('undo works when what needs undoing is a broken belay.yml', async ({ project, belay }) => {
  await sh(belay, 'echo "plugins: [" > belay.yml')
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual({})
})

test('a damaged copy is found before anything changes, and a newer format is refused', async ({ project, belay }) => {
  project.write({ a: 'one', b: 'two' })
  const { ctx } = await belay.start()
  await sh(belay, 'rm a b')
  const store = join(ctx.session.store.folder, 'snapshots')
  const id = ctx.snapshots.stepsSince(0)[0].changes[0].before.object
  fs.writeFileSync(join(store, 'objects', id.slice(0, 2), id.slice(2)), 'rot')

  expect(await belay.cli('undo')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/a cannot be restored: .* damaged/),
  })
  expect(project.tree()).toEqual({})
  expect((await belay.cli('undo', '--force')).code).toBe(1)
  expect(Object.keys(project.tree())).toEqual(['b'])

  fs.writeFileSync(join(store, 'steps', '2.json'), '{"version":3}')
  expect(await belay.cli('undo')).toMatchObject({ code: 2, stderr: expect.stringContaining('Upgrade Belay') })
})

for (const [limit, hours] of [
  [{ keepDays: 1 }, 25],
  [{ keepMb: 0 }, 2],
]) {
  test(`old steps and their content are pruned by ${Object.keys(limit)}`, async ({
    project,
    belay,
    onTestFinished,
  }) => {
    project.write({ a: 'first', b: 'kept' })
    const { ctx } = await belay.start({ plugins: { snapshots: limit } })
    await edit(belay, 'a', 'first', 'second')
    const [{ changes }] = ctx.snapshots.stepsSince(0)
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * 3_600_000 })
    onTestFinished(() => void vi.useRealTimers())
    await sh(belay, 'rm b')

    expect(ctx.snapshots.stepsSince(0).map(({ number }) => number)).toEqual(limit.keepDays ? [2] : [1, 2])
    const later = (await belay.start()).ctx.snapshots
    expect(() => later.content(changes[0].before)).toThrow('missing')
    await succeeds(belay.cli('undo'))
    expect(project.read('b')).toBe('kept')
  })
}
