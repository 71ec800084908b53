import { PassThrough, Readable, Writable } from 'node:stream'
import { client, ndJsonStream } from '@agentclientprotocol/sdk'
import { main } from '@belay/cli'
import { onTestFinished } from 'vitest'
import { expect, fromBundle, type Project, test, vi } from '#test/agent'
import { listed, Stub } from '#test/mcp'

const call = (name: string, args: object) => ({ calls: [{ name, args }] })

/** The SDK's client, connected to `belay acp`. It answers permission requests with `choices`, in turn. */
async function editor(project: Project, flags: string[], choices: string[] = []) {
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough().resume()]
  const exit = main(['acp', ...flags], {
    stdin,
    stdout,
    stderr,
    cwd: project.path('..'),
    signal: new AbortController().signal,
  })
  // biome-ignore lint/suspicious/noExplicitAny: a test looks into every kind of update
  const [updates, requests]: [any[], any[]] = [[], []]
  const { agent } = client()
    .onNotification('session/update', ({ params }) => void updates.push(params.update))
    .onRequest('session/request_permission', ({ params }) => {
      const optionId = choices[requests.push(params) - 1]
      return optionId ? { outcome: { outcome: 'selected', optionId } } : new Promise(() => {})
    })
    .connect(ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout) as ReadableStream))
  const leave = () => {
    stdin.end()
    return exit
  }
  onTestFinished(async () => void (await leave()))
  await agent.request('initialize', { protocolVersion: 1 })
  const place = { cwd: project.root, mcpServers: [] }
  return {
    agent,
    updates,
    requests,
    leave,
    start: async (more = {}) => (await agent.request('session/new', { ...place, ...more })).sessionId,
    load: (sessionId: string) => agent.request('session/load', { ...place, sessionId }),
    prompt: (sessionId: string, text = 'go') =>
      agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] }),
    of: (kind: string) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind),
  }
}

test('a turn streams its words, its plan, and its calls with kind, locations and diffs', async ({
  project,
  replay,
}) => {
  project.write({ 'a.txt': 'one\n```\n' })
  const model = replay(
    call('todo_write', { todos: [{ content: 'Edit', status: 'in_progress' }] }),
    call('read', { file_path: 'a.txt' }),
    call('edit', { file_path: 'a.txt', old_string: 'one', new_string: 'two' }),
    call('read', { file_path: 'none.txt' }),
    { text: 'Edited.' },
  )
  const { start, prompt, of } = await editor(project, ['--model', model])
  expect(await prompt(await start())).toEqual({ stopReason: 'end_turn' })

  const path = project.path('a.txt')
  expect(of('plan')).toMatchObject([{ entries: [{ content: 'Edit', status: 'in_progress' }] }])
  expect(of('tool_call').map(({ kind }) => kind)).toEqual(['think', 'read', 'edit', 'read'])
  expect(of('tool_call')[2]).toMatchObject({ name: 'edit', locations: [{ path }], rawInput: { new_string: 'two' } })
  const ends = of('tool_call_update').filter(({ status }) => status !== 'in_progress')
  expect(ends.map(({ status }) => status)).toEqual(['completed', 'completed', 'completed', 'failed'])
  expect(ends[1].content[0].content.text).toMatch(/^````\n.*one.*\n````$/s)
  expect(ends[2].content[0]).toEqual({ type: 'diff', path, oldText: 'one\n```\n', newText: 'two\n```\n' })
  expect(of('agent_message_chunk').map(({ content }) => content.text)).toEqual([
    'Edited.',
    expect.stringContaining('belay undo'),
  ])
})

test('questions are permission requests, and only an offered yes allows', async ({ project, replay }) => {
  const files = ['../a/1', '../b/1', '../c/1', '../c/2']
  const model = replay(...files.map((file_path) => call('write', { file_path, content: 'x' })), { text: 'Done.' })
  const { start, prompt, requests } = await editor(
    project,
    ['--model', model],
    ['reject-once', 'made-up', 'allow-task'],
  )
  await prompt(await start())
  expect(files.map((file) => project.exists(file))).toEqual([false, false, true, true])
  expect(requests).toHaveLength(3)
  expect(requests[0].toolCall.content).toMatchObject([
    { content: { text: expect.stringContaining('outside the workspace') } },
    { type: 'diff', path: project.path('../a/1'), newText: 'x' },
  ])
})

