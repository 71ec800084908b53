import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { expect, needs, test } from '#test'

const numbered = (count, line = (n) => `line ${n}`) => Array.from({ length: count }, (_, i) => line(i + 1))
const read = (belay, more = {}) => belay.call('read', { file_path: 'a', ...more })

test.for([
  ['UTF-8', 'café\nb'],
  ['a mark and CRLF', '\ufeffcafé\r\nb\r\n'],
  ['CR alone', 'café\rb\r'],
  ['UTF-16', Buffer.from('\ufeffcafé\r\nb\r\n', 'utf16le'), '\n[Encoding: UTF-16LE.]'],
])('read shows the same numbered lines from %s', async ([, content, note = ''], { project, belay }) => {
  project.write({ a: content })
  expect((await read(belay)).text).toBe(`     1\tcafé\n     2\tb${note}`)
})

test('a page says how to get the next, and an offset past the end names the last line', async ({ project, belay }) => {
  project.write({ a: numbered(2500).join('\n'), empty: '' })
  expect((await read(belay)).text).toMatch(/2000\tline 2000\n\[Lines 1-2000 of 2500. Read on with offset 2001.\]$/)
  expect((await read(belay, { offset: 2500, limit: 9 })).text).toBe('  2500\tline 2500')
  expect(await read(belay, { offset: 2501 })).toMatchObject({
    status: 'error',
    text: expect.stringMatching(/line 2500/),
  })
  expect((await read(belay, { file_path: 'empty' })).text).toBe('[empty is empty.]')
})

test('a line longer than a page is cut between characters', async ({ project, belay }) => {
  project.write({ a: `short\n${'😀'.repeat(600_000)}\nlast\n` })
  expect((await read(belay)).data).toMatchObject({ to: 1, end: false })
  const { text } = await read(belay, { offset: 2 })
  expect(text).toMatch(/😀\n\[Line 2 is cut here.*\n.*offset 3/)
  expect(text.length).toBeLessThan(51_000)
  expect((await read(belay, { offset: 3 })).text).toBe('     3\tlast')
})

// U+0A41 beside U+0100 holds the two bytes of a line end, at an odd position.
const wide = (n) => `${n} \u0a41\u0100\u0a41 ${'é'.repeat(60)}`
test.for([
  ['UTF-8', (text) => text],
  ['UTF-8 with CR alone', (text) => text.replaceAll('\r\n', '\r')],
  ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('a large file in %s is paged like a small one', async ([name, store], { project, belay }) => {
  const note = name.startsWith('UTF-16') ? `\n[Encoding: ${name}.]` : ''
  project.write({ a: store(numbered(20_000, wide).join('\r\n')) })
  expect((await read(belay, { limit: 1 })).text).toBe(`     1\t${wide(1)}\n[Lines 1-1. Read on with offset 2.]${note}`)
  const last = await read(belay, { offset: 19_999 })
  expect(last.text).toBe(` 19999\t${wide(19_999)}\n 20000\t${wide(20_000)}${note}`)
  expect(last.data).toMatchObject({ end: true, totalLines: 20_000 })
  expect((await read(belay, { offset: 20_001 })).text).toMatch(/ends at line 20000/)
})

test('a page of a 3 GB file is read, and a search for a far line can be cancelled', async ({ project, belay }) => {
  project.write({ a: `${numbered(9000).join('\n')}\n` })
  fs.truncateSync(project.path('a'), 3 * 2 ** 30)
  expect((await read(belay, { offset: 9000, limit: 1 })).text).toMatch(/^ {2}9000\tline 9000\n.*offset 9001/)
  const far = await belay.call('read', { file_path: 'a', offset: 9999 }, { signal: AbortSignal.timeout(20) })
  expect(far.text).toMatch(/cancelled/)
})

test('what is not a text file is refused', async ({ project, belay, skip }) => {
  needs(skip, 'mkfifo')
  project.write({ 'folder/binary': Buffer.from([0x89, 0x50, 0, 1]) })
  execFileSync('mkfifo', [project.path('pipe')])
  fs.symlinkSync('cycle', project.path('cycle'))
  const expected = { pipe: /a FIFO/, folder: /a folder/, 'folder/binary': /binary file/, cycle: /cycle/ }
  for (const [file_path, message] of Object.entries(expected)) {
    expect(await read(belay, { file_path })).toMatchObject({ status: 'error', text: expect.stringMatching(message) })
  }
})

test.for([
  ['src/util.ts', '`utils.ts`'],
  ['scr/utils.ts', 'The nearest folder that exists, .,'],
  ['caf\u00e9/a', '"cafe\\u0301"'],
  ['shot 1 PM.txt', '"shot 1\\u202fPM.txt"'],
])('the error for the missing %s names what is there', async ([file_path, advice], { project, belay }) => {
  project.write({ 'src/utils.ts': '', 'cafe\u0301/a': '', 'shot 1\u202fPM.txt': '' })
  expect(await read(belay, { file_path })).toMatchObject({ status: 'error', text: expect.stringContaining(advice) })
})

test('list shows folders first, link targets and odd names, within a bound', async ({ project, belay }) => {
  project.write({ '.env.example': '', 'two\nlines': '', ...Object.fromEntries(numbered(305, (n) => [`z/${n}`, ''])) })
  fs.symlinkSync('z', project.path('link'))
  expect((await belay.call('list', {})).text).toBe('z/\n.env.example\nlink -> z\n"two\\nlines"')
  expect((await belay.call('list', { path: 'z' })).text).toMatch(/\[5 more entries. Use glob/)
  expect((await belay.call('list', { path: 'z/1' })).text).toMatch(/is a file, not a folder/)
})
