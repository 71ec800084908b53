import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test, vi } from '#test'

const envelope = (...rows) => ['*** Begin Patch', ...rows, '*** End Patch'].join('\n')
const update = (...rows) => envelope('*** Update File: a', ...rows)
const latin1 = (text) => Buffer.from(text, 'latin1')
const TWO_FUNCTIONS = 'def f():\n    pass\ndef g():\n    pass\n'

async function unguarded(belay) {
  await belay.start({ plugins: { 'guard-patch-repair': false, 'guard-stale-write': false } })
  return (patch) => belay.call('apply_patch', { patch })
}

const EVERY_KIND = envelope(
  ...['*** Add File: new/a', '+added'],
  ...['*** Update File: b', '-b', '+B'],
  ...['*** Update File: c', '*** Move to: moved/c', '-c', '+C'],
  '*** Delete File: d',
)

test('one patch adds, updates, moves and deletes', async ({ project, belay }) => {
  project.write({ b: 'b\n', c: 'c\n', d: 'd\0' })
  fs.chmodSync(project.path('c'), 0o750)
  const { text, data } = await belay.call('apply_patch', { patch: EVERY_KIND })
  expect(text).toContain('added new/a (+1 -0)\nupdated b (+1 -1)\nmoved c to moved/c (+1 -1)\ndeleted d')
  expect(data.diff).toContain('--- a/c\n+++ b/moved/c\n@@ -1,1 +1,1 @@\n-c\n+C\n')
  expect(Object.keys(project.tree())).toEqual(['b', 'moved/', 'moved/c', 'new/', 'new/a'])
  expect([project.read('new/a'), project.read('b'), project.tree()['moved/c']]).toEqual(['added\n', 'B\n', '750 C\n'])
})

test.for([
  ['CRLF and a mark', '\ufeffa\r\nb\r\n', update('-a', '+1', '+2', ' b'), '\ufeff1\r\n2\r\nb\r\n'],
  ['mixed line ends', 'a\r\nb\nc\r\n', update(' a', ' b', '-c', '+C'), 'a\r\nb\nC\r\n'],
  ['an unknown encoding', latin1('\xe9\nb\n'), update(' \ufffd', '-b', '+c'), latin1('\xe9\nc\n')],
  ['CR alone', 'a\rb\rc\r', update(' a', '-b', '+1', '+2'), 'a\r1\r2\rc\r'],
  ['CR alone, and no last line end', 'a\rb', update(' b', '+c'), 'a\rb\rc'],
  ['CR alone, as git sees it', 'a\rb\rc\n', '--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\rb\rc\n+a\rB\rc\n', 'a\rB\rc\n'],
  ['no last line end', 'a\r\nb', update(' b', '+c'), 'a\r\nb\r\nc'],
  ['an anchor', TWO_FUNCTIONS, update('@@ def f', '-    pass', '+    go()'), TWO_FUNCTIONS.replace('pass', 'go()')],
  ['lines after an anchor', 'a\nb\n', update('@@ a', '+1'), 'a\n1\nb\n'],
  ['lines at the end', 'a\n', update('@@', '+1'), 'a\n1\n'],
  ['the end of the file', 'x\nx\n', update('-x', '+y', '*** End of File'), 'x\ny\n'],
  ['hunks out of order', 'a\nb\n', update('-b', '+2', '@@', '-a', '+1'), '1\n2\n'],
  ['shared context', 'a\nb\nc\n', update('-a', '+1', ' b', '@@', ' b', '-c', '+3'), '1\nb\n3\n'],
  ['two sections', 'a\n', update('-a', '+b', '*** Update File: a', '-b', '+c'), 'c\n'],
  ['a rewrite', 'a\r\n', envelope('*** Delete File: a', '*** Add File: a', '+b'), 'b\r\n'],
  ['a line number', 'x\nx\nx\n', '--- a/a\n+++ b/a\n@@ -2 +2 @@\n-x\n+y\n', 'x\ny\nx\n'],
])('a patch changes only what it lists: %s', async ([, before, patch, after], { project, belay }) => {
  project.write({ a: before })
  expect(await (await unguarded(belay))(patch)).toMatchObject({ status: 'ok' })
  expect(project.bytes('a')).toEqual(Buffer.from(after))
})

