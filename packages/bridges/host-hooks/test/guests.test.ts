// Other programs that run the hooks in Claude Code's settings, and calls of Claude Code's that outlast their events.
import { rmSync } from 'node:fs'
import { expect, test } from '#test'
import { refusal, send } from './events.ts'

const from =
  (belay, project, common) =>
  (hook_event_name, more = {}) =>
    send(belay, 'claude', { hook_event_name, session_id: 's', cwd: project.root, ...common, ...more })

test("Copilot CLI's own arguments are read", async ({ belay, project }) => {
  project.write({ '.env': 'KEY=1' })
  const event = from(belay, project, { timestamp: '2026-01-01T00:00:00Z' })
  const write = { tool_name: 'Write', tool_input: { path: project.path('a.txt'), file_text: 'a' } }
  expect(await event('PreToolUse', write)).toBeUndefined()
  project.write({ 'a.txt': 'a' })
  await event('PostToolUse', { ...write, tool_result: { text_result_for_llm: 'Created' } })
  await belay.cli('undo')
  expect(project.exists('a.txt')).toBe(false)
  const read = await event('PreToolUse', { tool_name: 'Read', tool_input: { path: project.path('.env') } })
  expect(refusal('claude', read)).toContain('belay grants allow')
})

test('Cursor and VS Code get replies of their own shape, and their user is told', async ({ belay, project }) => {
  const tool_input = { command: 'git push --force' }
  const cursor = from(belay, project, { session_id: undefined, conversation_id: 'c' })
  expect(await cursor('preToolUse', { tool_name: 'Shell', tool_input })).toMatchObject({ permission: 'deny' })
  expect((await cursor('sessionStart')).additional_context).toContain('not been tested there')
  const code = await from(belay, project, {})('PreToolUse', { tool_name: 'run_in_terminal', tool_input })
  expect(code.hookSpecificOutput.permissionDecision).toBe('ask')
})

test('the user is told once that PowerShell is not read', async ({ belay, project }) => {
  const event = from(belay, project, { tool_name: 'PowerShell', tool_input: { command: 'Get-Date' } })
  expect((await event('PreToolUse', { tool_use_id: '1' })).systemMessage).toContain('cannot read PowerShell')
  expect(await event('PreToolUse', { tool_use_id: '2' })).toBeUndefined()
})

test("a subagent's call that runs past the main agent's stop is recorded", async ({ belay, project }) => {
  project.write({ 'a.txt': 'a' })
  const event = from(belay, project, {})
  const call = { agent_id: 'sub', tool_use_id: '1', tool_name: 'Bash', tool_input: { command: 'sleep 9; rm a.txt' } }
  await event('PreToolUse', call)
  await event('Stop')
  rmSync(project.path('a.txt'))
  await event('PostToolUse', { ...call, tool_response: {} })
  await belay.cli('undo')
  expect(project.read('a.txt')).toBe('a')
})

test('a command that goes to the background at its timeout is recorded', async ({ belay, project }) => {
  project.write({ 'a.txt': 'a' })
  const event = from(belay, project, {})
  const call = { tool_use_id: '1', tool_name: 'Bash', tool_input: { command: 'sleep 900; rm a.txt' } }
  await event('PreToolUse', call)
  await event('PostToolUse', { ...call, tool_response: { stdout: '', backgroundTaskId: 'b1' } })
  rmSync(project.path('a.txt'))
  await event('Stop')
  await belay.cli('undo')
  expect(project.read('a.txt')).toBe('a')
})

test('--turn names --last-turn when a new turn has begun', async ({ belay, project }) => {
  const event = from(belay, project, {})
  const call = { tool_use_id: '1', tool_name: 'Write', tool_input: { file_path: project.path('a.txt'), content: 'a' } }
  await event('UserPromptSubmit', { prompt: 'write it' })
  await event('PreToolUse', call)
  project.write({ 'a.txt': 'a' })
  await event('PostToolUse', call)
  // Claude Code sends the end of a background task as a prompt.
  await event('UserPromptSubmit', { prompt: '<task-notification>\n<task-id>1</task-id>\n</task-notification>' })
  expect((await belay.cli('undo', '--turn', '--dry-run')).stdout).toContain('a.txt')
  await event('UserPromptSubmit', { prompt: 'undo that' })
  expect(JSON.stringify(await belay.cli('undo', '--turn'))).toContain('--last-turn')
  await belay.cli('undo', '--last-turn')
  expect(project.exists('a.txt')).toBe(false)
})
