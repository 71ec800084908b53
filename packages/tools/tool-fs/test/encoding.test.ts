import fc from 'fast-check'
import { expect, test } from '#test'

/** ASCII as it is, and other bytes as escapes. */
const bytes = (text) => Buffer.from(text, 'latin1')
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
/** "// 中文注释", which chardet takes for ISO-8859-2. */
const GBK = '// \xd6\xd0\xce\xc4\xd7\xa2\xca\xcd\nint a;\n'
/** "Größe" and "Müller", which it takes for windows-1252. */
const CP850 = 'Gr\x94\xe1e = 5\nname = M\x81ller\nint a;\n'
const LATIN_1 = 'name = "M\xfcller"\nsize = "5 \xb5m"\nint a;\n'
/** "我们的是一个", often enough for chardet to be certain. */
const CLEARLY_GBK = `${'\xce\xd2\xc3\xc7\xb5\xc4\xca\xc7\xd2\xbb\xb8\xf6\n'.repeat(20)}int a;\n`

const patch = (...rows) => ['*** Begin Patch', ...rows, '*** End Patch'].join('\n')

/** Each tool's way to put `line` in the place of "int a;". */
const CHANGES = {
  edit: (line) => ({ file_path: 'a', old_string: 'int a;', new_string: line }),
  apply_patch: (line) => ({ patch: patch('*** Update File: a', '-int a;', `+${line}`) }),
  write: (line, shown) => ({ file_path: 'a', content: shown.replace('int a;', line) }),
}

