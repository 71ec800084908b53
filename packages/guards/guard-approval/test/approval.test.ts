import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { ask } from 'belay-agent'
import { describe, expect, test, vi } from '#test'

const approval = (settings) => ({ plugins: { 'guard-approval': settings } })
const outside = (name = 'a', content = 'x') => ['write', { file_path: `../out/${name}`, content }] as const
const requestIn = ({ text }) => /belay grants allow (\w+)/.exec(text)?.[1] ?? ''
const answering = (...answers) => vi.fn(async () => answers.shift())

describe('a question', () => {
  test('shows the diff and the one effect that needs the answer, and a yes holds once', async ({ belay, project }) => {
    project.write({ '../out/a': 'old\n' })
    const person = answering('once', 'reject')
    await belay.start({ ask: person })
    await belay.call('read', { file_path: '../out/a' })
    expect((await belay.call(...outside('a', 'new\n'))).status).toBe('ok')
    expect(person.mock.calls[0][0]).toMatchObject({
      detail: expect.stringContaining('-old\n+new'),
      answers: ['once', 'task', 'always', 'reject'],
      asks: [{ rule: 'outside-workspace', effects: [{ kind: 'write', path: project.path('../out/a') }] }],
    })
    expect((await belay.call(...outside('b'))).text).toContain('The user refused')
    expect(project.exists('../out/b')).toBe(false)
  })

  test('answered for the task holds in its session, and answered always in every one', async ({ belay }) => {
    await belay.start({ session: 'one', ask: answering('task') })
    await belay.call(...outside('a'))
    expect((await belay.call(...outside('b'), { agent: 'child' })).status).toBe('ok')
    await belay.start({ session: 'two', ask: answering('always') })
    expect((await belay.check(...outside('c'))).decision).toBe('ask')
    await belay.call(...outside('c'))
    await belay.start({ session: 'three' })
    expect((await belay.call(...outside('d'))).status).toBe('ok')
  })

  test('about a push, once remembered, does not cover a forced one', async ({ belay, project }) => {
    project.commit()
    await belay.cli('grants', 'allow', requestIn(await belay.call('bash', { command: 'git push ../remote.git main' })))
    const rule = async (words) => (await belay.check('bash', { command: `git push ../remote.git ${words}` })).rule
    expect(await rule('-u side')).toBeUndefined()
    for (const words of ['main -uf', '+main', ':main', '--delete main']) expect(await rule(words)).toBe('git-history')
  })

  test('refused is not put again in that task, until the refusal is revoked', async ({ belay }) => {
    const person = answering('reject', 'once')
    await belay.start({ ask: person })
    await belay.call(...outside('a'))
    const again = await belay.call('bash', { command: 'echo x > ../out/a' })
    expect(again.verdict).toMatchObject({ rule: 'refused-earlier' })
    expect(person).toHaveBeenCalledTimes(1)
    await belay.cli('grants', 'revoke', /revoke (\w+)/.exec(again.text)[1])
    expect((await belay.call(...outside('a'))).status).toBe('ok')
  })

  test('waits for the one before it, and each answer reaches its own call', async ({ belay, project }) => {
    let open = 0
    const person = async ({ call }) => {
      expect(++open).toBe(1)
      await sleep(20)
      open--
      return call.args.content === 'yes' ? 'once' : 'reject'
    }
    await belay.start({ ask: person })
    const results = await Promise.all([belay.call(...outside('x/a', 'no')), belay.call(...outside('y/b', 'yes'))])
    expect(results.map(({ status }) => status)).toEqual(['denied', 'ok'])
    expect([project.exists('../out/x/a'), project.exists('../out/y/b')]).toEqual([false, true])
  })

  test('left unanswered denies, and is no refusal', async ({ belay }) => {
    await belay.start({ ask: () => new Promise(() => {}), ...approval({ timeoutSeconds: 0.02 }) })
    expect((await belay.call(...outside())).verdict).toMatchObject({
      unanswered: true,
      reason: expect.stringContaining('nobody answered in time'),
    })
    expect((await belay.call(...outside(), { ask: answering('once') })).status).toBe('ok')
  })

  test('about an unknown target or full access is never remembered', async ({ belay }) => {
    const person = answering(undefined, undefined)
    await belay.start({ ask: person })
    const vague = await belay.call('bash', { command: 'rm "$(cat nothing)"' })
    const full = await belay.call('bash', { command: 'true', sandbox_permissions: 'danger-full-access' })
    expect(person.mock.calls.map(([{ answers }]) => answers.join())).toEqual(['once,reject', 'once,reject'])
    expect((await belay.cli('grants', 'allow', requestIn(vague))).stdout).toContain('Allowed once')
    expect(full.text).toContain('No grant stands in')
  })

  test("takes in another guard's ask, which a grant then covers", async ({ belay, project }) => {
    project.write({ diary: 'dear', other: 'x' })
    const { ctx } = await belay.start()
    ctx.hooks.register({
      name: 'nosy',
      phase: 'check',
      before: ({ footprint }) => ask('private', 'Private.', footprint),
    })
    expect(await belay.check('read', { file_path: 'diary' })).toMatchObject({ decision: 'ask', guard: 'nosy' })
    await belay.cli('grants', 'allow', requestIn(await belay.call('read', { file_path: 'diary' })))
    expect((await belay.call('read', { file_path: 'diary' })).text).toContain('dear')
    expect((await belay.call('read', { file_path: 'other' })).status).toBe('denied')
  })
})

