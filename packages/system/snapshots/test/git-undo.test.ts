import * as fs from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, needs, Project, test, vi } from '#test'
import { sample } from '#test/long'
import { collectGarbage, fsck, gitState } from '#test/repository'
import { Terminal } from '#test/terminal'
import { edit, succeeds } from '#test/undo'

/** Runs a command as the agent, with nobody to ask. */
async function unasked(belay, command: string) {
  const result = await belay.call('bash', { command })
  expect(result.status, result.text).toBe('ok')
  return result
}

/** Two branches that conflict, a tag, two stashes, and changes that are staged, unstaged and only intended. */
function history(project: Project, ...init: string[]) {
  project.git('init', '-q', ...init)
  project.commit({ a: 'base\n', 'src/b': 'b\n' })
  project.git('switch', '-qc', 'feat')
  for (const name of ['a', 'f2', 'f3']) project.commit({ [name]: `feat ${name}\n` })
  project.git('tag', '-a', '-m', 'One', 'v1')
  project.git('switch', '-q', 'main')
  project.commit({ a: 'main\n' })
  for (const name of ['older', 'newer']) {
    project.write({ 'src/b': `${name}\n` })
    project.git('stash', 'push', '-qm', `${name} work`)
  }
}

function dirty(project: Project) {
  project.write({ 'src/b': 'only staged\n', planned: 'planned\n' })
  project.git('add', 'src/b')
  project.git('add', '-N', 'planned')
  project.write({ 'src/b': 'unstaged\n' })
}

/** Each command is a step, which is undone after a gc and then redone. */
async function roundTrip(project: Project, belay, commands: string[]) {
  const states = [gitState(project)]
  for (const command of commands) {
    await unasked(belay, command)
    states.push(gitState(project))
    expect(states.at(-1)).not.toEqual(states.at(-2))
  }
  for (const state of states.slice(0, -1).reverse()) {
    collectGarbage(project)
    await succeeds(belay.cli('undo', '--git'))
    expect([gitState(project), fsck(project)]).toEqual([state, ''])
  }
  for (const state of states.slice(1)) {
    collectGarbage(project)
    await succeeds(belay.cli('redo'))
    expect([gitState(project), fsck(project)]).toEqual([state, ''])
  }
}

test.for(
  sample(
    [
      ['git stash pop && git reset --hard'],
      ['git tag -d v1', 'git branch -D feat', 'git stash drop stash@{1}', 'git stash clear'],
      ['git switch feat', 'git rebase main', 'git rebase --skip'],
      ['git commit --amend -m Other', 'git reset --soft HEAD~1', 'git commit -m Again'],
      ['git merge feat', 'git checkout --theirs a && git add a', 'git commit --no-edit'],
      ['git cherry-pick feat~2 feat~1', 'git cherry-pick --abort', 'git revert --no-commit HEAD'],
      ['git switch --detach feat', 'git commit --allow-empty -m Loose', 'git switch main'],
      ['git symbolic-ref refs/heads/feat refs/heads/main'],
      ['git format-patch -1 --stdout v1~2 > p', 'git am -3 p', 'git am --abort'],
      ['git switch --orphan fresh', 'git commit --allow-empty -m First', 'git branch -M feat'],
      ['git branch -m feat feat/one', 'git notes add -m note', 'git update-ref refs/heads/main HEAD~1'],
    ],
    2,
  ),
)('no question, and undone after a gc: %j', async (commands, { project, belay }) => {
  history(project)
  await roundTrip(project, belay, commands)
})

test.for(['git reset --hard', 'git stash', 'git commit -am All', 'git rm -rf --cached src'])(
  'what is only staged comes back after `%s`',
  async (command, { project, belay }) => {
    history(project)
    dirty(project)
    if (command === 'git stash') project.git('rm', '-q', '--cached', 'planned')
    await roundTrip(project, belay, [command])
  },
)

const SOME = [
  'git stash pop && git reset --hard HEAD~1',
  'git tag -d v1 && git branch -D feat',
  'echo new > new && git add new',
]

test('a SHA-256 repository', async ({ project, belay }) => {
  history(project, '--object-format=sha256')
  await roundTrip(project, belay, SOME)
})

test('a reftable repository', async ({ project, belay, skip }) => {
  const recent = process.env.BELAY_TEST_GIT
  if (recent) vi.stubEnv('PATH', recent + delimiter + process.env.PATH)
  const [major = 0, minor = 0] = project.git('version').match(/\d+/g).map(Number)
  if (major === 2 && minor < 45) needs(skip, 'git 2.45 or later')
  history(project, '--ref-format=reftable')
  await roundTrip(project, belay, [
    'git cherry-pick feat~2',
    'git reset --hard && git stash drop',
    'git switch feat',
    'git tag -d v1 && git reset --hard HEAD~1',
  ])
  await edit(belay, 'a', 'feat', 'edited')
  await unasked(belay, 'git commit -am Edit')
  await succeeds(belay.cli('undo'))
  expect(project.read('a')).toBe('feat a\n')
})

