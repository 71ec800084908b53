import * as fs from 'node:fs'
import { join } from 'node:path'
import { storedWorkspaces, WorkspaceStore } from '@belay/session'
import { expect, Project, test } from '#test'
import { edit, sh, succeeds } from '#test/undo'

const yes = { ask: async () => 'once' }

test.for([
  'rm ../notes.txt',
  'echo more >> ../notes.txt; echo also > inside',
  'rm -r ../other',
  'mv ../other here',
  'mv a.txt ../other/',
  'mkdir -p ../new/deep && echo x > ../new/deep/x',
])('`%s` asks, and can be undone and redone', async (command, { project, belay }) => {
  project.write({ 'a.txt': 'a', '../notes.txt': 'notes', '../other/b/c.txt': 'c' })
  const around = new Project(project.path('..'))
  const before = around.tree()
  expect((await belay.check('bash', { command })).decision).toBe('ask')
  await sh(belay, command)
  const after = around.tree()
  await succeeds(belay.cli('undo'))
  expect(around.tree()).toEqual(before)
  await succeeds(belay.cli('redo'))
  expect(around.tree()).toEqual(after)
})

test('an approved edit at home is shown, is free, and is undone by its path', async ({ project, belay }) => {
  const file = join(process.env.HOME, '.config/x')
  project.write({ [file]: 'old\n', 'a.txt': 'a' })
  const { ctx } = await belay.start({ session: 's' })
  await belay.call('edit', { file_path: file, old_string: 'old', new_string: 'new\nmore' }, yes)
  expect(await succeeds(belay.cli('diff'))).toContain(`--- a${file}\n`)
  expect(JSON.parse(await succeeds(belay.cli('budget', '--json', '--session', 's'))).used.lines).toBe(0)
  await edit(belay, 'a.txt', 'a', 'b')
  await succeeds(belay.cli('undo', '--session', 's', '--path', '.'))
  expect([project.read('a.txt'), project.read(file)]).toEqual(['a', 'new\nmore\n'])
  await succeeds(belay.cli('undo', '--path', file))
  expect([project.read(file), ctx.snapshots.lastStep()]).toEqual(['old\n', 4])
})

test('outside, what is too large or a credential is not saved, and the result says so', async ({ project, belay }) => {
  const key = join(process.env.HOME, '.aws/credentials')
  project.write({ '../big': Buffer.alloc(2 ** 21), [key]: 'secret' })
  const { ctx } = await belay.start({ plugins: { snapshots: { maxFileMb: 1 } } })
  expect((await sh(belay, `rm ../big ${key}`)).text).toMatch(
    /does not cover: .*credentials, which are never copied.*big \(over/,
  )
  expect(ctx.snapshots.stepsSince(0)[0].changes).toEqual([])
})

async function withHistory(project, belay) {
  project.commit({ 'a.txt': 'precious' })
  await sh(belay, 'rm a.txt')
  await belay.dispose()
}

test('the history follows a moved project, and not a copy of it', async ({ project, belay }) => {
  await withHistory(project, belay)
  const [copy, moved] = [project.path('../copy'), project.path('../../elsewhere/renamed')]
  fs.cpSync(project.root, copy, { recursive: true, preserveTimestamps: true })
  fs.mkdirSync(join(moved, '..'))
  fs.renameSync(project.root, moved)
  expect((await belay.cli('undo', { cwd: copy })).stderr).toContain('Nothing to undo')
  expect(await succeeds(belay.cli('log', { cwd: moved }))).toContain('rm a.txt')
  await succeeds(belay.cli('undo', { cwd: moved }))
  expect([project.read(join(moved, 'a.txt')), project.exists(join(copy, 'a.txt'))]).toEqual(['precious', false])
})

test('a move of the history that was killed half-way is finished, and gc leaves it alone', async ({
  project,
  belay,
}) => {
  await withHistory(project, belay)
  const moved = project.path('../moved')
  const { owner } = new WorkspaceStore(process.env.BELAY_HOME, project.root)
  fs.renameSync(project.root, moved)
  owner.set({ ...owner.get(), path: moved })
  expect(storedWorkspaces(process.env.BELAY_HOME).map((store) => store.isGone())).toEqual([false])
  await succeeds(belay.cli('undo', { cwd: moved }))
  expect(project.read(join(moved, 'a.txt'))).toBe('precious')
})

test('a new project in the place of a renamed one does not get its history', async ({ project, belay }) => {
  await withHistory(project, belay)
  const old = project.path('../app.old')
  fs.renameSync(project.root, old)
  new Project(project.root).commit()
  expect((await belay.cli('undo')).stderr).toContain('Nothing to undo')
  await succeeds(belay.cli('undo', { cwd: old }))
  expect(project.read(join(old, 'a.txt'))).toBe('precious')
})

test('a project that was moved far keeps its history though another has taken its place', async ({
  project,
  belay,
}) => {
  await withHistory(project, belay)
  const far = project.path('../../far')
  fs.renameSync(project.root, far)
  new Project(project.root).commit()
  await succeeds(belay.cli('call', 'bash', '{"command":"touch new"}'))
  expect(await succeeds(belay.cli('undo', { cwd: far }))).toContain('rm a.txt')
  expect(await succeeds(belay.cli('undo'))).toContain('touch new')
})

test('what is not saved of a folder outside is moved back with the rest', async ({ project, belay }) => {
  const other = new Project(project.path('../other'))
  other.commit({ a: 'a', big: Buffer.alloc(2 ** 21) })
  const before = other.tree()
  await belay.start({ plugins: { snapshots: { maxFileMb: 1 } } })
  await sh(belay, 'mv ../other ../renamed')
  await succeeds(belay.cli('undo'))
  expect([other.tree(), other.git('status', '--porcelain'), project.exists('../renamed')]).toEqual([before, '', false])
})

test.for(['worktree', 'repository'])(
  'undo in a nested %s finds its steps, and no others',
  async (kind, { project, belay }) => {
    project.commit({ 'a.txt': 'a' })
    const inner = '.claude/worktrees/w'
    if (kind === 'worktree') project.git('worktree', 'add', '-q', inner)
    else new Project(project.path(inner)).commit({ 'a.txt': 'a' })
    await edit(belay, `${inner}/a.txt`, 'a', 'inner')
    await edit(belay, 'a.txt', 'a', 'outer')
    const cwd = project.path(inner)
    expect(await succeeds(belay.cli('diff', { cwd }))).not.toContain('outer')
    await succeeds(belay.cli('undo', { cwd }))
    expect([project.read(`${inner}/a.txt`), project.read('a.txt')]).toEqual(['a', 'outer'])
    await succeeds(belay.cli('redo', { cwd }))
    expect(project.read(`${inner}/a.txt`)).toBe('inner')
  },
)
