import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { test as base, expect, finished, fromBundle, needs, vi } from '#test'
import { Terminal } from '#test/terminal'

const test = base.extend({
  exec: async ({ belay, skip }, use) => {
    needs(skip, 'bwrap')
    vi.stubEnv('BELAY_SANDBOX', 'auto')
    await use((...argv) => belay.spawn('exec', ...argv))
  },
})

test('a command has its own arguments, input, output and exit status, and can be undone', async ({
  belay,
  project,
  exec,
}) => {
  project.write({ a: 'a', 'run.sh': 'rm a; cat; printf "[%s]" "$@"; echo err > /dev/stderr; exit 7' })
  const child = exec('--', 'sh', 'run.sh', "it's $HOME", '', '--json')
  child.stdin.end('in')
  expect(await finished(child)).toEqual({ code: 7, stdout: "in[it's $HOME][][--json]", stderr: 'err\n' })
  await belay.cli('undo')
  expect(project.read('a')).toBe('a')
  expect((await finished(exec('--', 'no-such-program'))).code).toBe(127)
  expect((await finished(exec('--', ...fromBundle(), 'exec', '--', 'echo', 'nested'))).stdout).toBe('nested\n')
})

test('a reader that goes away ends the command, as it would without Belay', async ({ project, exec }) => {
  const line = `"$@" exec -- yes 2>&1 | head -1; echo "\${PIPESTATUS[0]}"`
  expect((await finished(exec('--', 'true'))).code).toBe(0)
  const child = spawn('bash', ['-c', line, 'bash', ...fromBundle()], { cwd: project.root })
  expect((await finished(child)).stdout).toBe('y\n141\n')
})

test('it is confined, and the same command again asks for what it needed', async ({ belay, project, exec }) => {
  project.write({ 'run.sh': 'echo new > ../out/a', '../out/a': 'old' })
  expect((await finished(exec('--', 'sh', 'run.sh'))).stderr).toContain(`keeps ${project.path('../out/a')} read-only`)
  const { code, stderr } = await finished(exec('--', 'sh', 'run.sh'))
  expect([code, project.read('../out/a')]).toEqual([3, 'old'])
  await belay.cli('grants', 'allow', /grants allow (\w+)/.exec(stderr)[1], '--once')
  expect([(await finished(exec('--', 'sh', 'run.sh'))).code, project.read('../out/a')]).toEqual([0, 'new\n'])
})

test.for(['SIGINT', 'SIGTERM'])(
  '%s reaches the command, which may clean up and choose its status',
  async (signal, { project, exec }) => {
    project.write({
      'run.js': `process.on('${signal}', () => setTimeout(process.exit, 100, 5)); setInterval(() => {}, 1000); console.log('up')`,
    })
    const child = exec('--', 'node', 'run.js')
    await once(child.stdout, 'data')
    child.kill(signal)
    expect(await once(child, 'exit')).toEqual([5, null])
  },
)

test('on a terminal it asks there, and the command then has that terminal and its Ctrl-C', async ({
  project,
  exec: _,
  skip,
}) => {
  needs(skip, 'python3')
  project.write({
    '../out/a': '',
    'run.sh':
      'trap "echo caught; exit 9" INT; test -t 0 -a -t 1 -a -t 2 && echo "name? $TERM"; read name < /dev/tty; echo $name | tee ../out/a; while :; do sleep 0.1; done',
  })
  const terminal = new Terminal(project, 'exec', '--write', '../out/a', '--', 'sh', 'run.sh')
  await terminal.until('Allow it?')
  terminal.type('y\r')
  await terminal.until('name? xterm')
  terminal.type('typed\r')
  await terminal.until('typed\ntyped')
  terminal.type('\x03')
  await terminal.until('caught')
  expect([await terminal.exit, project.read('../out/a')]).toEqual([9, 'typed\n'])
})
