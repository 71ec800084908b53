import * as fs from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from '#test'
import { edit, numbered, script, sh, succeeds, until } from '#test/undo'
import { openFiles } from '../src/open-files.ts'

const startServer = (belay) => sh(belay, `node -e 'setInterval(() => {}, 1000)'`, { run_in_background: true })

/** Runs `command`, and calls `meanwhile` after its snapshot has been taken and before the call ends. */
async function during(belay, command: string, meanwhile: () => void) {
  const { ctx } = await belay.runtime()
  const stop = ctx.hooks.register({ name: 'meanwhile', phase: 'record', order: 200, before: () => void meanwhile() })
  await sh(belay, command)
  stop()
}

test("undo takes the agent's last step, and nothing that the person wrote while a server ran", async ({
  project,
  belay,
}) => {
  project.commit({ 'a.txt': numbered(20), 'b.txt': 'b\n' })
  await startServer(belay)
  await edit(belay, 'a.txt', 'line 2\n', 'agent\n')
  project.write({
    'NOTES.md': 'mine\n',
    'b.txt': 'edited\n',
    'a.txt': project.read('a.txt').replace('line 18', 'user'),
  })

  const diff = await belay.cli('diff')
  expect(diff.stdout.match(/^[+-][^+-].*/gm)).toEqual(['-line 2', '+agent'])
  expect(diff.stderr).toContain('NOTES.md')
  expect(await succeeds(belay.cli('budget', '--json'))).not.toContain('NOTES.md')
  expect(await succeeds(belay.cli('log'))).toContain('step 2 (background): perhaps NOTES.md, a.txt, b.txt')

  const output = await succeeds(belay.cli('undo'))
  expect(output).toContain("may not be the agent's: NOTES.md, b.txt\n")
  expect(output).toContain('belay undo 2 --all')
  expect(['a.txt', 'b.txt', 'NOTES.md'].map((name) => project.read(name))).toEqual([
    numbered(20).replace('line 18', 'user'),
    'edited\n',
    'mine\n',
  ])
  expect(await belay.cli('undo')).toMatchObject({ code: 1, stderr: expect.stringContaining('NOTES.md') })

  await succeeds(belay.cli('undo', '2', '--all'))
  expect(project.exists('NOTES.md')).toBe(false)
  await succeeds(belay.cli('redo'))
  expect(project.read('NOTES.md')).toBe('mine\n')
})

test("the person's files do not count against the budget", async ({ project, belay }) => {
  project.commit()
  await startServer(belay)
  project.write(Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`mine-${n}.js`, numbered(100)])))
  expect((await sh(belay, 'echo x > one.js')).notes).toEqual([])
})

test("--all adds to the agent's latest step", async ({ project, belay }) => {
  await startServer(belay)
  await sh(belay, 'touch first')
  await sh(belay, 'touch second')
  project.write({ generated: '' })
  await succeeds(belay.cli('undo', '--all'))
  expect(Object.keys(project.tree())).toEqual(['first'])
})

test('undo of a range brings back what was deleted while a task ran, and removes nothing', async ({
  project,
  belay,
}) => {
  project.write({ 'data/precious': 'keep me' })
  await startServer(belay)
  await sh(belay, 'touch own')
  fs.rmSync(project.path('data'), { recursive: true })
  project.write({ mine: 'mine' })
  await succeeds(belay.cli('undo', '--since', '1'))
  expect([project.read('data/precious'), project.read('mine'), project.exists('own')]).toEqual([
    'keep me',
    'mine',
    false,
  ])
})

test('what changes outside the footprint of a fully known call is left and named', async ({ project, belay }) => {
  project.commit({ '.gitignore': '*.log\n', 'src/a.js': 'a', 'dev.log': 'one\n' })
  await during(belay, 'rm -r src', () => project.write({ 'dev.log': 'one\ntwo\n', 'mine.md': 'mine' }))
  project.write({ 'dev.log': 'one\ntwo\nthree\n' })
  expect(await succeeds(belay.cli('undo', '--all'))).toContain('does not write there: dev.log, mine.md')
  expect(['src/a.js', 'dev.log', 'mine.md'].map((name) => project.read(name))).toEqual([
    'a',
    'one\ntwo\nthree\n',
    'mine',
  ])

  await succeeds(belay.cli('undo', '--all', '--path', 'mine.md'))
  expect(project.exists('mine.md')).toBe(false)
})

test.for(['git checkout -- .', `node -e "require('fs').writeFileSync('notes', '')"`])(
  "the person's saves while a server ran come back after %s",
  async (command, { project, belay }) => {
    project.commit({ notes: 'committed' })
    await startServer(belay)
    for (const name of ['one', 'two']) {
      project.write({ notes: `saved before ${name}` })
      await sh(belay, `touch ${name}`)
    }
    await sh(belay, command)
    await succeeds(belay.cli('undo'))
    expect([project.read('notes'), project.exists('two')]).toEqual(['saved before two', true])
  },
)

test.for(['git checkout -- .', 'chmod -R u+w src'])(
  "a task that began with %s does not own the person's later edits",
  async (command, { project, belay }) => {
    project.commit({ 'src/a': 'a', 'src/b': 'b' })
    await sh(belay, `${command}; touch ../ready; sleep 600`, { run_in_background: true })
    await until(() => project.exists('../ready'))
    await sh(belay, 'touch own')
    project.write({ 'src/a': 'edited', 'src/mine': 'mine' })
    await succeeds(belay.cli('undo'))
    expect([project.read('src/a'), project.read('src/mine'), project.exists('own')]).toEqual(['edited', 'mine', false])
  },
)

