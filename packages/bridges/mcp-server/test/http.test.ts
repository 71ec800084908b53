import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { serveHttp } from '@belay/mcp-server'
import { PATIENTLY, yes } from '#test/mcp'
import { expect, httpTransport, newClient, test, vi } from './client.ts'

const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
})

/** Not `fetch`, which does not let a caller set `Host`. */
function post({ url, token }, more = {}, body = INITIALIZE) {
  const headers = {
    authorization: `Bearer ${token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    ...more,
  }
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers }, async (response) =>
      resolve({ status: response.statusCode, session: response.headers['mcp-session-id'], body: await text(response) }),
    )
      .on('error', reject)
      .end(body)
  })
}

/** The bridge alone, to see its runtimes come and go. */
async function bridge(belay, options = {}, prepare = (_) => {}) {
  const live = new Set()
  const open = async () => {
    const runtime = await belay.start()
    prepare(runtime.ctx)
    live.add(runtime)
    return { ctx: runtime.ctx, dispose: () => runtime.dispose().then(() => void live.delete(runtime)) }
  }
  const service = await serveHttp({ open, warn() {} }, { port: 0, token: 'secret', ...options })
  return { ...service, token: 'secret', live }
}

test('only a local client with the token gets in', async ({ mcp }) => {
  await mcp.start('--http', '0', '--json')
  const { address } = mcp
  expect(address).toEqual({
    url: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/),
    token: expect.stringMatching(/^.{32}$/),
  })
  const cases = [
    [{}, 200],
    [{ origin: 'http://localhost:6274' }, 200],
    [{ authorization: '' }, 401],
    [{ authorization: `Bearer ${address.token}x` }, 401],
    [{ host: 'site.invalid' }, 403],
    [{ host: 'localhost.site.invalid' }, 403],
    [{ origin: 'https://site.invalid' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'mcp-session-id': 'guess' }, 404],
    [{ 'content-type': 'text/plain' }, 415],
  ]
  for (const [headers, status] of cases)
    expect([headers, (await post(address, headers)).status]).toEqual([headers, status])
  expect((await post({ ...address, url: `${address.url}x` })).status).toBe(404)
  expect((await post(address, {}, '{"jsonrpc":')).body).toContain('not JSON')
  expect((await post(address, {}, '{"jsonrpc":"2.0","id":1,"method":"ping"}')).status).toBe(400)
  expect(await post(address, {}, INITIALIZE.padEnd(16 * 2 ** 20 + 1))).toMatchObject({
    status: 413,
    body: expect.stringContaining('16 MB'),
  })
})

test('a token from the environment is used, and neither printed nor given to commands', async ({ mcp }) => {
  vi.stubEnv('BELAY_MCP_TOKEN', 'chosen')
  await mcp.start('--http', '0', '--json')
  expect(mcp.address.token).toBeUndefined()
  mcp.address.token = 'chosen'
  const { call } = await mcp.connect('http')
  expect((await call('bash', { command: 'echo "[$BELAY_MCP_TOKEN]"' })).content[0].text).toContain('[]')
})

test('wrong usage is explained', async ({ belay, mcp }) => {
  await mcp.start('--http', '0', '--json')
  const cases = [
    [[new URL(mcp.address.url).port], 'it is in use'],
    [['70000'], 'at most 65535'],
    [['0', '--session', 'a'], 'each client has its own'],
  ]
  for (const [flags, message] of cases) {
    expect(await belay.cli('mcp', '--http', ...flags)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    })
  }
})

test('each client has its own session', async ({ mcp }) => {
  const [one, other] = [await mcp.connect('http'), await mcp.connect('http')]
  const { taskId } = (await one.call('bash', { command: 'sleep 600', run_in_background: true })).structuredContent
  expect((await other.call('bash_output', { task_id: taskId })).isError).toBe(true)
  await other.leave()
  expect((await one.call('bash_output', { task_id: taskId })).isError).toBeUndefined()
})

test('a session ends when its client vanishes, and not while that listens', async ({ belay }) => {
  const service = await bridge(belay, { idleMs: 1000, reconnectMs: 10 })
  const client = newClient()
  await client.connect(httpTransport(service.url, service.token))
  const [listener] = service.live
  const silent = await post(service)
  await expect.poll(() => [...service.live].map((runtime) => runtime === listener), PATIENTLY).toEqual([true])
  expect((await post(service, { 'mcp-session-id': silent.session })).status).toBe(404)
  await client.ping()
  await service.close()
  await client.close()
})

test('a client that drops its stream, or whose handshake fails, is not waited for long', async ({ belay }) => {
  const service = await bridge(belay, { reconnectMs: 10 })
  const { session } = await post(service)
  const headers = { authorization: 'Bearer secret', accept: 'text/event-stream', 'mcp-session-id': session }
  await (await fetch(service.url, { headers })).body.cancel()
  expect((await post(service, { accept: 'text/html' })).status).toBe(406)
  await expect.poll(() => service.live.size, PATIENTLY).toBe(0)
  await service.close()
})

test('tool-mcp reaches an HTTP server, survives its restart, and never sends a call twice', async ({ belay }) => {
  let calls = 0
  const prepare = (ctx) =>
    ctx.tools.register({
      name: 'work',
      description: 'Work.',
      parameters: {},
      footprint: () => [],
      execute: ({ hang }, { signal }) => {
        calls++
        return hang ? new Promise((resolve) => signal.addEventListener('abort', () => resolve(''))) : 'worked'
      },
    })
  let service = await bridge(belay, {}, prepare)
  vi.stubEnv('FAR_TOKEN', 'secret')
  const { url } = service
  const servers = { far: { url, headers: { Authorization: 'Bearer ${FAR_TOKEN}' } }, shut: { url } }
  const runtime = await belay.start({ ask: yes, plugins: { 'tool-mcp': { servers } } })
  expect((await runtime.call('mcp__shut__work', {})).text).toContain('HTTP status 401; check its headers')
  expect((await runtime.call('mcp__far__work', {})).text).toBe('worked')

  const flying = runtime.call('mcp__far__work', { hang: true })
  await expect.poll(() => calls, PATIENTLY).toBe(2)
  await service.close()
  expect(await flying).toMatchObject({ status: 'error', data: { outcome: 'unknown' } })
  service = await bridge(belay, { port: Number(new URL(url).port) }, prepare)
  await expect.poll(async () => (await runtime.call('mcp__far__work', {})).status, PATIENTLY).toBe('ok')
  expect(calls).toBe(3)

  await runtime.dispose()
  await expect.poll(() => service.live.size, PATIENTLY).toBe(0)
  await service.close()
})

test('an answer for the task holds for that client alone', async ({ project, mcp }) => {
  const asked = []
  const client = newClient({ capabilities: { elicitation: { form: {} } } })
  client.setRequestHandler('elicitation/create', ({ params }) => {
    asked.push(params.requestedSchema.properties.answer.enum)
    return { action: 'accept', content: { answer: 'task' } }
  })
  const [one, other] = [await mcp.connect('http', client), await mcp.connect('http')]
  const write = (who, content) => who.call('bash', { command: `echo ${content} > ../outside.txt` })
  await write(one, 'first')
  await write(one, 'second')
  expect(asked).toEqual([['once', 'task', 'always', 'reject']])
  expect(await write(other, 'third')).toMatchObject({
    isError: true,
    _meta: { 'belay/verdict': { guard: 'approval' } },
  })
  expect(project.read('../outside.txt')).toBe('second\n')
})
