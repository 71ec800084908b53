import { chmodSync } from 'node:fs'
import { test as base, describe, expect, vi } from '#test'
import { approval, home, needsIn, requestIn, test, yes } from './scene.ts'

describe('a script', () => {
  test('cannot write outside until that is granted, and then only there', async ({ belay, project, bash }) => {
    project.write({ 'run.sh': 'echo in > in; echo tmp > "$TMPDIR/t"; echo out > "$1"', '../out/a': '', '../far/b': '' })
    const stopped = await bash('sh run.sh ../out/new')
    expect([project.read('in'), project.read(`${process.env.TMPDIR}/t`)]).toEqual(['in\n', 'tmp\n'])
    expect(project.exists('../out/new')).toBe(false)
    expect(needsIn(stopped)).toEqual({ paths: [project.path('../out/new')] })

    const wanted = { needs: needsIn(stopped) }
    await belay.cli('grants', 'allow', requestIn(await bash('sh run.sh ../out/new', wanted)))
    expect((await bash('sh run.sh ../out/new', wanted)).data.exitCode).toBe(0)
    await bash('sh run.sh ../far/b', wanted)
    expect([project.read('../out/new'), project.read('../far/b')]).toEqual(['out\n', ''])
  })

  test('under `network: false` has no network until that is granted', async ({ belay, project, bash, server }) => {
    await belay.start(approval({ network: false }))
    project.write({ 'get.mjs': `console.log(await (await fetch('${server.url}')).text())` })
    const stopped = await bash('node get.mjs')
    expect(stopped.data.exitCode).toBe(1)
    const wanted = { needs: needsIn(stopped) }
    expect(wanted.needs).toEqual({ network: true })
    await belay.cli('grants', 'allow', requestIn(await bash('node get.mjs', wanted)))
    expect((await bash('node get.mjs', wanted)).text).toBe('hello\n')
    expect((await bash('node other.mjs', wanted)).status).toBe('denied')
  })

  test('cannot overwrite a file that undo does not cover until that is approved', async ({ belay, project, bash }) => {
    project.commit({ '.gitignore': 'data', 'data/big.bin': Buffer.alloc(2e6), 'run.sh': 'echo gone > data/big.bin' })
    await belay.start({ plugins: { snapshots: { maxFileMb: 1 } } })
    const wanted = { needs: needsIn(await bash('sh run.sh')) }
    expect(project.bytes('data/big.bin')).toHaveLength(2e6)
    expect((await bash('sh run.sh', wanted)).verdict.rule).toBe('not-undoable')
    await bash('sh run.sh', wanted, yes)
    expect(project.read('data/big.bin')).toBe('gone\n')
    project.write({ 'data/big.bin': Buffer.alloc(2e6) })
    expect((await bash('rm -r data', {}, yes)).data.exitCode).toBe(0)
  })

  test.for([
    ['excluded', { exclude: ['data'] }],
    ['over the total', { maxTotalMb: 1 }],
  ])('cannot overwrite an ignored file that is %s until approved', async ([, snapshots], { belay, project, bash }) => {
    project.commit({ '.gitignore': 'data', 'data/big.bin': Buffer.alloc(2e6), 'run.sh': 'echo gone > data/big.bin' })
    await belay.start({ plugins: { snapshots } })
    const wanted = { needs: needsIn(await bash('sh run.sh')) }
    expect((await bash('sh run.sh', wanted)).verdict.rule).toBe('not-undoable')
    expect((await bash('echo x > "log-$$.txt"')).data.exitCode).toBe(0)
    expect(project.bytes('data/big.bin')).toHaveLength(2e6)
    await bash('sh run.sh', wanted, yes)
    expect(project.read('data/big.bin')).toBe('gone\n')
  })

  test('cannot change what guards the agent, even beside a git command', async ({ project, bash }) => {
    const files = ['belay.yml', '.git/config', '.git/hooks/pre-push', '.claude/settings.json', '"$BELAY_HOME/x"']
    const script = files.map((file) => `echo '#' >> ${file} && echo changed ${file}`).join('\n')
    project.commit({ 'belay.yml': '', '.claude/settings.json': '', 'run.sh': script, 'git.sh': 'rm .git/HEAD' })
    expect((await bash('git commit -q --allow-empty -m Second && sh run.sh')).text).not.toContain('changed ')
    await bash('sh git.sh')
    expect(project.git('log', '-1', '--format=%s')).toBe('Second')
    await bash("echo '#' >> belay.yml && git config core.pager less", {}, yes)
    expect([project.read('belay.yml'), project.git('config', 'core.pager')]).toEqual(['#\n', 'less'])
  })

  test('that creates a protected file is reported to the user', async ({ belay, project, bash }) => {
    project.write({ 'run.sh': 'mkdir .claude; echo {} > .claude/settings.json' })
    await bash('sh run.sh')
    expect(belay.warnings).toEqual([expect.stringContaining(project.path('.claude/settings.json'))])
  })

  test('may use tool caches, but not their settings or programs', async ({ project, bash }) => {
    const [open, closed] = [
      ['.npm/x', '.cargo/registry/x', '.cache/go-build/x'],
      ['.cargo/bin/x', '.cargo/config.toml'],
    ]
    project.write({ 'run.sh': 'for f; do echo new > ~/"$f"; done' })
    project.write(Object.fromEntries([...open, ...closed].map((name) => [home(name), 'old\n'])))
    await bash(`sh run.sh ${[...open, ...closed].join(' ')}`)
    expect([...open, ...closed].filter((name) => project.read(home(name)) === 'new\n')).toEqual(open)
  })

  test('sees no credentials but those of an approved command', async ({ project, bash, server }) => {
    const stores = ['.ssh/id_test', '.aws/credentials', '.netrc']
    project.write(Object.fromEntries(stores.map((name) => [home(name), `made-up ${name}\n`])))
    project.commit({ 'run.sh': `cd; cat ${stores.join(' ')} 2> /dev/null` })
    expect((await bash('sh run.sh', { needs: { network: true } }, yes)).text).not.toContain('made-up')
    const { text } = await bash(`git ls-remote ${server.url}/none 2> /dev/null; sh run.sh`, {}, yes)
    expect(text.match(/made-up .*/g)).toEqual(['made-up .ssh/id_test', 'made-up .netrc'])
  })

  test('sees no credentials that a variable has moved', async ({ project, bash }) => {
    project.write({ [home('elsewhere/auth.json')]: 'made-up', [home('elsewhere/config.toml')]: 'plain' })
    vi.stubEnv('CODEX_HOME', home('elsewhere'))
    project.commit({ 'run.sh': 'cat "$CODEX_HOME"/* 2> /dev/null' })
    expect((await bash('sh run.sh')).text.match(/made-up|plain/g)).toEqual(['plain'])
  })

  test("cannot signal the user's processes, and what it leaves running ends with its task", async ({
    belay,
    project,
    bash,
  }) => {
    project.write({ 'run.sh': `kill -0 ${process.pid}`, 'daemon.sh': 'setsid env -i sleep 600 > /dev/null 2>&1 &' })
    expect((await bash('sh run.sh')).text).toContain('only its own processes')
    const { data } = await bash('sh daemon.sh')
    expect((await belay.call('bash_kill', { task_id: data.taskId })).data.running).toBe(false)
  })

  test.for([
    ['the tier read-only', approval({ tier: 'read-only' }), {}],
    ['a call that asks for read-only', {}, { sandbox_permissions: 'read-only' }],
    ['undo turned off', { plugins: { 'guard-undo': false, 'guard-budget': false } }, {}],
  ])('cannot change the workspace under %s', async ([, options, more], { belay, project, bash }) => {
    project.write({ 'run.sh': 'echo x > made' })
    await belay.start(options)
    expect(needsIn(await bash('sh run.sh', more))).toEqual({ paths: [project.path('made')] })
    await bash('sh run.sh', { needs: { paths: ['made'] } }, yes)
    expect(project.exists('made')).toBe(true)
  })

  test('gets what the settings allow without asking for it', async ({ belay, project, bash, server }) => {
    project.write({ '../out/a': '', 'run.sh': `curl -s ${server.url} > ../out/a; echo x > ../b` })
    await belay.start(approval({ allowedPaths: ['../out'], network: true }))
    await bash('sh run.sh')
    expect([project.read('../out/a'), project.exists('../b')]).toEqual(['hello', false])
  })

  test('runs without the sandbox if a person allows danger-full-access', async ({ project, bash }) => {
    project.write({ 'run.sh': 'echo x > ../out' })
    await bash('sh run.sh', { sandbox_permissions: 'danger-full-access' }, yes)
    expect(project.exists('../out')).toBe(true)
  })
})

