import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import fc from 'fast-check'
import { test as base, expect, fromBundle, needs, vi } from '#test'
import { serve } from '#test/browser'
import { Terminal } from '#test/terminal'
import { REQUESTS } from '../src/requests.ts'

function client(url: string) {
  const { origin, hash, port } = new URL(url)
  const send = (path: string, body = '', headers = {}, method = 'POST') =>
    new Promise((resolve, reject) =>
      request(origin, { path, method, headers }, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      )
        .on('error', reject)
        .end(body),
    )
  const code = hash.replace('#code=', '')
  async function signIn() {
    const { token } = JSON.parse((await send('/token', code)).body)
    const call = (method: string, body: unknown = {}, headers = {}) =>
      send(`/api/${method}`, JSON.stringify(body), { authorization: `Bearer ${token}`, ...headers })
    return { token, call }
  }
  return { origin, port, code, send, signIn }
}

const test = base.extend({
  server: async ({ project }, use) => {
    const served = await serve(fromBundle(), project.root)
    await use({ ...served, ...client(served.url) })
    await served.stop()
  },
})

test('a code works once, and every method needs the token, its own Host and its own Origin', async ({ server }) => {
  const { token, call } = await server.signIn()
  expect((await server.send('/token', server.code)).status).toBe(401)
  for (const method of Object.keys(REQUESTS)) {
    expect((await server.send(`/api/${method}`, '{}')).status).toBe(401)
    expect((await call(method, {}, { authorization: `Bearer ${server.code}` })).status).toBe(401)
    expect((await call(method, {}, { host: `rebound.test:${server.port}` })).status).toBe(403)
    expect((await call(method, {}, { origin: 'http://127.0.0.1:3000' })).status).toBe(403)
  }
  const { status, headers } = await call('pulse', {}, { origin: server.origin })
  expect([status, headers['set-cookie']]).toEqual([200, undefined])
  expect(headers['content-security-policy']).toMatch(/default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/)
  expect((await server.send('/../belay.cjs', '', {}, 'GET')).status).toBe(404)

  expect(() => execFileSync('grep', ['-rqF', '-e', token, process.env.HOME, process.env.TMPDIR])).toThrow(
    /Command failed/,
  )
  if (process.platform === 'linux')
    expect(readFileSync(`/proc/${server.child.pid}/cmdline`, 'utf8')).not.toContain(token)
})

test('a page without a terminal cannot approve, and an agent cannot confirm it', async ({ belay, server }) => {
  await belay.call('write', { file_path: '../outside.txt', content: 'x' })
  const { call } = await server.signIn()
  const [{ id }] = JSON.parse((await call('questions')).body).grants
  const { command } = JSON.parse((await call('pulse')).body).locked
  expect(await belay.cli(...command.split(' ').slice(1))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Only you'),
  })
  expect(await call('grant', { id, action: 'once' })).toMatchObject({
    status: 409,
    body: expect.stringContaining(command),
  })
  expect((await belay.check('bash', { command })).decision).not.toBe('allow')
})

test('on a terminal it can approve, unless an agent has started it', async ({ project, skip }) => {
  needs(skip, 'python3')
  async function lock() {
    const terminal = new Terminal(project, 'review', '--no-open')
    await terminal.until('Enter prints another')
    terminal.type('\r')
    const [url] = /http\S+/.exec(await terminal.until(/#code=\S+\s/))
    return JSON.parse((await (await client(url).signIn()).call('pulse')).body).locked
  }
  expect(await lock()).toBeUndefined()
  vi.stubEnv('CLAUDECODE', '1')
  expect((await lock()).reason).toContain("during an agent's call")
})

test('no grant opens its port to a sandbox', async ({ belay, server, skip }) => {
  needs(skip, 'bwrap', 'curl')
  vi.stubEnv('BELAY_SANDBOX', undefined)
  await belay.start({ ask: async () => 'always' })
  const command = `curl -sS -m 5 ${server.origin}/`
  for (const args of [{ command }, { command }, { command, needs: { network: true } }])
    expect((await belay.call('bash', args)).text).toMatch(/curl: \(\d+\)|refused/)
})

test('a bad request gets a clear error, and the server goes on', async ({ project, belay, server }) => {
  await belay.call('write', { file_path: 'a.txt', content: 'x' })
  const { call } = await server.signIn()
  const names = ['step', 'since', 'session', 'turn', 'history', 'path', 'limit', 'id', 'kind', 'selection', 'files']
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(1, 2, 'undo', 'a.txt', '../x', [], {}))
  const methods = Object.keys(REQUESTS).filter((method) => !['status', 'budget'].includes(method))
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...methods, '__proto__'),
      fc.dictionary(fc.constantFrom(...names), value),
      async (method, body) => {
        expect(await call(method, body)).not.toMatchObject({ status: 500 })
      },
    ),
    { seed: 21, numRuns: 400 },
  )
  expect(await call('timeline', { limit: 'all' })).toMatchObject({
    status: 400,
    body: expect.stringContaining('limit'),
  })
  expect(await call('timeline', { session: 'x'.repeat(8 * 2 ** 20) })).toMatchObject({ status: 413 })
  expect(project.read('a.txt')).toBe('x')
  await expect(serve(fromBundle(), project.root, '--port', server.port)).rejects.toThrow('it is in use')
})
