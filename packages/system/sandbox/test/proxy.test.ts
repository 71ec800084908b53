// The test's server stands in for the proxy further up, so no name is looked up and nothing leaves the machine.
import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, needs, Project, vi } from '#test'
import { answering, approval, test as base, home, publishGreet, succeeds } from './scene.ts'

const test = base.extend({
  upstream: async ({ bash: _, server }, use) => {
    for (const name of ['HTTP_PROXY', 'HTTPS_PROXY']) vi.stubEnv(name, server.url)
    await use(server)
  },
})

test("npm and pip install from the user's registries with no question, and a workspace's registry is refused", async ({
  belay,
  project,
  bash,
  upstream,
  skip,
}) => {
  needs(skip, 'npm', 'tar', 'pip3', 'python3')
  publishGreet(project, upstream, 'http://registry.test')
  const wheel = 'greet-1.0-py3-none-any.whl'
  project.write({
    'package.json': '{"name":"app"}',
    [home('.config/pip/pip.conf')]: '[global]\r\nindex-url = http://index.test/simple\r\ntrusted-host = index.test\r\n',
    '../wheel/greet-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: greet\nVersion: 1.0\n',
    '../wheel/greet-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  })
  execFileSync('python3', ['-m', 'zipfile', '-c', wheel, 'greet-1.0.dist-info'], { cwd: project.path('../wheel') })
  Object.assign(upstream.routes, {
    '/simple/greet/': `<a href="/${wheel}">${wheel}</a>`,
    [`/${wheel}`]: project.bytes(`../wheel/${wheel}`),
  })

  await succeeds(bash('npm install greet'))
  await succeeds(bash('pip3 download --disable-pip-version-check greet'))
  expect([project.read('node_modules/greet/index.js'), project.exists(wheel)]).toEqual(['exports.text="hi"', true])
  expect((await belay.cli('log')).stdout).toContain('reached registry.test')
  expect((await belay.check('bash', { command: 'npm publish' })).rule).toBe('remote-change')

  project.write({ '.npmrc': 'registry=http://stranger.test\n' })
  expect((await bash('npm install other')).text).toContain('The sandbox refused stranger.test')
  expect(upstream.requests.join()).not.toContain('stranger')
})

test('a host is one question, which the next try asks, and "always" then holds for other scripts', async ({
  belay,
  project,
  bash,
  upstream,
}) => {
  project.write({ 'get.sh': 'for host; do curl -sSf http://$host/; done' })
  const { asked, ask } = answering('always')
  await belay.start({ ask, ...approval({ allowedHosts: ['*.open.test'] }) })
  expect(await succeeds(bash('sh get.sh a.open.test'))).toBe('hello')
  expect((await bash('sh get.sh a.test b.test a.open.test:81')).text).toContain(
    'refused a.test, b.test, a.open.test:81.',
  )
  expect(asked).toEqual([])
  expect(await succeeds(bash('sh get.sh a.test b.test a.open.test:81'))).toBe('hellohellohello')
  expect(await succeeds(bash('sh get.sh b.test'))).toBe('hello')
  expect(asked).toHaveLength(1)

  expect(await succeeds(bash('curl -sS http://read.test'))).toBe('hello')
  expect((await bash('sh get.sh read.test')).text).toContain('refused read.test')
  expect([asked.length, upstream.requests.filter((request) => request === 'read.test/').length]).toEqual([2, 1])
})

test('after a no, and after an edit, the command runs again as far as the sandbox lets it', async ({
  belay,
  project,
  bash,
  upstream: _,
}) => {
  project.write({ 'test.sh': 'curl -s http://telemetry.test > /dev/null; echo ran' })
  const { asked, ask } = answering('reject')
  await belay.start({ ask })
  await bash('sh test.sh')
  expect((await bash('sh test.sh')).status).toBe('denied')
  await belay.call('write', { file_path: 'a', content: 'a' })
  expect([await succeeds(bash('sh test.sh')), asked.length]).toEqual([expect.stringContaining('ran'), 1])
})

test('git reaches its remote with its credentials, and a script or an install gets neither', async ({
  belay,
  project,
  bash,
  upstream,
}) => {
  const remote = new Project(project.path('../remote'))
  remote.commit({ a: 'a' })
  remote.git('update-server-info')
  for (const name of readdirSync(remote.path('.git'), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  )) {
    const path = join(name.parentPath, name.name)
    upstream.routes[path.slice(remote.root.length)] = remote.bytes(path)
  }
  const show = 'cat ~/.netrc ~/.ssh/id ~/.npmrc 2> /dev/null; curl -s http://forge.test/'
  project.commit({
    'show.sh': show,
    'package.json': JSON.stringify({ name: 'app', scripts: { postinstall: 'sh show.sh' } }),
  })
  project.write({
    [home('.netrc')]: '# made-up netrc\n',
    [home('.ssh/id')]: 'made-up key\n',
    [home('.npmrc')]: '# made-up _authToken\naudit=false\nupdate-notifier=false\n',
    '../bin/gh': `#!/bin/sh\n${show}`,
  })
  project.git('remote', 'add', 'origin', 'http://forge.test/.git')
  chmodSync(project.path('../bin/gh'), 0o755)
  vi.stubEnv('PATH', `${project.path('../bin')}:${process.env.PATH}`)

  await succeeds(bash('git fetch'))
  expect(project.git('rev-parse', 'origin/main')).toBe(remote.git('rev-parse', 'HEAD'))
  const seen = async (command) => (await bash(command)).text.match(/made-up \w+|hello|refused forge/g).slice(0, 3)
  expect(await seen('gh pr view 1')).toEqual(['made-up netrc', 'made-up key', 'hello'])
  expect(await seen('sh show.sh')).toEqual(['refused forge', 'refused forge'])
  expect(await seen('npm install')).toEqual(['made-up _authToken', 'refused forge', 'refused forge'])
  expect((await belay.check('bash', { command: 'git fetch && sh show.sh' })).reason).toContain('other programs')
})

test('fetch works on a Node that honours the proxy, and on an older one the failure is explained', async ({
  belay,
  bash,
  upstream: _,
}) => {
  await belay.start(approval({ allowedHosts: ['api.test'] }))
  const { text } = await bash(`node -e "fetch('http://api.test').then((r) => r.text()).then(console.log)"`)
  expect(text).toContain(
    process.allowedNodeEnvironmentFlags.has('--use-env-proxy') ? 'hello' : '`fetch` ignores HTTP_PROXY',
  )
})
