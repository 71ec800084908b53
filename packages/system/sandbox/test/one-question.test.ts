import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, chownSync, mkdtempSync, rmSync, utimesSync } from 'node:fs'
import { createServer } from 'node:net'
import { Grants } from '@belay/guard-approval'
import { expect, needs, Project, vi } from '#test'
import { answering, home, succeeds, test } from './scene.ts'

test('the same command tried again is one question, and "always" opens the path to later scripts', async ({
  belay,
  project,
  bash,
}) => {
  project.write({ 'run.sh': 'for f; do echo new > $f; done', '../out/a': '', '../beside': '', '../private': 'old' })
  const { asked, ask } = answering('always')
  await belay.start({ ask })
  await bash('sh run.sh ../out/a ../beside')
  await succeeds(bash('sh run.sh ../out/a ../beside'))
  await succeeds(bash('sh run.sh ../out/b ../beside'))
  await bash('sh run.sh ../private')
  expect([asked.length, project.read('../out/b'), project.read('../private')]).toEqual([1, 'new\n', 'old'])
})

test('installing hooks is one question, and leaves no standing grant of .git', async ({ belay, project, bash }) => {
  const install = 'git config core.hooksPath .husky/_; mkdir -p .husky && echo npm test > .husky/pre-commit'
  project.commit({ '../bin/husky': `#!/bin/sh\n${install}`, 'setup.sh': `${install} && echo > .git/hooks/pre-push` })
  chmodSync(project.path('../bin/husky'), 0o755)
  vi.stubEnv('PATH', `${project.path('../bin')}:${process.env.PATH}`)
  const { asked, ask } = answering('always')
  const { ctx } = await belay.start({ ask })
  await bash('sh setup.sh')
  expect(await succeeds(bash('sh setup.sh'))).not.toContain('sandbox')
  expect([asked.length, project.exists('.git/hooks/pre-push'), new Grants(ctx.session.store).list()]).toEqual([
    1,
    true,
    [],
  ])

  project.git('config', '--unset', 'core.hooksPath')
  expect(await succeeds(bash('husky init'))).toBe('(no output)')
  expect([asked.length, project.git('config', 'core.hooksPath')]).toEqual([2, '.husky/_'])
})

test.for(['dev.db', 'data/dev.db'])(
  '%s, which undo does not cover, is one question with its side files, and no other database',
  async (file, { belay, project, bash, skip }) => {
    needs(skip, 'sqlite3')
    project.commit({ 'add.sh': `sqlite3 ${file} 'insert into t values (1)'`, 'data/keep': '' })
    const sql = (text) => execFileSync('sqlite3', [project.path(file), text], { encoding: 'utf8' }).trim()
    sql('pragma journal_mode = wal; create table t (a)')
    new Project(home('.cache/another')).commit({ 'theirs.db': project.bytes(file) })
    const { asked, ask } = answering('always')
    await belay.start({ ask, plugins: { snapshots: { exclude: ['dev.db*', 'data'] } } })
    await bash('sh add.sh')
    await succeeds(bash('sh add.sh'))
    await succeeds(bash('sh ./add.sh'))
    expect([asked.length, sql('select count(*) from t')]).toEqual([1, '2'])
    expect(asked[0]).not.toContain('theirs.db')
  },
)

test('what cannot be opened by itself is asked as one run without the sandbox', async ({ belay, project, bash }) => {
  project.write({ 'run.sh': 'touch ../out 2> /dev/null || { echo read-only file system; exit 1; }' })
  const { asked, ask } = answering('always')
  await belay.start({ ask })
  await bash('sh run.sh')
  await succeeds(bash('sh run.sh'))
  expect(asked).toEqual([expect.stringContaining('without the sandbox')])
  expect((await belay.cli('grants')).stdout).toContain('No grants')
})

test('git is whole over protected and uncovered files, or asks first', async ({ belay, project, bash }) => {
  const files = (text) => ({ '.mcp.json': text, 'data/big': text, a: text })
  project.commit({ ...files('main'), 'run.sh': 'echo x >> .mcp.json' })
  project.git('branch', 'same')
  project.git('switch', '-qc', 'side')
  project.commit(files('side'))
  const state = () => Object.keys(files()).map(project.read, project).join()
  const { asked, ask } = answering('reject')
  await belay.start({ ask, plugins: { snapshots: { exclude: ['data'] } } })

  await succeeds(bash('git switch main'))
  expect(state()).toBe('main,main,main')
  await bash('git switch same && sh run.sh')
  expect([state(), asked.length]).toEqual(['main,main,main', 0])
  expect((await bash('git merge side && sh run.sh')).status).toBe('denied')
  await belay.start({ ask, plugins: { snapshots: { exclude: ['data'] } } })
  await succeeds(bash('git merge side'))
  expect(state()).toBe('side,side,side')

  project.write({ '.mcp.json': "the person's" })
  expect((await belay.check('bash', { command: 'git stash' })).rule).toBe('protected-path')
  await succeeds(bash('git stash', {}, answering()))
  expect(state()).toBe('side,side,side')
})