test('a linked worktree', async ({ project, belay }) => {
  const main = new Project(project.path('../main'))
  history(main)
  main.git('worktree', 'add', '-qb', 'linked', project.root)
  await roundTrip(project, belay, [...SOME, 'git commit -m New'])
})

test('a shallow clone with a sparse checkout', async ({ project, belay }) => {
  const origin = new Project(project.path('../origin'))
  history(origin)
  origin.commit({ 'docs/c': 'c' })
  project.git('clone', '-q', '--depth=2', `file://${origin.root}`, '.')
  project.git('sparse-checkout', 'set', 'src')
  await roundTrip(project, belay, [
    'git commit --amend -m Other',
    'git reset --hard HEAD~1',
    'git reset --hard origin/main',
    'git sparse-checkout set docs',
  ])
})

test('Git LFS', async ({ project, belay, skip }) => {
  needs(skip, 'git-lfs')
  project.git('init', '-q')
  project.git('lfs', 'install', '--local')
  project.commit({ '.gitattributes': '*.bin filter=lfs -text\n', 'a.bin': 'one' })
  project.commit({ 'a.bin': 'two' })
  await roundTrip(project, belay, ['git reset --hard HEAD~1'])
})

test('the first commit of all', async ({ project, belay }) => {
  project.git('init', '-q')
  project.write({ a: 'a' })
  await roundTrip(project, belay, ['git add a', 'git commit -m First'])
})

test("log, diff and a dry run speak git's words, and plain undo passes over git and names the way", async ({
  project,
  belay,
}) => {
  history(project)
  await edit(belay, 'a', 'main', 'edited')
  await unasked(belay, 'git checkout -b x')
  await unasked(belay, 'git branch -f feat feat~3 && git stash drop')
  const words = /feat: 3 commits dropped.*stash@\{0\} removed \(On main: newer work\)/s
  for (const command of [['log'], ['diff'], ['undo', '--git', '--dry-run']])
    expect(await succeeds(belay.cli(...command))).toMatch(words)
  expect(JSON.parse(await succeeds(belay.cli('diff', '--json'))).map(({ path }) => path)).toEqual(['a'])

  const { refs, stashes } = gitState(project)
  expect(await succeeds(belay.cli('undo'))).toMatch(
    /Undid step 1.*`belay undo 3 --git` takes back feat: 3 commits.*`belay undo 2 --git`/s,
  )
  expect([project.read('a'), gitState(project)]).toMatchObject(['main\n', { refs, stashes }])
  await succeeds(belay.cli('undo', '3', '--git'))
  expect((await unasked(belay, 'true')).text).toMatch(
    /taken back what you did to git, with this effect: feat: 3 commits added/,
  )
})

test.for([['--since', '1'], ['--turn'], ['--last-turn'], ['--session', 's'], ['--since', '1', '--path', 'a']])(
  '--git works with %j',
  async (flags, { project, belay }) => {
    history(project)
    const before = gitState(project)
    await belay.start({ session: 's' })
    for (const command of [
      'echo 1 > a && git commit -am One',
      'echo 2 > a && git commit -a --amend -m Two',
      'git reset --hard HEAD~2',
    ])
      await unasked(belay, command)
    const after = gitState(project)
    collectGarbage(project)
    await succeeds(belay.cli('undo', '--git', ...flags))
    expect(gitState(project)).toEqual(before)
    await succeeds(belay.cli('redo'))
    expect(gitState(project)).toEqual(after)
  },
)

test('after a rebase, the advice of plain undo leads back', async ({ project, belay }) => {
  history(project)
  project.git('switch', '-q', 'feat')
  const before = gitState(project)
  for (const command of ['git rebase main', 'git rebase --skip']) await unasked(belay, command)
  for (let round = 0; round < 2; round++) {
    const [, advice] = /To go back: belay (.*)/.exec((await belay.cli('undo')).stderr)
    await succeeds(belay.cli(...advice.split(' ')))
  }
  expect(gitState(project)).toEqual(before)
})

const savedPack = async (belay) => {
  const { ctx } = await belay.runtime()
  const { object } = ctx.snapshots.stepsSince(0)[0].repository.pack
  return join(ctx.session.store.folder, 'snapshots/objects', object.slice(0, 2), object.slice(2))
}

