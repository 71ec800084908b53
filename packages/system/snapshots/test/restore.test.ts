import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { expect, needs, test } from '#test'
import { edit, script, sh, succeeds } from '#test/undo'

for (const command of ['git reset --hard', 'git checkout -- .', 'git clean -fdx']) {
  test(`undo brings back what ${command} destroyed`, async ({ project, belay }) => {
    project.commit({ 'a.txt': 'committed\n', '.gitignore': '.env\n' })
    project.write({ 'a.txt': 'uncommitted\n', '.env': 'KEY=1\n', 'notes/new.md': 'untracked\n' })
    const before = project.tree()
    await sh(belay, command)
    const after = project.tree()
    expect(after).not.toEqual(before)

    expect(await succeeds(belay.cli('undo'))).toContain(`Undid step 1: bash ${command}`)
    expect(project.tree()).toEqual(before)
    await succeeds(belay.cli('redo'))
    expect(project.tree()).toEqual(after)
  })
}

test('bytes, modes, links, empty folders, renames and changes of type come back, with no repository', async ({
  project,
  belay,
}) => {
  const large = randomBytes(3 * 1024 * 1024)
  project.write({
    'run.sh': '#!/bin/sh\n',
    'private/key': 'k',
    'a/b/c.bin': Buffer.from([0, 255, 13, 10]),
    file: 'f',
    large,
    empty: '',
  })
  fs.chmodSync(project.path('run.sh'), 0o4750)
  fs.chmodSync(project.path('private'), 0o700)
  fs.mkdirSync(project.path('hollow'))
  fs.symlinkSync('run.sh', project.path('link'))
  fs.symlinkSync('nowhere', project.path('dangling'))
  const before = project.tree()

  await script(
    belay,
    `fs.chmodSync('run.sh', 0o600); fs.renameSync('a', 'z'); fs.writeFileSync('a', 'now a file'); fs.rmdirSync('hollow')
    for (const name of ['private', 'file', 'link', 'dangling', 'large', 'empty']) fs.rmSync(name, { recursive: true })
    fs.mkdirSync('file/deep', { recursive: true }); fs.writeFileSync('file/deep/x', 'x'); fs.symlinkSync('z', 'link')`,
  )
  const after = project.tree()
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual(before)
  await succeeds(belay.cli('redo'))
  expect(project.tree()).toEqual(after)
})

test('odd names come back, also one that is not UTF-8', async ({ project, belay }) => {
  const names = ['-rf', '*', 'a\nb', 'é 日本', '__proto__', 'x'.repeat(255), 'back\\slash']
  project.write(Object.fromEntries(names.map((name) => [`d/${name}`, name])))
  const raw = Buffer.concat([Buffer.from(project.path('d/caf')), Buffer.of(0xe9)])
  fs.writeFileSync(raw, 'latin')
  await sh(belay, 'rm -r d')
  await succeeds(belay.cli('undo'))
  expect(names.map((name) => project.read(`d/${name}`))).toEqual(names)
  expect(fs.readFileSync(raw, 'utf8')).toBe('latin')
})

test("nested repositories and .gitattributes change nothing, and the user's .git is never written", async ({
  project,
  belay,
}) => {
  project.commit({ '.gitattributes': '* text eol=lf\n', 'package.json': '{}', 'node_modules/.keep': '' })
  project.write({ 'crlf.txt': 'a\r\nb\r\n', 'inner/code.js': 'nested\n' })
  project.git('init', '-q', 'inner')
  const gitState = () => execFileSync('find', ['.git', '-printf', '%p %T@ %s\n'], { cwd: project.root }).toString()
  const [before, untouched] = [project.tree(), gitState()]

  await script(belay, `fs.rmSync('inner/code.js'); fs.writeFileSync('crlf.txt', 'x')`)
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual(before)
  expect(gitState()).toBe(untouched)
})

test('git reads what the store holds', async ({ project, belay }) => {
  project.write({ 'a.txt': 'precious\n' })
  const { ctx } = await belay.start()
  await edit(belay, 'a.txt', 'precious', 'gone')
  const id = ctx.snapshots.stepsSince(0)[0].changes[0].before.object
  expect(project.git('--git-dir', join(ctx.session.store.folder, 'snapshots'), 'cat-file', '-p', id)).toBe('precious')
})

