import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { Belay, expect, Project, test } from '#test'
import { LONG } from '#test/long'
import { collectGarbage, fsck, gitState } from '#test/repository'
import { succeeds } from '#test/undo'
import { send } from './events.ts'

/** Takes a call through a host's hooks. `work` is what happens between them, by default the command. */
async function inHost(
  belay,
  project,
  tool_input,
  work = () => spawnSync('sh', ['-c', tool_input.command], { cwd: project.root }),
  tool_name = 'Bash',
) {
  const call = { session_id: project.root, cwd: project.root, tool_name, tool_input, tool_use_id: crypto.randomUUID() }
  const reply = await send(belay, 'claude', { ...call, hook_event_name: 'PreToolUse' })
  expect(reply?.hookSpecificOutput?.permissionDecision, JSON.stringify(reply)).toBeUndefined()
  work()
  return send(belay, 'claude', { ...call, hook_event_name: 'PostToolUse', tool_response: {} })
}

test("the person's commit while the agent's tests run is listed and left, and --all takes it", async ({
  project,
  belay,
}) => {
  project.commit({ a: 'a' })
  const start = project.git('rev-parse', 'HEAD')
  await inHost(belay, project, { command: 'npm test' }, () => project.commit())
  expect((await belay.cli('undo', '--git')).stderr).toContain(
    '`belay undo 1 --git --all` takes back main: 1 commit added',
  )
  expect(project.git('rev-parse', 'HEAD~1')).toBe(start)
  await succeeds(belay.cli('undo', '1', '--git', '--all'))
  expect(project.git('rev-parse', 'HEAD')).toBe(start)
})

test('a git command owns only what it could have changed', async ({ project, belay }) => {
  project.commit({ a: 'a' })
  project.git('branch', 'old')
  await inHost(belay, project, { command: 'git branch -D old' }, () => {
    project.commit()
    project.git('tag', 'mine')
    project.git('branch', '-D', 'old')
  })
  await succeeds(belay.cli('undo', '--git'))
  expect([
    project.git('branch', '--list', 'old'),
    project.git('tag'),
    project.git('rev-list', '--count', 'HEAD'),
  ]).toEqual(['old', 'mine', '2'])
})

test('a branch that is removed with its worktree comes back', async ({ project, belay }) => {
  project.commit({ a: 'a' })
  project.git('worktree', 'add', '-qb', 'task', '../wt')
  new Project(project.path('../wt')).commit({ work: 'work' })
  const tip = project.git('rev-parse', 'task')
  await inHost(
    belay,
    project,
    { action: 'remove' },
    () => [project.git('worktree', 'remove', '-f', '../wt'), project.git('branch', '-D', 'task')],
    'ExitWorktree',
  )
  collectGarbage(project)
  await succeeds(belay.cli('undo', '--git'))
  expect([project.git('rev-parse', 'task'), fsck(project)]).toEqual([tip, ''])
})

test('a step whose objects were gone before they could be saved says so', async ({ project, belay }) => {
  project.commit({
    'tidy.sh': 'git reset -q --hard HEAD~1; git reflog expire --expire=now --all; git gc -q --prune=now',
  })
  project.commit({ a: 'a' })
  const reply = await inHost(belay, project, { command: 'node tidy.js' }, () =>
    spawnSync('sh', ['tidy.sh'], { cwd: project.root }),
  )
  expect(JSON.stringify(reply)).toContain('gone before they could be saved')
  expect((await belay.cli('undo', '--git', '--all')).stderr).toContain(
    'main needs objects that were gone before they could be saved',
  )
})

test("after a refused `git commit`, the person's own commit is left", async ({ project, belay }) => {
  project.commit({ a: 'a' })
  const event = { session_id: 's', cwd: project.root }
  await send(belay, 'claude', {
    ...event,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'git commit -m x' },
  })
  project.commit()
  await send(belay, 'claude', { ...event, hook_event_name: 'UserPromptSubmit', prompt: 'I have done it' })
  expect((await belay.cli('undo', '--git')).stderr).toContain('--git --all')
  expect(project.git('rev-list', '--count', 'HEAD')).toBe('2')
})

test.for([
  ['git commit --allow-empty -m Agent && npm test', 2],
  ['sh check.sh', 1],
  ['node check.js', 1],
])("the person's commit during `%s` is not the agent's", async ([command, commits], { project, belay }) => {
  project.commit({
    'check.sh': 'git -C . rev-parse HEAD; git branch --show-current; gh run watch; node -e 0',
    'check.js': "execFileSync('git', ['rev-parse', 'HEAD'])",
  })
  await inHost(belay, project, { command }, () => Array.from({ length: commits }, () => project.commit()))
  expect((await belay.cli('undo', '--git')).stderr).toContain('--git --all')
  expect(project.git('rev-list', '--count', 'HEAD')).toBe(`${1 + commits}`)
})

