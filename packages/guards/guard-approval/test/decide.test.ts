import { decideApproval } from 'belay-agent'
import fc from 'fast-check'
import { describe, expect, test } from '#test'
import { fingerprint } from '../src/index.ts'

const policy = { workspace: '/work/app', home: '/home/u', undo: true }
const write = (path, more = {}) => ({
  toolName: 'write',
  rawInput: { path, ...more },
  footprint: [{ kind: 'write', path }],
})
const exec = (action, ...args) => ({ kind: 'exec', action, argv: [...action.split(' '), ...args] })
const bash = (...footprint) => ({ toolName: 'bash', rawInput: { command: JSON.stringify(footprint) }, footprint })
const online = (action, ...args) => [exec(action, ...args), { kind: 'network', action }]
const decide = (request, more = {}, memory = {}) => decideApproval(request, { policy: { ...policy, ...more }, memory })
/** What a person's answer to `request` is remembered as. */
const answerTo = (request, more = {}) => ({
  id: 'x',
  permits: decide(request).open.map(({ permit }) => permit),
  ...more,
})

describe('the order of the rules', () => {
  const push = (rawInput) => ({ toolName: 'bash', rawInput, footprint: online('git push') })
  const answer = answerTo(push({}))
  // Each case holds its own condition and that of every rule after it, so swapping any two fails one of them.
  const allowed = { allowedCommands: ['git push'] }
  const both = { granted: [answer], refused: [answer] }
  const once = { ...answer, once: true, call: fingerprint('bash', {}) }
  const wrongTier = { sandbox_permissions: 'root' }
  test.for([
    [
      'denied',
      push(undefined),
      { ...allowed, deniedCommands: ['git push'] },
      both,
      'reject-once policy denied-command',
    ],
    [
      'denied, whatever the tier',
      push(wrongTier),
      { deniedCommands: ['git push'] },
      {},
      'reject-once policy denied-command',
    ],
    ['unknown arguments', push(undefined), allowed, both, 'reject-once cache-miss unknown-call'],
    ['tier', push(wrongTier), allowed, both, 'reject-once tier-check unknown-tier'],
    ['refused', push({}), allowed, both, 'reject-once memory refused-earlier'],
    [
      'refused, though granted once',
      push({}),
      allowed,
      { ...both, granted: [once] },
      'reject-once memory refused-earlier',
    ],
    ['granted once', push({}), allowed, { granted: [once] }, 'allow-once memory granted-once'],
    ['granted', push({}), allowed, { granted: [answer] }, 'allow-once memory granted'],
    ['policy', push({}), allowed, {}, 'allow-once policy allowed'],
    ['person', push({}), {}, {}, 'reject-once human network'],
  ])('%s', ([, request, settings, memory, expected]) => {
    const { optionId, source, rule, needsHuman } = decide(request, settings, memory)
    expect(`${optionId} ${source} ${rule}`).toBe(expected)
    expect(needsHuman).toBe(source === 'human')
  })
})

describe('tiers', () => {
  const read = (rawInput) => ({ toolName: 'read', rawInput, footprint: [{ kind: 'read', path: '/etc/hosts' }] })

  test.for([7, null, ['read-only'], 'READ-ONLY', '', 'constructor'])('%j is rejected', (value) => {
    expect(decide(read({ sandbox_permissions: 'read-only', sandboxPermissions: value })).rule).toBe('unknown-tier')
  })

  test('the wider of the two spellings counts, and one too wide names the tier that suffices', () => {
    const decision = decide(read({ sandbox_permissions: 'read-only', sandboxPermissions: 'workspace-write' }))
    expect(decision).toMatchObject({ source: 'tier-check', needsHuman: false, optionId: 'reject-once' })
    expect(decision.reason).toContain('read-only suffices')
    expect(decide(write('/work/app/a', { sandbox_permissions: 'workspace-write' })).optionId).toBe('allow-once')
  })

  test('danger-full-access goes to a person, whatever is allowed or remembered', () => {
    const request = write('/work/app/a', { sandboxPermissions: 'danger-full-access' })
    const answer = answerTo(request, { call: fingerprint('write', request.rawInput) })
    for (const memory of [{ granted: [answer, { ...answer, once: true }] }, { refused: [answer] }]) {
      const decision = decide(request, { allowedTools: ['write'], tier: 'danger-full-access' }, memory)
      expect(decision).toMatchObject({ optionId: 'reject-once', needsHuman: true, rule: 'full-access' })
    }
  })
})

