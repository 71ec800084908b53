import { writeFileSync } from 'node:fs'
import { expect, test } from '#test'
import { BACKENDS } from '../src/backends.ts'
import { explain } from '../src/explain.ts'
import { Layout } from '../src/layout.ts'
import { probe } from '../src/probe.ts'

function plan() {
  const layout = new Layout()
  layout.set('hide', ['/Users/u/.ssh'])
  layout.set('write', ['/Users/u/my "app")', '/Users/u/my "app")/src'])
  layout.protect(['/Users/u/my "app")/.git', '/Users/u/.ssh/config', '/etc'])
  return { layout, network: false, processes: false }
}

test('the Seatbelt profile has inner rules after outer ones, and no path in its text', () => {
  const [flag, profile, ...parameters] = BACKENDS.darwin.options(plan(), '')
  expect(flag).toBe('-p')
  expect(parameters).toEqual(['-DP0=/Users/u/.ssh', '-DP1=/Users/u/my "app")', '-DP2=/Users/u/my "app")/.git', '--'])
  expect(profile).not.toMatch(/allow default|allow network\*|localhost|lsopen|appleevent/)
  expect(profile).toMatch(
    /\(deny default\).*deny file-read\*[^\n]*"P0".*allow file-write\*[^\n]*"P1".*deny file-write\*[^\n]*"P2"/s,
  )
  expect(profile).not.toContain('Users')
  expect(BACKENDS.darwin.options({ ...plan(), network: true }, '')[1]).toContain('(allow network* system-socket)')
  expect(BACKENDS.darwin.options({ ...plan(), member: { closedPorts: [5432] } }, '')[1]).toMatch(
    /allow network-outbound \(remote ip "localhost:\*"\).*deny network-outbound \(remote ip "localhost:5432"\)/s,
  )
})

test('a sandbox counts only if it is found outside the workspace, and passes the probe', async ({ project }) => {
  project.write({ 'bin/sandbox-exec': '', '../bin/sandbox-exec': '' })
  const run = async (_, args) => writeFileSync(`${args.at(-2)}/x`, '') ?? ''
  const on = (platform, path) => probe({ platform, path: project.path(path), run }, project.root)
  expect(await on('darwin', '../bin')).toMatchObject({ backend: { name: 'Seatbelt' } })
  expect(await on('darwin', 'bin')).toEqual({ problem: expect.stringContaining('not found') })
  expect(await on('linux', '../bin')).toEqual({ problem: expect.stringContaining('apt install bubblewrap') })
  const restricted = {
    platform: 'linux',
    path: project.path('../apparmor'),
    run: async () => 'bwrap: Permission denied',
    setting: () => '1\n',
  }
  project.write({ '../apparmor/bwrap': '' })
  expect((await probe(restricted, project.root)).problem).toMatch(/AppArmor.*userns.*apparmor_parser/)
  expect(await on('win32', '../bin')).toEqual({ problem: expect.stringContaining('WSL') })
})

test.for([
  ["touch: cannot touch '/opt/a b': Read-only file system", '{"paths":["/opt/a b"]}'],
  ['run.sh: line 1: /opt/x: Operation not permitted', '{"paths":["/opt/x"]}'],
  ["OSError: [Errno 30] Read-only file system: '/opt/x'", '{"paths":["/opt/x"]}'],
  ["Error: EROFS: read-only file system, open '/opt/x'", '{"paths":["/opt/x"]}'],
  ["zsh: can't create 'a': read-only file system: '/opt/x'", '{"paths":["/opt/x"]}'],
  ['open /opt/x: read-only file system', '{"paths":["/opt/x"]}'],
  ["fatal: Unable to create '/usr/index.lock': Read-only file system", '{"paths":["/usr"]}'],
  ['cat: /Users/u/.ssh/config: No such file or directory', '{"paths":["/Users/u/.ssh"]}'],
  ['curl: (6) Could not resolve host: example.invalid', '{"network":true}'],
  ['AssertionError: expected 1 to be 2', undefined],
])('%s', ([output, needs]) => {
  const { text } = explain({ output, cwd: '/', roots: [], plan: plan(), offlineNeighbour: false, takesNeeds: true })
  expect(text && /"needs": (.*)\./.exec(text)[1]).toBe(needs)
})

test('a refused connection points at a server that was started without the network', () => {
  const failure = { output: 'curl: (7) Failed to connect', cwd: '/', plan: { ...plan(), network: true } }
  expect(explain({ ...failure, offlineNeighbour: true }).text).toContain('A server that was started without')
  expect(explain({ ...failure, offlineNeighbour: false }).text).toBeUndefined()
})
