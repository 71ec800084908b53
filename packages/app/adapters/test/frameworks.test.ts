import { createAnthropic } from '@ai-sdk/anthropic'
import { Agent, OpenAIProvider, Runner, RunState } from '@openai/agents'
import { stepCountIs, streamText } from 'ai'
import * as ai from 'belay-agent/ai'
import { belayHooks } from 'belay-agent/claude-agent-sdk'
import * as agents from 'belay-agent/openai-agents'
import { expect, test } from '#test/agent'
import { Approvals } from '../src/approvals.ts'

const write = (file_path: string) => ({ name: 'write', args: { file_path, content: 'x' } })
const SCRIPT = [
  { calls: [write('inside.txt'), { name: 'grep', args: { pattern: 'x', path: 'nowhere' } }] },
  { calls: [write('../yes.txt'), write('../no.txt')] },
  { text: 'Done.' },
]

/** Each runs until the framework waits for approval. What it returns answers that, with another runtime. */
const FRAMEWORKS = {
  async 'the AI SDK'(server, runtime) {
    const model = createAnthropic({ baseURL: `${server.url}/v1`, apiKey: 'dummy' })('m')
    const messages = [{ role: 'user', content: 'Go' }]
    async function work(using) {
      const result = streamText({ model, tools: await ai.belayTools(using), messages, stopWhen: stepCountIs(9) })
      messages.push(...(await result.response).messages)
      return (await result.content).filter(({ type }) => type === 'tool-approval-request')
    }
    const requests = await work(runtime)
    return async (later) => {
      const content = requests.map(({ approvalId, toolCall }) => ({
        type: 'tool-approval-response',
        approvalId,
        approved: toolCall.input.file_path.includes('yes'),
      }))
      messages.push({ role: 'tool', content })
      await work(later)
    }
  },
  async 'the OpenAI Agents SDK'(server, runtime) {
    const modelProvider = new OpenAIProvider({ baseURL: `${server.url}/v1`, apiKey: 'dummy', useResponses: false })
    const agentOf = async (using) => new Agent({ name: 'Coder', model: 'm', tools: await agents.belayTools(using) })
    async function work(agent, input) {
      const result = await new Runner({ modelProvider, tracingDisabled: true }).run(agent, input, { stream: true })
      for await (const _ of result);
      return result.state.toString()
    }
    const saved = await work(await agentOf(runtime), 'Go')
    return async (later) => {
      const agent = await agentOf(later)
      const state = await RunState.fromString(agent, saved)
      for (const call of state.getInterruptions()) state[call.arguments.includes('yes') ? 'approve' : 'reject'](call)
      await work(agent, state)
    }
  },
}

test.for(Object.keys(FRAMEWORKS))(
  'in %s, guards speak, a question waits and undo works',
  async (name, { project, belay, model }) => {
    const there = () => ['inside.txt', '../yes.txt', '../no.txt'].map((file) => project.exists(file))
    model.script = [...SCRIPT]
    const answer = await FRAMEWORKS[name](model, await belay.start({ session: 's' }))
    expect(JSON.stringify(model.requests[1].messages)).toContain('Search path does not exist')
    expect(there()).toEqual([true, false, false])

    const later = await belay.start({ session: 's' })
    await answer(later)
    expect([there(), model.script, model.problems]).toEqual([[true, true, false], [], []])
    await later.undo({ session: 's' })
    expect(there()).toEqual([false, false, false])
  },
)

test('a call that has not waited for approval gets none, and a yes serves once', async ({ belay }) => {
  const approvals = new Approvals(await belay.runtime())
  const call = { id: '1', ...write('.git/hooks/pre-commit') }
  expect((await approvals.execute(call)).status).toBe('denied')
  expect(await approvals.isNeeded(call)).toBe(true)
  expect((await approvals.execute({ ...call, ...write('.git/hooks/pre-push') })).status).toBe('denied')
  expect((await approvals.execute(call)).status).toBe('ok')
  expect((await approvals.execute(call)).status).toBe('denied')
})

// `npm run test:hosts` runs the real SDK.
test("the Claude Agent SDK's own tools are recorded, and an unread file is left to it", async ({ project, belay }) => {
  project.write({ 'a.txt': 'old' })
  const runtime = await belay.runtime()
  const hooks = belayHooks(runtime)
  const send = (event, tool_name, tool_input) =>
    hooks[event][0].hooks[0](
      { hook_event_name: event, session_id: 'x', cwd: project.root, tool_name, tool_input, tool_use_id: tool_name },
      '',
      new AbortController(),
    )
  const input = { file_path: project.path('a.txt'), content: 'new' }
  expect(await send('PreToolUse', 'Write', input)).toEqual({})
  project.write({ 'a.txt': 'new' })
  await send('PostToolUse', 'Write', input)
  expect(
    (await send('PreToolUse', 'Bash', { command: 'git push --force' })).hookSpecificOutput.permissionDecision,
  ).toBe('ask')
  await runtime.undo({ step: 1 })
  expect(project.read('a.txt')).toBe('old')
})