describe('memory', () => {
  const after = (first, second) => decide(second, {}, { granted: [answerTo(first)] }).source

  test('is keyed on the folder written', () => {
    expect(after(write('/data/app/a'), write('/data/app/sub/b'))).toBe('memory')
    expect(after(write('/data/app/a'), write('/data/app-old/b'))).toBe('human')
    expect(after(write('/data/app/a'), bash({ kind: 'delete', path: '/data/app/a' }))).toBe('human')
  })

  test('of a file beside the workspace or at home does not bring the folders there', () => {
    expect(after(write('/work/notes'), write('/work/todo'))).toBe('memory')
    expect(after(write('/work/notes'), write('/work/other/x'))).toBe('human')
    expect(after(write('/home/u/notes'), write('/home/u/.bashrc'))).toBe('human')
  })

  test('is keyed on the subcommand, never on the first word', () => {
    expect(after(bash(...online('npm install', 'a')), bash(...online('npm install', 'b')))).toBe('memory')
    expect(after(bash(...online('npm install')), bash(...online('npm publish')))).toBe('human')
    expect(after(bash(...online('python', 'a.py')), bash(...online('python', 'b.py')))).toBe('human')
  })

  test('of a loopback address holds for its other spellings', () => {
    const reach = (host) => bash(exec('curl'), { kind: 'network', host })
    expect(after(reach('127.0.0.1'), reach('localhost'))).toBe('memory')
    expect(after(reach('127.0.0.1'), reach('localhost.example.invalid'))).toBe('human')
  })

  test('has to cover every effect', () => {
    const second = bash(...online('npm install'), exec('rm'), { kind: 'delete', path: '/work/other' })
    const { open } = decide(second, {}, { granted: [answerTo(bash(...online('npm install')))] })
    expect(open.map(({ effect }) => effect)).toEqual([{ kind: 'delete', path: '/work/other' }])
  })

  test('of refusing two things together leaves each of them a question', () => {
    const refused = [answerTo(bash(...online('npm install'), ...online('git push')))]
    expect(decide(bash(...online('npm install')), {}, { refused }).source).toBe('human')
    expect(decide(bash(...online('git push'), ...online('npm install')), {}, { refused }).source).toBe('memory')
  })

  test('gives a once-only grant to its own call, to be spent', () => {
    const request = write('/data/a', { content: 'x' })
    const once = answerTo(request, { once: true, call: fingerprint('write', { content: 'x', path: '/data/a' }) })
    expect(decide(request, {}, { granted: [once] })).toMatchObject({ optionId: 'allow-once', spend: once })
    expect(decide(write('/data/a', { content: 'y' }), {}, { granted: [once] })).toMatchObject({ source: 'human' })
  })
})