test('approved changes outside work, and the question names the parent that they open', async ({ project, bash }) => {
  project.write({ a: 'a', '../out/old': 'old', '../out/gone': '' })
  const ask = vi.fn(async () => 'once')
  for (const command of ['mv a ../out/a', 'sed -i s/old/new/ ../out/old', 'rm ../out/gone', 'mkdir -p ../out/x/y']) {
    expect((await bash(command, {}, { ask })).text).toBe('(no output)')
    expect(ask.mock.lastCall[0].asks[0].reason).toContain(`opens all of ${project.path('../out')} to`)
  }
  expect(Object.keys(project.tree('../out'))).toEqual(['../out/a', '../out/old', '../out/x/', '../out/x/y/'])
  expect(project.read('../out/old')).toBe('new')
})

test("git sets the author's name, but merely reading it opens no settings to a script", async ({ project, bash }) => {
  project.commit({ 'run.sh': 'git config core.pager less' })
  expect((await bash('git config user.name Tester')).text).toBe('(no output)')
  await bash('git config user.name && git add -A && sh run.sh')
  expect(project.read('.git/config')).toContain('name = Tester')
  expect(project.read('.git/config')).not.toContain('pager')
})

test('a replacement across listed files works, and a name that falls apart reaches nothing outside', async ({
  project,
  bash,
}) => {
  project.write({ 'src/a.ts': 'old', 'src/b ../out/c.ts': 'old', '../out/c.ts': 'old' })
  await bash('grep -rl old src | xargs sed -i s/old/new/')
  expect([project.read('src/a.ts'), project.read('../out/c.ts')]).toEqual(['new', 'old'])
})

