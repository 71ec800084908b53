import { isRunning } from '@belay/state'
import { expect, needs, test, vi } from '#test/agent'
import { Terminal } from '#test/terminal'
import { Pastes } from '../src/interactive/pastes.ts'

const [CTRL_C, CTRL_D, UP] = ['\x03', '\x04', '\x1b[A']
const write = (file_path) => ({ name: 'write', args: { file_path, content: 'new\n' } })
const lastPrompt = (model) => model.requests.at(-1).messages.findLast(({ role }) => role === 'user').text

/** A guard that asks before every write, and a child process that stands for a server. */
function withPlugin(project) {
  project.write({
    '../config.yml': 'model: openai:m\nplugins: { ./plugin.mjs: true }',
    '../plugin.mjs': `import { spawn } from 'node:child_process'
      import { writeFileSync } from 'node:fs'
      export const inject = ['hooks', 'tools']
      export function apply(ctx) {
        ctx.hooks.register({ name: 'asks', phase: 'check', before: ({ name, args, footprint }) =>
          name === 'write' ? { decision: 'ask', rule: 'r', reason: 'Write ' + args.file_path + '?', effects: footprint } : undefined })
        writeFileSync('../server.pid', String(spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] }).pid))
      }`,
  })
  return ['--config', '../config.yml']
}

test('a conversation: streaming, a diff, todos, paste, history, commands, and resuming it', async ({
  project,
  model,
  skip,
}) => {
  needs(skip, 'python3')
  const todos = { name: 'todo_write', args: { todos: [{ content: 'Write it', status: 'completed' }] } }
  model.script = [{ text: 'On it.\x1b]0;title\x07', calls: [write('a.txt'), todos] }, { text: 'Written.' }]
  const terminal = new Terminal(project, '--model', 'anthropic:m')
  await terminal.say('Write a file')
  const turn = await terminal.until(/Done after 2 replies.*Tokens: [\d,]+ in, 20 out/)
  for (const shown of ['On it.\\x1b]0;title', '✓ write a.txt', '+new', '☑ Write it']) expect(turn).toContain(shown)
  expect(turn.match(/Written\./g)).toHaveLength(1)
  expect(terminal.raw).not.toContain('\x1b]')

  model.script = () => ({ text: 'Seen.' })
  await terminal.say('Look: \x1b[200~one\r\ttwo\x03\r/exit\x1b[201~ ok')
  expect(await terminal.until('Done')).toContain('Look: [pasted #1: 3 lines] ok')
  expect(lastPrompt(model)).toBe('Look: one\n\ttwo\x03\n/exit ok')
  await terminal.say(`${UP}${UP} again\\`)
  await terminal.until('… ')
  terminal.type('please\r')
  await terminal.until('Done')
  expect(lastPrompt(model)).toBe('Write a file again\nplease')

  for (const [line, shown] of [
    ['/help', '/budget'],
    ['/compcat', '/compact'],
    ['/compact', 'Compacted the history'],
    ['/etc/hosts is odd', 'Seen.'],
  ]) {
    await terminal.say(line)
    await terminal.until(shown)
  }
  await terminal.until('› ')
  terminal.type(CTRL_D)
  const [, flags] = /belay (.*)/.exec(await terminal.until(/To go on: .*\n/))
  expect(await terminal.exit).toBe(0)
  expect(terminal.raw).not.toContain('left raw')
  expect(terminal.raw.lastIndexOf('\x1b[?2004l')).toBeGreaterThan(terminal.raw.lastIndexOf('\x1b[?2004h'))

  const resumed = new Terminal(project, ...flags.split(' '))
  await resumed.say(UP)
  await resumed.until('Done')
  expect(lastPrompt(model)).toBe('/etc/hosts is odd')
  expect(model.requests.at(-1).messages[0].text).toMatch(/compacted.*Write a file/s)
  await resumed.say('/exit')
  expect(await resumed.exit).toBe(0)
})

test('/diff, /budget and /undo reach what a subagent changed, and the model hears of the undo', async ({
  project,
  model,
  skip,
}) => {
  needs(skip, 'python3')
  const subagent = { name: 'subagent', args: { description: 'write', prompt: 'Write it' } }
  model.script = [{ calls: [subagent] }, { calls: [write('a b.txt')] }, {}, {}, { text: 'Noted.' }]
  const terminal = new Terminal(project, '--model', 'openai:m')
  await terminal.say('/diff')
  await terminal.until('Nothing has been done')
  await terminal.say('Go')
  await terminal.until(/\[agent-1\] write a b\.txt.*Done.*belay undo/s)
  await terminal.say('/diff')
  await terminal.until('+new')
  await terminal.say('/budget --json')
  await terminal.until('"used":{"files":1')
  await terminal.say('/undo --path "a b.txt"')
  await terminal.until('Undid')
  expect(project.exists('a b.txt')).toBe(false)
  await terminal.say('And now?')
  await terminal.until('Noted.')
  expect(lastPrompt(model)).toContain('a b.txt')
  // The end of input and the signal come in either order.
  terminal.hangUp()
  expect([0, 130]).toContain(await terminal.exit)
})