test.for([
  "const git = (...args) => execFileSync('git', args); git('commit', '-m', 'x')",
  'subprocess.run(["git", "-C", root, "commit"])',
  "execSync('git -c user.name=x commit -m x')",
])("the commit of a script with `%s` is the agent's", async (text, { project, belay }) => {
  project.commit({ 'release.js': text })
  await inHost(belay, project, { command: 'node release.js' }, () => project.commit())
  await succeeds(belay.cli('undo', '--git'))
  expect(project.git('rev-list', '--count', 'HEAD')).toBe('1')
})

test("a detached worktree's stash is not the agent's", async ({ project, belay }) => {
  project.commit({ a: 'a' })
  project.git('worktree', 'add', '-q', '--detach', '../wt')
  const other = new Project(project.path('../wt'))
  for (const one of [project, other]) one.write({ a: one.root })
  await inHost(belay, project, { command: 'git stash' }, () => [
    project.git('stash'),
    other.git('stash', '-m', 'theirs'),
  ])
  await succeeds(belay.cli('undo', '--git'))
  expect(project.git('stash', 'list', '--format=%gs')).toBe('On (no branch): theirs')
})

const name = fc.constantFrom('one', 'two', 'main')
const file = fc.constantFrom('a', 'b', 'd/c')
const command = fc.oneof(
  fc
    .tuple(
      file,
      fc.nat(99),
      fc.constantFrom(
        '',
        '&& git add -A',
        '&& git add -A && git commit -qm Work',
        '&& git stash -u',
        '&& git commit -qa --amend -m Amended',
      ),
    )
    .map(([path, n, then]) => `mkdir -p d && echo ${n} > ${path} ${then}`),
  fc
    .tuple(
      fc.constantFrom(
        'switch',
        'checkout -B',
        'branch -D',
        'branch',
        'merge --no-edit',
        'rebase',
        'cherry-pick',
        'tag -f -m Tag',
        'tag -d',
        'reset --hard',
        'switch --detach',
      ),
      name,
    )
    .map(([verb, ref]) => `git ${verb} ${verb.startsWith('tag') ? `v-${ref}` : ref}`),
  fc
    .constantFrom(
      'stash pop',
      'stash drop',
      'stash drop stash@{1}',
      'reset --hard HEAD~1',
      'reset --soft HEAD~1',
      'reset',
      'rebase --skip',
      'rebase --abort',
      'merge --abort',
      'revert --no-edit HEAD',
      'rm -rf d',
    )
    .map((words) => `git ${words}`),
)

test("random git commands are undone after a gc, and another worktree's commits all stay", async ({ project }) => {
  let [runs, undone] = [0, 0]
  const property = fc.asyncProperty(
    fc.array(fc.tuple(command, fc.boolean()), { minLength: 5, maxLength: 12, size: 'max' }),
    fc.boolean(),
    async (commands, atOnce) => {
      const own = new Project(project.path(`run-${runs++}/app`))
      own.commit({ a: 'a\n', b: 'b\n', 'd/c': 'c\n' })
      own.git('worktree', 'add', '-qb', 'theirs', '../other')
      for (const branch of ['one', 'two']) {
        own.git('switch', '-qc', branch, 'main')
        own.commit({ a: `${branch}\n` })
      }
      const [other, belay] = [new Project(own.path('../other')), new Belay(own)]
      const state = () => gitState(own, ['refs/heads/one', 'refs/heads/two', 'refs/heads/main', 'refs/tags'])
      const start = state()
      let theirs = 1
      for (const [index, [text, meanwhile]] of commands.entries()) {
        await inHost(belay, own, { command: `${text} # ${index}` }, () => {
          if (meanwhile) other.commit({ theirs: `${++theirs}` })
          spawnSync('sh', ['-c', text], { cwd: own.root })
        })
      }
      const end = state()
      collectGarbage(own)
      let undos = 0
      for (let more = true; more; more &&= !atOnce) {
        const { code, stderr } = await belay.cli('undo', '--git', ...(atOnce ? ['--session', own.root] : []))
        more = code === 0
        if (more) undos++
        else expect(stderr).toMatch(/^Nothing to undo/)
      }
      expect([state(), fsck(own)]).toEqual([start, ''])
      collectGarbage(own)
      for (let redo = 0; redo < undos; redo++) await succeeds(belay.cli('redo'))
      expect([state(), fsck(own)]).toEqual([end, ''])
      expect([other.git('rev-list', '--count', 'HEAD'), other.git('status', '--porcelain')]).toEqual([`${theirs}`, ''])
      undone += undos
    },
  )
  const numRuns = Number(process.env.BELAY_TEST_RUNS ?? (process.env.BELAY_DAEMON === '0' ? (LONG ? 8 : 2) : 1))
  await fc.assert(property, { seed: Number(process.env.BELAY_TEST_SEED ?? 17), numRuns, includeErrorInReport: true })
  expect(undone).toBeGreaterThanOrEqual(runs)
}, 3_600_000)
