// The resolver is injected, and no connection is opened.
import { isListed, registries, remoteHosts } from '@belay/network'
import { expect, test } from '#test'
import { route } from '../src/route.ts'

const NAMES = {
  'api.test': '192.0.2.1',
  'home.test': '127.0.0.2',
  'mapped.test': '::ffff:127.0.0.1',
  'link.test': '169.254.1.1',
}
const resolve = async (host) => [{ address: NAMES[host], family: 4 }]

async function outcome(target, patterns, env = {}) {
  const [, hostname, port] = /^(.*):(\d+)$/.exec(target)
  const allows = (address, isGuarded) => (patterns === 'any' ? !isGuarded : isListed(patterns, address))
  const found = await route({ hostname, port: Number(port), isHttp: false }, allows, env, resolve)
  return `${found.type} ${found.proxy ?? found.to?.[0].address ?? `${found.address.host}:${found.address.port}`}`
}

test.for([
  ['API.test.:443', ['api.test'], 'direct 192.0.2.1'],
  ['api.test:22', ['api.test'], 'refused api.test:22'],
  ['api.test:22', ['api.test:*'], 'direct 192.0.2.1'],
  ['api.test:443', ['*.api.test', 'pi.test'], 'refused api.test:443'],
  ['home.test:443', ['*.test'], 'refused localhost:443'],
  ['home.test:443', ['home.test', 'localhost:443'], 'direct 127.0.0.2'],
  ['mapped.test:443', 'any', 'refused localhost:443'],
  ['link.test:80', ['link.test'], 'refused 169.254.1.1:80'],
  ['169.254.1.1:80', 'any', 'refused 169.254.1.1:80'],
  ['0x7f.1:5432', 'any', 'refused localhost:5432'],
  ['[::1]:5432', ['127.0.0.1:5432'], 'direct ::1'],
  ['db.localhost:5432', 'any', 'refused localhost:5432'],
])('%s under %j', async ([target, patterns, expected]) => {
  expect(await outcome(target, patterns)).toBe(expected)
})

test("Belay's own proxy variables are honoured, but not for this machine", async () => {
  const env = { HTTPS_PROXY: 'proxy.test:3128', NO_PROXY: 'other.test, .api.test' }
  expect(await outcome('unknown.test:443', 'any', env)).toBe('upstream http://proxy.test:3128')
  expect(await outcome('api.test:443', 'any', env)).toBe('direct 192.0.2.1')
  expect(await outcome('localhost:443', ['localhost'], env)).toBe('direct 127.0.0.1')
})

test("the user's settings name registries, and the repository its remotes", ({ project }) => {
  const { HOME } = process.env
  project.commit({
    [`${HOME}/.npmrc`]:
      '\uFEFF@x:registry=https://npm.test:8443/x/\r\n; http://old.test\r\nhttps-proxy=http://proxy.test\r\n',
    '.npmrc': 'registry=http://no.test',
  })
  const found = registries({ GOPROXY: 'https://go.test,direct' }, HOME, project.root).filter((host) =>
    host.includes('.test'),
  )
  expect(found).toEqual(['go.test', 'npm.test:8443'])
  expect(registries({ NPM_CONFIG_USERCONFIG: project.path('.npmrc') }, HOME, project.root).join()).not.toContain(
    'no.test',
  )
  project.git('remote', 'add', 'origin', 'git@forge.test:o/r.git')
  project.git('remote', 'add', 'near', '../near.git')
  expect(remoteHosts(project.root)).toEqual(['forge.test:22', 'forge.test', '*.forge.test'])
})
