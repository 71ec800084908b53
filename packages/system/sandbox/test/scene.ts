import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect, createServer as createTcpServer } from 'node:net'
import { join } from 'node:path'
import { test as base, expect, needs, vi } from '#test'

export const test = base.extend({
  /** Runs a command in the real sandbox. */
  bash: async ({ belay, skip }, use) => {
    needs(skip, process.platform === 'darwin' ? 'sandbox-exec' : 'bwrap')
    vi.stubEnv('BELAY_SANDBOX', 'auto')
    // They would lead tools to the caches and servers of whoever runs the tests.
    for (const name of Object.keys(process.env).filter((key) => /^(npm_|CARGO_HOME|GO|PIP_)|_proxy$|CACHE/i.test(key)))
      if (name !== 'XDG_CACHE_HOME') vi.stubEnv(name, undefined)
    await use((command, more = {}, options = {}) => belay.call('bash', { command, ...more }, options))
  },
  /** Serves `routes` on a loopback port. As a proxy, it serves every host itself, and looks no name up. */
  server: async ({ project: _ }, use) => {
    const [routes, requests] = [{ '/': 'hello' }, []]
    const server = createServer(({ url, headers }, response) => {
      const { pathname } = new URL(url, 'http://localhost')
      requests.push(`${headers.host}${pathname}`)
      response.writeHead(pathname in routes ? 200 : 404, { 'content-type': 'text/html' }).end(routes[pathname])
    })
    server.on('connect', (_, socket) => {
      socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n')
      socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket)
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const { port } = server.address()
    await use({ routes, requests, port, url: `http://127.0.0.1:${port}` })
    server.close().closeAllConnections()
  },
})

export const approval = (settings) => ({ plugins: { 'guard-approval': settings } })
export const yes = { ask: async () => 'once' }
export const requestIn = ({ text }) => /belay grants allow (\w+)/.exec(text)?.[1] ?? ''
export const needsIn = ({ text }) => JSON.parse(/"needs": (\{.*?\})\./.exec(text)?.[1] ?? 'null')
export const home = (name) => join(process.env.HOME, name)

/** Gives one answer to every question, and keeps their texts. */
export function answering(answer = 'once') {
  const asked = []
  const ask = async ({ asks, answers }) => {
    asked.push(asks[0].reason)
    return answers.includes(answer) ? answer : 'once'
  }
  return { asked, ask }
}

export async function succeeds(call) {
  const { text, data } = await call
  expect(data.exitCode, text).toBe(0)
  return text
}

export async function freePort() {
  const server = createTcpServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** What the person's browser gets, once there is an answer. */
export const browse = (url) =>
  vi.waitUntil(
    () =>
      fetch(url).then(
        (response) => response.text(),
        () => false,
      ),
    { timeout: 30_000 },
  )

/** Has `server` be an npm registry at `url`, with the package `greet`. */
export function publishGreet(project, { routes }, url) {
  project.write({
    '../package/package.json': '{"name":"greet","version":"1.0.0"}',
    '../package/index.js': 'exports.text="hi"',
  })
  routes['/greet.tgz'] = execFileSync('tar', ['cz', 'package'], { cwd: project.path('..') })
  const version = { name: 'greet', version: '1.0.0', dist: { tarball: `${url}/greet.tgz` } }
  routes['/greet'] = JSON.stringify({ name: 'greet', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } })
  project.write({
    [home('.npmrc')]: `registry=${url}\naudit=false\nfund=false\nupdate-notifier=false\nfetch-retries=0\n`,
  })
}