test.for([
  ['main has moved since step 1', (project) => project.commit({ mine: 'mine' })],
  [
    'main is checked out in',
    (project) => [project.git('switch', '-q', '--detach'), project.git('worktree', 'add', '-q', '../wt', 'main')],
  ],
  ['index.lock is held', (project) => project.write({ '.git/index.lock': '' })],
  [
    'a in the index has changed since step 1',
    (project) => [project.write({ a: 'staged' }), project.git('add', 'a'), project.write({ a: 'base\n' })],
  ],
  ['the git objects of step 1 cannot be read', async (_, belay) => fs.writeFileSync(await savedPack(belay), 'damaged')],
  [
    'main needs objects that are neither',
    async (project, belay) => [
      project.git('stash', 'clear'),
      collectGarbage(project),
      fs.rmSync(await savedPack(belay)),
    ],
  ],
])('nothing changes, because %s', async ([said, meanwhile], { project, belay }) => {
  history(project)
  await unasked(belay, 'git reset --hard HEAD~1')
  await meanwhile(project, belay)
  const before = gitState(project)
  expect(await belay.cli('undo', '--git')).toMatchObject({ code: 1, stderr: expect.stringContaining(said) })
  expect([gitState(project), fsck(project)]).toEqual([before, ''])
})

test('a saved history whose base is gone never gets into the repository', async ({ project, belay }) => {
  history(project)
  project.git('tag', '-d', 'v1')
  project.git('branch', 'base', 'feat~1')
  await unasked(belay, 'git branch -D feat')
  project.git('branch', '-D', 'base')
  collectGarbage(project)
  expect((await belay.cli('undo', '--git', '--force')).stderr).toContain('feat needs objects')
  expect([project.git('branch', '--list', 'feat'), project.git('fsck', '--no-progress')]).toEqual(['', ''])
})

test("a forced undo saves the person's commit, and redo returns it", async ({ project, belay }) => {
  history(project)
  await unasked(belay, 'git commit --allow-empty -m Agent')
  project.git('commit', '-q', '--allow-empty', '-m', 'Mine')
  const before = gitState(project)
  await succeeds(belay.cli('undo', '--git', '--force'))
  collectGarbage(project)
  await succeeds(belay.cli('redo'))
  expect(gitState(project)).toEqual(before)
})

test("the person's later stash and staging stay, and no hook runs", async ({ project, belay }) => {
  history(project)
  await unasked(belay, 'git stash drop && git commit --allow-empty -m Agent')
  project.write({ a: 'mine\n' })
  project.git('stash', 'push', '-qm', 'mine')
  project.write({ staged: 'staged' })
  project.git('add', 'staged')
  for (const hook of ['reference-transaction', 'post-index-change', 'post-checkout'])
    fs.writeFileSync(project.path(`.git/hooks/${hook}`), '#!/bin/sh\ntouch ran', { mode: 0o755 })
  await succeeds(belay.cli('undo', '--git'))
  expect(project.exists('ran')).toBe(false)
  expect(project.git('stash', 'list', '--format=%gs')).toBe('On main: mine\nOn main: newer work\nOn main: older work')
  expect(project.git('diff', '--cached', '--name-only')).toBe('staged')
})

test('undo says that the remote still has a pushed commit', async ({ project, belay }) => {
  history(project)
  project.git('init', '-q', '--bare', '../remote')
  project.git('remote', 'add', 'origin', '../remote')
  await unasked(belay, 'git commit --allow-empty -m Agent')
  project.git('push', '-q', 'origin', 'main')
  const pushed = project.git('rev-parse', 'origin/main')
  expect(await belay.cli('undo', '--git')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/The remote still has.*origin\/main/),
  })
  expect(project.git('rev-parse', 'origin/main')).toBe(pushed)
})

test.for([
  'git push',
  'git gc --prune=now',
  'git reflog expire --expire=now --all',
  'rm -rf .git',
  'git branch -D feat && git gc',
  'git -C nested branch -D feat',
  'cd nested && git commit --amend -m x',
  'git branch -rD origin/main',
  'git update-ref -d refs/remotes/origin/main',
  'git config core.hooksPath x',
  'echo x > .git/hooks/pre-commit',
  'git worktree remove -f ../wt',
  'git lfs prune',
  'git update-ref -d refs/heads/wt',
  'git checkout -B wt main',
  'cd nested && git stash pop && git reset --hard',
  'git reset --hard --recurse-submodules',
])('`%s` still asks', async (command, { project, belay }) => {
  project.commit({ a: 'a' })
  new Project(project.path('nested')).commit()
  project.git('worktree', 'add', '-q', '../wt')
  expect((await belay.check('bash', { command })).decision).toBe('ask')
})