describe('belay grants', () => {
  test('lists, allows and revokes what nobody could be asked about', async ({ belay, project }) => {
    const call = (name) => belay.cli('call', 'write', JSON.stringify(outside(name)[1]))
    const denied = await call('a')
    expect(denied).toMatchObject({ code: 3, stdout: expect.stringContaining('nobody can be asked') })
    const id = requestIn({ text: denied.stdout })
    await call('a')
    expect(JSON.parse((await belay.cli('grants', '--json')).stdout)).toMatchObject([{ id, status: 'request' }])
    expect((await belay.cli('grants')).stdout).toContain(`${id}  write ${project.path('../out/a')}`)

    expect((await belay.cli('grants', 'allow', id)).stdout).toContain(`writing ${project.path('../out')}`)
    expect([(await call('a')).code, (await call('b')).code]).toEqual([0, 0])
    expect((await belay.cli('grants', 'revoke', id)).code).toBe(0)
    expect((await call('c')).code).toBe(3)
  })

  test('--once is spent exactly once, by its own call, and not by a dry run', async ({ belay, project }) => {
    const append = ['bash', { command: 'echo x >> ../log' }] as const
    await belay.cli('grants', 'allow', requestIn(await belay.call(...append)), '--once')
    expect((await belay.call('bash', { command: 'echo y >> ../log' })).status).toBe('denied')
    expect((await belay.check(...append)).decision).toBe('allow')
    const runtimes = [await belay.start(), await belay.start(), await belay.start()]
    const results = await Promise.all(runtimes.map((runtime) => runtime.call(...append)))
    expect(results.map(({ status }) => status).sort()).toEqual(['denied', 'denied', 'ok'])
    expect(project.read('../log')).toBe('x\n')
  })

  test.for([['allow'], ['allow', 'nope'], ['alow', 'x'], ['revoke', 'x', '--once']])(
    'refuses %s %s',
    async (words, { belay }) => {
      expect(await belay.cli('grants', ...words)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('belay grants'),
      })
    },
  )
})

test('a dry run stores nothing', async ({ belay }) => {
  expect(await belay.cli('check', '--shell', 'rm ../notes.txt')).toMatchObject({ code: 4 })
  expect(existsSync(process.env.BELAY_HOME)).toBe(false)
})

test('every decision is logged with its source and reason', async ({ belay }) => {
  const { ctx } = await belay.start({ ask: answering('task') })
  for (const call of [['list', {}], outside('a'), outside('b')]) await belay.call(...call)
  expect([...ctx.session.records()].filter(({ type }) => type === 'approval')).toMatchObject([
    { decision: 'allow', source: 'policy' },
    { decision: 'allow', source: 'human', answer: 'task', reason: expect.stringContaining('outside the workspace') },
    { decision: 'allow', source: 'memory' },
  ])
})

