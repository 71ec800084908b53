import { PassThrough } from 'node:stream'
import { stripVTControlCharacters } from 'node:util'
import { isRunning } from '@belay/state'
import { visibleWidth } from '@earendil-works/pi-tui'
import fc from 'fast-check'
import { expect, needs, test, vi } from '#test/agent'
import { Terminal } from '#test/terminal'
import { main } from '../src/index.ts'
import { Transcript } from '../src/interactive/transcript.ts'

const [CTRL_C, CTRL_D, UP, ESCAPE] = ['\x03', '\x04', '\x1b[A', '\x1b']
const write = (file_path) => ({ name: 'write', args: { file_path, content: 'new\n' } })
const bash = (command) => ({ name: 'bash', args: { command } })
const lastPrompt = (model) => model.requests.at(-1).messages.findLast(({ role }) => role === 'user').text
const lastRequest = (model) => JSON.stringify(model.requests.at(-1).messages)

/** The interactive agent in a pseudo-terminal. */
class Chat extends Terminal {
  /** Enters a line, and waits for what it should lead to. */
  async enter(line: string, shown: string | RegExp): Promise<string> {
    await vi.waitFor(() => expect(this.raw).toContain('of context'), { timeout: 40_000, interval: 10 })
    this.type(`${line}\r`)
    return this.until(shown)
  }

  expectRestored(): void {
    expect(this.raw).not.toContain('left raw')
    expect(this.raw.lastIndexOf('\x1b[?2004l')).toBeGreaterThan(this.raw.lastIndexOf('\x1b[?2004h'))
    expect(this.raw.lastIndexOf('\x1b[?25h')).toBeGreaterThan(this.raw.lastIndexOf('\x1b[?25l'))
  }
}

test.beforeEach(({ skip }) => needs(skip, 'python3'))

/** A guard that asks before every write and some commands, and a child process that stands for a server. */
function withPlugin(project) {
  project.write({
    '../config.yml': 'model: openai:m\nplugins: { ./plugin.mjs: true }',
    '../plugin.mjs': `import { spawn } from 'node:child_process'
      import { writeFileSync } from 'node:fs'
      export const inject = ['hooks', 'tools']
      export function apply(ctx) {
        ctx.hooks.register({ name: 'asks', phase: 'check', before: ({ name, args, footprint }) =>
          name === 'write' || args.command?.includes('asks') ? { decision: 'ask', rule: 'r', reason: 'Write ' + args.file_path + '?', effects: footprint } : undefined })
        writeFileSync(new URL('server.pid', import.meta.url), String(spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] }).pid))
      }`,
  })
  return ['--config', '../config.yml']
}

test('a conversation: Markdown, a diff, todos, paste, completion, history and resuming', async ({ project, model }) => {
  project.write({ 'src/odd name\x1b]0;x\x07.ts': '', 'src/total.ts': '' })
  const todos = { name: 'todo_write', args: { todos: [{ content: 'Write it', status: 'completed' }] } }
  model.script = [
    { text: 'On it.\x1b]0;title\x07 &#27;]0;', calls: [write('a.txt'), todos] },
    { text: 'It is **written** in [`a.txt`](http://a.test).' },
  ]
  const chat = new Chat(project, '--model', 'anthropic:m')
  const turn = await chat.enter('Write a file', /Done after 2 replies.*Tokens: [\d,]+ in, 20 out/)
  for (const shown of [
    'On it.\\x1b]0;title',
    '✓ write a.txt',
    '+new',
    '☑ Write it',
    'is written in a.txt (http://a.test)',
  ])
    expect(turn).toContain(shown)
  await chat.until(/anthropic:m · [1-9]\d*% of context/)

  model.script = () => ({ text: 'Seen.' })
  await chat.enter('Look: \x1b[200~one\r\ttwo\x03\x9b\r/exit\x1b[201~ ok', 'Done')
  expect(lastPrompt(model)).toBe('Look: one\n\ttwo\\x9b\n/exit ok')
  await chat.enter('unmarked\r/exit', 'Done')
  expect(lastPrompt(model)).toBe('unmarked\n/exit')
  await chat.enter('\x1b[200~  if a:\r    see src\x1b[201~\x1b[200~/index.ts\x1b[201~', 'Done')
  expect(lastPrompt(model)).toBe('  if a:\n    see src/index.ts')
  await chat.enter(`${UP.repeat(9)}\x05 again\\`, 'again')
  chat.type('in @')
  await chat.until('odd name\\x1b]0;x')
  chat.type('\x7f')
  await chat.until(/in +\n/)
  chat.type('@tota')
  await chat.until('→ src/total.ts')
  await chat.enter('\tplease', 'Done')
  expect(lastPrompt(model)).toBe('Write a file again\nin @src/total.ts please')
  expect(chat.raw).not.toContain('\x1b]0')

  await chat.enter('/help', 'recall a prompt')
  await chat.enter('/compcat now', 'Did you mean "/compact"')
  await chat.enter('/compact', 'Compacted the history')
  await chat.enter('/tmp is full, why?', 'Done')
  await chat.enter('/etc/hosts is odd', 'Done')
  chat.type(CTRL_D)
  const [, flags] = /belay (--resume.*)/.exec(await chat.until(/To go on: .*\n/))
  expect(await chat.exit).toBe(0)
  chat.expectRestored()

  const resumed = new Chat(project, ...flags.split(' '))
  await resumed.enter(UP, 'Done')
  expect(lastPrompt(model)).toBe('/etc/hosts is odd')
  expect(model.requests.at(-1).messages[0].text).toMatch(/compacted.*Write a file/s)
  resumed.type('/exit\r')
  expect(await resumed.exit).toBe(0)
})