test.for([
  ['the third file does not fit', ['*** Delete File: c', '*** Update File: a', '-nope'], /Hunk 1 of a does not fit/],
  ['an add onto a file', ['*** Add File: a', '+x'], /a already exists/],
  ['an add onto a dangling link', ['*** Add File: dangling', '+x'], /dangling already exists/],
  ['a move onto a file', ['*** Update File: c', '*** Move to: a'], /a already exists/],
  ['two places', ['*** Update File: a', '-    pass'], /2 places, at lines 2, 4/],
  ['unlisted lines between', ['*** Update File: a', ' def f():', '+x', ' def g():'], /does not fit/],
  ['an anchor that is not there', ['*** Update File: a', '@@ def h', '-def g():'], /no such line/],
  ['overlapping hunks', ['*** Update File: c', '-é', '+1', '@@', '-é', '+2'], /overlap/],
  ['a foreign character', ['*** Update File: c', '+→'], /iso-8859-1.*U\+2192/],
  ['a missing file', ['*** Delete File: aa'], /does not exist.*`a`/],
  ['a folder', ['*** Delete File: .'], /is a folder/],
  ['a failure after a move', ['*** Update File: c', '*** Move to: x/c', '*** Add File: a/b', '+x'], /ENOTDIR/],
])('no file changes: %s', async ([, rows, message], { project, belay }) => {
  project.write({ a: TWO_FUNCTIONS, b: 'b\n', c: latin1('é\n'), '.editorconfig': '[c]\ncharset = ISO-8859-1\n' })
  fs.symlinkSync('nowhere', project.path('dangling'))
  const before = project.tree()
  const { status, text } = await (await unguarded(belay))(envelope('*** Update File: b', '-b', '+B', ...rows))
  expect([status, text]).toEqual(['error', expect.stringMatching(message)])
  expect(project.tree()).toEqual(before)
})

test('whichever step of writing fails, every file is put back', async ({ project, belay }) => {
  project.write({ b: 'b\n', c: 'c\n', d: 'd\n' })
  const before = project.tree()
  const rename = fs.renameSync
  let failures = 0
  for (; ; failures++) {
    let count = 0
    const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (to.startsWith(project.root) && count++ === failures)
        throw Object.assign(new Error('full'), { code: 'ENOSPC' })
      rename(from, to)
    })
    const { status, text } = await belay.call('apply_patch', { patch: EVERY_KIND.replace('added', `${failures}`) })
    spy.mockRestore()
    if (status === 'ok') break
    expect(text).toMatch(/^No file was changed.*disk is full/)
    expect(project.tree()).toEqual(before)
  }
  expect(failures).toBe(6)
})

test('a link is followed by an update and removed by a delete, and files can swap names', async ({
  project,
  belay,
}) => {
  project.write({ real: '1\n2\n', x: 'x', y: 'y' })
  fs.symlinkSync('real', project.path('a'))
  const move = (from, to) => [`*** Update File: ${from}`, `*** Move to: ${to}`]
  const swap = [...move('x', 't'), ...move('y', 'x'), ...move('t', 'y')]
  const patch = update('-1', '+one', '*** Update File: real', '-2', '+two', '*** Delete File: a', ...swap)
  await belay.call('apply_patch', { patch })
  expect(Object.keys(project.tree()).map((name) => project.read(name))).toEqual(['one\ntwo\n', 'y', 'x'])
})

test.for(['-U3', '-U0'])(
  'what git diff %s prints gives the tree that it describes',
  async (context, { project, belay }) => {
    const text = fc.string({
      unit: fc.constantFrom('a\n', 'b\n', '\n', '-- x\n', '++ y\n', '@@\n', 'z'),
      size: 'medium',
    })
    const samples = fc.sample(fc.tuple(text, text, text), { seed: 1, numRuns: 20 })
    const files = (pick) => Object.fromEntries(samples.map((sample, i) => [`é ${i}`, pick(sample)]))
    project.commit({
      ...files(([a, b]) => a + b + a),
      gone: 'gone\n',
      'old name': 'kept\n',
      run: '',
      bom: '\ufeffa\r\nb\r\n',
    })
    project.write({ ...files(([a, , c]) => c + a + c), 'new/crlf': 'a\r\nb', empty: '', bom: '\ufeffA\r\nb\r\n' })
    fs.rmSync(project.path('gone'))
    fs.renameSync(project.path('old name'), project.path('new name'))
    fs.chmodSync(project.path('run'), 0o755)
    const wanted = project.tree()
    project.git('add', '-A')
    const patch = execFileSync('git', ['diff', '--cached', context], { cwd: project.root, encoding: 'utf8' })
    project.git('reset', '-q', '--hard')
    expect(await belay.call('apply_patch', { patch })).toMatchObject({
      status: 'ok',
      notes: expect.not.arrayContaining([expect.objectContaining({ guard: 'patch-repair' })]),
    })
    expect(project.tree()).toEqual(wanted)
  },
)

test('a unified deletion must list the whole file', async ({ project, belay }) => {
  project.write({ a: 'listed\nunlisted\n' })
  const { text } = await belay.call('apply_patch', { patch: '--- a/a\n+++ /dev/null\n@@ -1 +0,0 @@\n-listed\n' })
  expect(text).toMatch(/lines that its deletion does not list/)
  expect(project.exists('a')).toBe(true)
})