describe('settings', () => {
  const rule = async (belay, command) => (await belay.check('bash', { command })).rule

  test('deniedCommands holds however the command is spelt', async ({ belay }) => {
    await belay.start(approval({ deniedCommands: ['git push'], allowedTools: ['bash'] }))
    for (const command of ['git push', 'FOO=1 git -C . push', "bash -c 'git push'", 'ls && /usr/bin/git push -f']) {
      expect(await rule(belay, command)).toBe('denied-command')
    }
    expect(await rule(belay, 'echo git push')).toBeUndefined()
  })

  test('allowedCommands covers that command, and nothing beside it', async ({ belay }) => {
    await belay.start(approval({ allowedCommands: ['git status', 'npm install', 'npm test'] }))
    expect(await rule(belay, 'npm install left-pad')).toBeUndefined()
    expect(await rule(belay, 'git status && rm -rf ../other')).toBe('outside-workspace')
    expect(await rule(belay, 'npm install > ../log')).toBe('outside-workspace')
    expect((await belay.check('bash', { command: 'npm test', needs: { network: true } })).rule).toBe('network')
  })

  test.for([
    [approval({ mode: 'ask' }), 'change'],
    [approval({ tier: 'read-only' }), 'read-only'],
    [{ plugins: { 'guard-undo': false, 'guard-budget': false } }, 'not-undoable'],
  ])('%j asks for a change, but not for a look', async ([options, expected], { belay }) => {
    await belay.start(options)
    expect(await rule(belay, 'touch a')).toBe(expected)
    expect(await rule(belay, 'ls | wc -l')).toBeUndefined()
  })

  test('in mode ask, refusing one edit leaves the next a question', async ({ belay }) => {
    await belay.start({ ask: answering('reject', 'once'), ...approval({ mode: 'ask' }) })
    await belay.call('write', { file_path: 'a', content: 'first try' })
    expect((await belay.call('write', { file_path: 'a', content: 'second try' })).status).toBe('ok')
  })

  test('an untrusted belay.yml can only make approval stricter', async ({ belay, project }) => {
    const settings = { network: true, allowedPaths: ['..'], tier: 'danger-full-access', deniedCommands: ['ls'] }
    project.write({ 'belay.yml': JSON.stringify(approval(settings)) })
    const rules = await Promise.all(['ls', 'touch ../x', 'curl example.invalid'].map((text) => rule(belay, text)))
    expect(rules).toEqual(['denied-command', 'outside-workspace', 'network'])
    expect(belay.warnings.join()).toMatch(/network.*allowedPaths.*tier/)
  })

  test('the files that the runtime was set up from are protected', async ({ belay, project }) => {
    project.write({ 'ci/agent.yml': 'plugins: { ./guard.mjs: true }', 'ci/guard.mjs': 'export function apply() {}' })
    await belay.start({ config: project.path('ci/agent.yml') })
    for (const command of ['touch ci/agent.yml', 'touch ci/guard.mjs', 'rm -r ci']) {
      expect(await rule(belay, command)).toBe('protected-path')
    }
    expect(await rule(belay, 'touch ci/other.yml')).toBeUndefined()
  })
})

test('what the session made in the temporary folder is its own, and nothing else there is', async ({
  belay,
  project,
}) => {
  const temporary = process.env.TMPDIR
  project.write({ 'make.sh': 'sleep 0.02; mkdir "$TMPDIR/made"' })
  await belay.call('write', { file_path: `${temporary}/written`, content: 'x' })
  await belay.call('bash', { command: 'sh make.sh' })
  await sleep(20)
  project.write({ [`${temporary}/theirs`]: 'x' })
  expect((await belay.call('bash', { command: 'rm -r "$TMPDIR/written" "$TMPDIR/made"' })).status).toBe('ok')
  expect((await belay.check('bash', { command: 'rm "$TMPDIR/theirs"' })).rule).toBe('outside-workspace')
})

test('git asks about an uncovered file only when it could lose it', async ({ belay, project }) => {
  const big = Buffer.alloc(2e6)
  project.commit({ '.gitignore': 'ignored.bin', 'ignored.bin': big, 'tracked.bin': big })
  await belay.start({ plugins: { snapshots: { maxFileMb: 1 } } })
  const reason = async (command) => (await belay.check('bash', { command })).reason
  expect(await reason('git reset --hard')).toBeUndefined()
  expect(await reason('git clean -fdx')).toContain('ignored.bin')
  project.write({ 'tracked.bin': Buffer.alloc(3e6) })
  expect(await reason('git reset --hard')).toMatch(/^(?!.*ignored).*tracked\.bin/)
})

test('inside another agent, only what is known to be irreversible is raised', async ({ belay, project }) => {
  const { ctx } = await belay.start()
  const verdict = async (command, asks) => {
    const args = { command, sandbox_permissions: 'require_escalated' }
    const { footprint } = await belay.check('bash', { command })
    const request = { id: command, name: 'shell', args, cwd: project.root, signal: new AbortController().signal }
    return (await ctx.hooks.before({ ...request, host: { asks } }, { describe: () => ({ args, footprint }) })).verdict
  }
  expect(await verdict('npm install && npm test', false)).toEqual({ decision: 'allow' })
  expect(await verdict('rm ../x', true)).toMatchObject({ decision: 'ask', rule: 'outside-workspace' })
  await belay.cli('grants', 'allow', requestIn({ text: (await verdict('rm ../x', false)).reason }))
  expect(await verdict('rm ../x', false)).toEqual({ decision: 'allow' })
})
