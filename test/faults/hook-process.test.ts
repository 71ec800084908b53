// The built hook reads and writes its pipes without Node's streams where it can. Nothing may get lost for that.
import { spawn } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, finished, test } from '#test'
import { bundled } from './bundle.ts'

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

test('a host that sends nothing is refused at the deadline', async ({ project }) => {
  const { permissionDecision, permissionDecisionReason } = await answer(await start(project, ['--deadline', '1']))
  expect([permissionDecision, permissionDecisionReason]).toEqual(['deny', expect.stringContaining('in time')])
})

test('an event that is large, and comes in pieces, is read whole', async ({ project }) => {
  const bytes = Buffer.from(event(project, 'git push --force', 'é'.repeat(400_000)))
  const child = await start(project)
  child.stdin.write(bytes.subarray(0, 1001))
  await sleep(700)
  expect(await answer(child, bytes.subarray(1001))).toMatchObject({ permissionDecision: 'ask' })
})

test("without Node's private binding, the stream is read", async ({ project }) => {
  project.write({ '../future.cjs': 'delete process.binding' })
  const child = await start(project, [], ['--require', '../future.cjs'])
  expect(await answer(child, event(project, 'git push --force'))).toMatchObject({ permissionDecision: 'ask' })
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

test("a hook with nothing to say loads none of Node's slow modules", async ({ project }) => {
  project.write({
    '../list.cjs': "process.on('exit', () => require('fs').writeSync(2, process.moduleLoadList.join('\\n')))",
    '../event.json': event(project, 'ls | head'),
  })
  const script = '"$0" --require ../list.cjs "$1" hook claude < ../event.json'
  const { stderr } = await answer(spawn('sh', ['-c', script, process.execPath, await bundled()], { cwd: project.root }))
  expect(stderr).toMatch(/^NativeModule os$/m)
  expect(stderr).not.toMatch(/^NativeModule (child_process|crypto|net|stream|zlib)$/m)
})
