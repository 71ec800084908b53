import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { Grants } from '@belay/guard-approval'
import { expect, needs, vi } from '#test'
import { answering, approval, browse, freePort, requestIn, succeeds, test } from './scene.ts'

const SERVER = `require('http').createServer((_, out) => out.end('served'))
  .on('upgrade', (_, socket) => socket.pipe(socket).write('HTTP/1.1 101 Switching Protocols\\r\\n\\r\\n'))
  .listen(process.argv[2], process.argv[3])`

const onLinux = test.skipIf(process.platform !== 'linux')

test('a server is reached by other commands and from outside, over IPv4 and IPv6, and can be restarted', async ({
  belay,
  project,
  bash,
}) => {
  project.write({ 'server.js': SERVER })
  const port = await freePort()
  for (const _ of ['start', 'restart']) {
    const { taskId } = (await bash(`node server.js ${port} ::`, { run_in_background: true })).data
    for (const url of [`http://127.0.0.1:${port}`, `http://[::1]:${port}`]) {
      expect(await browse(url)).toBe('served')
      expect(await succeeds(bash(`curl -sSg ${url}`))).toBe('served')
    }
    await succeeds(bash(`curl -sS -X DELETE localhost:${port}/users/1`))

    const socket = connect(port, '127.0.0.1')
    socket.write('GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n')
    expect(String(await once(socket, 'data'))).toContain('101')
    socket.end('frame')
    expect(String(await once(socket, 'data'))).toBe('frame')
    await belay.call('bash_kill', { task_id: taskId })
  }
})

test("two of Belay's processes in one workspace share their servers, and another workspace does not", async ({
  belay,
  project,
  bash,
}) => {
  project.write({ 'server.js': SERVER, '../other/a': '' })
  const port = await freePort()
  await bash(`node server.js ${port} 127.0.0.1`, { run_in_background: true })
  await browse(`http://127.0.0.1:${port}`)
  await belay.start()
  expect(await succeeds(bash(`curl -sS 127.0.0.1:${port}`))).toBe('served')
  await belay.start({ workspace: project.path('../other') })
  expect((await bash(`curl -sS 127.0.0.1:${port}`)).status).toBe('denied')
})

test("the person's Redis is one question, and a yes to a read opens it to no script", async ({
  belay,
  project,
  bash,
  skip,
  onTestFinished,
}) => {
  needs(skip, 'redis-server', 'redis-cli')
  const port = await freePort()
  const redis = spawn('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', ''], {
    cwd: process.env.TMPDIR,
    stdio: 'ignore',
  })
  onTestFinished(() => redis.kill('SIGKILL'))
  const outside = (...words) =>
    execFileSync('redis-cli', ['-p', port, ...words], { encoding: 'utf8', stdio: 'pipe' }).trim()
  await vi.waitFor(() => outside('set', 'a', 'precious'), 30_000)
  project.write({ 'wipe.sh': `redis-cli -p ${port} flushall` })

  const { asked, ask } = answering('always')
  await belay.start({ ask })
  // A released grant, and a background task that the connection could be mistaken for.
  const permits = [{ rule: 'network', kind: 'host', subject: 'localhost' }]
  const grants = new Grants((await belay.runtime()).ctx.session.store)
  await bash('sh -c "node -e \'setTimeout(() => {}, 60000)\'"', { run_in_background: true })
  for (const _ of [1, 2]) expect(await succeeds(bash(`redis-cli -p ${port} get a`))).toBe('precious\n')
  expect(asked).toEqual([expect.stringContaining(`port ${port} of this machine (redis-server, process ${redis.pid})`)])

  grants.add({ status: 'always', session: 's', summary: 'bash curl localhost', reason: '', permits })
  expect((await bash('sh wipe.sh')).text).toContain(`refused localhost:${port}`)
  expect([outside('get', 'a'), asked.length]).toEqual(['precious', 1])
  await succeeds(bash('sh wipe.sh'))
  expect([outside('get', 'a'), asked[1]]).toEqual(['', expect.stringContaining('may change anything there')])
  await succeeds(bash('sh ./wipe.sh'))
  expect(asked).toHaveLength(2)
})

test('a service that speaks first works through allowedHosts, and its port is taken inside too', async ({
  belay,
  project,
  bash,
}) => {
  const service = createServer((socket) => socket.on('error', () => {}).end('220 ready'))
    .listen(0, '127.0.0.1')
    .unref()
  await once(service, 'listening')
  const { port } = service.address()
  project.write({ 'server.js': SERVER, 'read.js': `require('net').connect(${port}, '127.0.0.1').pipe(process.stdout)` })
  await belay.start(approval({ allowedHosts: [`localhost:${port}`] }))
  expect(await succeeds(bash('node read.js'))).toBe('220 ready')
  expect((await bash(`node server.js ${port} 127.0.0.1`)).text).toMatch(
    new RegExp(`Port ${port} is taken on this machine, by .*process ${process.pid}`),
  )
  service.close()
})

onLinux(
  'if the holder dies, its commands are cut off, and the next call starts another',
  async ({ belay, project, bash, server }) => {
    project.write({
      'poll.sh': `readlink /proc/self/ns/net > ns; while curl -sf ${server.url} > /dev/null; do sleep 0.05; done; echo cut off`,
    })
    await belay.start(approval({ allowedHosts: [`localhost:${server.port}`] }))
    const { taskId } = (await bash('sh poll.sh', { run_in_background: true })).data
    await vi.waitUntil(() => server.requests.length > 0, 30_000)
    const isHolder = (pid) => {
      try {
        return (
          readlinkSync(`/proc/${pid}/ns/net`) === project.read('ns').trim() &&
          readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('createServer')
        )
      } catch {
        return false
      }
    }
    process.kill(Number(readdirSync('/proc').find(isHolder)), 'SIGKILL')
    await vi.waitUntil(
      async () => (await belay.call('bash_output', { task_id: taskId })).text.includes('cut off'),
      30_000,
    )
    expect(await succeeds(bash(`curl -sS ${server.url}`))).toBe('hello')
  },
)

onLinux(
  'where namespaces cannot be shared, Belay says so, and any use of the network asks',
  async ({ belay, project, bash, server }) => {
    project.write({
      '../bin/bwrap':
        '#!/bin/sh\n[ "$1" = --unshare-net ] && { echo "bwrap: refused" >&2; exit 1; }\nPATH=${PATH#*:} exec bwrap "$@"',
    })
    chmodSync(project.path('../bin/bwrap'), 0o755)
    vi.stubEnv('PATH', `${project.path('../bin')}:${process.env.PATH}`)
    expect((await belay.cli('status')).stdout).toMatch(
      /✗ network .*any use of the network asks, because bwrap: refused/,
    )
    expect(await belay.check('bash', { command: 'npm install x' })).toMatchObject({ decision: 'ask', rule: 'network' })
    await belay.cli('grants', 'allow', requestIn(await bash(`curl -sS ${server.url}`)))
    expect(await succeeds(bash(`curl -sS ${server.url}`))).toBe('hello')
    expect((await bash(`node -e "fetch('${server.url}')"`)).text).toContain('has no network')
  },
)