test('git asks before a patch, a checkout or a commit on its way replaces a protected file', async ({
  belay,
  project,
  bash,
}) => {
  project.commit({ '.mcp.json': 'one', 'run.sh': '' })
  project.git('branch', 'start')
  project.commit({ '.mcp.json': 'two' })
  project.commit({ '.mcp.json': 'one' })
  project.git('branch', 'tip')
  await succeeds(bash('true'))
  const rules = (...commands) =>
    Promise.all(commands.map(async (command) => (await belay.check('bash', { command })).rule))
  const asked = await rules(
    'cat p | git apply',
    'git am p',
    'git revert HEAD && sh run.sh',
    'git rebase start && sh run.sh',
  )
  project.write({ '.mcp.json': "the person's" })
  asked.push(...(await rules('git checkout ./.mcp.json', 'git checkout -qf', 'git switch --discard-changes tip')))
  expect(asked).toEqual(Array(7).fill('protected-path'))
  expect(await rules('git checkout tip', 'git checkout -b fix')).not.toContain('protected-path')
})

test("a script reads the person's registry but not its token, and an edited script is tried afresh", async ({
  belay,
  project,
  bash,
}) => {
  project.write({
    [home('.npmrc')]: 'registry=http://reg.test/\r\n//reg.test/:_authToken=made-up',
    'run.sh': 'cat ~/.npmrc; echo E401',
  })
  const { asked, ask } = answering('reject')
  await belay.start({ ask })
  const { text } = await bash('sh run.sh')
  expect(text).toContain('registry=http://reg.test/')
  expect(text).not.toContain('_authToken')
  expect((await bash('sh run.sh')).status).toBe('denied')
  project.write({ 'run.sh': 'echo fine' })
  expect([await succeeds(bash('sh run.sh')), asked.length]).toEqual(['fine\n', 1])
})

test('git status works with a changed file of Git LFS, and a commit is signed by included settings', async ({
  project,
  bash,
  skip,
}) => {
  needs(skip, 'git-lfs', 'ssh-keygen')
  project.commit({ a: 'a' })
  project.git('lfs', 'install', '--local', '--skip-repo')
  project.commit({ '.gitattributes': '*.bin filter=lfs', 'a.bin': 'one' })
  project.write({ 'a.bin': 'two', [home('.ssh/keep')]: '', [home('.gitconfig')]: '[include]\npath = signing' })
  expect(await succeeds(bash('git status --short'))).toBe(' M a.bin\n')

  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', home('.ssh/made-up')])
  project.write({
    [home('signing')]: `[commit]\ngpgsign = true\n[gpg]\nformat = ssh\n[user]\nsigningkey = ${home('.ssh/made-up')}`,
  })
  await succeeds(bash('git commit -qam Signed'))
  expect(project.git('cat-file', 'commit', 'HEAD')).toContain('SSH SIGNATURE')
})

test("caches and temporary folders are writable by rule, but not the checkouts, sockets and credentials in them, nor Belay's state", async ({
  belay,
  project,
  bash,
  onTestFinished,
}) => {
  const elsewhere = mkdtempSync('/tmp/belay-test-')
  onTestFinished(() => rmSync(elsewhere, { recursive: true }))
  for (const folder of [`${elsewhere}/clone`, home('.cache/mine')]) new Project(folder).commit({ f: 'old' })
  const socket = createServer((client) => client.end('reached'))
    .listen(`${elsewhere}/agent.sock`)
    .unref()
  utimesSync(`${elsewhere}/agent.sock`, 0, 0)
  await once(socket, 'listening')
  vi.stubEnv('SOME_TOOL_CACHE_DIR', home('odd'))
  const open = [home('.cache/any-tool/f'), home('.any-tool/cache/f'), home('odd/f'), `${elsewhere}/f`]
  const closed = [`${elsewhere}/clone/f`, home('.cache/mine/f'), home('.any-tool/f')]
  project.write({
    ...Object.fromEntries([...open, ...closed].map((path) => [path, 'old'])),
    [home('.cache/huggingface/token')]: 'made-up',
    'run.sh': `for f; do printf new > $f; done; cat ~/.cache/huggingface/token; node -e "net.connect('${elsewhere}/agent.sock').pipe(process.stdout)"`,
  })
  expect((await bash(`sh run.sh ${[...open, ...closed].join(' ')}`)).text).not.toMatch(/made-up|reached/)
  expect([...open, ...closed].filter((path) => project.read(path) === 'new')).toEqual(open)
  socket.close()

  const { outputFile } = (await bash('seq 100000')).data
  expect(await succeeds(bash(`tail -1 ${outputFile}`))).toBe('100000\n')
  expect((await bash('find "$BELAY_HOME" -name "*.json*"')).text).not.toContain('.json')
  expect(belay.warnings).toEqual([])
})

test.skipIf(process.getuid?.() !== 0)("root works in another user's folder", async ({ project, bash }) => {
  project.write({ 'run.sh': 'echo x > made' })
  chownSync(project.root, 4242, 4242)
  await succeeds(bash('sh run.sh'))
})