test('/diff, /budget, /log and /undo keep to this session, and the model hears of the undo', async ({
  belay,
  project,
  model,
  replay,
}) => {
  const subagent = { name: 'subagent', args: { description: 'write', prompt: 'Write it' } }
  model.script = [{ calls: [subagent] }, { calls: [write('a b.txt')] }, {}, {}, { text: 'Noted.' }]
  const chat = new Chat(project, '--model', 'openai:m')
  await chat.enter('/diff', 'Nothing has been done')
  await chat.enter('Go', /\[agent-1\] write a b\.txt.*Done.*belay undo/s)
  await belay.cli('run', 'Go', '--model', replay({ calls: [write('theirs.txt')] }, {}))
  await chat.enter('/diff', '+new')
  await chat.enter('/budget --json', '"used":{"files":1')
  await chat.enter('/log', 'step 1: a b.txt')
  await chat.enter('/undo --turn --path "a b.txt" --path theirs.txt', 'Undid')
  expect(['a b.txt', 'theirs.txt'].map((file) => project.exists(file))).toEqual([false, true])
  await chat.enter('And now?', 'Noted.')
  expect(lastPrompt(model)).toContain('a b.txt')
  expect(chat.raw).not.toContain('write theirs')
  // The end of input and the signal come in either order.
  chat.hangUp()
  expect([0, 130]).toContain(await chat.exit)
})

test('!command is guarded and told to the model, across /model and until /clear', async ({ project, model }) => {
  model.script = () => ({ text: 'Seen.' })
  const chat = new Chat(project, ...withPlugin(project))
  await chat.enter('!echo $((6 * 7)) | tee out.txt', /^ +42$/m)
  for (let count = 0; count < 6; count++) await chat.enter('!true', '✓ bash true')
  await chat.enter('!touch asks.txt', 'Allow it?')
  await chat.enter('n', '⊘ bash')
  expect(project.exists('asks.txt')).toBe(false)
  await chat.enter('/model nonsense', 'does not name a model')
  await chat.enter('First', 'Done')
  expect(model.requests.at(-1).format).toBe('openai')
  await chat.enter('/model anthropic:other', 'The model is anthropic:other')
  await chat.enter('Second', 'Done')
  expect(model.requests.at(-1).format).toBe('anthropic')
  expect(lastRequest(model)).toMatch(/tee out.txt\\n42.*First.*Second/)
  await chat.enter('/undo', 'Undid')
  expect(project.exists('out.txt')).toBe(false)

  await chat.enter('/clear', 'new session. The model')
  await chat.enter('Third', 'Done')
  expect(model.requests.at(-1)).toMatchObject({ format: 'anthropic', messages: [{ text: 'Third' }] })

  // A refusal holds, and the log says how to lift it.
  const touch = { calls: [bash('touch asks.txt')] }
  model.script = [touch, {}, touch, {}]
  await chat.enter('Touch it', 'Allow it?')
  await chat.enter('n', 'Done')
  await chat.enter('Again', /refused this earlier.*Done/s)
  await chat.enter('/log', /Again.*grants\s+revoke\s+\w{8}/s)
})

