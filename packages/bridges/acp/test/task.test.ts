import { once } from 'node:events'
import { expect, test, vi } from '#test'
import { isAlive } from '#test/mcp'
import { ALLOW, asks, REJECT, scripted, settings } from './scene.ts'

test('undo reverts a whole task, asked about or not, and nothing of the worker lives on', async ({
  project,
  belay,
}) => {
  project.commit({ 'a.txt': 'mine\n' })
  const before = project.tree()
  const worker = scripted(project, [
    [
      asks('edit', { path: 'a.txt' }),
      { write: ['a.txt', 'theirs'] },
      { daemon: true },
      { ask: { toolCallId: 'miss' } },
    ],
    [{ write: ['unasked.txt', 'new'] }, { say: 'All done.' }],
  ])
  const { code, stdout, stderr } = await belay.cli('supervise', 'go', '--', ...worker.command)
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'All done.\n' })
  expect(stderr).toContain('Changed 2 files')
  expect(worker.heard('pid').map(isAlive)).toEqual([false, false])
  await belay.cli('undo')
  expect(project.tree()).toEqual(before)
})

test('after a kill -9 of the supervisor, the worker ends and its task can be undone', async ({ project, belay }) => {
  const worker = scripted(project, [[{ write: ['half.txt', 'x'] }, { daemon: true }, { hang: true }]])
  const supervisor = belay.spawn('supervise', 'go', '--', ...worker.command)
  await vi.waitFor(() => expect(worker.heard('hanging')).not.toEqual([]), 50_000)
  supervisor.kill('SIGKILL')
  await once(supervisor, 'exit')
  await vi.waitFor(() => expect(worker.heard('pid').map(isAlive)).toEqual([false, false]), 20_000)
  await belay.cli('undo')
  expect(project.tree()).toEqual({})
})

test.for([
  [[{ die: 7 }], /exited with status 7 before it had finished.*out of luck/s],
  [
    [{ print: 'Segmentation \x1b[2Jfault\n' }, { hang: true }],
    /wrote "Segmentation \\u001b\[2Jfault", which is not an ACP message/,
  ],
  [[{ print: '{"level":"info"}\n' }, { wait: true }], /not an ACP message/],
  [[{ stop: 'max_tokens' }], /reached its token limit/],
] as const)('%j ends the task with its cause and the output so far', async ([steps, cause], { project, belay }) => {
  const worker = scripted(project, [[{ daemon: true }, { say: 'Half ' }, { say: 'way.' }, ...steps]])
  const { code, stdout, stderr } = await belay.cli('supervise', 'go', '--', ...worker.command)
  expect({ code, stdout }).toEqual({ code: 1, stdout: 'Half way.\n' })
  expect(stderr).toMatch(cause)
  expect(worker.heard('pid').map(isAlive)).toEqual([false, false])
})

test('wrong usage is named', async ({ project, belay }) => {
  const off = settings(project, { 'guard-approval': false })
  const newer = scripted(project, [], { protocolVersion: 9 }).command
  for (const [argv, code, message] of [
    [['go', 'worker'], 2, 'then -- and'],
    [[' ', '--', 'worker'], 2, 'The prompt is empty'],
    [['go', '--', './no-such-worker'], 2, 'there is no such program'],
    [['go', ...off, '--', 'worker'], 2, 'guard-approval is off'],
    [['go', '--', ...newer], 1, 'version 9 of ACP'],
  ] as const) {
    expect(await belay.cli('supervise', ...argv)).toMatchObject({ code, stderr: expect.stringContaining(message) })
  }
})

test("a subagent's worker is held to its parent's settings and person, and can be continued", async ({
  project,
  belay,
}) => {
  const steps = [
    asks('execute', { command: 'git tag v1' }),
    asks('edit', { path: '../a.txt' }),
    { write: ['b.txt', 'b'] },
  ]
  const loads = { agentCapabilities: { loadSession: true } }
  let worker = scripted(project, [steps, [{ say: 'No tag.' }]], loads)
  const asked: unknown[] = []
  await belay.start({
    plugins: { 'tool-subagent': { command: worker.command }, 'guard-approval': { deniedCommands: ['git tag'] } },
    ask: async ({ call }) => (asked.push(call.agent) ? 'once' : undefined),
  })
  const first = await belay.call('subagent', { description: 'tag', prompt: 'Tag it.' })
  expect(first).toMatchObject({ status: 'ok', text: expect.stringMatching(/^No tag\./), data: { taskId: 'agent-1' } })
  expect([worker.heard('answer'), asked]).toEqual([[REJECT, ALLOW], ['agent-1']])
  await belay.cli('undo')
  expect(project.exists('b.txt')).toBe(false)

  const again = { description: 'more', prompt: 'More.', task_id: 'agent-1' }
  worker = scripted(project, [[{ say: 'Nearly.' }, { die: 1 }]], loads)
  const second = await belay.call('subagent', again)
  expect(second).toMatchObject({ status: 'error', text: expect.stringMatching(/status 1.*so far:\nNearly\./s) })
  expect(worker.heard('loaded')).toEqual(['scripted'])

  scripted(project, [])
  expect((await belay.call('subagent', again)).text).toContain('cannot load a session')
})

test('a remote subagent works in its own folder, and its changes ask', async ({ project, belay }) => {
  const remote = project.path('../elsewhere')
  const steps = [asks('read', { path: 'a.txt' }), asks('edit', { path: 'out/b.txt' }), asks('edit', { path: 'a.txt' })]
  const worker = scripted(project, [steps, [{ say: 'Only b.' }]])
  const asked: string[] = []
  await belay.start({
    plugins: {
      'tool-subagent': { command: worker.command, remote },
      'guard-approval': { allowedPaths: [`${remote}/out`] },
    },
    ask: async ({ asks }) => (asked.push(asks[0].reason) ? 'reject' : undefined),
  })
  expect((await belay.call('subagent', { description: 'edit', prompt: 'Edit.' })).text).toMatch(/^Only b\./)
  expect([worker.heard('cwd'), worker.heard('answer')]).toEqual([[remote], [ALLOW, ALLOW, REJECT]])
  expect(asked).toEqual([expect.stringContaining(`${remote}/a.txt`)])
})

test('"remote" without a command is refused, not run on this machine', async ({ belay }) => {
  await expect(belay.start({ plugins: { 'tool-subagent': { remote: '/srv/app' } } })).rejects.toThrow(
    'needs a "command"',
  )
})
