import fs from 'node:fs'
import { expect, test } from '#test'

const patch = (...rows) => ['apply_patch', { patch: ['*** Begin Patch', ...rows, '*** End Patch'].join('\n') }]
const read = (more = {}) => ['read', { file_path: 'a', ...more }]
const edit = (old_string) => ['edit', { file_path: 'a', old_string, new_string: 'new' }]
const write = (file_path = 'a') => ['write', { file_path, content: 'mine\n' }]
const changeOnDisk = (project) => project.write({ a: '1\n2\n4\n' })
const sameBytesAgain = (project) => project.write({ a: '1\n2\n3\n' })
const moveOntoA = patch('*** Delete File: a', '*** Update File: b', '*** Move to: a')

async function ruleFor(belay, [name, args], options) {
  const { verdict } = await belay.call(name, args, options)
  return verdict.guard === 'stale-write' ? verdict.rule : verdict.decision
}

test.for([
  ['no read', [], 'unread'],
  ['a whole read', [read()], 'allow'],
  ['a read of the start', [read({ limit: 2 })], 'partly-read'],
  ['pages with a gap', [read({ limit: 1 }), read({ offset: 3 })], 'partly-read'],
  ['pages that cover it', [read({ offset: 3 }), read({ limit: 1 }), read({ offset: 2, limit: 1 })], 'allow'],
  ['a page after a whole read', [read(), read({ limit: 1 })], 'allow'],
  ['pages of two versions', [read({ limit: 2 }), changeOnDisk, read({ offset: 3 })], 'partly-read'],
  ['a change of the same size', [read(), changeOnDisk], 'changed'],
  ['a save that changed nothing', [read(), sameBytesAgain], 'allow'],
  ['its own write', [(project) => fs.rmSync(project.path('a')), write()], 'allow'],
  ['an edit alone', [edit('2')], 'unread'],
  ['a read, then edits', [read(), edit('2'), edit('absent'), edit('3')], 'allow'],
  ['a read, a change, then an edit', [read(), changeOnDisk, edit('2')], 'changed'],
  ['a read, then a patch', [read(), patch('*** Update File: a', '-2', '+two')], 'allow'],
  ['an unread file moved there', [read(), moveOntoA], 'changed'],
  ['a read file moved there', [read(), read({ file_path: 'b' }), moveOntoA], 'allow'],
  ['a read through a link', [(project) => fs.symlinkSync('a', project.path('l')), read({ file_path: 'l' })], 'allow'],
  ['a read that cut a line', [(project) => project.write({ a: 'x'.repeat(60_000) }), read()], 'partly-read'],
  ['emptying', [(project) => project.write({ a: '' })], 'allow'],
])('a write after %s', async ([, steps, expected], { project, belay }) => {
  project.write({ a: '1\n2\n3\n', b: 'b\n' })
  for (const step of steps) await (typeof step === 'function' ? step(project) : belay.call(...step))
  const before = project.read('a')
  expect(await ruleFor(belay, write())).toBe(expected)
  expect(project.read('a')).toBe(expected === 'allow' ? 'mine\n' : before)
})

test('a patch that deletes a file and adds it again is an overwrite', async ({ project, belay }) => {
  project.write({ a: 'theirs\n' })
  expect(await ruleFor(belay, patch('*** Delete File: a', '*** Add File: a', '+mine'))).toBe('unread')
})

test('what was seen lasts across runtimes, for that session and that agent only', async ({ project, belay }) => {
  project.write({ a: 'theirs\n' })
  await belay.start({ session: 'one' })
  await belay.call(...read())
  await belay.start({ session: 'two' })
  expect(await ruleFor(belay, write())).toBe('unread')
  await belay.start({ session: 'one' })
  expect(await ruleFor(belay, write(), { agent: 'child' })).toBe('unread')
  expect(await ruleFor(belay, write())).toBe('allow')
})

test('a change made while the user is asked is not overwritten', async ({ project, belay }) => {
  project.write({ a: 'theirs\n' })
  await belay.call(...read())
  const before = ({ footprint }) => ({ decision: 'ask', rule: 'careful', reason: 'Sure?', effects: footprint })
  ;(await belay.runtime()).ctx.hooks.register({ name: 'careful', phase: 'check', before })
  const ask = async () => {
    changeOnDisk(project)
    return 'once'
  }
  expect(await ruleFor(belay, write(), { ask })).toBe('changed')
})

test('a file that turns out otherwise than foreseen does not count as seen', async ({ project, belay }) => {
  const { tools } = (await belay.runtime()).ctx
  tools.register({
    name: 'formatting_write',
    description: '',
    parameters: { type: 'object' },
    footprint: () => [{ kind: 'write', path: 'a', overwrites: true, content: async () => 'sent' }],
    execute: ({ text }) => project.write({ a: text }) ?? '',
  })
  await belay.call('formatting_write', { text: 'formatted' })
  expect(await ruleFor(belay, write())).toBe('unread')
  await belay.call('formatting_write', { text: 'sent' })
  expect(await ruleFor(belay, write())).toBe('allow')
})

test('a file that no read can show in full gets advice that can be followed', async ({ project, belay }) => {
  project.write({ 'min.js': `${'x'.repeat(60_000)}\nend\n` })
  await belay.call('read', { file_path: 'min.js' })
  await belay.call('read', { file_path: 'min.js', offset: 2 })
  const { verdict } = await belay.call('write', { file_path: 'min.js', content: 'new' })
  expect(verdict).toMatchObject({ rule: 'partly-read', reason: expect.stringMatching(/^Line 1 of min.js is too long/) })
})