test('/model and /clear ask before they end a background task, and the model hears of it', async ({
  project,
  model,
}) => {
  model.script = () => ({ text: 'Seen.' })
  const chat = new Chat(project, ...withPlugin(project))
  await chat.enter('!sleep 300 &', '✓ bash sleep')
  await chat.enter('/clear', /Still running: sleep 300 &.*Go on\?/s)
  await chat.enter('n', '[y/N] n')
  await chat.enter('/model anthropic:other', /Still running.*Go on\?/s)
  await chat.enter('n', 'The model is openai:m')
  await chat.enter('/model anthropic:other', /Still running.*Go on\?/s)
  await chat.enter('y', 'The model is anthropic:other')
  await chat.enter('Next', 'Done')
  expect(lastRequest(model)).toMatch(/The user ran.*ended the background task bash-1: sleep 300 &/)
  await chat.enter('/clear', 'new session. The model')
})

test('/rewind takes files, git and the conversation back, across compaction and a resume', async ({
  belay,
  project,
  model,
}) => {
  const commit = 'git add b.txt && git -c user.name=a -c user.email=a@a.test commit -qm b'
  project.write({ 'README.md': 'Hello\n' })
  project.commit()
  const head = project.git('rev-parse', 'HEAD')
  model.script = [{ calls: [write('a.txt')] }, {}, { calls: [write('b.txt')] }, { calls: [bash(commit)] }, {}]
  const chat = new Chat(project, '--model', 'openai:m', '--sandbox', 'external')
  await chat.enter('Keep this', 'Done')
  await chat.enter('Forget this', /Done.*Changed in git/s)
  model.script = () => ({ text: 'Seen.' })
  await chat.enter('/compact', 'Compacted')
  await chat.enter('Forget that too', 'Done')
  await chat.enter('/rewind', '→ Forget that too')
  expect(await chat.enter(UP, 'Rewind? [y/N]')).toMatch(/Would undo.*b\.txt/s)
  expect(project.exists('b.txt')).toBe(true)
  await chat.enter('y', /back before that prompt.*Forget this/s)
  expect([project.exists('a.txt'), project.exists('b.txt')]).toEqual([true, false])
  expect(project.git('rev-parse', 'HEAD')).toBe(head)
  await chat.enter('\x17\x17Instead', 'Done')
  expect(lastPrompt(model)).toBe('Instead')
  expect(lastRequest(model)).toContain('Keep this')
  expect(lastRequest(model)).not.toMatch(/Forget|b\.txt|compacted/)
  chat.type(CTRL_D)
  await chat.exit

  const resumed = new Chat(project, '--model', 'openai:m', '--resume', 'last')
  expect(await resumed.enter('/rewind', '→ Instead')).toMatch(/Keep this\n→ Instead/)
  resumed.type(ESCAPE)
  await resumed.until('───')
  await resumed.enter('/compact', 'Compacted')
  await resumed.enter('Go on', 'Done')
  expect(lastRequest(model)).toMatch(/Keep this.*Instead/)
  expect(lastRequest(model)).not.toContain('Forget')
  await belay.cli('redo')
  expect(project.read('b.txt')).toBe('new\n')
})

test('a conflict leaves both the files and the conversation, even one that arises after the preview', async ({
  project,
  model,
}) => {
  model.script = [{ calls: [write('a.txt'), write('b.txt')] }, {}, {}]
  const chat = new Chat(project, '--model', 'openai:m')
  await chat.enter('Write two', 'Done')
  await chat.enter('/rewind', '→ Write two')
  await chat.enter('', 'Rewind? [y/N]')
  project.write({ 'a.txt': 'mine\n' })
  const refusal = await chat.enter('y', 'The conversation stays')
  expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['mine\n', 'new\n'])
  await chat.enter('Next', 'Done')
  expect(lastRequest(model)).toContain('Write two')

  await chat.enter(/`(\/undo .* --force)`/.exec(refusal)[1], 'Undid')
  await chat.enter('/rewind', '→ Next')
  await chat.enter(UP, 'Rewind? [y/N]')
  await chat.enter('y', 'back before that prompt')
  expect([project.exists('a.txt'), project.exists('b.txt')]).toEqual([false, false])
})

