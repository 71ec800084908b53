import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { createServer as createTlsServer } from 'node:tls'
import { onTestFinished } from 'vitest'
import { expect, finished, needs, test, vi } from '#test/agent'

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return `127.0.0.1:${server.address().port}`
}

function splice(socket, address) {
  const onward = connect(Number(address.split(':')[1]), '127.0.0.1')
  for (const end of [socket, onward]) end.on('error', () => {})
  socket.pipe(onward).pipe(socket)
}

/** Puts `host` behind a proxy that does `onConnect`. */
async function behindProxy(host, onConnect) {
  const proxy = await listen(createServer().on('connect', onConnect))
  for (const name of ['https_proxy', 'no_proxy', 'NO_PROXY']) vi.stubEnv(name, '')
  vi.stubEnv('HTTPS_PROXY', `http://me:p%40ss@${proxy}`)
  vi.stubEnv('ANTHROPIC_BASE_URL', `https://${host}`)
  return proxy
}

test('a request goes through HTTPS_PROXY, which gets its password', async ({ belay, project, model, skip }) => {
  needs(skip, 'openssl')
  const [key, cert] = [project.path('../key.pem'), project.path('../cert.pem')]
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost'
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' })
  vi.stubEnv('NODE_EXTRA_CA_CERTS', cert)
  const keys = { key: project.read(key), cert: project.read(cert) }
  const secure = await listen(createTlsServer(keys, (socket) => splice(socket, new URL(model.url).host)))
  const host = secure.replace('127.0.0.1', 'localhost')
  const tunnels = []
  await behindProxy(host, ({ url, headers }, socket) => {
    tunnels.push([url, headers['proxy-authorization']])
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    splice(socket, secure)
  })
  model.script = [{ fault: 'error', text: 'Half' }, { text: 'Through.' }]
  const run = await finished(belay.spawn('run', 'Hello', '--model', 'anthropic:m'))
  expect(run).toMatchObject({ code: 0, stdout: 'Through.\n' })
  expect(tunnels[0]).toEqual([host, `Basic ${btoa('me:p@ss')}`])
})

test('a refusal names the proxy, and not its password', async ({ belay, model }) => {
  const { host } = new URL(model.url)
  const proxy = await behindProxy(host, (_, socket) => socket.end('HTTP/1.1 407 Who is there\r\n\r\n'))
  const { code, stderr } = await belay.cli('run', 'Hello', '--model', 'anthropic:m')
  expect(stderr).toContain(
    `${host} (HTTPS_PROXY is ${proxy}) answered 407: the proxy refused the connection. Check the user name`,
  )
  expect(stderr).not.toMatch(/p(%40|@)ss/)
  expect(code).toBe(1)
})

test('a proxy that never answers is hung up on', async ({ belay, model }) => {
  let closed: Promise<unknown> | undefined
  await behindProxy(new URL(model.url).host, (_, socket) => {
    closed = once(socket.resume(), 'end').then(() => socket.end())
  })
  const runtime = await belay.start({ model: 'anthropic:m', plugins: { model: { stallSeconds: 2, retries: 0 } } })
  expect((await runtime.run('Hello')).error).toContain('sent nothing for 2 s')
  await expect(closed).resolves.toBeDefined()
})

test('NO_PROXY and plain HTTP go direct, and a proxy that cannot be used is never skipped', async ({
  belay,
  model,
}) => {
  const { host } = new URL(model.url)
  let tunnels = 0
  await behindProxy(host, (_, socket) => socket.destroy(void tunnels++))
  const run = async () => (await belay.start({ model: 'anthropic:m', plugins: { model: { retries: 0 } } })).run('Hello')
  vi.stubEnv('NO_PROXY', 'localhost, 127.0.0.1')
  expect((await run()).error).toContain('cannot be reached')
  vi.stubEnv('HTTPS_PROXY', 'socks5://proxy')
  await expect(run()).rejects.toThrow('HTTPS_PROXY must')
  vi.stubEnv('ANTHROPIC_BASE_URL', model.url)
  model.script = [{ text: 'Direct.' }]
  expect([(await run()).text, tunnels]).toEqual(['Direct.', 0])
})
