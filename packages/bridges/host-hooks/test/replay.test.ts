import { rmSync } from 'node:fs'
import { describe, expect, test } from '#test'
import { captured, logged, refusal, send, TOKEN } from './events.ts'

const LONG = Array.from({ length: 200 }, (_, index) => `export const value${index} = ${index}\n`).join('')
const isBefore = (event) => /^(PreToolUse|BeforeTool|tool.execute.before)$/.test(event.hook_event_name ?? event.hook)
const isAfter = (event) => /^(PostToolUse|AfterTool|tool.execute.after)/.test(event.hook_event_name ?? event.hook)
const argsOf = (event) => JSON.stringify(event.tool_input ?? event.output?.args ?? event.input?.args ?? '')

describe.for(['claude', 'codex', 'gemini', 'opencode-1', 'opencode-2'])('%s', (label) => {
  const host = label.replace(/-\d/, '')

  test('a captured session is guarded, repaired, told and undone', async ({ project, belay }) => {
    project.commit({
      'src/cart.js': 'total\n',
      'notes.txt': 'first note\n',
      'name.txt': 'alpha\n',
      '../outside.txt': '',
    })
    const start = project.tree()
    const effects: [string, () => void][] = [
      ['rm -r src', () => rmSync(project.path('src'), { recursive: true })],
      ['second note', () => project.write({ 'notes.txt': 'first note\nsecond note\n' })],
      ['beta', () => project.write({ 'name.txt': 'beta\n' })],
      ['made.txt', () => project.write({ 'made.txt': 'made\n' })],
      ['long.js', () => project.write({ 'long.js': LONG })],
    ]
    const turns = []
    for (const event of captured(label, project)) {
      if (isAfter(event)) effects.find(([mark]) => argsOf(event).includes(mark))?.[1]()
      turns.push({ event, reply: await send(belay, host, event) })
      if (isAfter(event) && argsOf(event).includes('rm -r src')) {
        expect((await belay.cli('undo')).code).toBe(0)
        expect(project.tree()).toEqual(start)
      }
    }
    const about = (mark) => turns.filter(({ event }) => argsOf(event).includes(mark))
    const said = (mark) => JSON.stringify(about(mark).map(({ reply }) => reply))
    const before = (mark) => about(mark).find(({ event }) => isBefore(event)).reply

    expect(JSON.stringify(turns[0].reply)).toContain('Undo does not cover anything outside that folder, nor .git')
    expect(refusal(host, before('source'))).toContain(`Search path does not exist: ${project.path('source')}`)
    if (host === 'claude') expect(before('outside.txt').hookSpecificOutput.permissionDecision).toBe('ask')
    else expect(refusal(host, before('outside.txt'))).toMatch(/belay grants allow \w+/)
    expect(before('rm -r src')).toBeUndefined()
    expect(said('cat name.txt').match(/The user has undone your changes to: src/g)).toHaveLength(1)
    expect(said('notes.txt').match(/\[(path-rescue|patch-repair)\]/g)).toHaveLength(1)
    expect(said('build.log')).toMatch(/pushing with .* done/)
    expect(said('build.log')).not.toContain(TOKEN)
    expect(said('long.js')).toContain('[budget]')

    const ids = (type) => logged(project, type).map(({ id }) => id)
    expect(ids('result').sort()).toEqual(ids('call').sort())
    expect(logged(project, 'result').filter(({ text }) => text.includes('reported no end'))).toHaveLength(
      host === 'claude' ? 1 : 0,
    )
    await belay.cli('undo', '--session', 'last')
    expect(project.tree()).toEqual(start)
  })

  test('broken input and a broken belay.yml block, and what is unknown passes', async ({ project, belay }) => {
    project.commit()
    const call = captured(label, project).find((event) => argsOf(event).includes('cat name.txt'))
    for (const input of ['', '{"cut', '[]', '{}', { ...call, session_id: 7, input: {} }]) {
      expect(refusal(host, await send(belay, host, input))).toMatch(/is no event of .*belay doctor/s)
    }
    expect(await send(belay, host, { ...call, hook_event_name: 'New', hook: 'new' })).toBeUndefined()
    const other = { ...call, tool_name: 'constructor', input: { ...call.input, tool: 'constructor' }, extra: 1 }
    expect(await send(belay, host, other)).toBeUndefined()
    expect(await send(belay, host, `\ufeff${JSON.stringify(call)}\r\n`)).toBeUndefined()

    project.write({ 'belay.yml': 'plugins:\n  guard-lop: false\n' })
    expect(refusal(host, await send(belay, host, call))).toMatch(/belay\.yml.*guard-loop/s)
  })

  test("a strict overrun uses the host's blocking reply", async ({ project, belay }) => {
    project.commit({ 'belay.yml': 'plugins:\n  guard-budget: { mode: strict }\n' })
    const events = captured(label, project)
    const [before, after] = events.filter((event) => argsOf(event).includes('made.txt'))
    await send(belay, host, before)
    project.write({ 'made.txt': LONG })
    const reply = await send(belay, host, after)
    expect(reply.error ?? reply.reason).toContain('[budget]')
    expect(reply.decision).toBe({ claude: 'block', codex: 'block', gemini: 'deny' }[host])
    const write = events.find((event) => argsOf(event).includes('long.js'))
    const more = JSON.parse(JSON.stringify(write).replaceAll('long.js', 'more.js'))
    expect(refusal(host, await send(belay, host, more))).toContain('Budget (strict)')
  })
})
