// version-1.json is what Belay wrote at format version 1. It is never regenerated: a later format gets a file of its own.
import { join } from 'node:path'
import { WorkspaceStore } from '@belay/session'
import { expect, test } from '#test/agent'
import stored from './version-1.json' with { type: 'json' }

function unpack(project) {
  const { folder } = new WorkspaceStore(process.env.BELAY_HOME, project.root)
  for (const [root, files] of [
    [project.root, stored.workspace],
    [folder, stored.state],
  ]) {
    for (const [path, content] of Object.entries(files)) {
      project.write({ [join(root, path)]: content.base64 ? Buffer.from(content.base64, 'base64') : content })
    }
  }
}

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
