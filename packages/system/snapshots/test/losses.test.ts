// The ways in which an undo could itself cost work, or seem to have done more than it did.
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { expect, fromSource, needs, test, vi } from '#test'
import { Terminal } from '#test/terminal'
import { edit, numbered, script, sh, succeeds, until } from '#test/undo'

const isRoot = process.getuid?.() === 0

test('the only copy of a file that was moved in is not removed without force', async ({ project, belay }) => {
  // Credentials are never saved, so undo cannot put this one back.
  const source = `${process.env.HOME}/.ssh/report`
  project.write({ [source]: 'the only one', inside: 'moved within' })
  fs.utimesSync(source, 1e9, 1e9)
  await sh(belay, `mv ${source} . && mv inside renamed && echo new > fresh`)
  const { files } = JSON.parse((await belay.cli('undo', '--json')).stdout)
  expect(files.filter(({ conflict }) => conflict)).toMatchObject([
    { path: 'report', conflict: expect.stringContaining('only copy') },
  ])
  expect(project.read('report')).toBe('the only one')

  fs.renameSync(project.path('report'), source)
  await succeeds(belay.cli('undo'))
  expect(Object.keys(project.tree())).toEqual(['inside'])
})

test('nor is one that was moved out of an excluded folder', async ({ project, belay }) => {
  project.write({ 'data/rows.csv': '1,2' })
  fs.utimesSync(project.path('data/rows.csv'), 1e9, 1e9)
  const { ctx } = await belay.start({ plugins: { snapshots: { exclude: ['data'] } } })
  await sh(belay, 'mv data/rows.csv .')
  expect(await ctx.snapshots.undo()).toMatchObject({ status: 'conflict' })
  await ctx.snapshots.undo({ force: true })
  await ctx.snapshots.redo()
  expect(project.read('rows.csv')).toBe('1,2')
})

test('undo says so when it passes over a step that it can do nothing about', async ({ project, belay }) => {
  project.write({ 'data/rows.csv': '1,2' })
  await belay.start({ plugins: { snapshots: { exclude: ['data'] } } })
  await sh(belay, 'touch a')
  await sh(belay, 'rm data/rows.csv')
  for (const code of [0, 1]) {
    expect(await belay.cli('undo')).toMatchObject({
      code,
      stderr: expect.stringContaining('Step 2 changed only what undo does not cover: data'),
    })
  }
})

test('permissions that a step took away come back for a user who is not root', ({ project, skip }) => {
  if (isRoot) needs(skip, 'setpriv')
  // Without its capabilities, root is held to a file's mode like any owner.
  const [program, ...start] = [
    ...(isRoot ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : []),
    ...fromSource('packages/app/cli/src/bin.ts'),
  ]
  const run = (...argv: string[]) => spawnSync(program, [...start, ...argv], { cwd: project.root, encoding: 'utf8' })
  project.write({ 'src/a': 'one', b: 'one', c: 'one' })
  const before = project.tree()
  const command = 'chmod 644 src; chmod 000 b; echo two > c; chmod 200 c'
  expect(run('call', 'bash', JSON.stringify({ command }), '--yes', '--sandbox', 'external').status).toBe(0)
  expect(run('undo')).toMatchObject({ status: 0, stdout: expect.stringContaining('restored c') })
  expect(project.tree()).toEqual(before)
})

test("a restored folder and its files belong to the workspace's owner", async ({ project, belay }) => {
  project.write({ 'src/deep/a': 'one' })
  await sh(belay, 'rm -r src')
  if (isRoot) fs.chownSync(project.root, 1234, 1234)
  await succeeds(belay.cli('undo'))
  const owners = ['', 'src', 'src/deep', 'src/deep/a'].map((path) => fs.statSync(project.path(path)).uid)
  expect(new Set(owners).size).toBe(1)
})

