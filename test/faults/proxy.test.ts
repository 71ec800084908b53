// Faults around the sandbox's network. Every address is a loopback server of the test's.
import { readFileSync } from 'node:fs'
import { attempt } from '@belay/errors'
import fc from 'fast-check'
import { expect, needs, vi } from '#test'
import { until } from '#test/undo'
import { succeeds, test, yes } from '../../packages/system/sandbox/test/scene.ts'
import { mutated, PATIENCE, runs, SEED } from './seed.ts'

/** Sends each request in the file to the command's proxy, and prints the first line of each reply. */
const CLIENT = `
const { hostname, port, username, password } = new URL(process.env.HTTP_PROXY)
const login = Buffer.from(decodeURIComponent(username + ':' + password)).toString('base64')
for (const request of JSON.parse((await import('node:fs')).readFileSync('requests.json'))) {
  const socket = (await import('node:net')).connect(port, hostname).setTimeout(request.endsWith('\\r\\n\\r\\n') ? 20_000 : 100, () => socket.destroy())
  socket.on('error', () => {}).once('data', (reply) => { console.log(String(reply).split('\\r')[0]); socket.destroy() })
  socket.write(request.replaceAll('LOGIN', login))
  await new Promise((resolve) => socket.on('close', resolve))
}`
const REQUESTS = ['GET http://stranger.test/ HTTP/1.1', 'CONNECT stranger.test:443 HTTP/1.1'].map(
  (line) => `${line}\r\nHost: stranger.test\r\nProxy-Authorization: Basic LOGIN\r\n\r\n`,
)
const PIECES = [...' :/@[]%#?\0\r\n', '\r\n', '99999', 'é', 'x'.repeat(20_000)]

test('no broken request gets past the proxy, or stops it', PATIENCE, async ({ project, bash, server, skip }) => {
  needs(skip, 'curl')
  // The test's server stands in for the proxy further up, so no name is looked up.
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY']) vi.stubEnv(name, server.url)
  const broken = fc.sample(mutated(REQUESTS, PIECES), { seed: SEED, numRuns: runs(25) })
  const huge = REQUESTS[0].replace('Host', 'x'.repeat(17_000))
  project.write({ 'client.mjs': CLIENT, 'requests.json': JSON.stringify([...broken, huge, ...REQUESTS]) })
  const replies = (await succeeds(bash('node client.mjs'))).match(/^HTTP\/1\.1 \d+/gm)
  expect(replies.slice(-3)).toEqual(['HTTP/1.1 400', 'HTTP/1.1 403', 'HTTP/1.1 403'])
  expect([replies.filter((line) => / 2\d\d/.test(line)), server.requests]).toEqual([[], []])
})

const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
const commandOf = (pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8')

test.runIf(process.platform === 'linux')(
  'when the holder of the network is killed, a running command has none, its work can be undone, and the next has one',
  PATIENCE,
  async ({ project, belay, bash, server, skip }) => {
    needs(skip, 'curl')
    const fetching = `curl -s --max-time 20 ${server.url}`
    const start = project.tree()
    const waiting = 'until [ -e ../go ]; do sleep 0.05; done'
    const running = bash(`${fetching} > made; ${waiting}; ${fetching} || echo cut off`, {}, yes)
    await until(() => project.exists('made') && project.read('made') === 'hello')
    const holders = childrenOf(process.pid).filter((pid) => commandOf(pid).includes('ip_unprivileged_port_start'))
    const all = holders.flatMap((pid) => [...childrenOf(pid), pid])
    expect(holders).toHaveLength(1)
    for (const pid of all) attempt(() => process.kill(Number(pid), 'SIGKILL'))
    await until(() => !childrenOf(process.pid).includes(holders[0]))
    project.write({ '../go': '' })
    expect((await running).text).toContain('cut off')
    expect(await succeeds(bash(fetching, {}, yes))).toContain('hello')
    await belay.cli('undo')
    expect(project.tree()).toEqual(start)
  },
)