test('questions come one at a time, and what was typed ahead answers none', async ({ project, model, skip }) => {
  needs(skip, 'python3')
  const terminal = new Terminal(project, ...withPlugin(project))
  model.script = async () => {
    terminal.type('y\r')
    await terminal.until(/[1-9] s · Thinking/)
    model.script = [{ text: 'Over.' }, { text: 'Why?' }, { calls: [write('c')] }]
    return { calls: [write('a'), write('b')] }
  }
  await terminal.say('Go')
  const answers = {}
  for (const keys of ['\r', 'y\r']) {
    const question = await terminal.until('Allow it?')
    answers[/Write (\w)\?/.exec(question)[1]] = keys === 'y\r'
    terminal.type(keys)
    await terminal.until(/✔ Allow it\?/)
  }
  await terminal.until('Why?')
  expect({ a: project.exists('a'), b: project.exists('b') }).toEqual(answers)
  expect(lastPrompt(model)).toBe('y')

  await terminal.say('More')
  await terminal.until('Allow it?')
  terminal.type(CTRL_C)
  await terminal.until('Interrupted')
  expect(project.exists('c')).toBe(false)
  expect(isRunning(project.read('../server.pid'))).toBe(true)
  await terminal.say('/exit')
  expect(await terminal.exit).toBe(0)
})

test('Ctrl-C stops the turn and its processes, and a second one exits', async ({ project, model, skip }) => {
  needs(skip, 'python3')
  model.script = [{ calls: [{ name: 'bash', args: { command: 'touch started; sleep 600; touch finished' } }] }]
  const terminal = new Terminal(project, '--model', 'openai:m')
  await terminal.until('› ')
  terminal.type(`never mind${CTRL_C}`)
  await terminal.say('Wait')
  await terminal.until(/\d s · .*bash touch started/)
  await vi.waitFor(() => expect(project.exists('started')).toBe(true), { timeout: 40_000 })
  terminal.type(CTRL_C)
  expect(await terminal.until('Press Ctrl-C again')).toMatch(/processes were ended.*Interrupted/s)
  await terminal.until('› ')
  terminal.type(CTRL_C)
  expect(await terminal.exit).toBe(130)
  expect(lastPrompt(model)).toBe('Wait')
  expect(project.exists('finished')).toBe(false)
  expect(terminal.raw).not.toContain('left raw')
})

test.for([
  ['y\r', 0],
  [CTRL_D, 3],
  [CTRL_C, 130],
])('belay call asks on a terminal: %j gives %i', async ([keys, status], { project, skip }) => {
  needs(skip, 'python3')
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

test('a paste is whole wherever the reads split it, and is noticed unmarked too', () => {
  const sent = 'a\x1b[200~b\r\nc\x1b[A\x1b[201~d'
  // A lone escape is a key of its own.
  for (let cut = 0; cut < sent.length; cut++) {
    if (cut === 2) continue
    const pastes = new Pastes()
    const keys = pastes.keys(sent.slice(0, cut)) + pastes.keys(sent.slice(cut))
    expect([keys, pastes.unfold(keys)]).toEqual(['a[pasted #1: 2 lines]d', 'ab\nc\x1b[Ad'])
  }
  expect(new Pastes().keys('one\rtwo\r')).toBe('[pasted #1: 2 lines]\r')
})

test("/undo --turn leaves another session's later turn alone", async ({ belay, project, replay, skip }) => {
  needs(skip, 'python3')
  const terminal = new Terminal(project, '--model', replay({ calls: [write('mine.txt')] }, {}))
  await terminal.say('Go')
  await terminal.until(/Done.*belay undo/s)
  await belay.cli('run', 'Go', '--model', replay({ calls: [write('theirs.txt')] }, {}))
  await terminal.say('/undo --turn')
  await terminal.until('Undid')
  expect(['mine.txt', 'theirs.txt'].map((file) => project.exists(file))).toEqual([false, true])
  terminal.hangUp()
  await terminal.exit
})
