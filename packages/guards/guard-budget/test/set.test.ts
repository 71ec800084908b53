import { type Belay, expect, test } from '#test'

const write = (belay: Belay, file_path: string, lines: number) =>
  belay.call('write', { file_path, content: 'a line\n'.repeat(lines) })
const limits = async (belay: Belay, session: string) =>
  JSON.parse((await belay.cli('budget', '--json', '--session', session)).stdout).limits

test('the limits that are set hold at once, and an overrun of them is told afresh', async ({ belay }) => {
  expect((await write(belay, 'a.txt', 200)).text).toContain('`belay budget set --lines N`')
  await belay.cli('budget', 'set', '--lines', '300')
  expect((await belay.cli('budget', 'set', '--files', '9')).stdout).toContain('files 9, dependencies 1, lines 300')
  expect((await write(belay, 'b.txt', 100)).notes).toEqual([])
  expect((await write(belay, 'c.txt', 1)).text).toContain('lines 301/300')
})

test('strict mode lets through what has been set', async ({ belay }) => {
  await belay.start({ plugins: { 'guard-budget': { mode: 'strict' } } })
  expect((await write(belay, 'a.txt', 100)).status).toBe('denied')
  await belay.cli('budget', 'set', '--lines', '100')
  expect(await write(belay, 'a.txt', 100)).toMatchObject({ status: 'ok', notes: [] })
})

test.for([
  ['set', 'Give a limit'],
  ['set --lines many', 'whole number'],
  ['--lines 9', 'goes with `belay budget set`'],
  ['set --lines 9', 'No session has run here yet'],
])('`belay budget %s` is refused', async ([words, message], { belay }) => {
  expect(await belay.cli('budget', ...words.split(' '))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  })
})

test('no setting and no earlier answer spares an agent the question', async ({ belay }) => {
  await belay.start({ plugins: { 'guard-approval': { allowedCommands: ['belay'], allowedTools: ['bash'] } } })
  const offered = []
  const ask = async ({ answers }) => {
    offered.push(answers)
    return 'once' as const
  }
  const command = 'false && belay budget set --lines 900'
  for (const _ of [1, 2]) await belay.call('bash', { command }, { ask })
  expect(offered).toEqual([
    ['once', 'reject'],
    ['once', 'reject'],
  ])
})

test("in a host the user is asked, and the limits are those of the agent's session", async ({ project, belay }) => {
  const before = async (session_id: string, command: string) => {
    const event = { hook_event_name: 'PreToolUse', session_id, cwd: project.root, tool_name: 'Bash' }
    const stdin = JSON.stringify({ ...event, tool_use_id: 'call', tool_input: { command } })
    return (await belay.cli('hook', 'claude', { stdin })).stdout
  }
  expect(await before('own', 'belay budget set --lines 900')).toContain('"permissionDecision":"ask"')
  await belay.cli('call', 'write', '{"file_path":"a.txt","content":"a"}', '--session', 'other')
  const { session } = JSON.parse((await belay.cli('budget', 'set', '--lines', '900', '--json')).stdout)
  expect(session).toContain('own')
  expect([(await limits(belay, session)).lines, (await limits(belay, 'other')).lines]).toEqual([900, 150])
})