test('history asks where it is not recorded: with undo off, and in a partial clone', async ({ project, belay }) => {
  history(project)
  const verdict = async () => (await belay.check('bash', { command: 'git branch -D feat' })).rule
  project.git('config', 'remote.origin.promisor', 'true')
  expect(await verdict()).toBe('git-history')
  project.git('config', '--unset', 'remote.origin.promisor')
  await belay.start({ plugins: { 'guard-undo': false, 'guard-budget': false } })
  expect(await verdict()).toBe('git-history')
})

test('a command that leaves git alone starts no git process', async ({ project, belay }) => {
  history(project)
  await belay.start({ plugins: { 'guard-budget': false } })
  await unasked(belay, 'git commit --allow-empty -m Agent')
  // A view that was read in the same tick of the clock as the commit is read once more.
  await unasked(belay, 'node -e 0')
  project.write({ '../bin/git': `#!/bin/sh\necho "$@" >> ${project.path('../calls')}` })
  fs.chmodSync(project.path('../bin/git'), 0o755)
  vi.stubEnv('PATH', project.path('../bin') + delimiter + process.env.PATH)
  await unasked(belay, `node -e "require('fs').writeFileSync('x', '')"`)
  expect(project.exists('../calls')).toBe(false)
})

test.for([
  ['./release.sh', { 'release.sh': '#!/bin/sh\ngit commit -q --allow-empty -m Release && git tag v2' }],
  [
    'npm run -s release',
    {
      'package.json': '{"scripts":{"release":"node tool.js"}}',
      'tool.js': "require('child_process').execFileSync('git', ['branch', '-D', 'feat'])",
    },
  ],
])('what `%s` does to git in the sandbox is recorded', async ([command, files], { project, belay, skip }) => {
  needs(skip, 'bwrap')
  vi.stubEnv('BELAY_SANDBOX', undefined)
  history(project)
  project.write(files)
  fs.chmodSync(project.path(Object.keys(files)[0]), 0o755)
  await roundTrip(project, belay, [command])
  expect(fs.readdirSync(project.path('.git')).filter((name) => name.includes('belay'))).toEqual([])
})

test.for([
  'rm -rf .git',
  'mv .git old && rm -rf old',
  'rm -rf .git; git init -q; git add -A; git commit -qm Fresh',
  'git branch -D feat; git tag -d v1; git reflog expire --expire=now HEAD; git gc -q --prune=now',
])(
  'a sandboxed script loses no history by `%s`, and changes no hook or setting',
  async (text, { project, belay, skip }) => {
    needs(skip, 'bwrap')
    vi.stubEnv('BELAY_SANDBOX', undefined)
    history(project)
    project.write({
      'run.sh': `git tag x; echo x > .git/hooks/pre-commit; git config core.pager x; ${text}; echo . > .git/commondir`,
    })
    const [before, config] = [gitState(project), project.read('.git/config')]
    await unasked(belay, `node -e "require('child_process').spawnSync('sh', ['run.sh'])"`)
    await belay.cli('undo', '--git')
    expect([gitState(project), fsck(project)]).toEqual([before, ''])
    expect([
      project.read('.git/config'),
      project.exists('.git/hooks/pre-commit') || project.exists('.git/commondir'),
    ]).toEqual([config, false])
  },
)

test.for([
  ['y', 'Undid step 2', '2'],
  ['', 'Undid step 1', '3'],
])('a terminal offers the git step first (%j)', async ([answer, said, commits], { project, belay, skip }) => {
  needs(skip, 'python3')
  history(project)
  await edit(belay, 'a', 'main', 'edited')
  await unasked(belay, 'git commit -am Edit')
  const terminal = new Terminal(project, 'undo')
  expect(await terminal.until('Take that back too?')).toContain('main: 1 commit added')
  await terminal.say(answer)
  await terminal.until(said)
  expect([await terminal.exit, project.git('rev-list', '--count', 'HEAD')]).toEqual([0, commits])
})

test('a stash stays if not all of its files come back', async ({ project, belay }) => {
  project.commit({ a: 'a', b: 'b' })
  project.write({ a: 'new a', b: 'new b' })
  await unasked(belay, 'git stash')
  await succeeds(belay.cli('undo', '--git', '--path', 'a'))
  expect([project.read('a'), project.git('show', 'stash@{0}:b')]).toEqual(['new a', 'new b'])
})

test.for(['git branch new feat', 'git branch -f feat main'])(
  'after `%s`, a branch that the person has checked out stays',
  async (command, { project, belay }) => {
    history(project)
    await unasked(belay, command)
    project.git('switch', '-q', command.split(' ').at(-2))
    expect(await belay.cli('undo', '--git')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('has been checked out since'),
    })
  },
)
