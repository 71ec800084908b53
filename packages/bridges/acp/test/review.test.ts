import { expect, test, vi } from '#test'
import { ALLOW, asks, attended, decisions, REJECT, scripted, settings } from './scene.ts'

const GO = ['supervise', 'go', '--sandbox', 'auto']
const TASK = [...GO, '--session', 'task']
const edit = (toolCallId: string, file_path: string) => ({ toolCallId, kind: 'edit', rawInput: { file_path } })

test('a bare id is judged by the notifications before it, and a miss is rejected', async ({ project, belay }) => {
  const bare = (toolCallId: string, more = {}) => ({ ask: { toolCallId }, ...more })
  const many = Array.from({ length: 256 }, (_, index) => edit(`filler-${index}`, 'a.txt'))
  const worker = scripted(project, [
    [
      { announce: { toolCallId: 'late', title: 'bash', rawInput: {} } },
      bare('late'),
      { update: { sessionUpdate: 'tool_call_update', toolCallId: 'late', title: 'Look', rawInput: { command: 'ls' } } },
      bare('late'),
      bare('late', { session: 'another' }),
      { ask: { toolCallId: 'late', rawInput: { workdir: '..', command: 'touch x' } } },
      bare('never-announced'),
      { ask: { toolCallId: 'titled', kind: 'execute', title: 'ls' } },
      { announce: [edit('oldest', 'a.txt'), ...many] },
      bare('filler-255'),
      bare('oldest'),
    ],
  ])
  await belay.cli(...TASK, '--', ...worker.command)
  expect(worker.heard('answer')).toEqual([REJECT, ALLOW, REJECT, REJECT, REJECT, REJECT, ALLOW, REJECT])
  const [miss, fine] = ['deny cache-miss unknown-call', 'allow policy mode']
  expect(await decisions(belay)).toEqual([miss, fine, miss, 'deny human outside-workspace', miss, miss, fine, miss])
})

test('the reason for a refusal is the next prompt, once, and a narrow retry passes', async ({ project, belay }) => {
  const write = (tier: unknown) => asks('edit', { path: 'a.txt', sandbox_permissions: tier })
  const wide = asks('read', { path: 'a.txt', sandboxPermissions: 'workspace-write' })
  const worker = scripted(project, [
    [write('danger-full-access'), write('root'), wide, { stop: 'cancelled' }],
    [write('workspace-write'), wide, { say: 'Written.' }],
  ])
  const config = settings(project, { 'guard-approval': { allowedTools: ['my_edit'] } })
  const { code, stdout } = await belay.cli(...TASK, ...config, '--', ...worker.command)
  expect({ code, stdout }).toEqual({ code: 3, stdout: 'Written.\n' })
  expect(worker.heard('answer')).toEqual([REJECT, REJECT, REJECT, ALLOW, REJECT])
  expect((await decisions(belay)).slice(0, 3)).toEqual(
    ['full-access', 'unknown-tier', 'tier-too-wide'].map((rule) => `deny tier-check ${rule}`),
  )
  expect(worker.heard('prompt')).toEqual(['go', expect.stringMatching(/workspace-write suffices.*read-only suffices/s)])
})

