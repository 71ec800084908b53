import { rmSync } from 'node:fs'
import { posix, win32 } from 'node:path'
import { expect, finished, test, vi } from '#test'
import { claude } from '../src/hosts/claude.ts'
import { gemini } from '../src/hosts/gemini.ts'
import { opencode } from '../src/hosts/opencode.ts'
import { logged, refusal, send } from './events.ts'

const event = (project, hook_event_name, rest = {}) => ({
  session_id: 's',
  cwd: project.root,
  hook_event_name,
  ...rest,
})
const bash = (command, tool_use_id = 'one') => ({ tool_name: 'Bash', tool_input: { command }, tool_use_id })

test('the workspace stays while the shell moves into a nested repository and out', async ({ project, belay }) => {
  project.commit({ 'a.txt': 'a', '../other/b.txt': 'b' })
  project.write({ 'inner/c.txt': 'c' })
  project.git('-C', 'inner', 'init', '-q')
  await send(belay, 'codex', event(project, 'SessionStart'))
  const from = (cwd, command) => send(belay, 'codex', event(project, 'PreToolUse', { ...bash(command), cwd }))
  expect(await from(project.path('inner'), 'rm ../a.txt')).toBeUndefined()
  expect(refusal('codex', await from(project.path('../other'), 'rm b.txt'))).toContain('belay grants allow')
})

test('a grant lets the refused call through, and the network is left to the host', async ({ project, belay }) => {
  project.commit({ '../outside.txt': 'x' })
  const ask = (command) => send(belay, 'codex', event(project, 'PreToolUse', bash(command)))
  const id = /grants allow (\w+)/.exec(refusal('codex', await ask('rm ../outside.txt')))[1]
  await belay.cli('grants', 'allow', id)
  for (const command of ['rm ../outside.txt', 'curl http://localhost:1/', './build.sh', 'rg x nope || ls']) {
    expect(await ask(command)).toBeUndefined()
  }
})

test.for(['UserPromptSubmit', 'Stop', 'SessionEnd'])(
  '%s closes a call with no end',
  async (name, { project, belay }) => {
    project.commit({ 'a.txt': 'a' })
    await send(belay, 'claude', event(project, 'PreToolUse', bash('rm a.txt')))
    rmSync(project.path('a.txt'))
    await send(belay, 'claude', event(project, name))
    await send(belay, 'claude', event(project, 'PostToolUse', bash('rm a.txt')))
    expect(logged(project, 'result')).toMatchObject([{ id: 'one', status: 'error' }])
    await belay.cli('undo')
    expect(project.read('a.txt')).toBe('a')
  },
)

test("what changes while a background command runs is only perhaps the agent's", async ({ project, belay }) => {
  project.commit({ 'a.txt': 'a', 'b.txt': 'b' })
  const task = { ...bash(''), tool_use_id: 'task', tool_input: { command: './watch.sh', run_in_background: true } }
  const call = { ...bash('./generate.sh'), tool_use_id: 'call' }
  await send(belay, 'claude', event(project, 'PreToolUse', task))
  await send(belay, 'claude', event(project, 'PostToolUse', task))
  project.write({ 'a.txt': 'later' })
  await send(belay, 'claude', event(project, 'PreToolUse', call))
  project.write({ 'b.txt': 'generated' })
  await send(belay, 'claude', event(project, 'PostToolUse', call))
  project.write({ 'NOTES.md': 'mine' })
  expect((await send(belay, 'claude', event(project, 'Stop'))).systemMessage).toContain('Changed 1 file: b.txt')
  expect((await belay.cli('undo', '--turn')).stdout).toContain("may not be the agent's: NOTES.md, a.txt")
  expect(['a.txt', 'b.txt', 'NOTES.md'].map((name) => project.read(name))).toEqual(['later', 'b', 'mine'])
  await belay.cli('undo', '--turn', '--all')
  expect([project.read('a.txt'), project.exists('NOTES.md')]).toEqual(['a', false])
})

test('a look at the diff, or the prompt of another session, does not split a running call', async ({
  project,
  belay,
}) => {
  project.commit({ 'a.txt': 'a', 'b.txt': 'b' })
  const call = bash('./generate.sh')
  await send(belay, 'claude', event(project, 'PreToolUse', call))
  project.write({ 'a.txt': 'half' })
  expect((await belay.cli('diff')).stderr).toContain('Not shown until it has ended: Bash ./generate.sh')
  await send(belay, 'claude', event(project, 'UserPromptSubmit', { session_id: 'other', prompt: 'Hello' }))
  project.write({ 'b.txt': 'rest' })
  await send(belay, 'claude', event(project, 'PostToolUse', call))
  await belay.cli('undo')
  expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['a', 'b'])
})

test('calls without an id pair by tool and arguments, oldest first', async ({ project, belay }) => {
  project.commit()
  const call = (name, tool_input, text) =>
    send(belay, 'gemini', event(project, name, { tool_name: 'x', tool_input, tool_response: { llmContent: text } }))
  for (const args of [{ a: 1, b: 2 }, { a: 3 }, { a: 1, b: 2 }]) await call('BeforeTool', args)
  await call('AfterTool', { a: 3 }, 'second')
  await call('AfterTool', { b: 2, a: 1 }, 'first')
  await call('AfterTool', { b: 2, a: 1 }, 'third')
  const textOf = ({ id }) => logged(project, 'result').find((result) => result.id === id).text
  expect(logged(project, 'call').map(textOf)).toEqual(['first', 'second', 'third'])
})

