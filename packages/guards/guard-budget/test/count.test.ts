import { type Belay, expect, Project, test } from '#test'

const lines = (count: number) => 'a line\n'.repeat(count)
const yes = { ask: async () => 'once' as const }
const sh = (belay: Belay, command: string) => belay.call('bash', { command }, yes)
const write = (belay: Belay, file_path: string, content: string) => belay.call('write', { file_path, content }, yes)
const used = async (belay: Belay) => Object.values(JSON.parse((await belay.cli('budget', '--json')).stdout).used)
const budget = (settings: object) => ({ plugins: { 'guard-budget': settings } })

test('shell edits count, a rewrite counts once, a move is free, and a revert or an undo is refunded', async ({
  project,
  belay,
}) => {
  project.commit({ 'a.txt': lines(10) })
  await sh(belay, 'seq 5 >> a.txt; seq 7 > b.txt')
  expect(await used(belay)).toEqual([1, 0, 12])
  await sh(belay, 'seq 101 107 > b.txt; mv a.txt moved.txt')
  expect(await used(belay)).toEqual([1, 0, 12])
  await sh(belay, 'rm moved.txt; git checkout -q -- a.txt')
  expect(await used(belay)).toEqual([1, 0, 7])
  await belay.cli('undo', '--path', 'b.txt')
  await belay.cli('undo', '--path', 'b.txt')
  expect(await used(belay)).toEqual([0, 0, 0])
})

test("tests, lockfiles, ignored files, other places and the user's own edits do not count", async ({
  project,
  belay,
}) => {
  project.write({ '.gitignore': 'out/\n', 'a.txt': lines(1) })
  await sh(
    belay,
    'mkdir out test; for f in out/x test/y a.test.ts test_a.py yarn.lock ../z; do seq 500 > $f; done; seq 2 >> a.txt',
  )
  project.write({ 'a.txt': lines(300), 'mine.txt': lines(9) })
  await sh(belay, 'seq 3 >> a.txt')
  expect(await used(belay)).toEqual([0, 0, 5])
})

test('what a checkout, a merge, a pull or a clone brought in does not count', async ({ project, belay }) => {
  const upstream = new Project(project.path('../upstream'))
  upstream.commit({ a: lines(1) })
  project.git('clone', '-q', upstream.root, '.')
  upstream.commit({ pulled: lines(200) })
  for (const branch of ['one', 'two']) {
    project.git('switch', '-qc', branch, 'main')
    project.commit({ [branch]: lines(200) })
  }
  await sh(belay, 'git switch -q main && git pull -q && seq 4 > own')
  await sh(belay, 'git merge -q --no-edit one')
  await sh(belay, 'git merge -q --no-commit two')
  await sh(belay, 'git clone -q ../upstream vendored')
  expect(['pulled', 'one', 'two', 'vendored/a'].map((name) => project.exists(name))).toEqual([true, true, true, true])
  expect(await used(belay)).toEqual([1, 0, 4])
})

test('the mark moves when a prompt finds the work committed, or when the user says so', async ({ project, belay }) => {
  project.commit()
  const { ctx } = await belay.start()
  await write(belay, 'a.txt', lines(9))
  await ctx.session.prompt('not committed yet')
  await sh(belay, 'git add -A; git commit -qm work')
  expect(await used(belay)).toEqual([1, 0, 9])
  await ctx.session.prompt('next task')
  await write(belay, 'b.txt', lines(2))
  expect(await used(belay)).toEqual([1, 0, 2])
  await belay.cli('budget', 'mark')
  expect(await used(belay)).toEqual([0, 0, 0])
  expect((await belay.cli('budget', 'ledger')).stdout).toContain('files 2, dependencies 0, lines 11')
})

test('guard mode tells the model of an overrun once, and advise mode does not', async ({ belay }) => {
  expect((await write(belay, 'a.txt', lines(100))).notes).toEqual([])
  const { text, status, blocking } = await write(belay, 'b.txt', lines(112))
  expect([status, blocking]).toEqual(['ok', undefined])
  expect(text).toMatch(/Budget \(guard\): files 2\/3, dependencies 0\/1, lines 212\/150\n.*budget +certain +b.txt:1/)
  expect(text).toMatch(/ask the user to raise the budget. Do not compress code/)
  expect((await write(belay, 'c.txt', lines(5))).notes).toEqual([])

  await belay.start(budget({ mode: 'advise' }))
  expect((await write(belay, 'd.txt', lines(500))).notes).toEqual([])
})

test('strict mode denies a known write before it is made, reviews a command, and lets a change shrink', async ({
  project,
  belay,
}) => {
  await belay.start(budget({ mode: 'strict' }))
  const denied = await write(belay, 'a.txt', lines(61))
  expect(denied).toMatchObject({ status: 'denied', verdict: { guard: 'budget', rule: 'over-budget' } })
  expect(denied.text).toContain('lines 61/60')
  expect(project.exists('a.txt')).toBe(false)

  expect(await sh(belay, 'seq 100 > a.txt')).toMatchObject({
    status: 'ok',
    blocking: true,
    text: expect.stringContaining('Revert or shrink'),
  })
  const edit = (old_string: string, new_string: string) =>
    belay.call('edit', { file_path: 'a.txt', old_string, new_string })
  expect((await edit('\n50\n', '\n50\nmore\n')).status).toBe('denied')
  expect(await edit('\n50\n51\n', '\n')).toMatchObject({ status: 'ok', notes: [] })
  expect((await write(belay, 'a.test.js', lines(400))).status).toBe('ok')
})

test('in strict mode a certain finding blocks, but not a dependency that the user has budgeted for', async ({
  project,
  belay,
}) => {
  project.write({ 'package.json': '{"dependencies": {\n}}' })
  await belay.start(budget({ mode: 'strict', dependencies: 1 }))
  const add = (name: string) =>
    belay.call('edit', { file_path: 'package.json', old_string: '\n', new_string: `\n"${name}": "1"\n` })
  expect((await add('left-pad')).verdict).toMatchObject({ rule: 'certain-finding' })
  expect((await add('react')).status).toBe('ok')
})

test('with undo off the budget cannot start', async ({ belay }) => {
  await expect(belay.start({ plugins: { 'guard-undo': false } })).rejects.toThrow(
    /guard-budget needs .*snapshots.*Turn guard-undo on/,
  )
  const { ctx } = await belay.start({ plugins: { 'guard-undo': false, 'guard-budget': false } })
  expect(ctx.get('snapshots')).toBeUndefined()
})

test('an untrusted workspace can tighten the budget, and not loosen it', async ({ project, belay }) => {
  project.write({ 'belay.yml': 'plugins:\n  guard-budget: { mode: strict, files: 2, lines: 9000 }\n' })
  const { ctx } = await belay.start()
  expect([ctx.budget.mode, ctx.budget.limits]).toEqual(['strict', { files: 2, dependencies: 0, lines: 60 }])
  expect(belay.warnings.join()).toContain('guard-budget.lines')
})

test.for(['echo f > src', 'ln -s src src'])(
  'the count goes on once a folder has gone and `%s` has run',
  async (command, { project, belay }) => {
    project.commit({ 'src/a.js': lines(10) })
    await belay.start(budget({ mode: 'strict', files: 5 }))
    expect((await sh(belay, `rm -r src; ${command}`)).text).not.toContain('failed')
    expect((await write(belay, 'src/b.js', 'b')).text).not.toContain('guard failed')
    expect((await sh(belay, 'seq 500 > big.js')).text).toMatch(/lines 49\d\/60/)
  },
)