test("/rewind offers to keep what may be the user's own edits, and points out a masked secret", async ({
  project,
  model,
}) => {
  project.write({ '.env': 'DB_PASSWORD=hunter2-hunter2\n', 'gen.sh': 'touch gen.txt notes.md' })
  model.script = [{ calls: [bash('python3 -c "import os; os.system(\'sh gen.sh\')"')] }, {}]
  const chat = new Chat(project, '--model', 'openai:m', '--sandbox', 'external')
  await chat.enter('Use hunter2-hunter2', 'Done')
  await chat.enter('/rewind', '→ Use')
  await chat.enter('', /2\. notes\.md.*Leave any as they are\?/s)
  expect(await chat.enter('2', 'Rewind? [y/N]')).not.toMatch(/Would undo.*notes\.md/s)
  await chat.enter('y', '[masked:DB_PASSWORD] stands for a secret')
  expect([project.exists('gen.txt'), project.exists('notes.md')]).toEqual([false, true])
})

test('questions follow their text one at a time, and a message that is being typed answers none', async ({
  project,
  model,
}) => {
  const chat = new Chat(project, ...withPlugin(project))
  model.script = async () => {
    chat.type('go with option ')
    await chat.until('go with option')
    model.script = [{ text: 'Over.' }, { text: 'Why?' }, { calls: [write('c')] }]
    return { text: 'Two files.', calls: [write('a'), write('b')] }
  }
  await chat.enter('Go', '› Go')
  await vi.waitFor(() => expect(model.script).toBeInstanceOf(Array), { timeout: 40_000, interval: 10 })
  const first = await chat.until(/Allow it\? \S+\nTo answer, send or clear/)
  await chat.enter('a', /… go with option a\nAllow it\? \S+\n>/)
  expect(first).toMatch(/Two files\..*needs your approval.*\+new.*Write \w\?/s)
  await chat.enter('okay', /Type one of.*Allow it\? \S+\n>/s)
  const second = await chat.enter('', /Write \w\?.*Allow it\? \S+\n>/s)
  await chat.enter('y', /Why\?.*Done/s)
  expect([first, second].map((question) => project.exists(/Write (\w)\?/.exec(question)[1]))).toEqual([false, true])
  expect(lastPrompt(model)).toBe('go with option a')

  await chat.enter('More', 'Allow it?')
  chat.type(CTRL_C)
  await chat.until('Interrupted')
  expect(project.exists('c')).toBe(false)
  expect(isRunning(project.read('../server.pid'))).toBe(true)
  chat.type('/exit\r')
  expect(await chat.exit).toBe(0)
})

test('the page of /review can answer a question, which withdraws it, and ends with the chat', async ({
  project,
  model,
}) => {
  for (const name of Object.keys(process.env))
    if (/^(CLAUDECODE|CODEX_|AI_AGENT)/.test(name)) vi.stubEnv(name, undefined)
  model.script = [{ calls: [write('a')] }, {}]
  const chat = new Chat(project, ...withPlugin(project))
  const shown = await chat.enter('/review --no-open', 'works once')
  const { origin, hash } = new URL(/(http:.*)That address/s.exec(shown)[1])
  const post = async (path, body, headers = {}) =>
    (await fetch(origin + path, { method: 'POST', body, headers })).json()
  const { token } = await post('/token', new URLSearchParams(hash.slice(1)).get('code'))
  const call = (method, body) => post(`/api/${method}`, JSON.stringify(body), { authorization: `Bearer ${token}` })

  await chat.enter('Go', 'Allow it?')
  const [{ id }] = (await call('questions', {})).waiting
  await call('answer', { id, answer: 'once' })
  await chat.until(/withdrawn.*Done/s)
  expect(project.exists('a')).toBe(true)
  chat.type(CTRL_D)
  expect(await chat.exit).toBe(0)
  await expect(fetch(origin)).rejects.toThrow()
})

