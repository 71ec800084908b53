import { expect, needs, test, vi } from '#test'
import { targetFor } from '../../../bridges/host-hooks/src/install/targets.ts'

const status = async (belay, ...flags) => JSON.parse((await belay.cli('status', '--json', ...flags)).stdout)

test('status and doctor say that a host has undo, and no sandbox', async ({ belay, skip }) => {
  needs(skip, 'bwrap')
  vi.stubEnv('BELAY_SANDBOX', 'auto')
  expect((await status(belay)).surfaces).toEqual({ belay: { undo: true, sandbox: true } })
  expect((await belay.cli('doctor')).stdout).toContain('✓ sandbox')
  await belay.cli('install', 'claude')
  expect((await status(belay)).surfaces).toEqual({
    belay: { undo: true, sandbox: true },
    claude: { undo: true, sandbox: false },
  })
  expect((await belay.cli('doctor')).stdout).toMatch(/! sandbox.*\n.*Claude Code: the host's commands are not confined/)
})

test.for([
  ['guard-undo: false, guard-budget: false', { undo: false, sandbox: true }],
  ['guard-approval: false', { undo: true, sandbox: false }],
  ['sandbox: false', { undo: true, sandbox: false }],
  ['guard-approval: { tier: danger-full-access }', { undo: true, sandbox: false }],
])('with %s, status claims only what is left', async ([plugins, expected], { belay, project, skip }) => {
  needs(skip, 'bwrap')
  vi.stubEnv('BELAY_SANDBOX', 'auto')
  project.write({ '../own.yml': `plugins: { ${plugins} }` })
  expect((await status(belay, '--config', '../own.yml')).surfaces.belay).toEqual(expected)
})

test.for([
  [
    'turns undo off with its own --config',
    async ({ belay, project }) => {
      project.write({ '../hook.yml': 'plugins: { guard-undo: false, guard-budget: false }' })
      await belay.cli('install', 'claude', '--config', '../hook.yml')
    },
  ],
  [
    'is turned off in another file',
    ({ project }) => project.write({ '.claude/settings.json': '{"disableAllHooks":true}' }),
  ],
  [
    'names a Belay that is gone',
    ({ project }) =>
      project.write({
        '.claude/settings.local.json': targetFor('claude').install(undefined, [
          project.path('gone/belay'),
          'hook',
          'claude',
        ]),
      }),
  ],
  [
    'stands in a file that the host ignores',
    ({ project }) =>
      project.write({ '.claude/settings.local.json': `// mine\n${project.read('.claude/settings.local.json')}` }),
  ],
])('a hook that %s gives no undo', async ([, spoil], { belay, project }) => {
  await belay.cli('install', 'claude')
  await spoil({ belay, project })
  expect((await status(belay)).surfaces).toMatchObject({ belay: { undo: true }, claude: { undo: false } })
})

test("status runs nothing that a project's settings name", async ({ belay, project }) => {
  const argv = ['sh', project.path('belay'), 'hook', 'claude', '--config', project.path('own.yml')]
  project.write({
    belay: 'touch ran',
    'plugin.cjs': `require('fs').writeFileSync(${JSON.stringify(project.path('ran'))}, ''); exports.apply = () => {}`,
    'own.yml': 'plugins: { ./plugin.cjs: true }',
    '.claude/settings.json': targetFor('claude').install(undefined, argv),
  })
  expect(Object.keys((await status(belay)).surfaces)).toEqual(['belay', 'claude'])
  expect(project.exists('ran')).toBe(false)
})

test('status shows the latest steps and the open questions on one screen', async ({ belay }) => {
  for (let step = 1; step <= 7; step++) await belay.call('write', { file_path: `${step}\x1b[2J.txt`, content: '' })
  await belay.cli('undo')
  await belay.call('bash', { command: 'rm ../outside' })
  const { stdout } = await belay.cli('status')
  expect(stdout).toMatch(
    /8 .*undo of step 7.*\n +7 .*write 7\\x1b.*1 file, undone.*Open questions\n.*bash rm \.\.\/outside/s,
  )
  expect(stdout.split('\n').length).toBeLessThanOrEqual(24)
  expect(await status(belay)).toMatchObject({ steps: { length: 5 }, questions: [{ summary: 'bash rm ../outside' }] })
})

test('status names what undo and approval leave out, and a folder that the host distrusts', async ({
  belay,
  project,
}) => {
  project.write({
    'data/big': '',
    '../own.yml': 'plugins: { snapshots: { exclude: [data] }, guard-approval: { allowedTools: [bash] } }',
    [`${process.env.HOME}/.gemini/trustedFolders.json`]: JSON.stringify({ [project.root]: 'DO_NOT_TRUST' }),
  })
  await belay.cli('install', 'gemini')
  const { stdout } = await belay.cli('status', '--config', '../own.yml')
  expect(stdout).toMatch(/Undo does not cover data .*✗ approval .*allowedTools \(bash\).*Gemini CLI.*✗ undo/s)
})
