import { join } from 'node:path'
import { expect, test, vi } from '#test'
import { refusal, send } from './events.ts'

const announce = (project, command) => ({
  session_id: 's',
  cwd: project.root,
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command },
})

test.for([
  ['claude', 'CLAUDE_CONFIG_DIR'],
  ['codex', 'CODEX_HOME'],
  ['gemini', 'GEMINI_CLI_HOME'],
  ['opencode', 'XDG_CONFIG_HOME'],
])('what install writes for %s is protected where %s has moved it', async ([host, variable], { project, belay }) => {
  vi.stubEnv(variable, project.path('my agent'))
  const { file } = JSON.parse((await belay.cli('install', host, '--user', '--json')).stdout)
  expect(file).toContain(project.path('my agent'))
  const ask = (command) => send(belay, 'codex', announce(project, command))
  expect(refusal('codex', await ask(`echo > '${file}'`))).toContain('belay grants allow')
  expect(await ask("touch 'my agent/notes.md'")).toBeUndefined()
})

test("Belay's own code is protected, even inside an allowed folder", async ({ belay }) => {
  const packages = join(import.meta.dirname, '../../..')
  await belay.start({ plugins: { 'guard-approval': { allowedPaths: [packages] } } })
  const rule = async (path) => (await belay.check('bash', { command: `touch '${join(packages, path)}'` })).rule
  expect(await rule('app/runtime/src/runtime.ts')).toBe('protected-path')
  expect(await rule('app/runtime/README.md')).toBeUndefined()
})

test.for([
  ['claude', { hook_event_name: 'Stop' }],
  ['codex', { hook_event_name: 'UserPromptSubmit' }],
  ['gemini', { hook_event_name: 'AfterAgent' }],
  ['gemini', { hook_event_name: 'AfterTool', session_id: 's' }],
  ['opencode', { hook: 'tool.execute.after' }],
] as const)('%s is told of a broken %j, and nothing is blocked', async ([host, event], { belay }) => {
  const reply = await send(belay, host, event)
  expect(reply.systemMessage ?? reply.notice).toContain('the event has no')
  expect(refusal(host, reply)).toBeUndefined()
})

test("the log names the file of a host's edit, and not its content", async ({ project, belay }) => {
  const input = { tool: 'write', sessionID: 's', callID: 'one' }
  const output = { args: { filePath: 'a.txt', content: 'bulk' } }
  await send(belay, 'opencode', { hook: 'tool.execute.before', directory: project.root, input, output })
  const { stdout } = await belay.cli('log')
  expect(stdout).toContain('write a.txt')
  expect(stdout).not.toContain('bulk')
})
