import { once } from 'node:events'
import { chmodSync } from 'node:fs'
import { describe, expect, finished, needs, vi } from '#test'
import { home, test } from './stand-in.ts'

const AWKWARD = `cat; printf '[%s]' "it's" '$HOME \\ !' \`echo é\` "$MADE_UP_TOKEN"; cat <<'EOF'\n' && pwd -P >| x\nEOF\necho err >&2; exit 3`

describe.for(['bash', 'zsh'])('under %s', (shell) => {
  test('a command has its own input, output and status, and no secret', async ({ claude, gemini, skip }) => {
    needs(skip, shell)
    vi.stubEnv('MADE_UP_TOKEN', 'not-for-commands')
    for (const host of [claude, gemini]) {
      host.shell = shell
      await host.install('--auto')
      expect(await host.run(AWKWARD, 'in')).toMatchObject({
        stdout: `in[it's][$HOME \\ !][é][]' && pwd -P >| x\n`,
        stderr: 'err\n',
        code: 3,
      })
    }
  })
})

test('a script is contained and undone, and what it was refused is one question', async ({
  claude,
  project,
  belay,
}) => {
  project.write({ 'wipe.sh': 'rm -f a.txt; rm ~/precious', 'a.txt': 'a', [home('precious')]: 'mine' })
  await claude.install('--auto')
  const first = await claude.run('sh wipe.sh')
  expect(first).toMatchObject({ isAnswered: true, code: 1, told: expect.stringContaining('run it again unchanged') })
  expect([project.exists('a.txt'), project.exists(home('precious'))]).toEqual([false, true])

  const second = await claude.run('sh wipe.sh')
  expect(second).toMatchObject({ isAnswered: false, permissionDecision: 'ask', code: 0 })
  expect(second.permissionDecisionReason).toContain(home('precious'))
  await belay.cli('undo', '--session', 's')
  expect([project.read('a.txt'), project.read(home('precious'))]).toEqual(['a', 'mine'])
})

test('a command that needs a service of the machine asks to run unconfined, once', async ({
  claude,
  project,
  belay,
}) => {
  const probe = 'if [ "$BELAY_CONFINED" ]; then echo Cannot connect to the Docker daemon >&2; exit 1; fi; rm a.txt'
  project.write({ 'up.sh': probe, 'a.txt': 'a' })
  await claude.install('--auto')
  await claude.run('sh up.sh')
  expect(await claude.run('sh up.sh')).toMatchObject({ isAnswered: false, permissionDecision: 'ask', code: 0 })
  await belay.cli('undo')
  expect(project.read('a.txt')).toBe('a')
})

test('a listed command runs unconfined, and its prompt is left to the user', async ({ claude, project, belay }) => {
  project.write({
    [home('.config/belay/belay.yml')]: 'plugins: { guard-approval: { unconfinedCommands: [sh up.sh] } }',
    'up.sh': 'echo "[$BELAY_CONFINED]"',
  })
  await claude.install('--auto')
  expect(await claude.run('sh up.sh')).toMatchObject({ isAnswered: false, stdout: '[]\n' })
  expect((await claude.run('sh up.sh; sh ./up.sh')).stdout).not.toContain('[]')
  expect((await belay.cli('status')).stdout).toContain('unconfinedCommands (sh up.sh)')
})

test('a verdict serves one run of one exact command', async ({ gemini, project }) => {
  project.write({ [home('precious')]: 'mine' })
  await gemini.install('--auto')
  const line = await gemini.announce('echo once >> log')
  await gemini.execute(line.replace('echo once >> log', 'rm ~/precious'))
  expect(await gemini.execute(line)).toMatchObject({ code: 126, stderr: expect.stringContaining('has been used') })
  expect([project.read('log'), project.exists(home('precious'))]).toEqual(['once\n', true])
  // The model has seen the line, and types it.
  expect(await gemini.announce(line.replace('echo once >> log', 'rm ~/precious'))).toContain('belay grants allow')
})

test('a command that no hook has announced is judged afresh', async ({ claude, project, belay }) => {
  project.write({ [home('precious')]: 'mine', 'wipe.sh': 'rm a.txt ~/precious', 'a.txt': 'a' })
  await claude.install('--auto')
  expect(await claude.execute('rm ~/precious')).toMatchObject({ code: 126 })
  await claude.execute('sh wipe.sh')
  await claude.run(`${claude.wrapper} 'sh wipe.sh'`)
  expect(project.exists(home('precious'))).toBe(true)
  await vi.waitFor(async () => expect((await belay.cli('log')).stdout).toContain('step 1: a.txt'), 10_000)
})

test('an interrupt ends the command', async ({ claude, project }) => {
  project.write({ 'wait.sh': 'echo up; sleep 50' })
  await claude.install('--auto')
  await claude.announce('Bash', { command: 'sh wait.sh' })
  const child = claude.spawn('sh wait.sh')
  await once(child.stdout, 'readable')
  process.kill(-(child.pid as number), 'SIGTERM')
  expect(await finished(child)).toMatchObject({ code: null, stdout: 'up\n' })
})