test('Ctrl-C stops the turn and its processes, and a second one exits', async ({ project, model }) => {
  model.script = [{ calls: [bash('touch started; sleep 600; touch finished')] }]
  const chat = new Chat(project, '--model', 'openai:m')
  await chat.enter(`never mind${CTRL_C}Wait`, /\d s · .*bash touch started/)
  await vi.waitFor(() => expect(project.exists('started')).toBe(true), { timeout: 40_000 })
  await chat.enter('Later', '… Later')
  chat.type(CTRL_C)
  expect(await chat.until('Press Ctrl-C again')).toMatch(/Not sent: Later.*processes were ended.*Interrupted/s)
  chat.type(CTRL_C)
  expect(await chat.exit).toBe(130)
  expect(lastPrompt(model)).toBe('Wait')
  expect(project.exists('finished')).toBe(false)
  chat.expectRestored()
})

test.for([
  ['y\r', 0],
  [CTRL_D, 3],
  [CTRL_C, 130],
])('belay call asks on a terminal: %j gives %i', async ([keys, status], { project }) => {
  const terminal = new Terminal(project, 'call', 'write', JSON.stringify(write('a').args), ...withPlugin(project))
  await terminal.until('Allow it?')
  terminal.type(keys)
  expect(await terminal.exit).toBe(status)
  expect(project.exists('a')).toBe(status === 0)
})

test('without a terminal, belay points to run', async ({ belay }) => {
  expect(await belay.cli('--model', 'openai:m')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('belay run'),
  })
})

test('on a dumb terminal, run asks in plain lines', async ({ project, model }) => {
  vi.stubEnv('TERM', 'dumb')
  let shown = ''
  const stdin = Object.assign(new PassThrough(), { isTTY: true })
  const stdout = Object.assign(new PassThrough(), { isTTY: true }).on('data', (chunk) => {
    shown += chunk
    if (String(chunk).includes('Allow it?')) stdin.write('y\n')
  })
  const io = { stdin, stdout, stderr: stdout, cwd: project.root, signal: new AbortController().signal }
  model.script = [{ calls: [write('a')] }, {}]
  expect(await main(['run', 'Go', ...withPlugin(project)], io)).toBe(0)
  expect(project.exists('a')).toBe(true)
  expect(shown).not.toContain(ESCAPE)
})

function drawn(kind: 'reply' | 'print', text: string, width = 80): string {
  const transcript = new Transcript()
  transcript[kind](text)
  return stripVTControlCharacters(transcript.render(width).join('\n'))
}

test.for([
  ['__init__.py and _private_'],
  ['src/**/*.ts, **/*.js, *.test.* and 2*3*4'],
  ['C:\\Users\\_x\\.env and \\\\host\\*.txt'],
  ['See [the docs][ref].\n\n[ref]: http://a.test/x_y'],
  ['![chart](http://a.test/c.png)', '!chart (http://a.test/c.png)'],
  ['* **.env**, *this* and `C:\\` or `a_b`', '- .env, this and C:\\ or a_b'],
])('Markdown drops nothing but its markup: %s', ([text, shown = text]) => {
  expect(drawn('reply', text)).toBe(shown)
})

test('a line of two columns wraps under the second', () => {
  expect(drawn('print', '\x1b[1m/log   \x1b[0mshow the timeline', 20)).toBe('/log   show the\n       timeline')
})

test('any reply fits any width, and acts on no terminal', () => {
  const marks = [
    '漢字',
    '👩‍👩‍👧',
    '\t',
    '\n',
    '\n\n',
    '> ',
    '- ',
    '|a|b|\n|-|-|\n|',
    '```',
    '**',
    '[a](b)',
    '\x1b',
    '[2J',
    '\x9b',
  ]
  const pieces = fc.array(fc.oneof(fc.constantFrom(...marks), fc.string({ unit: 'binary' })), { size: 'medium' })
  fc.assert(
    fc.property(pieces, fc.integer({ min: 1, max: 40 }), (texts, width) => {
      const transcript = new Transcript()
      for (const text of texts) transcript.reply(text)
      for (const line of transcript.render(width)) {
        expect(visibleWidth(line)).toBeLessThanOrEqual(width)
        expect(line.replace(/\p{Cc}\[\d+(;\d+)*m/gu, '')).not.toMatch(/\p{Cc}/u)
      }
    }),
  )
})
