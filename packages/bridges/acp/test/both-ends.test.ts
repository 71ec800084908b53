import { expect, fromBundle, test } from '#test/agent'
import { attended, decisions, settings } from './scene.ts'

const write = (file_path: string) => ({ calls: [{ name: 'write', args: { file_path, content: 'new\n' } }] })
const bash = (args: object) => ({ calls: [{ name: 'bash', args }] })
const belayAcp = (...flags: string[]) => [...fromBundle(), 'acp', ...flags]

// Rule 1 cannot arise, because `belay acp` always sends the arguments.
test('belay supervise takes belay acp through the rules of approval', { timeout: 180_000 }, async ({
  project,
  belay,
  replay,
}) => {
  project.commit({ 'docs/old.txt': 'old\n', 'src/old.txt': 'old\n' })
  const before = project.tree()
  const model = replay(
    bash({ command: 'echo x > wide.txt', sandbox_permissions: 'danger-full-access' }),
    write('docs/a.txt'),
    write('docs/b.txt'),
    write('src/a.txt'),
    write('src/b.txt'),
    write('free/a.txt'),
    { text: 'Partly done.' },
    write('free/narrow.txt'),
    { text: 'Done.' },
  )
  const worker = belayAcp('--model', model, ...settings(project, { 'guard-approval': { mode: 'ask' } }, 'worker'))
  const config = settings(project, { 'guard-approval': { tier: 'read-only', allowedPaths: ['free'] } })
  const argv = ['supervise', 'go', '--session', 'task', ...config, '--', ...worker]
  const { code, questions, screen } = await attended(project, argv, ['n', 'n', 't'])

  expect({ code, questions }, screen).toEqual({ code: 0, questions: 3 })
  expect(await decisions(belay)).toEqual([
    'deny tier-check full-access',
    'deny human read-only',
    'deny memory refused-earlier',
    'allow human read-only',
    'allow memory granted',
    'allow policy allowed',
    'allow policy allowed',
  ])
  const added = Object.keys(project.tree()).filter((path) => !(path in before))
  expect(added).toEqual(['free/', 'free/a.txt', 'free/narrow.txt', 'src/a.txt', 'src/b.txt'])
  await belay.cli('undo')
  expect(project.tree()).toEqual(before)
})

test('what nobody could be asked about can be granted, though the worker shares the state', {
  timeout: 180_000,
}, async ({ project, belay, replay }) => {
  const worker = belayAcp('--model', replay(write('../out/a.txt'), { text: 'Tried.' }, { text: 'Left undone.' }))
  const { code, stderr } = await belay.cli('supervise', 'go', '--', ...worker)
  expect([code, project.exists('../out/a.txt')]).toEqual([3, false])
  expect((await belay.cli('grants', 'allow', /belay grants allow (\w+)/.exec(stderr)?.[1] ?? '')).code).toBe(0)
  expect((await belay.cli('supervise', 'go', '--', ...worker)).code).toBe(0)
  expect(project.read('../out/a.txt')).toBe('new\n')
})
