// The built command as a process: its pipes, and its end. No fault there may look like an allowed call or a success.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, finished, test } from '#test'
import { bundled, node } from './bundle.ts'

const event = (project, command, padding = '') =>
  JSON.stringify({
    hook_event_name: 'PreToolUse',
    session_id: 's',
    cwd: project.root,
    tool_name: 'Bash',
    tool_input: { command, description: padding },
  })

async function start(project, flags = [], nodeFlags = []) {
  return spawn(process.execPath, [...nodeFlags, await bundled(), 'hook', 'claude', ...flags], { cwd: project.root })
}

async function answer(child, input) {
  if (input !== undefined) child.stdin.end(input)
  const { code, stdout, stderr } = await finished(child)
  expect(code).toBe(0)
  return { stderr, ...(stdout && JSON.parse(stdout).hookSpecificOutput) }
}

test('an event that is large, and comes in pieces, is read whole', async ({ project }) => {
  const bytes = Buffer.from(event(project, 'git push --force', 'é'.repeat(400_000)))
  const child = await start(project)
  child.stdin.write(bytes.subarray(0, 1001))
  await sleep(700)
  expect(await answer(child, bytes.subarray(1001))).toMatchObject({ permissionDecision: 'ask' })
})

test("somebody's plugin has every service, prints beside the reply, and is stopped", async ({ project }) => {
  project.write({
    '../config.yml': 'plugins:\n  ./loud.mjs: true\n',
    '../loud.mjs': `
      console.log('loaded')
      export const inject = ['shell', 'subagents', 'tools']
      export const apply = (ctx) => void ctx.effect(() => () => process.stdout.write('stopped'))`,
  })
  const child = await start(project, ['--config', '../config.yml'])
  expect(await answer(child, event(project, 'git push --force'))).toMatchObject({
    permissionDecision: 'ask',
    stderr: 'loaded\nstopped',
  })
})

function withPlugin(project, code) {
  project.write({ '../config.yml': 'plugins:\n  ./odd.mjs: true\n', '../odd.mjs': code })
  return ['--config', '../config.yml']
}

const STUCK = 'export const apply = async () => await new Promise(() => {})'

// Each takes the deadline and three seconds of grace, so they wait together.
test('a host that sends nothing, and a plugin that never starts, get the call refused in time', async ({ project }) => {
  const flags = ['--deadline', '1']
  const [silent, stuck] = await Promise.all([
    answer(await start(project, flags)),
    answer(await start(project, [...flags, ...withPlugin(project, STUCK)]), event(project, 'ls')),
  ])
  expect(silent).toMatchObject({
    permissionDecision: 'deny',
    permissionDecisionReason: expect.stringContaining('in time'),
  })
  expect(stuck).toMatchObject({ permissionDecision: 'deny' })
})

test.for([STUCK, 'process.exit(0)'])('no command passes for a success after `%s`', async (code, { project }) => {
  const ended = await node(project.root, [await bundled(), 'check', '--shell', 'ls', ...withPlugin(project, code)])
  expect(ended).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('before it was done') })
})

test('what a plugin prints stays out of JSON, however it gets at the stream', async ({ project }) => {
  project.write({ '../early.mjs': "import 'node:process'" })
  const flags = withPlugin(
    project,
    "import { stdout } from 'node:process'\nexport const apply = () => void stdout.write('hi')",
  )
  const args = ['--import', '../early.mjs', await bundled(), 'check', '--shell', 'ls', '--json', ...flags]
  const { stdout, stderr } = await node(project.root, args)
  expect([JSON.parse(stdout).decision, stderr]).toEqual(['allow', 'hi'])
})

test('what a plugin prints stays out of the messages to an editor', async ({ project }) => {
  const flags = withPlugin(project, "export const apply = () => void console.log('hi')")
  const child = spawn(process.execPath, [await bundled(), 'acp', ...flags], { cwd: project.root })
  const ended = finished(child)
  const requests = [
    { id: 1, method: 'initialize', params: { protocolVersion: 1 } },
    { id: 2, method: 'session/new', params: { cwd: project.root, mcpServers: [] } },
  ]
  for (const request of requests) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`)
    await once(child.stdout, 'data')
  }
  child.stdin.end()
  const { stdout, stderr } = await ended
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).id),
  ).toEqual(expect.arrayContaining([1, 2]))
  expect(stderr).toContain('hi\n')
})

test('output that does not fit its file is a failure', async ({ project }) => {
  const script = 'trap "" XFSZ; ulimit -f 2; "$0" "$1" tools --json > ../tools.json'
  const ended = await finished(spawn('sh', ['-c', script, process.execPath, await bundled()], { cwd: project.root }))
  expect(ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/output is incomplete: EFBIG/) })
})

test('a reply is well-formed Unicode, whatever it quotes', async ({ project }) => {
  const guard =
    "{ name: 'odd', phase: 'check', before: () => ({ decision: 'ask', rule: 'odd', reason: 'bad\\udcff', effects: [] }) }"
  const flags = withPlugin(
    project,
    `export const inject = ['hooks']\nexport const apply = (ctx) => void ctx.hooks.register(${guard})`,
  )
  const { permissionDecisionReason } = await answer(await start(project, flags), event(project, 'ls'))
  expect(permissionDecisionReason).toContain('bad\ufffd')
})