async function change(belay, tool, line, more = {}) {
  const { text } = await belay.call('read', { file_path: 'a', ...more })
  const shown = text.replace(/^ *\d+\t|^\[Encoding.*/gm, '')
  return belay.call(tool, { ...CHANGES[tool](line, shown), ...more })
}

test.for(Object.keys(CHANGES))(
  '%s writes no character that a guess may spell wrongly',
  async (tool, { project, belay }) => {
    for (const [before, line, encoding, spelled] of [
      [GBK, '配置', 'gbk', '\xc5\xe4\xd6\xc3'],
      [CP850, 'ä', 'cp850', '\x84'],
    ]) {
      project.write({ a: bytes(before) })
      const refused = await change(belay, tool, line)
      expect(refused.text).toMatch(/It may be [\w-]+, but that is a guess.*encoding argument.*\.editorconfig/)
      expect(project.bytes('a')).toEqual(bytes(before))
      expect((await change(belay, tool, line, { encoding })).text).toContain(`[Encoding: ${encoding}.]`)
      expect(project.bytes('a')).toEqual(bytes(before.replace('int a;', spelled)))
    }
  },
)

test.for(Object.keys(CHANGES))('%s goes through under a guess where that is safe', async (tool, { project, belay }) => {
  for (const [before, line, spelled] of [
    [CP850, 'int b;', 'int b;'],
    [LATIN_1, 'über', '\xfcber'],
    [CLEARLY_GBK, '配置', '\xc5\xe4\xd6\xc3'],
  ]) {
    project.write({ a: bytes(before) })
    expect((await change(belay, tool, line)).text).toContain('(a guess)')
    expect(project.bytes('a')).toEqual(bytes(before.replace('int a;', spelled)))
  }
})

test.for([
  ['its charset', '[*]\ncharset = utf-8\n[a]\ncharset = GBK\n', GBK, '\xd6\xd0'],
  ['a mark and CRLF', '\ufeff[*]\r\ncharset = gbk\r\n', 'int a;\n', '\xd6\xd0'],
  ["another file's charset", '[*.c]\ncharset = gbk\n', 'int a;\n', '\xe4\xb8\xad'],
  ['a byte-order mark, which comes first', '[*]\ncharset = gbk\n', '\xef\xbb\xbfint a;\n', '\xe4\xb8\xad'],
  ['UTF-16, which the file is not', '[*]\ncharset = utf-16le\n', 'int a;\n', '\xe4\xb8\xad'],
  ['UTF-8, which the file is not', '[*]\ncharset = utf-8\n', GBK, /that is a guess/],
  ['UTF-8 with a mark, which the file is not', '[*]\ncharset = utf-8-bom\n', GBK, /that is a guess/],
  ['a charset without the character', '[*]\ncharset = latin1\n', LATIN_1, /latin1, which cannot hold "中" \(U\+4E2D\)/],
  ['an unknown charset', '[*]\ncharset = gkb\n', GBK, /\.editorconfig gives a the charset "gkb"/],
])('an edit under .editorconfig with %s', async ([, config, before, outcome], { project, belay }) => {
  project.write({ '.editorconfig': config, a: bytes(before) })
  const { text } = await belay.call('edit', CHANGES.edit('中'))
  if (outcome instanceof RegExp) expect(text).toMatch(outcome)
  expect(project.bytes('a')).toEqual(bytes(outcome instanceof RegExp ? before : before.replace('int a;', outcome)))
})

test('a new file gets the stated encoding, and write converts an old one', async ({ project, belay }) => {
  const config = '[*.bat]\ncharset = cp850\n[*.cs]\ncharset = utf-8-bom\n'
  project.write({ '.editorconfig': config, 'own/.editorconfig': 'root = true\n', wide: utf16('a\r\n'), narrow: 'ab\n' })
  const added = ['x/a.bat', 'a.cs', 'own/a.bat']
  await belay.call('apply_patch', { patch: patch(...added.flatMap((name) => [`*** Add File: ${name}`, '+ä'])) })
  expect(added.map((name) => project.bytes(name))).toEqual([
    bytes('\x84\n'),
    Buffer.from('\ufeffä\n'),
    Buffer.from('ä\n'),
  ])
  for (const [file_path, encoding, after] of [
    ['b.bat', 'latin1', bytes('\xe4\n')],
    ['wide', 'utf-8', Buffer.from('ä\r\n')],
    ['narrow', 'utf-16', utf16('ä\n')],
  ]) {
    await belay.call('read', { file_path })
    await belay.call('write', { file_path, content: 'ä\n', encoding })
    expect(project.bytes(file_path)).toEqual(after)
  }
})

test.for([
  ['klingon', bytes(GBK), 'b', /"klingon" is not an encoding.*such as/],
  ['base64', bytes(GBK), 'b', /"base64" is not an encoding/],
  ['utf-8', utf16('int a;'), 'b', /byte-order mark of UTF-16LE/],
  ['utf-8', bytes(GBK), '\ufffd', /would lose them/],
])(
  'an edit in %s that cannot be right is refused: %#',
  async ([encoding, before, line, message], { project, belay }) => {
    project.write({ a: before })
    expect((await belay.call('edit', { ...CHANGES.edit(line), encoding })).text).toMatch(message)
    expect(project.bytes('a')).toEqual(before)
  },
)

test('a character with two spellings is shown, and keeps the one that the file uses', async ({ project, belay }) => {
  project.write({ a: bytes('\xee\xe0 a\n') })
  const args = { file_path: 'a', old_string: '髙 a', new_string: 'b 髙', encoding: 'shift_jis' }
  expect(await belay.call('edit', args)).toMatchObject({ status: 'ok' })
  expect(project.bytes('a')).toEqual(bytes('b \xee\xe0\n'))
})

test('whatever the bytes and the encoding, an edit keeps every other byte', async ({ project, belay }) => {
  await belay.start({
    plugins: { 'guard-approval': false, 'guard-undo': false, 'guard-budget': false, 'guard-loop': false },
  })
  const byte = fc.oneof(fc.integer({ min: 0x80, max: 0xfd }), fc.constantFrom(0x0a, 0x0d, 0x30, 0x41, 0x5c))
  const noise = fc.array(byte, { maxLength: 60, size: 'max' }).map((list) => Buffer.from(list))
  const encodings = fc.constantFrom(undefined, 'utf-8', 'gbk', 'gb18030', 'shift_jis', 'big5', 'euc-jp', 'cp1252')
  const tools = fc.constantFrom('edit', 'apply_patch')
  const property = fc.asyncProperty(noise, noise, encodings, tools, async (head, tail, encoding, tool) => {
    const around = (line) => Buffer.concat([head, bytes(`   \n${line}\n`), tail])
    project.write({ a: around('int a;') })
    await belay.call(tool, { ...CHANGES[tool]('long b;'), ...(encoding && { encoding }) })
    expect(project.bytes('a').toString('hex')).toBe(around('long b;').toString('hex'))
  })
  await fc.assert(property, { seed: 1, numRuns: 100 })
})