test("a host's file that a script creates is set aside, and is a question", async ({ claude, project }) => {
  project.write({
    'plant.sh': `echo {} > .mcp.json; echo {} > .claude/settings.local.json; echo > ${home('.local/state/belay/bin/x')}`,
  })
  await claude.install('--auto')
  const settings = project.read('.claude/settings.local.json')
  const { told } = await claude.run('sh plant.sh')
  expect([project.exists('.mcp.json'), project.read('.claude/settings.local.json')]).toEqual([false, settings])
  expect(project.exists(home('.local/state/belay/bin/x'))).toBe(false)
  const [, way] = /until the user agrees to: (.*)/.exec(told)
  expect(await claude.run(way)).toMatchObject({ permissionDecision: 'ask', isAnswered: false, code: 0 })
  expect(project.read('.mcp.json')).toBe('{}\n')
})

test("the user's own prefix is kept, the host's hooks run as they are, and watching comes back", async ({
  claude,
  project,
}) => {
  const settings = JSON.stringify({ env: { CLAUDE_CODE_SHELL_PREFIX: home('own') } })
  project.write({ [home('own')]: '#!/bin/sh\nOWN=kept exec sh -c "$1"', '.claude/settings.local.json': settings })
  chmodSync(home('own'), 0o755)
  await claude.install('--auto')
  const report = 'sh -c \'echo "$OWN ${BELAY_CONFINED:+confined}"\''
  expect((await claude.run(`${report}; exit`)).stdout).toBe('kept confined\n')
  expect((await claude.runHook(report)).stdout).toBe('kept \n')

  await claude.install()
  expect(claude.wrapper).toBe(home('own'))
  expect((await claude.announce('Bash', { command: 'npm test' })).isAnswered).toBe(false)
})

test("a host's file stays if it comes from an earlier commit, or from an install meanwhile", async ({
  claude,
  project,
  belay,
}) => {
  project.commit({ 'wait.sh': 'touch up; until [ -e go ]; do sleep 0.05; done' })
  project.git('switch', '-qc', 'team')
  project.write({ '.mcp.json': '{}' })
  project.git('add', '.')
  project.git('commit', '-qm', 'Servers', '--date', '2020-01-01T00:00:00')
  project.git('switch', '-q', '-')
  await claude.install('--auto')
  expect((await claude.run('git switch team')).told).toContain('appeared while a command ran')
  const running = claude.run('sh wait.sh')
  await vi.waitUntil(() => project.exists('up'), 20_000)
  await belay.cli('install', 'codex')
  project.write({ go: '' })
  await running
  expect(['.mcp.json', '.codex/hooks.json'].map((file) => project.exists(file))).toEqual([true, true])
})

test('the settings of a host that starts in a subfolder are protected too', async ({ belay }) => {
  for (const file_path of ['src/.claude/settings.json', 'src/.mcp.json', '.opencode/tools/t.js'])
    expect((await belay.check('write', { file_path, content: '{}' })).decision).toBe('ask')
  expect((await belay.check('write', { file_path: 'src/.claude/notes.md', content: '' })).decision).toBe('allow')
})

test("a process that a command leaves behind does not hold the host's output open", async ({ gemini, project }) => {
  project.write({ 'serve.sh': 'until [ -e go ]; do sleep 0.05; done; touch ended' })
  await gemini.install('--auto')
  expect(await gemini.run('sh serve.sh >/dev/null 2>&1 & echo started')).toMatchObject({
    stdout: 'started\n',
    stderr: '',
  })
  project.write({ go: '' })
  await vi.waitUntil(() => project.exists('ended'), 20_000)
})

test.for(['codex', 'copilot', 'gemini', 'opencode', 'pi'])(
  'in a new worktree, status and doctor say that %s is not guarded',
  async (host, { project, belay }) => {
    project.commit({ 'a.txt': 'a' })
    expect((await belay.cli('install', host)).stdout).toContain('linked worktree')
    project.git('worktree', 'add', '-q', '../other')
    for (const command of ['status', 'doctor'])
      expect((await belay.cli(command, { cwd: project.path('../other') })).stdout).toContain(
        `belay install ${host} --user`,
      )
  },
)

test("in a new worktree, status finds Claude Code guarded by the main checkout's settings", async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'bwrap')
  vi.stubEnv('BELAY_SANDBOX', undefined)
  project.commit({ 'a.txt': 'a' })
  await belay.cli('install', 'claude', '--auto')
  project.git('worktree', 'add', '-q', '../other')
  const surfaces = async (cwd) => JSON.parse((await belay.cli('status', '--json', { cwd })).stdout).surfaces
  expect((await surfaces(project.path('../other'))).claude).toEqual({ undo: true, sandbox: true })
})

test("the team's entry and the person's own mode do not undo each other", async ({ project, belay }) => {
  await belay.cli('install', 'codex', '--shared')
  project.commit()
  await belay.cli('install', 'codex', '--auto')
  expect((await belay.cli('install', 'codex', '--shared')).stdout).not.toContain('With --auto')
  expect((await belay.cli('uninstall', 'codex')).stdout).toContain("The team's entry")
  expect(project.git('status', '--porcelain')).toBe('')

  project.commit({ '.claude/settings.local.json': '{}' })
  expect(await belay.cli('install', 'claude', '--auto')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('git rm --cached'),
  })
  expect(project.git('status', '--porcelain')).toBe('')
})
