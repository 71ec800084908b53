import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { fromBundle } from '#test'
import { PATIENTLY } from '#test/mcp'
import { describe, expect, newClient, test } from './client.ts'

const PLUGIN = `
export const inject = ['tools', 'hooks']
export function apply(ctx) {
  const add = (name, execute) =>
    ctx.tools.register({ name, description: name, parameters: {}, footprint: () => [], execute })
  add('risky', () => 'did it')
  add('grow', () => add('grown', () => '') && 'grew')
  add('chatter', () => console.log('chatter') ?? 'said')
  ctx.on('session/start', (tell) => tell('Mind the gap.'))
  ctx.hooks.register({ name: 'careful', phase: 'check', before: ({ name }) =>
    name === 'risky' ? { decision: 'ask', rule: 'risky', reason: 'It cannot be undone.', effects: [] } : undefined })
}`

function withPlugin(project, code = PLUGIN) {
  project.write({ '../plugin.mjs': code, '../config.yml': 'plugins: { ./plugin.mjs: true }' })
  return ['--config', project.path('../config.yml')]
}

/** A command that shows it is alive by adding to a file, which works from inside a sandbox too. */
const PULSE = 'while :; do echo >> pulse; sleep 0.02; done'
async function pulses(project) {
  const size = () => (project.exists('pulse') ? project.bytes('pulse').length : 0)
  const before = size()
  await new Promise((resolve) => setTimeout(resolve, 200))
  return size() > before
}

describe.for(['stdio', 'http'])('over %s', (kind) => {
  test('the tools are listed with annotations, and calls take the path', async ({ project, belay, mcp }) => {
    project.write({ 'a.txt': 'one\n' })
    const { client, call } = await mcp.connect(kind)
    const hints = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool.annotations]))
    expect(hints.read).toEqual({ readOnlyHint: true, destructiveHint: false, idempotentHint: true })
    expect(hints.bash).toEqual({ readOnlyHint: false, destructiveHint: true, idempotentHint: false })
    expect(hints.todo_write).toEqual({ readOnlyHint: false, destructiveHint: false, idempotentHint: true })

    await call('edit', { file_path: 'a.txt', old_string: 'one', new_string: 'two' })
    expect(project.read('a.txt')).toBe('two\n')
    const { content, structuredContent, isError } = await call('bash', { command: 'cat a.txt; exit 3' })
    expect(content[0].text).toContain('two')
    expect(structuredContent).toMatchObject({ exitCode: 3, text: content[0].text })
    expect(isError).toBeUndefined()
    expect((await belay.cli('undo')).code).toBe(0)
    expect(project.read('a.txt')).toBe('one\n')

    expect(await call('raed')).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('"read"') }] })
    expect(await call('grep', { pattern: 'a', path: 'nowhere' })).toMatchObject({
      isError: true,
      _meta: { 'belay/verdict': { decision: 'deny', guard: 'search-path' } },
    })
    expect(await mcp.stop()).toBe('')
  })

  test('a question goes to the person through elicitation', async ({ project, mcp }) => {
    const client = newClient({ capabilities: { elicitation: {} } })
    const replies = [
      [{ action: 'accept', content: { answer: 'once' } }, 'did it'],
      [{ action: 'accept' }, 'did it'],
      [{ action: 'accept', content: { answer: 'reject' } }, 'refused'],
      [{ action: 'accept', content: { answer: 'perhaps' } }, 'refused'],
      [{ action: 'decline' }, 'refused'],
      [{ action: 'cancel' }, 'nobody'],
    ]
    const messages = []
    client.setRequestHandler('elicitation/create', ({ params }) => replies[messages.push(params.message) - 1][0])
    const { call } = await mcp.connect(kind, client, ...withPlugin(project))
    for (const [index, [, said]] of replies.entries()) {
      expect((await call('risky', { index })).content[0].text).toContain(said)
    }
    expect(messages[0]).toMatch(/risky needs your approval.*It cannot be undone.*"index": ?0/s)
  })

  test('a client without elicitation gets the denial as a result', async ({ project, mcp }) => {
    const { call } = await mcp.connect(kind, newClient(), ...withPlugin(project))
    expect(await call('risky')).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('cannot be undone') }],
    })
  })

  test('a changed list is announced, and opening notes come with the first result', async ({ project, mcp }) => {
    const { client, call } = await mcp.connect(kind, newClient(), ...withPlugin(project))
    const announced = new Promise((resolve) =>
      client.setNotificationHandler('notifications/tools/list_changed', resolve),
    )
    await client.listTools()
    expect((await call('grow')).content[0].text).toBe('grew\n\nMind the gap.')
    await announced
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain('grown')
    expect((await call('grown')).content[0].text).toBe('')
  })

  test('a long call reports progress, and cancelling it stops the work', async ({ project, mcp }) => {
    const { call } = await mcp.connect(kind)
    const cancel = new AbortController()
    const reports = []
    const flying = call(
      'bash',
      { command: PULSE },
      { signal: cancel.signal, onprogress: (report) => reports.push(report) },
    )
    await expect.poll(async () => reports.length > 0 && pulses(project), PATIENTLY).toBe(true)
    cancel.abort()
    await expect(flying).rejects.toThrow()
    await expect.poll(() => pulses(project), PATIENTLY).toBe(false)
    expect(reports[0]).toMatchObject({ progress: 1 })
    expect((await call('bash', { command: 'echo still here' })).content[0].text).toContain('still here')
  })

  test('background tasks end when the client goes', async ({ project, mcp }) => {
    const { call, leave } = await mcp.connect(kind)
    await call('bash', { command: PULSE, run_in_background: true })
    await expect.poll(() => pulses(project), PATIENTLY).toBe(true)
    await leave()
    await expect.poll(() => pulses(project), PATIENTLY).toBe(false)
  })

  test('a client that tries the 2026 revision first falls back', async ({ mcp }) => {
    const { call } = await mcp.connect(kind, newClient({ versionNegotiation: { mode: 'auto' } }))
    expect((await call('list')).isError).toBeUndefined()
  })
})

test("as a process, it keeps a plugin's prints off stdout", async ({ project }) => {
  const [command, ...args] = fromBundle()
  const flags = withPlugin(project, `process.stdout.write('loading, with no line end')\n${PLUGIN}`)
  const env = { ...process.env }
  const transport = new StdioClientTransport({
    command,
    args: [...args, 'mcp', ...flags],
    cwd: project.root,
    env,
    stderr: 'pipe',
  })
  let stderr = ''
  transport.stderr.on('data', (chunk) => {
    stderr += chunk
  })
  const client = newClient()
  await client.connect(transport)
  expect((await client.callTool({ name: 'chatter' })).content[0].text).toContain('said')
  await client.close()
  expect(stderr).toBe('loading, with no line endchatter\n')
})

test('a broken configuration stops the command before any client comes', async ({ project, belay }) => {
  project.write({ 'belay.yml': 'plugin: {}' })
  for (const flags of [[], ['--http', '0']])
    expect(await belay.cli('mcp', ...flags)).toMatchObject({ code: 2, stdout: '' })
})
