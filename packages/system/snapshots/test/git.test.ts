import { expect, Project, test } from '#test'
import { edit, sh, succeeds } from '#test/undo'

test('across a commit the files come back, HEAD stays, and the way back is printed', async ({ project, belay }) => {
  project.commit({ a: 'one\n' })
  const start = project.git('rev-parse', '--short=12', 'HEAD')
  await edit(belay, 'a', 'one', 'two')
  await sh(belay, 'git commit -qam two')
  const committed = project.git('rev-parse', 'HEAD')

  expect(await succeeds(belay.cli('undo'))).toContain(`git reset ${start}`)
  expect([project.read('a'), project.git('rev-parse', 'HEAD')]).toEqual(['one\n', committed])
})

test('across a reset the files come back', async ({ project, belay }) => {
  project.commit({ a: 'one\n' })
  project.commit({ a: 'two\n' })
  project.git('pack-refs', '--all')
  const start = project.git('rev-parse', '--short=12', 'HEAD')
  await sh(belay, 'git reset -q --hard HEAD~1')
  expect(await succeeds(belay.cli('undo'))).toContain(`git reset ${start}`)
  expect(project.read('a')).toBe('two\n')
})

test('across a branch switch undo only prints the way back, unless forced', async ({ project, belay }) => {
  project.commit({ a: 'main\n' })
  project.git('switch', '-qc', 'odd;$name')
  project.commit({ a: 'odd\n' })
  await sh(belay, 'git switch -q main')

  expect(await belay.cli('undo')).toMatchObject({ code: 1, stderr: expect.stringContaining("git switch 'odd;$name'") })
  expect(project.read('a')).toBe('main\n')
  const [, advice] = /go back there too: (.*)/.exec(await succeeds(belay.cli('undo', '--force')))
  expect([project.read('a'), project.git('branch', '--show-current')]).toEqual(['odd\n', 'main'])
  await sh(belay, advice)
  expect([project.git('status', '--porcelain'), project.git('branch', '--show-current')]).toEqual(['', 'odd;$name'])
})

test('a step is not undone on another branch that the user has switched to, but is once they are back', async ({
  project,
  belay,
}) => {
  project.commit({ a: 'one\n' })
  project.git('branch', 'other')
  project.commit({ b: 'b' })
  await edit(belay, 'a', 'one', 'two')
  project.git('switch', '-q', 'other')
  expect((await belay.cli('undo')).code).toBe(1)
  project.git('switch', '-q', 'main')
  await succeeds(belay.cli('undo'))
  expect(project.read('a')).toBe('one\n')
})

test('across a pull undo only prints the way back', async ({ project, belay }) => {
  const upstream = new Project(project.path('../upstream'))
  upstream.commit({ a: 'one\n' })
  project.git('clone', '-q', upstream.root, '.')
  upstream.commit({ a: 'two\n' })
  await sh(belay, 'git pull -q')
  expect(await belay.cli('undo')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/by a pull.*git reset --keep.*every later commit off the branch/s),
  })
  expect(project.read('a')).toBe('two\n')
})

test.for(['rebase --autostash', 'merge --no-edit'])(
  'a later `git %s` stops only the undo of a file that it has changed',
  async (move, { project, belay }) => {
    project.commit({ own: 'one\n', shared: 'one\n\n\n\nlast\n', '.gitignore': 'drafts' })
    project.write({ 'drafts/plan': 'plan' })
    project.git('switch', '-qc', 'other')
    project.commit({ shared: 'one\n\n\n\ntheirs\n' })
    project.git('switch', '-q', 'main')
    await sh(belay, 'rm -r drafts')
    await edit(belay, 'own', 'one', 'two')
    await edit(belay, 'shared', 'one', 'two')
    await sh(belay, `git commit -qam two && git ${move} other`)
    const head = project.git('rev-parse', 'HEAD')

    expect(await belay.cli('undo', '3')).toMatchObject({ code: 1, stderr: expect.stringContaining('HEAD has moved') })
    for (const step of ['1', '2']) expect(await succeeds(belay.cli('undo', step))).not.toContain('git reset')
    expect([project.read('drafts/plan'), project.read('own'), project.git('rev-parse', 'HEAD')]).toEqual([
      'plan',
      'one\n',
      head,
    ])
  },
)

test.for([true, false])(
  "the way back past the user's commit comes with a warning (history: %s)",
  async (hasHistory, { project, belay }) => {
    if (hasHistory) project.commit({ a: 'a' })
    else project.git('init', '-q')
    await sh(belay, 'touch new')
    project.commit({ mine: 'mine' })
    expect(await succeeds(belay.cli('undo'))).toMatch(
      /go back there too: .*\nThat takes every later commit off the branch/,
    )
  },
)

test('a linked worktree has its own branch', async ({ project, belay }) => {
  const main = new Project(project.path('../main'))
  main.commit({ a: 'one\n' })
  main.git('worktree', 'add', '-qb', 'linked', project.root)
  await edit(belay, 'a', 'one', 'two')
  const [step] = (await belay.runtime()).ctx.snapshots.stepsSince(0)
  expect(step.git.before).toMatchObject({ branch: 'linked', commit: main.git('rev-parse', 'HEAD') })
})

test('across a merge that stopped at a conflict undo only prints the way back', async ({ project, belay }) => {
  project.commit({ a: 'one\n' })
  project.git('switch', '-qc', 'other')
  project.commit({ a: 'theirs\n', brought: 'theirs\n' })
  project.git('switch', '-q', 'main')
  project.commit({ a: 'ours\n' })
  await sh(belay, 'git merge other || true')
  expect(await belay.cli('undo')).toMatchObject({ code: 1, stderr: expect.stringContaining('git merge --abort') })
  expect(project.exists('brought')).toBe(true)
})