describe('paths', () => {
  const windows = {
    workspace: 'C:\\Work\\App',
    home: 'C:\\Users\\u',
    allowedPaths: ['D:\\data', '\\\\srv\\share\\out'],
  }
  test.for([
    ['c:\\work\\app\\src\\a.ts', 'mode'],
    ['C:/WORK/APP/a.ts', 'mode'],
    ['src\\a.ts', 'mode'],
    ['C:src', 'mode'],
    ['\\Work\\App\\a', 'mode'],
    ['\\\\?\\C:\\Work\\App\\a', 'mode'],
    ['d:\\DATA\\x', 'allowed'],
    ['\\\\SRV\\Share\\out\\x', 'allowed'],
    ['\\\\?\\UNC\\srv\\share\\out\\x', 'allowed'],
    ['D:other', 'outside-workspace'],
    ['D:data\\x', 'outside-workspace'],
    ['D:\\Work\\App\\a', 'outside-workspace'],
    ['C:\\Work\\App-old\\a', 'outside-workspace'],
    ['src\\..\\..\\x', 'outside-workspace'],
    ['\\\\srv\\other\\out\\x', 'outside-workspace'],
    ['BELAY.YML', 'protected-path'],
    ['belay.yml. ', 'protected-path'],
    ['belay.yml::$DATA', 'protected-path'],
    ['.GIT\\hooks\\pre-commit', 'protected-path'],
  ])('on Windows, %s: %s', ([path, rule]) => {
    expect(decide(write(path), windows).rule).toBe(rule)
  })

  test.for([
    ['/data/app/x', ['/data/app'], 'allowed'],
    ['/data/app-old/x', ['/data/app'], 'outside-workspace'],
    ['/data/app/../x', ['/data/app'], 'outside-workspace'],
    ['/DATA/app/x', ['/data/app'], 'outside-workspace'],
    ['/work/sibling/x', ['../sibling/'], 'allowed'],
    ['/work/sibling/.git/HEAD', ['../sibling'], 'git-folder'],
    ['/work/app/belay.yml', ['..'], 'protected-path'],
    ['/work/app/belay.yml', ['belay.yml'], 'allowed'],
    ['/home/u/.claude/settings.json', ['~'], 'protected-path'],
  ])('%s with allowedPaths %j: %s', ([path, allowedPaths, rule]) => {
    expect(decide(write(path), { allowedPaths }).rule).toBe(rule)
  })
})

test('an unknown effect counts as contained only in the shell, and only with a boundary around that', () => {
  const unknown = { kind: 'unknown', reason: 'it runs a script', action: 'npm test' }
  const script = [exec('npm test'), { ...unknown, inShell: true }]
  const sudo = { ...exec('sudo ls'), risk: { kind: 'privilege', reason: 'acts as root' } }
  const asks = (footprint, more) => decide(bash(...footprint), more).needsHuman
  expect(asks(script, { boundary: 'sandbox' })).toBe(false)
  expect(asks(script, { boundary: 'external' })).toBe(false)
  expect(asks(script, {})).toBe(true)
  expect(asks(script, { allowedCommands: ['npm test'] })).toBe(false)
  expect(asks(script, { boundary: 'external', tier: 'read-only' })).toBe(true)
  expect(asks([sudo, ...script], { boundary: 'sandbox', allowedCommands: ['sudo ls'] })).toBe(true)
  expect(asks([exec('npm test'), unknown], { boundary: 'sandbox' })).toBe(true)
  expect(asks([{ ...unknown, destructive: true }], { boundary: 'host', allowedTools: ['bash'] })).toBe(true)
  expect(decide({ toolName: 'mystery', rawInput: {} }, { boundary: 'external' }).rule).toBe('unknown-effects')
})

test('no input makes it throw, and what it cannot read is never allowed', () => {
  const anything = fc.anything({ withBigInt: true, withNullPrototype: true, withMap: true })
  const kind = fc.constantFrom('write', 'delete', 'exec', 'network', 'unknown', 'other')
  const effect = fc.record({ kind, path: anything, argv: anything, reason: anything }, { requiredKeys: ['kind'] })
  const request = fc.oneof(anything, fc.record({ rawInput: anything, footprint: fc.oneof(anything, fc.array(effect)) }))
  const context = fc.oneof(anything, fc.record({ policy: fc.oneof(anything, fc.constant(policy)), memory: anything }))
  fc.assert(
    fc.property(request, context, (one, other) => /^(allow|reject)-once$/.test(decideApproval(one, other).optionId)),
    { seed: 1, numRuns: 500 },
  )
  for (const footprint of ['x', [null], [{ kind: 'launch' }], [{ kind: 'write' }]]) {
    expect(decide({ toolName: 't', rawInput: {}, footprint }).optionId).toBe('reject-once')
  }
})