test('what is saved in an editor while undo is at work is not overwritten', async ({ project, belay }) => {
  project.write({ a: 'one\n' })
  await edit(belay, 'a', 'one', 'two')
  const { snapshots } = (await belay.runtime()).ctx
  const { store } = snapshots
  const add = store.add.bind(store)
  // The undo is written down between its plan and its first change.
  vi.spyOn(store, 'add').mockImplementationOnce((...args) => {
    project.write({ a: 'just saved\n' })
    return add(...args)
  })
  await expect(snapshots.undo()).rejects.toThrow('something else is writing to it')
  expect(await snapshots.undo()).toMatchObject({ status: 'conflict' })
  expect(project.read('a')).toBe('just saved\n')
})

test("all of a command's changes to a file are undone, with another session's edit between them", async ({
  project,
  belay,
}) => {
  project.write({ a: numbered(30) })
  const change = (line: number) => `sed -i.bak 's/^line ${line}$/slow/' a; rm a.bak`
  const slow = await belay.start({ session: 'slow' })
  const command = `${change(2)}; touch began; until [ -e ../go ]; do sleep 0.02; done; ${change(28)}; rm began`
  const running = slow.call('bash', { command })
  await until(() => project.exists('began'))
  await belay.start({ session: 'other' })
  await edit(belay, 'a', 'line 15', 'other')
  project.write({ '../go': '' })
  await running
  await succeeds(belay.cli('undo', '--session', 'slow'))
  expect(project.read('a')).toBe(numbered(30).replace('line 15', 'other'))
})

test('leaving out one file of a database leaves all of them', async ({ project, belay }) => {
  project.write({ 'app.db': 'SQLite format 3\0 one' })
  await script(belay, `fs.appendFileSync('app.db', ' two'); fs.writeFileSync('app.db-wal', 'log')`)
  const after = project.tree()
  await (await belay.runtime()).ctx.snapshots.undo({ keep: ['app.db-wal'] })
  expect(project.tree()).toEqual(after)
})

test('on a terminal, the user leaves out what was not predicted, and only the step that they saw is undone', async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'python3')
  const running = sh(belay, 'node -e 0; touch named; until [ -e ../go ]; do sleep 0.02; done')
  await until(() => project.exists('named'))
  project.write({ mine: 'my work', stray: '', '../go': '' })
  await running

  const terminal = new Terminal(project, 'undo')
  expect(await terminal.until('Leave any')).toContain('your own:\n  1. mine\n  2. stray\nLeave any')
  await sh(belay, 'touch later')
  await terminal.say('3')
  await terminal.until('The numbers go from 1 to 2.')
  await terminal.say('1')
  await terminal.until(/Undid step 1.*removed {2}stray {2}\(not predicted\)/s)
  expect(await terminal.exit).toBe(0)
  expect(Object.keys(project.tree())).toEqual(['later', 'mine'])
})

test("after a host's call that the user refused, their own edit is marked, and the next day's is no step's", async ({
  project,
  belay,
}) => {
  project.write({ a: 'one\n' })
  const hook = async (hook_event_name: string, more: object) => {
    const stdin = JSON.stringify({ session_id: 's', cwd: project.root, hook_event_name, ...more })
    await succeeds(belay.cli('hook', 'claude', { stdin }))
  }
  const refused = (tool_use_id: string) =>
    hook('PreToolUse', { tool_use_id, tool_name: 'Bash', tool_input: { command: 'echo agent > a' } })
  const planned = async () => JSON.parse((await belay.cli('undo', '--dry-run', '--json')).stdout).files

  const yesterday = vi.spyOn(Date, 'now').mockReturnValue(Date.now() - 24 * 3_600_000)
  await refused('1').finally(() => yesterday.mockRestore())
  project.write({ a: 'mine\n' })
  await hook('UserPromptSubmit', { prompt: 'Good morning' })
  expect(await planned()).toEqual([])

  await refused('2')
  project.write({ a: 'mine again\n' })
  await hook('UserPromptSubmit', { prompt: 'I did it myself' })
  expect(await planned()).toEqual([{ path: 'a', action: 'restored', unpredicted: true }])
})
