import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, REPOSITORY, test } from '#test'
import { sanitize } from '../src/terminal.ts'

test('call prints the result, and its exit status says how it went', async ({ project, belay }) => {
  project.write({ 'a.txt': 'hello\n' })
  expect(await belay.cli('call', 'grep', '-', { stdin: '\ufeff{"pattern":"hello"}' })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('a.txt'),
  })
  expect((await belay.cli('call', 'read', '{"file_path":"nope"}')).code).toBe(1)
  expect((await belay.cli('call', 'read', '{nope}')).code).toBe(2)
  const denied = await belay.cli('call', 'grep', '{"pattern":"x","path":"nope"}', '--json')
  expect([denied.code, Object.keys(JSON.parse(denied.stdout))]).toEqual([
    3,
    ['status', 'text', 'data', 'notes', 'verdict'],
  ])
})

test('check would ask with 4, and --yes answers the question of a call', async ({ project, belay }) => {
  project.write({ '.env': 'A=1\n' })
  const checked = await belay.cli('check', '--shell', 'cat .env', '--json')
  expect([checked.code, JSON.parse(checked.stdout)]).toMatchObject([
    4,
    { decision: 'ask', rule: 'secret', args: { command: 'cat .env' } },
  ])
  expect((await belay.cli('check', 'list')).stdout).toMatch(/^allow\n +\w+ +\.\n$/)
  expect((await belay.cli('call', 'read', '{"file_path":".env"}')).code).toBe(3)
  expect((await belay.cli('call', 'read', '{"file_path":".env"}', '--yes')).stdout).toContain('A=1')
})

test('grep works on this repository itself', async ({ belay }) => {
  const { stdout } = await belay.cli('call', 'grep', '{"pattern":"class ToolRegistry extends","include":"index.ts"}', {
    cwd: join(REPOSITORY, 'docs'),
  })
  expect(stdout).toContain('packages/core/tools/src/index.ts')
})

test('wrong usage exits with 2 and names the fix', async ({ belay }) => {
  const cases = [
    [['cal'], 'Did you mean "call"?'],
    [['tools', '--jsno'], 'Did you mean "--json"?'],
    [['tools', '--config'], '--config needs a value'],
    [['tools', '--config', 'nope.yml'], 'does not exist'],
    [['tools', '--workspace', 'nope'], 'is not a folder'],
    [['tools', 'extra'], 'Unexpected argument'],
    [['--json', 'tools'], 'Flags go after the command'],
    [['call', 'list', '--session', 'last'], 'There is no last session'],
    [['undo', '--step', 'x'], 'needs a whole number'],
    [['trust'], 'belay init'],
  ]
  for (const [argv, message] of cases) {
    expect(await belay.cli(...argv)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) })
  }
})

test('every command in the help has help of its own', async ({ belay }) => {
  const names = [...(await belay.cli('--help')).stdout.matchAll(/^ {2}([a-z]+) {2}/gm)].map(([, name]) => name)
  expect(names).toEqual(expect.arrayContaining(['run', 'call', 'undo']))
  for (const name of names) expect((await belay.cli(name, '--help')).stdout).toContain(`Usage: belay ${name}`)
})

test('the workspace is the nearest project upward, and never the home folder', async ({ project, belay }) => {
  const workspaceFrom = async (cwd: string) => {
    mkdirSync(cwd, { recursive: true })
    return JSON.parse((await belay.cli('check', 'list', '--json', { cwd })).stdout).footprint[0].path
  }
  const home = process.env.HOME
  project.write({ '.git/HEAD': '', 'inner/belay.yml': '', [join(home, '.git/HEAD')]: '' })
  expect(await workspaceFrom(project.path('a/b'))).toBe(project.root)
  expect(await workspaceFrom(project.path('inner/c'))).toBe(project.path('inner'))
  expect(await workspaceFrom(join(home, 'loose'))).toBe(join(home, 'loose'))
})

test('init writes a file that loads without a warning, and never overwrites one', async ({ project, belay }) => {
  expect((await belay.cli('init')).code).toBe(0)
  expect(await belay.cli('tools')).toMatchObject({ code: 0, stderr: '' })
  project.write({ 'belay.yml': '# mine' })
  expect([(await belay.cli('init')).code, project.read('belay.yml')]).toEqual([1, '# mine'])
})

test('log shows calls with what guards did, by session, even when the configuration is broken', async ({
  project,
  belay,
}) => {
  await belay.cli('call', 'list', '--session', 'one')
  await belay.cli('call', 'grep', '{"pattern":"x","path":"nope"}', '--session', 'two')
  project.write({ 'belay.yml': 'broken: [' })
  expect((await belay.cli('log')).stdout).toMatch(
    /Session one.*✓ list.*Session two.*⊘ grep x nope\n +search-path: Search path does not exist/s,
  )
  expect((await belay.cli('log', '--session', 'one')).stdout).not.toContain('two')
  expect(await belay.cli('doctor')).toMatchObject({ code: 2, stdout: expect.stringContaining('not valid YAML') })
})

test('text cannot act on the terminal', () => {
  expect(sanitize('\x1b[31mred\x1b[0m \x1b]0;title\x07 a\rb \u202e \x9b\r\n\tok')).toBe(
    'red \\x1b]0;title\\x07 a\\x0db \\u202e \\x9b\n\tok',
  )
})
