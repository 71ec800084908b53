import { expect, test } from '#test'

const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`
const adding = (files, lines = '+x\n') =>
  `*** Begin Patch\n${Array.from({ length: files }, (_, i) => `*** Add File: f${i}\n${lines}`).join('')}*** End Patch`
const event = (input) => `{"hook_event_name":"PreToolUse","session_id":"s","tool_name":"Write","tool_input":${input}}`

test.for([
  ['hold over 10,000,000 characters', () => `"${'x'.repeat(10_000_001)}"`],
  ['hold over 200,000 values', () => `[${'0,'.repeat(200_000)}0]`],
  ['are nested over 100 deep', () => nested(100_000)],
])('arguments that %s are refused, and kept out of the log', async ([problem, content], { project, belay }) => {
  const args = `{"file_path":"a","content":${content()}}`
  const said = expect.stringContaining(`${problem}. Do the work in smaller calls.`)
  expect(await belay.cli('call', 'write', '-', { stdin: args })).toMatchObject({ code: 1, stdout: said })
  expect(await belay.cli('check', 'write', '-', { stdin: args })).toMatchObject({ stdout: said })
  const { hookSpecificOutput } = JSON.parse((await belay.cli('hook', 'claude', { stdin: event(args) })).stdout)
  expect(hookSpecificOutput).toMatchObject({ permissionDecision: 'deny', permissionDecisionReason: said })
  expect(project.tree()).toEqual({})
  expect((await belay.cli('log', '--json')).stdout.length).toBeLessThan(5000)
})

test('arguments that contain themselves are refused', async ({ belay }) => {
  const args = { file_path: 'a' }
  args.content = [args, args]
  expect(await belay.call('write', args)).toMatchObject({ status: 'error', verdict: { rule: 'too-large' } })
})

test('input past its limit is refused, by a hook in the way of its host', async ({ belay }) => {
  const stdin = Buffer.alloc(64 * 2 ** 20 + 1, ' ')
  expect(await belay.cli('call', 'write', '-', { stdin })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('over 64 MB'),
  })
  expect((await belay.cli('hook', 'claude', { stdin })).stdout).toMatch(/"deny".*over 64 MB/)
})

test('a patch is read up to its limits, and refused past them', async ({ belay }) => {
  const line = `+${'x'.repeat(998)}\n`
  await belay.start({ plugins: { 'guard-budget': false } })
  for (const patch of [adding(2000), adding(1, line.repeat(3900))]) {
    expect((await belay.check('apply_patch', { patch })).decision).toBe('allow')
  }
  expect((await belay.call('apply_patch', { patch: adding(2001) })).text).toContain('over 2,000 files')
  expect((await belay.call('apply_patch', { patch: adding(1, line.repeat(4000)) })).text).toContain(
    'over 4,000,000 characters',
  )
})

test('a command that is too deep or too long is refused, whatever is allowed', async ({ belay }) => {
  const check = (depth) => belay.check('bash', { command: `echo ${'$(echo '.repeat(depth)}x${')'.repeat(depth)}` })
  const blocks = `${'if true; then '.repeat(100)}ls${'; fi'.repeat(100)}`
  expect([await check(100), await belay.check('bash', { command: blocks })]).toMatchObject([
    { decision: 'allow' },
    { decision: 'allow' },
  ])
  const recursion = 'f() { if [ "$1" -gt 0 ]; then f $(($1 - 1)); fi; }; f 3'
  expect((await belay.check('bash', { command: recursion })).decision).toBe('ask')
  for (const depth of [150, 2000]) {
    expect(await check(depth)).toMatchObject({ decision: 'deny', reason: expect.stringContaining('over 100 levels') })
  }
  const long = await belay.cli('call', 'bash', JSON.stringify({ command: `echo ${'x'.repeat(500_000)}` }), '--yes')
  expect(long).toMatchObject({ code: 3, stdout: expect.stringContaining('over 500,000 characters') })
})

test('YAML aliases are expanded up to their limit, and a bomb or a bottomless file is refused', async ({
  project,
  belay,
}) => {
  const load = (text) => {
    project.write({ 'given.yml': text })
    return belay.cli('tools', '--config', 'given.yml')
  }
  const uses = (count) => `plugins: { snapshots: { exclude: [&a dist${', *a'.repeat(count)}] } }`
  const levels = Array.from({ length: 30 }, (_, i) => `  - &l${i + 1} [${`*l${i}, `.repeat(9)}]`)
  const merges = Array.from({ length: 30 }, (_, i) => `  - &l${i + 1} { <<: [${`*l${i}, `.repeat(9)}] }`)
  expect(await load(uses(900))).toMatchObject({ code: 0 })
  for (const text of [
    uses(1001),
    ['plugins:\n  - &l0 x', ...levels].join('\n'),
    ['plugins:\n  - &l0 { a: 1 }', ...merges].join('\n'),
    'plugins: &a { x: *a }',
  ]) {
    expect(await load(text)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/given\.yml: its aliases cannot be expanded/),
    })
  }
  expect(await load(`plugins: ${nested(20_000)}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('given.yml'),
  })
})

test('a command rule is read up to its limits, and refused past them', async ({ project, belay }) => {
  const check = (changes) => {
    project.write({ 'given.yml': JSON.stringify({ plugins: { commands: { rules: { rollo: { changes } } } } }) })
    return belay.cli('check', '--shell', 'rollo 999', '--config', 'given.yml')
  }
  const patterns = (count) => Array.from({ length: count }, (_, n) => String(n))
  expect((await check(patterns(1000))).stdout).toContain('remote-change')
  for (const changes of [patterns(1001), ['x'.repeat(1001)]])
    expect(await check(changes)).toMatchObject({ code: 2, stderr: expect.stringMatching(/given\.yml.*1000/s) })
})
