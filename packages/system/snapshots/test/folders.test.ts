import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { expect, test, vi } from '#test'
import { edit, script, sh, succeeds } from '#test/undo'

const PACKAGES = Object.fromEntries(
  Array.from({ length: 30 }, (_, index) => [`node_modules/p${index}/index.js`, `${index}`]),
)

test.for(['mv node_modules nm.bak', `node -e "require('fs').renameSync('node_modules', 'nm.bak')"`])(
  '`%s` saves nothing of the folder, and undo moves it back',
  async (command, { project, belay }) => {
    project.write({ 'package.json': '{}', ...PACKAGES })
    const before = project.tree()
    const { ctx } = await belay.start()
    expect((await sh(belay, command)).text).not.toContain('does not cover')
    const after = project.tree()
    await sh(belay, 'touch later')
    expect((await ctx.snapshots.summary()).files).toBe(2)
    await succeeds(belay.cli('undo'))
    await succeeds(belay.cli('undo'))
    expect(project.tree()).toEqual(before)
    await succeeds(belay.cli('redo'))
    expect(project.tree()).toEqual(after)
  },
)

test('a moved folder takes back the uncovered folders in it', async ({ project, belay }) => {
  project.write({ 'web/package.json': '{}', 'web/node_modules/a/index.js': 'a' })
  project.git('-C', 'web', 'init', '-q')
  const before = project.tree()
  await sh(belay, 'mkdir apps && mv web apps/site')
  await succeeds(belay.cli('undo'))
  expect([project.tree(), project.exists('web/.git/HEAD')]).toEqual([before, true])
})

test('a moved folder whose place is taken stays, and so does what has taken it', async ({ project, belay }) => {
  project.write({ 'package.json': '{}', ...PACKAGES })
  await sh(belay, 'mv node_modules nm.bak')
  project.write({ 'node_modules/new/index.js': 'new' })
  const before = project.tree()
  expect(await belay.cli('undo')).toMatchObject({ code: 1, stderr: expect.stringContaining('was not moved back') })
  expect(project.tree()).toEqual(before)
})

test('a new folder that gets the inode of a deleted one is not taken for it', async ({ project, belay }) => {
  project.write({ 'package.json': '{}' })
  fs.mkdirSync(project.path('node_modules'))
  await sh(belay, 'rmdir node_modules; mkdir src; echo a > src/a')
  await succeeds(belay.cli('undo'))
  expect(Object.keys(project.tree())).toEqual(['package.json'])
})

test('a folder that was set aside is covered after a day', async ({ project, belay, onTestFinished }) => {
  project.write({ 'package.json': '{}', ...PACKAGES })
  const { ctx } = await belay.start()
  await sh(belay, 'mv node_modules kept')
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 25 * 3_600_000 })
  onTestFinished(() => void vi.useRealTimers())
  expect(await ctx.snapshots.gaps()).toEqual([])
})

test.for([
  (belay) => edit(belay, 'node_modules/a/index.js', 'shared', 'mine'),
  (belay) => sh(belay, 'echo mine > node_modules/a/index.js'),
])("a write to a package leaves pnpm's store as it was (%#)", async (write, { project, belay }) => {
  project.write({ 'package.json': '{}', '../store/file': 'shared\n', 'node_modules/a/package.json': '{}' })
  fs.linkSync(project.path('../store/file'), project.path('node_modules/a/index.js'))
  await belay.call('read', { file_path: 'node_modules/a/index.js' })
  await write(belay)
  expect([project.read('node_modules/a/index.js'), project.read('../store/file')]).toEqual(['mine\n', 'shared\n'])
})

test.for([{}, { 'tool/CACHEDIR.TAG': '' }])(
  "the person's code beside a pyvenv.cfg is covered (%j)",
  async (more, { project, belay }) => {
    const venv = (name: string) => ({
      [`${name}/pyvenv.cfg`]: '',
      [`${name}/bin/activate`]: '',
      [`${name}/lib/python3.12/site-packages/a.py`]: '',
    })
    project.write({ ...venv('tool'), ...venv('.venv'), ...more, 'tool/main.py': 'mine', 'tool/lib/own.py': 'mine too' })
    const { ctx } = await belay.start()
    expect((await ctx.snapshots.gaps()).map(({ path }) => path).sort()).toEqual(
      ['.venv', 'tool/lib/python3.12/site-packages'].map((name) => project.path(name)),
    )
    await sh(belay, 'rm -rf tool')
    await succeeds(belay.cli('undo'))
    expect([project.read('tool/main.py'), project.read('tool/lib/own.py')]).toEqual(['mine', 'mine too'])
  },
)

test('a path that is too long for the system is said to be uncovered', async ({ project, belay }) => {
  const deep = `for (let i = 0; i < 22; i++) { fs.mkdirSync('d'.repeat(200)); process.chdir('d'.repeat(200)) }`
  const top = 'd'.repeat(200)
  try {
    expect((await script(belay, `${deep}; fs.writeFileSync('x', 'x')`)).text).toContain('longer than the system allows')
    expect(await belay.check('bash', { command: `rm -r ${top}` })).toMatchObject({
      decision: 'ask',
      reason: expect.stringContaining('longer than the system allows'),
    })
  } finally {
    execFileSync('rm', ['-rf', project.path(top)])
  }
})