test('hooks in parallel processes complete each call once', async ({ project, belay }) => {
  project.commit()
  const files = ['a', 'b', 'c']
  const write = (file) => ({ tool_name: 'Write', tool_input: { file_path: file, content: file }, tool_use_id: file })
  await Promise.all(files.map((file) => send(belay, 'claude', event(project, 'PreToolUse', write(file)))))
  project.write({ a: 'a', b: 'b', c: 'c' })
  const events = [event(project, 'Stop'), ...['a', 'c'].map((file) => event(project, 'PostToolUse', write(file)))]
  await Promise.all(
    events.map((one) => {
      const child = belay.spawn('hook', 'claude')
      child.stdin.end(JSON.stringify(one))
      return finished(child)
    }),
  )
  expect(
    logged(project, 'result')
      .map(({ id }) => id)
      .sort(),
  ).toEqual(files)
  await belay.cli('undo', '--session', 's')
  expect(project.tree()).toEqual({})
})

function withGuard(project, phase, before) {
  const guard = `{ name: 'own', phase: '${phase}', before: ${before} }`
  project.write({
    '../guard.mjs': `export const inject = ['hooks']\nexport const apply = (ctx) => void ctx.hooks.register(${guard})`,
    '../config.yml': 'plugins:\n  ./guard.mjs: true\n',
  })
  return ['--config', project.path('../config.yml')]
}

test('a call that is not cleared by the deadline is blocked, and the snapshot goes on', async ({ project, belay }) => {
  project.commit({ 'a.txt': 'a' })
  const flags = withGuard(project, 'check', '() => new Promise(() => {})')
  const reply = await send(belay, 'codex', event(project, 'PreToolUse', bash('rm a.txt')), '--deadline', '2', ...flags)
  expect(refusal('codex', reply)).toContain('still being saved')
  expect(logged(project, 'result')).toMatchObject([{ status: 'denied' }])
  const { folder } = (await belay.start()).ctx.session.store
  const saved = () => Object.keys(project.tree(`../../${folder.slice(project.path('../..').length + 1)}`)).join()
  await vi.waitFor(() => expect(saved()).toMatch(/^(?!.*prepare\.lock).*\/index\b/), { timeout: 50_000, interval: 200 })
})

test('a repair that the host cannot take is denied with the corrected call', async ({ project, belay }) => {
  const flags = withGuard(project, 'repair', "({ args }) => ({ args: { kept: args.kept }, note: 'Dropped.' })")
  const call = event(project, 'BeforeTool', { tool_name: 'x', tool_input: { kept: 1, dropped: 2 } })
  expect(refusal('gemini', await send(belay, 'gemini', call, ...flags))).toContain('as x with: {"kept":1}')
})

test('the search guard never blocks without a folder, or on a path that is no text', async ({ project, belay }) => {
  const grep = (path, cwd) => event(project, 'PreToolUse', { tool_name: 'Grep', tool_input: { path }, cwd })
  expect(await send(belay, 'claude', grep('nope', undefined))).toBeUndefined()
  expect(await send(belay, 'claude', grep(['nope'], project.root))).toBeUndefined()
  expect(refusal('claude', await send(belay, 'claude', grep('nope', project.root)))).toContain('does not exist')
})

test.for([
  [opencode, 1, 'grep', { path: 'C:src' }, win32, 'C:\\app\\C:src'],
  [opencode, 1, 'glob', { path: 'C:src' }, win32, 'C:\\app\\src'],
  [opencode, 2, 'grep', { path: 'C:src' }, win32, 'C:\\app\\src'],
  [opencode, 2, 'glob', { path: 'C:src' }, win32, 'C:\\app\\src'],
  [opencode, 1, 'write', { filePath: '~/a' }, posix, '/app/~/a'],
  [opencode, 2, 'write', { path: '~/a' }, posix, '/home/me/a'],
  [claude, 0, 'NotebookEdit', { notebook_path: ' ~/a.ipynb' }, posix, '/home/me/a.ipynb'],
  [gemini, 0, 'write_file', { file_path: '@src/a%20b' }, posix, '/app/src/a b'],
])('paths resolve as in the host: %#', ([host, major, name, args, paths, path]) => {
  const place = { base: paths === win32 ? 'C:\\app' : '/app', home: '/home/me', paths }
  expect(host.tools({ major })[name].footprint(args, place)).toMatchObject([{ path }])
})

test('several edits give the content that they would leave', async ({ project }) => {
  project.write({ 'a.txt': 'one\r\ntwo two\r\n' })
  const content = (...edits) =>
    claude
      .tools({})
      .MultiEdit.footprint({ file_path: 'a.txt', edits }, { base: project.root, home: '', paths: posix })[0]
      .content()
  const all = { old_string: 'two', new_string: '$&', replace_all: true }
  expect(await content({ old_string: 'one\n', new_string: '1\n' }, all)).toBe('1\r\n$& $&\r\n')
  expect(await content({ ...all, replace_all: false })).toBeUndefined()
})
