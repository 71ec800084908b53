import { once } from 'node:events'
import * as fs from 'node:fs'
import { connect } from 'node:net'
import { dirname } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, vi } from '#test'
import { test, until } from './scene.ts'

test('a changed belay.yml, trust or grant applies to the next call', async ({ host, belay, project }) => {
  expect((await host.before('git push')).decision).toBe('ask')
  const { pid } = await host.status()
  project.write({ 'belay.yml': 'plugins: { guard-approval: { deniedCommands: [ls], allowedCommands: [git push] } }' })
  expect([(await host.before('ls')).decision, (await host.before('git push')).decision]).toEqual(['deny', 'ask'])
  await belay.cli('trust')
  expect((await host.before('git push')).decision).toBe('none')

  const unattended = { tool_name: 'Bash', tool_input: { command: 'rm ../x' }, permission_mode: 'dontAsk' }
  const [, id] = /grants allow (\w+)/.exec((await host.send('PreToolUse', unattended)).reason)
  await belay.cli('grants', 'allow', id)
  expect((await host.send('PreToolUse', unattended)).decision).toBe('none')
  expect((await host.status()).pid).toBe(pid)
})

test("each request is judged by its own caller's environment", async ({ host, project }) => {
  vi.stubEnv('FIRST_TOKEN', 'first-secret-value')
  await host.before('ls')
  const { pid } = await host.status()
  expect(fs.readFileSync(`/proc/${pid}/environ`, 'utf8')).not.toMatch(/FIRST_TOKEN|\0HOME=/)

  project.write({ '../config/belay/belay.yml': 'plugins: { guard-approval: { deniedCommands: [pwd] } }' })
  const plain = host.before('pwd')
  for (const [name, value] of Object.entries({
    XDG_CONFIG_HOME: project.path('../config'),
    CODEX_HOME: project.path('../codex'),
    SECOND_TOKEN: 'second-secret-value',
  }))
    vi.stubEnv(name, value)
  const replies = await Promise.all([plain, host.before('pwd -P'), host.before('cat ../codex/auth.json')])
  expect(replies.map(({ decision }) => decision)).toEqual(['none', 'deny', 'ask'])
  const { stdout } = await host.send('PostToolUse', {
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
    tool_use_id: 'ls',
    tool_response: { stdout: 'second-secret-value' },
  })
  expect(stdout).toContain('[masked:SECOND_TOKEN]')
  expect(host.daemons()).toEqual([String(pid)])
})

test.for(['SIGKILL', 'SIGTERM'])(
  'a call whose halves fall on either side of a %s is undone',
  async (signal, { host, belay, project }) => {
    await host.before('npm run one')
    await host.after('npm run one')
    project.write({ 'mine.txt': 'saved between calls' })
    const start = project.tree()
    await host.before('npm run two')
    process.kill((await host.status()).pid, signal)
    for (const name of ['a.txt', 'mine.txt']) fs.rmSync(project.path(name))
    await host.after('npm run two')
    await belay.cli('undo')
    expect(project.tree()).toEqual(start)
  },
)

test('a stopped daemon is replaced, and the call is guarded in time', async ({ host }) => {
  await host.before('ls')
  const { pid } = await host.status()
  process.kill(pid, 'SIGSTOP')
  expect((await host.before('git push')).decision).toBe('ask')
  expect(host.daemons()).not.toContain(String(pid))
})

test('hooks with and without the daemon share one history', async ({ host, belay, project }) => {
  const start = project.tree()
  for (const [round, [first, second]] of [
    [undefined, '0'],
    ['0', undefined],
    [undefined, undefined],
  ].entries()) {
    vi.stubEnv('BELAY_DAEMON', first)
    await host.before(`npm run ${round}`)
    project.write({ [`made/${round}`]: '', 'a.txt': String(round) })
    vi.stubEnv('BELAY_DAEMON', second)
    await host.after(`npm run ${round}`)
  }
  await belay.cli('undo', '--session', 's')
  expect(project.tree()).toEqual(start)
})

function withPlugin(project, resident, before = 'undefined') {
  project.write({
    '../own.yml': 'plugins: { ./own.mjs: true }',
    '../own.mjs': `
      export const resident = ${resident}
      export const inject = ['hooks', 'setup']
      export const apply = (ctx) => void ctx.hooks.register({ name: 'own', phase: 'check', timeoutMs: 300, before({ args: { command } }) {
        if (command === 'who') return { decision: 'deny', rule: 'who', reason: process.pid + ' ' + ctx.setup.caller.env.MARK }
        if (command === 'bad') { ${before} }
      } })`,
  })
  return ['--config', project.path('../own.yml')]
}