test('git commits in a linked worktree', async ({ belay, project, bash }) => {
  project.commit({ a: 'a' })
  project.git('worktree', 'add', '-q', '-b', 'side', '../linked')
  await belay.start({ workspace: project.path('../linked') })
  expect((await bash('echo b > b && git add b && git commit -qm Linked')).text).toBe('(no output)')
  expect(project.git('log', '-1', '--format=%s', 'side')).toBe('Linked')
})

describe('without a sandbox', () => {
  base.for([
    ['fails', 'echo "bwrap: No permissions to create new namespace" >&2; exit 1', 'No permissions'],
    ['confines nothing', 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"', 'let a write outside through'],
  ])(
    'because bubblewrap %s, unknown programs ask and the user is told',
    async ([, script, cause], { belay, project }) => {
      project.write({ '../bin/bwrap': `#!/bin/sh\n${script}\n`, '../turns.jsonl': '{"text":"Done."}' })
      chmodSync(project.path('../bin/bwrap'), 0o755)
      vi.stubEnv('BELAY_SANDBOX', undefined)
      vi.stubEnv('PATH', `${project.path('../bin')}:${process.env.PATH}`)

      expect((await belay.cli('doctor')).stdout).toMatch(new RegExp(`! sandbox .*${cause}.*apt install bubblewrap`))
      expect((await belay.cli('run', 'Go.', '--model', 'replay:../turns.jsonl')).stderr).toMatch(
        /^warning: There is no sandbox/,
      )
      expect((await belay.cli('check', '--shell', 'npm test')).code).toBe(4)
      expect((await belay.cli('check', '--shell', 'npm test', '--sandbox', 'external')).code).toBe(0)
      expect((await belay.cli('check', '--shell', 'npm test', '--sandbox', 'off')).code).toBe(2)
      expect((await belay.call('bash', { command: 'echo x > a && cat a' })).text).toBe('x\n')
    },
  )
})
