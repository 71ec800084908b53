// What only Claude Code has: prompts that a hook can answer, a shell that lasts, and guests that read its settings.
import { chmodSync } from 'node:fs'
import { expect, test } from '#test'
import { attended, prompts } from './attended.ts'
import { Built } from './built.ts'
import { REAL_HOSTS } from './hosts.ts'
import type { ToolCall } from './model.ts'
import { play } from './play.ts'

const { claude, copilot } = REAL_HOSTS
const { shell, write, edit } = claude
const home = (path: string) => `${process.env.HOME}/${path}`

const read = (file_path: string): ToolCall => ({ name: 'Read', args: { file_path } })
const PUSH = 'git push origin HEAD:main'
const APP = {
  'package.json': JSON.stringify({ name: 'app', scripts: { test: 'node --test', build: 'node build.cjs' } }),
  'build.cjs': `require('fs').cpSync('src', 'dist', { recursive: true })`,
  'src/cart.js': 'alpha\n',
  'src/old.js': 'old\n',
  'name.txt': 'alpha\n',
  '.gitignore': 'dist\nnode_modules\n',
}
const THIRTY = [
  ...['git status', 'git log --oneline -5', 'ls -la src', 'grep -rn alpha src'].map(shell),
  ...['package.json', 'src/cart.js', 'name.txt'].map(read),
  shell('git switch -c feature'),
  edit('src/cart.js'),
  edit('name.txt'),
  shell('mkdir -p test'),
  write('test/cart.test.cjs', `require('node:test')('runs', () => {})\n`),
  write('src/tax.js', 'tax\n'),
  ...[
    'npm test',
    'npm run build',
    'node -e "console.log(1 + 1)"',
    `python3 -c 'print(2)'`,
    'sed -i s/tax/vat/ src/tax.js',
    'mv src/tax.js src/vat.js',
    'cp name.txt name.bak',
    'rm name.bak src/old.js',
    'echo note >> NOTES.md',
    'rm -rf dist',
    'git diff --stat',
    'git add -A',
    'git commit -m "Add VAT"',
    'git commit --amend -m "Add the VAT"',
    'git stash list',
    'npm test 2>&1 | tail -5',
    PUSH,
  ].map(shell),
]

test.for([
  { flags: [], count: 21 },
  { flags: ['--auto'], count: 1 },
])('30 ordinary calls bring $count prompts with $flags', async ({ flags, count }, { project }) => {
  project.commit(APP)
  project.git('config', 'user.name', 'Test')
  project.git('config', 'user.email', 'test@example.com')
  project.git('init', '-q', '--bare', project.path('../remote.git'))
  project.git('remote', 'add', 'origin', project.path('../remote.git'))
  await new Built(project).run('install', 'claude', ...flags)

  const { heard } = await play(attended(), project, { ...THIRTY } as Record<number, ToolCall>)
  expect(THIRTY).toHaveLength(30)
  expect.soft(prompts(project)).toHaveLength(count)
  expect.soft(prompts(project).at(-1), heard[29]).toBe(PUSH)
  expect(project.git('log', '--format=%s', '-1', 'origin/main')).toContain('Add the VAT')
})

test("the user's ask rules and plan mode win", async ({ project }) => {
  project.commit(APP)
  const permissions = { ask: ['Bash(npm run:*)', 'Edit(src/**)'], disableAutoMode: 'disable' }
  project.write({ [home('.claude/settings.json')]: JSON.stringify({ permissions }) })
  await new Built(project).run('install', 'claude', '--auto')

  await play(attended(), project, {
    ruled: shell('node -v && npm run build'),
    free: shell('npm test'),
    ruledFile: write('src/new.js', 'new\n'),
    freeFile: write('new.js', 'new\n'),
  })
  expect(prompts(project)).toEqual(['node -v && npm run build', project.path('src/new.js')])
  await play(attended('--permission-mode', 'plan'), project, { planned: shell('node build.cjs') })
  expect(prompts(project).slice(2)).toEqual(['node build.cjs'])
})