test('undoing a write removes the folders that it made', async ({ project, belay }) => {
  await belay.call('write', { file_path: 'a/b/c.txt', content: 'new' })
  await succeeds(belay.cli('undo'))
  expect(project.tree()).toEqual({})
})

test('an edit through a link or of a hard-linked file is undone for every name', async ({ project, belay }) => {
  project.write({ real: 'one\n', first: 'one\n' })
  fs.symlinkSync('real', project.path('soft'))
  fs.linkSync(project.path('first'), project.path('second'))
  const before = project.tree()
  await edit(belay, 'soft', 'one', 'two')
  await edit(belay, 'first', 'one', 'two')
  expect(project.read('second')).toBe('two\n')
  await succeeds(belay.cli('undo', '--session', 'last'))
  expect(project.tree()).toEqual(before)
})

test('undo never writes through a link that has taken the place of a folder', async ({ project, belay }) => {
  project.write({ 'dir/a.txt': 'mine', '../outside/a.txt': 'theirs' })
  await sh(belay, 'rm dir/a.txt')
  fs.rmdirSync(project.path('dir'))
  fs.symlinkSync('../outside', project.path('dir'))

  expect(await belay.cli('undo')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('dir is no longer a folder'),
  })
  await succeeds(belay.cli('undo', '--force'))
  expect([project.read('dir/a.txt'), project.read('../outside/a.txt')]).toEqual(['mine', 'theirs'])
})

test('a change that keeps size and time is seen', async ({ project, belay }) => {
  project.write({ 'a.txt': 'aaaa' })
  fs.utimesSync(project.path('a.txt'), 1000, 1000)
  await script(belay, '')
  await script(belay, `fs.writeFileSync('a.txt', 'bbbb'); fs.utimesSync('a.txt', 1000, 1000)`)
  await succeeds(belay.cli('undo'))
  expect(project.read('a.txt')).toBe('aaaa')
})

const sql = (statements: string, ending = 'c.close()') =>
  `import sqlite3, os\nc = sqlite3.connect('app.db', isolation_level=None)\nfor s in ${JSON.stringify(statements.split(';'))}: print(c.execute(s).fetchall(), flush=True)\n${ending}`

test('an SQLite database comes back with its log, and whoever has it open is named', async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'python3')
  const python = (code: string) => execFileSync('python3', ['-c', code], { cwd: project.root }).toString()
  // Ending without closing leaves the rows in the write-ahead log alone.
  python(sql('pragma journal_mode=wal;create table t(x);insert into t values(1)', 'os._exit(0)'))
  const before = project.tree()
  project.write({ '../drop.py': sql('drop table t') })
  await sh(belay, 'python3 ../drop.py')
  expect(project.exists('app.db-wal')).toBe(false)

  const held = fs.openSync(project.path('app.db'), 'r')
  const { stderr } = await belay.cli('undo', '--path', 'app.db')
  fs.closeSync(held)
  expect(stderr).toContain(`The database app.db is open in process ${process.pid}`)
  expect(project.tree()).toEqual(before)
  expect(python(sql('select x from t'))).toBe('[(1,)]\n')
})

test('whoever still has a deleted database open is named when it comes back', async ({ project, belay }) => {
  project.write({ 'app.db': 'SQLite format 3\0 one' })
  const held = fs.openSync(project.path('app.db'), 'r+')
  await sh(belay, 'rm app.db')
  const { code, stderr } = await belay.cli('undo')
  fs.closeSync(held)
  expect([code, project.exists('app.db')]).toEqual([0, true])
  expect(stderr).toContain(`The database app.db is open in process ${process.pid}`)
})

test('a database is not put back beside a log that was written later', async ({ project, belay }) => {
  project.write({ 'app.db': 'SQLite format 3\0 one' })
  await script(belay, `fs.appendFileSync('app.db', ' two')`)
  project.write({ 'app.db-wal': 'later' })
  expect(await belay.cli('undo')).toMatchObject({ code: 1, stderr: expect.stringContaining('app.db-wal') })
})

test('an edit of a hard-linked file is on record for its other names, which may be gone by the undo', async ({
  project,
  belay,
}) => {
  project.write({ a: 'one\n' })
  const before = project.tree()
  await sh(belay, 'ln a b')
  await belay.call('edit', { file_path: 'a', old_string: 'one', new_string: 'two' })
  await sh(belay, 'rm a b')
  await succeeds(belay.cli('undo', '--session', 'last'))
  expect(project.tree()).toEqual(before)
})
