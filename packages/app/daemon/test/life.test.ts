import { spawn } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, finished, fromBundle, vi } from '#test'
import { test, until } from './scene.ts'

test('hooks that start together end up with one daemon, which status and doctor show and stop ends', async ({
  host,
  belay,
}) => {
  expect(await host.status()).toMatchObject({ running: false, pid: null })
  expect((await belay.cli('daemon', 'stop')).stdout).toContain('No daemon')
  const replies = await Promise.all([1, 2, 3, 4, 5].map((n) => host.before(`git push origin b${n}`)))
  expect(replies.map(({ decision }) => decision)).toEqual(Array(5).fill('ask'))
  const { running, pid } = await host.status()
  expect([running, host.daemons()]).toEqual([true, [String(pid)]])
  expect(fs.readFileSync(host.address().log, 'utf8').match(/Serving/g)).toHaveLength(1)
  expect((await belay.cli('doctor')).stdout).toMatch(
    new RegExp(`daemon +Running as process ${pid}.*\\n.*${host.address().log}`),
  )
  expect(JSON.parse((await belay.cli('daemon', 'stop', '--json')).stdout)).toEqual({ running: false, pid })
  expect(host.daemons()).toEqual([])
})

test('a hook that the daemon answers loads one file, and none of the slow modules', async ({ host, project }) => {
  await host.before('ls')
  project.write({
    '../list.cjs':
      "process.on('exit', () => console.error(Object.keys(require.cache).length, process.moduleLoadList.join('\\n')))",
  })
  const [node, program] = fromBundle()
  const child = spawn(node, ['--require', project.path('../list.cjs'), program, 'hook', 'claude'])
  child.stdin.end(
    JSON.stringify({
      session_id: 's',
      cwd: project.root,
      hook_event_name: 'PreToolUse',
      tool_name: 'Read',
      tool_input: {},
    }),
  )
  const { stderr } = await finished(child)
  expect(stderr).toMatch(/^2 .*^NativeModule net$/ms)
  expect(stderr).not.toMatch(/^NativeModule (child_process|crypto|zlib)$/m)
})

test.for(['workspace', 'state folder'])('it ends when its %s goes away', async (what, { host, project }) => {
  await host.before('ls')
  const { pid } = await host.status()
  const folder = what === 'workspace' ? project.root : process.env.BELAY_HOME
  fs.rmSync(folder, { recursive: true })
  await until(() => !fs.existsSync(`/proc/${pid}/cwd`), 10_000)
  expect(fs.existsSync(folder)).toBe(false)
})

test('it ends when it is idle, but not while a call is open', async ({ host, belay }) => {
  const daemon = belay.spawn('daemon', 'run', '--idle', '1')
  const ended = finished(daemon)
  await until(async () => (await host.status()).running)
  await host.before('npm test')
  await sleep(4200)
  expect((await host.status()).pid).toBe(daemon.pid)
  await host.after('npm test')
  expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('it has been idle') })
})

test('another build of Belay replaces it', async ({ host, project }) => {
  await host.before('ls')
  const { pid } = await host.status()
  fs.cpSync(dirname(fromBundle()[1]), project.path('../other'), { recursive: true })
  const child = spawn(process.execPath, [project.path('../other/belay.cjs'), 'hook', 'claude'])
  child.stdin.end(
    JSON.stringify({
      session_id: 's',
      cwd: project.root,
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command: 'git push' },
    }),
  )
  expect((await finished(child)).stdout).toContain('"ask"')
  await until(() => !host.daemons().includes(String(pid)))
  expect(host.daemons()).toEqual([String((await host.status()).pid)])
})

test('a state folder too deep for a socket path still gets a daemon', async ({ host, belay, project }) => {
  vi.stubEnv('BELAY_HOME', project.path(`../${'deep'.repeat(40)}`))
  try {
    for (const _ of [1, 2]) expect((await host.before('git push')).decision).toBe('ask')
    expect(host.daemons()).toHaveLength(1)
  } finally {
    await belay.cli('daemon', 'stop')
  }
  expect(host.daemons()).toEqual([])
})

test('where it cannot start, hooks answer by themselves, and do not try at every call', async ({ host, belay }) => {
  fs.mkdirSync(`${host.address().socket}/in the way`, { recursive: true })
  for (const _ of [1, 2]) expect((await host.before('git push')).decision).toBe('ask')
  expect(fs.readFileSync(host.address().log, 'utf8').match(/belay: /g)).toHaveLength(1)
  expect((await belay.cli('doctor')).stdout).toMatch(/! daemon +Not running, because it ended/)
})

test('BELAY_DAEMON=0, a probe and the end of a session start none', async ({ host, belay }) => {
  await host.send('SessionEnd')
  await host.send('PreToolUse', { tool_name: 'Read', tool_input: {}, belay_probe: true })
  vi.stubEnv('BELAY_DAEMON', '0')
  await host.before('ls')
  expect(fs.existsSync(host.address().log)).toBe(false)
  expect((await belay.cli('daemon', 'status')).stdout).toContain('It is off here')
})
