import * as fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from '#test'
import { replace } from '../src/replace.ts'

const latin1 = (text) => Buffer.from(text, 'latin1')
const utf16le = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
const edit = (belay, old_string, new_string, more = {}) =>
  belay.call('edit', { file_path: 'a', old_string, new_string, ...more })

test.for([
  ['CRLF', 'one\r\ntwo\r\nend\r\n', 'one\ntwo', '1\nand\n2', '1\r\nand\r\n2\r\nend\r\n'],
  ['CRLF, matched with CRLF', 'a\r\nb\r\n', 'a\r\nb', 'a\r\nc', 'a\r\nc\r\n'],
  ['CRLF, from a line end on', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
  ['mixed line ends', 'a\r\nb\nc\r\nd\r\ne\n', 'a\nb\nc\nd', 'A\nb\nc\nD', 'A\r\nb\nc\r\nD\r\ne\n'],
  ['a byte-order mark', '\ufefffirst\n', 'first', 'new', '\ufeffnew\n'],
  ['UTF-16LE', utf16le('é\r\nb\r\n'), 'b', '→\nc', utf16le('é\r\n→\r\nc\r\n')],
  ['UTF-16BE', utf16le('é\nb').swap16(), 'b', '😀', utf16le('é\n😀').swap16()],
  ['CR alone', 'one\rtwo\rend\r', 'one\ntwo', '1\nand\n2', '1\rand\r2\rend\r'],
  ['CR alone, and one LF', 'a\rb\rc\rd\n', 'b\nc\nd\n', 'B\nc\nD\n', 'a\rB\rc\rD\n'],
  ['a CR within a line', 'a\rb\nc\n', 'a\rb', 'a\rB\nx', 'a\rB\nx\nc\n'],
  ['a stray byte', latin1('\xef\xbb\xbf\xff b'), '\ufffd b', '\ufffd →', latin1('\xef\xbb\xbf\xff \xe2\x86\x92')],
  ['replacement patterns', 'x = 1', '1', "$& $1 $` $' $$", "x = $& $1 $` $' $$"],
  ['half of an emoji in common', 'a😀', '😀', '😁', 'a😁'],
])('an edit keeps every other byte: %s', async ([, before, from, to, after], { project, belay }) => {
  project.write({ a: before })
  expect(await edit(belay, from, to)).toMatchObject({ status: 'ok' })
  expect(project.bytes('a')).toEqual(Buffer.from(after))
})

test.for([
  [latin1('caf\xe9 b'), 'b', '→', /encoding is unknown.*"→" \(U\+2192\)/],
  [
    'if (a) {\n\tgo()\n}\n',
    'if (a) {\n    go()',
    'x',
    /2\t\tgo\(\)\n.*tabs against spaces.*\n.*"\\tgo\(\)"\n.*" {4}go/,
  ],
  ['const total = sum(a)\n', 'const totl = sum(a)', 'x', /1\tconst total.*\nLine 1 differs/],
  ['a\u00a0= 1\n', 'a = 1', 'x', /"a\\u00a0= 1"/],
  ['let a\n', '     1\tlet a', 'x', /Leave out the line numbers/],
  ['x\ny\nx\n', 'x', 'z', /2 times in a, at lines 1, 3/],
  ['aaa', 'aa', 'b', /2 times/],
  ['a', '', 'b', /old_string is empty/],
  ['a', 'a', 'a', /are the same/],
  ['a\0b', 'a', 'b', /binary/],
])('a refused edit changes nothing: %#', async ([before, from, to, message], { project, belay }) => {
  project.write({ a: before })
  expect(await edit(belay, from, to)).toMatchObject({ status: 'error', text: expect.stringMatching(message) })
  expect(project.bytes('a')).toEqual(Buffer.from(before))
})

test('replace_all changes every match, and the result has the diff', async ({ project, belay }) => {
  project.write({ a: 'x\r\ny\r\nx\r\n' })
  const { text, data } = await edit(belay, 'x\n', 'z\n', { replace_all: true })
  expect(project.read('a')).toBe('z\r\ny\r\nz\r\n')
  expect(text).toBe('Edited a in 2 places, at lines 1, 3.')
  expect(data.diff).toBe('--- a/a\n+++ b/a\n@@ -1,3 +1,3 @@\n-x\n+z\n y\n-x\n+z\n')
})

test('an edit keeps the mode, and the links of both kinds', async ({ project, belay }) => {
  project.write({ script: 'one', shared: 'one' })
  fs.chmodSync(project.path('script'), 0o751)
  fs.symlinkSync('script', project.path('a'))
  fs.linkSync(project.path('shared'), project.path('twin'))
  const before = project.tree()
  await edit(belay, 'one', 'two')
  await edit(belay, 'one', '2', { file_path: 'twin' })
  const shared = before.shared.replace('one', '2')
  expect(project.tree()).toEqual({ a: '-> script', script: '751 two', shared, twin: shared })
})

test('two edits of one file at once both land', async ({ project, belay }) => {
  project.write({ a: 'one two' })
  await Promise.all([edit(belay, 'one', '1'), edit(belay, 'two', '2')])
  expect(project.read('a')).toBe('1 2')
})

test('the footprint gives the content that the edit would leave', async ({ project, belay }) => {
  project.write({ a: 'one\r\n' })
  const effectOf = async (old_string) =>
    (await belay.check('edit', { file_path: 'a', old_string, new_string: '1\n2' })).footprint[0]
  expect(await effectOf('one')).toMatchObject({ kind: 'write', path: project.path('a'), arg: 'file_path' })
  expect(await (await effectOf('one')).content()).toBe('1\r\n2\r\n')
  expect(await (await effectOf('absent')).content()).toBeUndefined()
})

test('whatever the line ends, the text around a match is untouched', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '😀', '\udce9') })
  const seen = (stored) => stored.replaceAll('\r\n', '\n').toWellFormed()
  const property = fc.property(text, text, text, text, (before, old, after, next) => {
    const edited = replace(
      `${before}<${old}>${after}`,
      { old_string: seen(`<${old}>`), new_string: seen(next) },
      'a',
    ).text
    expect(edited.startsWith(before) && edited.endsWith(after)).toBe(true)
    expect(seen(edited)).toBe(seen(before + next + after))
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})