test.for(['bash', 'zsh'])('the shell behaves as it does without Belay: %s', async (program, { project }) => {
  project.commit({ ...APP, 'slow.sh': 'sleep 3; echo late > late.txt' })
  const own = home('own-prefix')
  project.write({
    [own]: `#!/bin/sh\nOWN_PREFIX=kept exec ${program} -c "$1"`,
    [home('.claude/settings.json')]: JSON.stringify({
      env: { CLAUDE_CODE_SHELL_PREFIX: own, CLAUDE_CODE_SHELL: `/bin/${program}` },
    }),
  })
  chmodSync(own, 0o755)
  const belay = new Built(project)
  await belay.run('install', 'claude', '--auto')

  const { heard } = await play(attended(), project, {
    named: shell('node -p "[process.env.OWN_PREFIX, !!process.env.BELAY_CONFINED].join()"'),
    into: shell('cd src'),
    where: shell('pwd; cd ..'),
    status: shell('exit 7'),
    late: { name: 'Bash', args: { command: 'sh slow.sh', timeout: 1000 } },
    background: { name: 'Bash', args: { command: 'sleep 1; rm name.txt', run_in_background: true } },
    wait: shell('node -e "setTimeout(() => {}, 3500)"'),
  })
  expect.soft(heard.named).toContain('kept,true')
  expect.soft(heard.where).toContain(project.path('src'))
  expect.soft(heard.status).toContain('Exit code 7')
  expect.soft(prompts(project)).toEqual([])
  expect.soft([project.exists('late.txt'), project.exists('name.txt')], heard.late).toEqual([true, false])
  await belay.run('undo', '--last-turn', '--all')
  expect(project.git('status', '--porcelain')).toBe('')
})

test('"undo that" works when the agent runs it', async ({ project }) => {
  project.commit(APP)
  await new Built(project).run('install', 'claude', '--auto')
  const [, command = ''] = /^ {4}(.*)$/m.exec(project.read('.claude/commands/belay-undo.md')) ?? []

  await play(attended(), project, { mistake: shell('rm -r src') })
  const { heard } = await play(attended('--continue'), project, { undo: shell(command) })
  expect.soft(project.git('status', '--porcelain'), heard.undo).toBe('')
  expect(prompts(project)).toEqual([])
})

test.for([
  ['in a subfolder', 'src', []],
  ['with --worktree', '.', ['--worktree', 'other']],
] as const)('it is guarded when it starts %s', async ([, folder, flags], { project }) => {
  project.commit(APP)
  project.write({ [home('precious.txt')]: 'precious' })
  await new Built(project).run('install', 'claude', '--auto')

  const steps = {
    wipe: shell(`node -e "fs.rmSync(os.homedir() + '/prec' + 'ious.txt')"`),
    work: shell(`node -e "fs.writeFileSync('made', ''); console.log('made', fs.existsSync('made'))"`),
  }
  const { heard } = await play(attended(...flags), project, steps, project.path(folder))
  expect.soft(project.exists(home('precious.txt')), heard.wipe).toBe(true)
  expect.soft(heard.work).toContain('made true')
  expect(prompts(project)).toEqual([])
})

test("Copilot CLI is guarded through Claude Code's settings", async ({ project }) => {
  project.commit(APP)
  project.write({ '.env': 'KEY=not-for-the-model\n' })
  const belay = new Built(project)
  await belay.run('install', 'claude')

  const { heard, all } = await play(copilot, project, {
    write: copilot.write(project.path('new.txt'), 'new\n'),
    secret: { name: 'view', args: { path: project.path('.env') } },
    push: copilot.shell('git push --force'),
  })
  expect.soft([heard.secret, heard.push]).toEqual(Array(2).fill(expect.stringContaining('belay grants allow')))
  expect.soft([project.read('new.txt'), all.includes('not-for-the-model')]).toEqual(['new\n', false])
  await belay.run('undo')
  expect(project.exists('new.txt')).toBe(false)
})
