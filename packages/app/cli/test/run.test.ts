import { expect, finished, test, vi } from '#test/agent'

const bash = (command) => ({ name: 'bash', args: { command } })
const events = (stdout) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

test('the answer goes to stdout; the steps, diffs, guards and summary to stderr', async ({ belay, project, model }) => {
  project.write({ 'a.txt': 'old\n' })
  const edit = { name: 'edit', args: { file_path: 'a.txt', old_string: 'old', new_string: 'new' } }
  model.script = [
    {
      text: 'Looking.',
      calls: [
        { name: 'grep', args: { pattern: 'x', path: 'nowhere' } },
        { name: 'read', args: { file_path: 'a.txt' } },
      ],
    },
    { calls: [edit, { name: 'todo_write', args: { todos: [{ content: 'Test it', status: 'pending' }] } }] },
    { text: 'Changed.', cached: 5 },
  ]
  const { code, stdout, stderr } = await belay.cli('run', 'Change it', '--model', 'anthropic:m')
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'Changed.\n' })
  expect(project.read('a.txt')).toBe('new\n')
  expect(stderr).toMatch(/^Looking\.\n/m)
  expect(stderr).toMatch(/⊘ grep x nowhere\n +search-path refused: Search path does not exist/)
  expect(stderr).toMatch(/✓ edit a\.txt\n.* -old\n +\+new\n/s)
  expect(stderr).toContain('☐ Test it')
  expect(stderr).toMatch(
    /Done after 3 replies, 4 calls .* Tokens: [\d,]+ in \(5 cached\), 30 out\.\nGuards: search-path refused 1 call/,
  )
  expect(stderr).not.toContain('Changed.')
})

test('--json prints one event a line, and - reads the prompt', async ({ belay, model }) => {
  model.script = [{ calls: [bash('echo hi')] }, { text: 'Said.' }]
  const { code, stdout } = await belay.cli('run', '-', '--json', '--model', 'openai:m', {
    stdin: '\ufeffSay\r\nhi',
  })
  expect(code).toBe(0)
  expect(model.requests[0].messages[0].text).toBe('Say\r\nhi')
  expect(events(stdout).find(({ type }) => type === 'result')).toMatchObject({
    name: 'bash',
    status: 'ok',
    data: { exitCode: 0 },
    notes: [],
    verdict: { decision: 'allow' },
  })
  expect(events(stdout).at(-1)).toMatchObject({ type: 'done', status: 'done', text: 'Said.' })
})

test('no control sequence of a model or a tool gets through', async ({ belay, project, replay }) => {
  const noisy = '\x1b]0;title\x07\x1b[2J\x9b1m\r'
  project.write({ 'a.txt': `${noisy}x` })
  const model = replay(
    {
      text: `${noisy}x`,
      calls: [
        { name: 'read', args: { file_path: 'a.txt' } },
        { name: noisy, args: { path: noisy } },
      ],
    },
    {},
  )
  const { stderr } = await belay.cli('run', 'Go', '--model', model)
  expect(stderr).toContain('\\x1b]0;title')
  expect(stderr).not.toMatch(/[^\P{Cc}\n\t]/u)
})

test('a run that needed an answer exits with 3, though the model finishes', async ({ belay, project, replay }) => {
  project.write({
    '../asks.mjs': `export const inject = ['hooks']
      export const apply = (ctx) => void ctx.hooks.register({ name: 'asks', phase: 'check',
        before: ({ footprint }) => ({ decision: 'ask', rule: 'always', reason: 'Really?', effects: footprint }) })`,
    '../config.yml': 'plugins: { ./asks.mjs: true }',
  })
  const model = replay({ calls: [{ name: 'write', args: { file_path: 'a', content: '' } }] }, { text: 'Could not.' })
  const { code, stderr } = await belay.cli('run', 'Go', '--model', model, '--config', '../config.yml')
  expect(code).toBe(3)
  expect(stderr).toContain('needed your approval')
  expect(project.exists('a')).toBe(false)
})

test('--max-steps fails the run, and the command that it prints goes on with it', async ({ belay, model }) => {
  model.script = [{ calls: [{ name: 'list' }] }, { text: 'Done.' }]
  const stopped = await belay.cli('run', 'Go', '--max-steps', '1', '--model', 'openai:m')
  expect(stopped).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining("limit on the model's replies, 1,"),
  })
  const command = /To go on: belay (.*)/.exec(stopped.stderr)[1]
  expect(await belay.cli(...command.split(' '))).toMatchObject({ code: 0, stdout: 'Done.\n' })
  expect(model.requests[1].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user'])
})

test.for([
  [[], 'The prompt is empty'],
  [['-'], 'The prompt is empty'],
  [['Go'], 'No model is set'],
  [['Go', '--model', 'anthropic:m'], 'ANTHROPIC_API_KEY is not set'],
  [['Go', '--max-steps', '0'], 'at least 1'],
  [['--resume', 'nope'], 'no session "nope"'],
  [['--resume', 'last'], 'no last session'],
  [['--resume', 'a', '--session', 'b'], 'Leave --session out'],
])('run %j is wrong usage, and leaves no session', async ([args, message], { belay }) => {
  expect(await belay.cli('run', ...args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  })
  expect((await belay.cli('log')).stdout).toBe('')
})

test('SIGINT ends the command that is running, and the run with 130', async ({ belay, project, replay }) => {
  const model = replay({ calls: [bash('touch started; sleep 600')] })
  const child = belay.spawn('run', 'Go', '--json', '--model', model)
  const ended = finished(child)
  await vi.waitFor(() => expect(project.exists('started')).toBe(true), { timeout: 50_000 })
  child.kill('SIGINT')
  const { code, stdout } = await ended
  expect(code).toBe(130)
  expect(events(stdout).slice(-2)).toMatchObject([
    { type: 'result', status: 'error' },
    { type: 'done', status: 'cancelled' },
  ])
})

test('a patch is shown by the names of its files', async ({ belay, project, replay }) => {
  project.write({ 'old.txt': 'old\n' })
  const patches = [
    '*** Begin Patch\n*** Add File: a b.txt\n+a\n*** Add File: c.txt\n+c\n*** End Patch',
    '--- a/old.txt\n+++ b/old.txt\n@@ -1 +1 @@\n-old\n+new\n',
  ]
  const model = replay(...patches.map((patch) => ({ calls: [{ name: 'apply_patch', args: { patch } }] })), {})
  const { stderr } = await belay.cli('run', 'Patch', '--model', model)
  expect(stderr.match(/^✓.*/gm)).toEqual(['✓ apply_patch a b.txt, c.txt', '✓ apply_patch old.txt'])
})
