// Each version-N.json is what Belay wrote at that format version. None is ever regenerated: a later format gets a file of its own.
import { renameSync } from 'node:fs'
import { WorkspaceStore } from '@belay/session'
import { expect, test } from '#test/agent'
import { unpack } from './unpack.ts'
import version2 from './version-2.json' with { type: 'json' }

test('the folder of a workspace keeps its name', () => {
  expect(new WorkspaceStore('/state', '/tmp/stored/app').folder).toBe('/state/workspaces/app.bd4ce74a6cce1be0')
})

test('stored settings, trust, grants and baselines still apply', async ({ project, belay }) => {
  unpack(project)
  const { ctx, check } = await belay.start()
  expect([belay.warnings, ctx.budget.limits.lines]).toEqual([[], 500])
  expect((await check('bash', { command: 'git fetch origin' })).decision).toBe('allow')
  expect((await check('bash', { command: 'git push' })).decision).toBe('ask')
  expect(await ctx.budget.audit()).toEqual([])
})

test('stored steps can be shown, redone and undone', async ({ project, belay }) => {
  unpack(project)
  expect((await belay.cli('log', '--session', 'first')).stdout).toMatch(
    /Tidy the project.*step 2: gone.txt.*step 3 undid step 2/s,
  )
  await belay.cli('redo')
  expect(project.exists('made.txt')).toBe(true)
  await belay.cli('undo', '--session', 'first')
  expect([project.read('a.txt'), project.read('gone.txt'), project.exists('made.txt')]).toEqual([
    'one\n',
    'precious\n',
    false,
  ])
})

test('a stored session resumes with its history', async ({ project, belay, model }) => {
  unpack(project)
  model.script = [{ text: 'Going on.' }]
  expect((await belay.cli('run', 'Go on.', '--resume', 'first', '--model', 'openai:local')).code).toBe(0)
  expect(JSON.stringify(model.requests[0].messages)).toMatch(
    /Tidy the project.*Tidied.*undone your changes to: made.txt/s,
  )
})

test('a store of version 1 follows a move once it has been opened, and gc keeps what it needs', async ({
  project,
  belay,
}) => {
  unpack(project)
  project.write({ '../keep.yml': 'plugins: { snapshots: { keepDays: 100000 } }' })
  expect((await belay.cli('gc', '--config', '../keep.yml')).code).toBe(0)
  const cwd = project.path('../moved')
  renameSync(project.root, cwd)
  await belay.cli('undo', '--session', 'first', { cwd })
  expect(project.read('../moved/a.txt')).toBe('one\n')
})

test('steps of version 2 keep their owners, their large files and their versions in between', async ({
  project,
  belay,
}) => {
  unpack(project, version2)
  const undo = await belay.cli('undo', '--session', 'second')
  expect(undo.stdout).toMatch(/the call does not write there: dev.log.*undo 2 --between 1. returns a.txt/s)
  expect([project.read('a.txt'), project.read('dev.log')]).toEqual(['one\n', 'request\n'])
  expect(project.read('large.txt') === 'a line of a large file\n'.repeat(100_000)).toBe(true)
  await belay.cli('undo', '2', '--between', '1')
  expect(project.read('a.txt')).toBe('saved meanwhile\n')
})