test('a call that only deletes owns no new file', async ({ project, belay }) => {
  project.write({ 'src/a': 'a' })
  const running = sh(belay, 'rm -r src; until [ -e ../go ]; do sleep 0.02; done')
  await until(() => !project.exists('src'))
  project.write({ 'src/mine': 'mine', '../go': '' })
  await running
  await succeeds(belay.cli('undo'))
  expect([project.read('src/a'), project.read('src/mine')]).toEqual(['a', 'mine'])
})

test('--last-turn stops at a turn in which a task may have deleted a file', async ({ project, belay }) => {
  const { session } = (await belay.runtime()).ctx
  project.write({ notes: 'notes' })
  await session.prompt('First')
  await sh(belay, 'touch good')
  await session.prompt('Second')
  await startServer(belay)
  fs.rmSync(project.path('notes'))
  expect((await session.stop()).join()).toContain('perhaps not by the agent, so undo needs --all: notes')
  await succeeds(belay.cli('undo', '--last-turn'))
  expect(Object.keys(project.tree())).toEqual(['good', 'notes'])
})

test('a write into a folder is undone where it followed a link', async ({ project, belay }) => {
  project.write({ 'src/a': 'new', 'other/a': 'precious', 'dst/src/b': '' })
  fs.symlinkSync('../../other/a', project.path('dst/src/a'))
  await sh(belay, 'cp -r src dst')
  expect(project.read('other/a')).toBe('new')
  await succeeds(belay.cli('undo'))
  expect(project.read('other/a')).toBe('precious')
})

test.runIf(process.platform === 'linux')(
  'a file that is held open for writing is left, unless it was deleted',
  async ({ project, belay }) => {
    project.write({ 'dev.log': 'one\n', 'old.log': 'old\n', 'read.txt': 'read' })
    const open = ['dev.log', 'old.log'].map((name) => fs.openSync(project.path(name), 'a'))
    open.push(fs.openSync(project.path('read.txt'), 'r'))
    await script(
      belay,
      `fs.appendFileSync('dev.log', 'two\\n'); fs.rmSync('old.log'); fs.writeFileSync('read.txt', 'x')`,
    )
    for (const fd of open) fs.closeSync(fd)
    const { left } = JSON.parse(await succeeds(belay.cli('undo', '--json')))
    expect(left).toEqual([{ path: 'dev.log', owner: 'perhaps', step: 1 }])
    expect(['dev.log', 'old.log', 'read.txt'].map((name) => project.read(name))).toEqual([
      'one\ntwo\n',
      'old\n',
      'read',
    ])
  },
)

test('a file that a background task keeps changing does not stand in the way', async ({ project, belay }) => {
  const grow = () => fs.appendFileSync(project.path('dev.log'), 'more\n')
  await startServer(belay)
  for (const name of ['a', 'b']) {
    grow()
    await during(belay, `node -e "require('fs').writeFileSync('${name}', '')"`, grow)
  }
  grow()
  await succeeds(belay.cli('undo'))
  expect([project.exists('a'), project.exists('b'), project.read('dev.log')]).toEqual([true, false, 'more\n'.repeat(5)])
})

test("the log that a server's command names does not become the latest step", async ({ project, belay }) => {
  const server = `setInterval(() => require('fs').existsSync('../go') && console.log('served'), 10)`
  await sh(belay, `node -e "${server}" > dev.log`, { run_in_background: true })
  await until(() => project.exists('dev.log'))
  await sh(belay, 'touch own')
  project.write({ '../go': '' })
  await until(() => project.read('dev.log') !== '')
  await succeeds(belay.cli('undo'))
  expect(Object.keys(project.tree())).toEqual(['dev.log'])
})

test('a background step of version 1 is read by the same rule', async ({ project, belay }) => {
  const { ctx } = await belay.runtime()
  await startServer(belay)
  project.write({ mine: 'mine' })
  await ctx.snapshots.settle()
  const file = join(ctx.session.store.folder, 'snapshots/steps/1.json')
  const { value } = JSON.parse(fs.readFileSync(file, 'utf8'))
  for (const change of value.changes) delete change.owner
  fs.writeFileSync(file, JSON.stringify({ version: 1, value }))

  expect((await belay.cli('undo')).code).toBe(1)
  expect(project.exists('mine')).toBe(true)
  await succeeds(belay.cli('undo', '--all'))
  expect(project.exists('mine')).toBe(false)
})

test('what lsof lists counts even though it exits with 1', ({ project }) => {
  project.write({
    'bin/lsof': `#!/bin/sh\nprintf 'p7\\nf3\\nau\\nn/w/app.db\\np8\\nf4\\nar\\nn/w/app.db\\n'; exit 1\n`,
  })
  fs.chmodSync(project.path('bin/lsof'), 0o755)
  vi.stubEnv('PATH', project.path('bin'))
  expect(openFiles(['/w/app.db', '/w/app.db-journal'], 'darwin')).toEqual([
    { path: '/w/app.db', pid: 7, writes: true },
    { path: '/w/app.db', pid: 8, writes: false },
  ])
})

test('a file that undo has restored, and that a task then deletes, comes back with the session', async ({
  project,
  belay,
}) => {
  project.write({ 'src/a': 'a' })
  await belay.start({ session: 's' })
  await startServer(belay)
  await sh(belay, 'rm -r src')
  await succeeds(belay.cli('undo'))
  fs.rmSync(project.path('src/a'))
  await succeeds(belay.cli('undo', '--session', 's'))
  expect(project.read('src/a')).toBe('a')
})