test('a plugin runs in the daemon only if it says that it can, and new code is loaded', async ({ host, project }) => {
  vi.stubEnv('MARK', 'mine')
  await host.before('ls')
  const { pid } = await host.status()
  expect((await host.before('who', ...withPlugin(project, false))).reason).toMatch(new RegExp(`: (?!${pid} )\\d+ mine`))
  const flags = withPlugin(project, true)
  for (const _ of [1, 2]) expect((await host.before('who', ...flags)).reason).toContain(`${pid} mine`)
  withPlugin(project, true, "return { decision: 'deny', rule: 'new', reason: 'new code' }")
  expect((await host.before('bad', ...flags)).reason).toContain('new code')
})

test.for([
  ['throws', "throw new Error('broken')", true],
  ['throws later', "setTimeout(() => { throw new Error('broken') }); return new Promise(() => {})", true],
  ['exits', 'process.exit(0)', false],
  ['never yields', 'for (;;);', false],
])('a plugin that %s costs one denied call', async ([, code, survives], { host, project }) => {
  const flags = [...withPlugin(project, true, code), '--deadline', '3']
  await host.before('ls', ...flags)
  const { pid } = await host.status()
  expect((await host.before('bad', ...flags)).decision).toBe('deny')
  expect((await host.before('git push', ...flags)).decision).toBe('ask')
  expect((await host.status()).pid === pid).toBe(survives)
  expect(host.daemons()).toHaveLength(1)
})

test('the socket is for its owner, and a bad request is refused', async ({ host }) => {
  await host.before('ls')
  const { pid } = await host.status()
  const { socket } = host.address()
  expect([socket, dirname(socket)].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o600, 0o700])
  const cases = [
    ['junk\n', 'not valid JSON'],
    ['null\n', '"version"'],
    ['{"version":2,"type":"stop"}\n', '"version"'],
    ['{"version":1,"type":"constructor"}\n', '"type"'],
    ['{"version":1,"type":"hook","build":"","argv":[1]}\n', '"argv"'],
    ['{"version":1,"type":"command","argv":["undo"],"cwd":"/"}\n', 'own socket'],
    ['{"version":1,', 'line break'],
    [Buffer.alloc(97 * 2 ** 20, 'x'), 'over 96 MB'],
  ]
  for (const [request, cause] of cases) {
    const reply = JSON.parse(await text(connect(socket).end(request)))
    expect(reply).toEqual({ type: 'refused', reason: expect.stringContaining(cause) })
  }
  await once(connect(socket).destroy(), 'close')
  expect((await host.status()).pid).toBe(pid)
})

test("the first snapshot starts with the session, and a session stays in its workspace's daemon", async ({
  host,
  project,
}) => {
  project.write({ 'inner/.git/HEAD': '' })
  expect((await host.send('SessionStart')).stdout).toContain('Belay guards this session')
  await until(() => Object.keys(project.tree('../../home')).some((path) => path.endsWith('snapshots/index')))
  const inner = { cwd: project.path('inner'), tool_name: 'Bash', tool_input: { command: 'rm ../a.txt' } }
  expect((await host.send('PreToolUse', inner)).decision).toBe('none')
  expect(host.daemons()).toHaveLength(1)
})

test('a plugin that hangs once at its start, or never yields after a call, holds up nothing else', async ({
  host,
  belay,
  project,
}) => {
  project.write({
    '../hang': '',
    '../own.yml': 'plugins: { ./own.mjs: true }',
    '../own.mjs': `
      import { existsSync } from 'node:fs'
      export const resident = true
      export const inject = ['hooks']
      export const apply = async (ctx) => {
        if (existsSync(new URL('hang', import.meta.url))) await new Promise(() => {})
        ctx.hooks.register({ name: 'own', phase: 'review', order: 1, after() { for (;;); } })
      }`,
  })
  const flags = ['--config', project.path('../own.yml')]
  expect((await host.before('ls', ...flags, '--deadline', '2')).decision).toBe('deny')
  fs.rmSync(project.path('../hang'))
  expect((await host.before('rm a.txt', ...flags)).decision).toBe('none')
  fs.rmSync(project.path('a.txt'))
  expect((await host.after('rm a.txt', ...flags)).stdout).toContain('The daemon got stuck')
  await belay.cli('undo')
  expect(project.read('a.txt')).toBe('a')
})