test('the footprint comes from the kind, the arguments, the locations and the diffs', async ({ project, belay }) => {
  project.commit({ 'a.txt': 'a\n' })
  const outside = project.path('../b.txt')
  const patch = (path: string) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`
  const diff = (path: string) => ({
    ask: { toolCallId: path, kind: 'edit', content: [{ type: 'diff', path, newText: '' }] },
  })
  const cases: [object, string][] = [
    [asks('execute', { command: 'git status && echo hi > b.txt' }), ALLOW],
    [asks('execute', { command: ['bash', '-lc', 'echo hi > ../b.txt'] }), REJECT],
    [asks('execute', { command: 'touch', args: ['../b.txt'] }), REJECT],
    [asks('execute', { command: 'touch b.txt', cwd: '..' }), REJECT],
    [asks('execute', { command: 'ls', needs: { network: true } }), REJECT],
    [asks('execute', { command: 'npm test' }), REJECT],
    [asks('execute', { script: 'ls' }), REJECT],
    [asks('read', { command: 'touch ../b.txt' }), REJECT],
    [asks('edit', { patchText: patch('b.txt') }), ALLOW],
    [asks('edit', { patchText: patch('../b.txt') }), REJECT],
    [asks('edit', { patchText: 'no patch' }), REJECT],
    [asks('edit', { filePath: 'belay.yml' }), REJECT],
    [{ ask: { ...edit('two', 'a.txt'), locations: [{ path: outside }] } }, REJECT],
    [diff(project.path('a.txt')), ALLOW],
    [diff(outside), REJECT],
    [asks('delete', { path: 'a.txt' }), ALLOW],
    [asks('delete', { path: '.git' }), REJECT],
    [asks('move', { source: 'a.txt', destination: outside }), REJECT],
    [asks('fetch', { url: 'http://127.0.0.1/' }), REJECT],
    [asks('other', { path: 'a.txt' }), REJECT],
  ]
  const worker = scripted(project, [cases.map(([step]) => step)])
  await belay.cli(...TASK, '--', ...worker.command)
  expect(worker.heard('answer').map((answer, index) => [cases[index]?.[0], answer])).toEqual(cases)
})

test('an unknown program passes only inside a declared boundary, and remote changes ask', async ({
  project,
  belay,
}) => {
  const steps = [[asks('execute', { command: 'npm test' }), asks('edit', { path: 'a.txt' })]]
  const local = scripted(project, steps)
  expect((await belay.cli(...TASK, '--sandbox', 'external', '--', ...local.command)).code).toBe(0)
  expect(local.heard('answer')).toEqual([ALLOW, ALLOW])

  for (const folder of [project.root, project.path('../elsewhere')]) {
    const remote = scripted(project, steps)
    expect((await belay.cli(...GO, '--remote', folder, '--', ...remote.command)).code).toBe(3)
    expect([remote.heard('cwd'), remote.heard('answer')]).toEqual([[folder], [REJECT, REJECT]])
  }
})

test('an "always" option is never chosen, even when it is the only one', async ({ project, belay }) => {
  const worker = scripted(project, [
    [
      asks('edit', { path: 'a.txt' }, { kinds: ['allow_always', 'reject_once'] }),
      asks('edit', { path: '../a.txt' }, { kinds: ['allow_once', 'reject_always'] }),
      asks('edit', { path: 'a.txt' }, { kinds: [] }),
    ],
  ])
  await belay.cli(...TASK, '--', ...worker.command)
  expect(worker.heard('answer')).toEqual([REJECT, 'cancelled', 'cancelled'])
})

test('a once-only grant is spent once, and an answer for the task ends with it', async ({ project, belay }) => {
  const steps = [[asks('edit', { path: '../out/a.txt' }), asks('edit', { path: '../out/a.txt' })]]
  const first = scripted(project, steps)
  expect((await attended(project, [...TASK, '--', ...first.command], ['t'])).questions).toBe(1)
  expect(first.heard('answer')).toEqual([ALLOW, ALLOW])

  const second = scripted(project, steps)
  const { stderr } = await belay.cli('supervise', 'go', '--', ...second.command)
  expect(second.heard('answer')).toEqual([REJECT, REJECT])
  await belay.cli('grants', 'allow', /belay grants allow (\w+)/.exec(stderr)?.[1] ?? '', '--once')

  const third = scripted(project, steps)
  await belay.cli('supervise', 'go', '--', ...third.command)
  expect(third.heard('answer')).toEqual([ALLOW, REJECT])
})

test('a broken guard and a silent person each give one refusal', async ({ project }) => {
  project.write({
    '../guard.mjs': `export const inject = ['hooks']
      export const apply = (ctx) => void ctx.hooks.register({ name: 'broken', phase: 'check', before: (call) => call.args.trip?.no.such })`,
  })
  const worker = scripted(project, [[asks('edit', { path: 'a.txt', trip: 1 }), asks('edit', { path: '../a.txt' })]])
  const config = settings(project, { './guard.mjs': true, 'guard-approval': { timeoutSeconds: 0.2 } })
  expect((await attended(project, [...TASK, ...config, '--', ...worker.command], [])).code).toBe(3)
  expect(worker.heard('answer')).toEqual([REJECT, REJECT])
  expect(worker.heard('prompt')[1]).toMatch(/broken guard failed.*nobody answered in time/s)
})

test('a cancel answers every open request once', async ({ project }) => {
  const open = (path: string) => asks('edit', { path }, { detached: true })
  const worker = scripted(project, [[open('../a.txt'), open('../b.txt'), { hang: true }]])
  const stop = new AbortController()
  const run = attended(project, [...TASK, '--', ...worker.command], [], stop.signal)
  await vi.waitFor(() => expect(worker.heard('hanging').length).toBeGreaterThan(3), 30_000)
  stop.abort()
  expect((await run).code).toBe(130)
  expect(worker.heard('answer')).toEqual(['cancelled', 'cancelled'])
})

test('a worker that keeps being refused gets only three more prompts', async ({ project, belay }) => {
  const turns = Array.from({ length: 6 }, (_, index) => [asks('edit', { path: `../${index}.txt` })])
  const worker = scripted(project, turns)
  expect((await belay.cli(...TASK, '--', ...worker.command)).code).toBe(3)
  expect(worker.heard('prompt')).toHaveLength(4)
})