test('a cancel ends a command or an open question, and the session goes on', async ({ project, replay }) => {
  const model = replay(
    call('bash', { command: 'touch began; sleep 600' }),
    call('write', { file_path: '../a', content: '' }),
    { text: 'Back.' },
  )
  const { agent, start, prompt, requests } = await editor(project, ['--model', model])
  const sessionId = await start()
  for (const isUnderWay of [() => project.exists('began'), () => requests.length > 0]) {
    const turn = prompt(sessionId)
    await vi.waitUntil(isUnderWay, 30_000)
    await expect(prompt(sessionId)).rejects.toThrow('in the middle of a turn')
    await agent.notify('session/cancel', { sessionId })
    expect(await turn).toEqual({ stopReason: 'cancelled' })
  }
  expect(await prompt(sessionId)).toEqual({ stopReason: 'end_turn' })
  expect(project.exists('../a')).toBe(false)
})

test('a loaded session replays its history, and the model still knows it', async ({ project, replay, model }) => {
  const first = await editor(project, ['--model', replay(call('list', {}), { text: 'It is empty.' })])
  const sessionId = await first.start()
  await first.prompt(sessionId, 'What is here?')
  expect(await first.leave()).toBe(0)

  const { agent, load, updates } = await editor(project, ['--model', 'openai:mock'])
  await load(sessionId)
  expect(updates).toMatchObject([
    { sessionUpdate: 'user_message_chunk', content: { text: 'What is here?' } },
    { sessionUpdate: 'tool_call', name: 'list' },
    { sessionUpdate: 'tool_call_update', status: 'completed' },
    { sessionUpdate: 'agent_message_chunk', content: { text: 'It is empty.' } },
  ])
  model.script = [{ text: 'Seen.' }]
  const resource = { uri: `file://${project.root}/a%20b.txt`, text: 'unsaved words' }
  await agent.request('session/prompt', {
    sessionId,
    prompt: [
      { type: 'text', text: 'See' },
      { type: 'resource', resource },
    ],
  })
  expect(JSON.stringify(model.requests)).toMatch(/It is empty\..*See \/.*\/a b\.txt.*unsaved words/)
})

test("the editor's MCP servers are guarded tools, and end with the session", async ({ project, replay }) => {
  const stub = new Stub(project, { tools: [listed('echo')] })
  const model = replay(call('mcp__notes__echo', {}), { text: 'Done.' })
  const { agent, start, prompt, requests, of } = await editor(project, ['--model', model], ['allow-once'])
  const sessionId = await start({ mcpServers: [{ name: 'notes', ...stub.program, env: [] }] })
  await prompt(sessionId)
  expect(requests).toHaveLength(1)
  expect(of('tool_call_update').at(-1).status).toBe('completed')
  await agent.request('session/close', { sessionId })
  expect(stub.survivors()).toEqual([])
})

test('faults are errors that name their cause', async ({ project, replay }) => {
  const { agent, start, load, prompt } = await editor(project, ['--model', replay()])
  await expect(start({ cwd: 'app' })).rejects.toThrow('absolute path')
  await expect(start({ cwd: project.path('none') })).rejects.toThrow('is not a folder')
  await expect(load('none')).rejects.toThrow('There is no session "none"')
  await expect(prompt('none')).rejects.toThrow('is not open')
  const sessionId = await start()
  await expect(prompt(sessionId)).rejects.toThrow('has no turn left')
  const image = { type: 'image', data: '', mimeType: 'image/png' } as const
  await expect(agent.request('session/prompt', { sessionId, prompt: [image] })).rejects.toThrow('reads only text')
})

test("a patch's title names its files", async ({ project, replay }) => {
  const patch = '*** Begin Patch\n*** Add File: docs/a.txt\n+a\n*** Add File: b.txt\n+b\n*** End Patch'
  const { start, prompt, of } = await editor(project, ['--model', replay(call('apply_patch', { patch }), {})])
  await prompt(await start())
  expect(of('tool_call_update')[0].title).toBe('apply_patch a.txt, b.txt')
})

test('an image reaches the editor, and a client of MCP', async ({ project, belay, replay }) => {
  const image = { type: 'image', mimeType: 'image/gif', data: 'R0lGODlhAQABAAAAACw=' }
  project.write({ 'dot.gif': Buffer.from(image.data, 'base64') })
  const { start, prompt, of } = await editor(project, [
    '--model',
    replay(call('read', { file_path: 'dot.gif' }), { text: 'Seen.' }),
  ])
  await prompt(await start())
  expect(of('tool_call_update').at(-1).content[1]).toEqual({ type: 'content', content: image })

  const [command, ...args] = fromBundle()
  await belay.start({
    plugins: {
      'tool-mcp': {
        servers: { inner: { command, args: [...args, 'mcp'], env: { BELAY_HOME: process.env.BELAY_HOME } } },
      },
    },
  })
  const { images, text } = await belay.call('mcp__inner__read', { file_path: 'dot.gif' }, { ask: async () => 'once' })
  expect(images, text).toHaveLength(1)
  expect(project.bytes(images[0].path).toString('base64')).toBe(image.data)
})
