import * as fs from 'node:fs'
import { expect, test } from '#test'

test('write makes a file and its folders, exactly as sent', async ({ project, belay }) => {
  const { text, data } = await belay.call('write', { file_path: 'x/y/a.bat', content: 'a\r\nb' })
  expect(project.read('x/y/a.bat')).toBe('a\r\nb')
  expect(text).toBe('Created x/y/a.bat (2 lines).')
  expect(data.diff).toBe('--- /dev/null\n+++ b/x/y/a.bat\n@@ -0,0 +1,2 @@\n+a\n+b\n\\ No newline at end of file\n')
})

test.for([
  ['a mark and CRLF', '\ufeffa\r\n', '\ufeffb\nc\n', '\ufeffb\r\nc\r\n'],
  ['CR alone', 'a\rb\r', 'a\nc\n', 'a\rc\r'],
  ['UTF-16', Buffer.from('\ufeffa\r\n', 'utf16le'), 'b\n', Buffer.from('\ufeffb\r\n', 'utf16le')],
  ['mixed line ends', 'a\nb\r\nc\n', 'A\nb\nC\n', 'A\nb\r\nC\n'],
  ['LF, unless CRLF is sent', 'a\n', 'a\r\n', 'a\r\n'],
])('write over a file keeps its style: %s', async ([, before, content, after], { project, belay }) => {
  project.write({ a: before })
  await belay.call('read', { file_path: 'a' })
  expect(await belay.call('write', { file_path: 'a', content })).toMatchObject({ status: 'ok' })
  expect(project.bytes('a')).toEqual(Buffer.from(after))
})

test('write goes through a dangling link, and takes the longest name', async ({ project, belay }) => {
  fs.symlinkSync('real', project.path('link'))
  await belay.call('write', { file_path: 'link', content: 'x' })
  await belay.call('write', { file_path: 'n'.repeat(255), content: 'y' })
  expect([project.tree().link, project.read('real'), project.read('n'.repeat(255))]).toEqual(['-> real', 'x', 'y'])
})

test.for([
  ['caf\u00e9.txt', /Spell it "cafe\\u0301.txt"/],
  ['folder/a/b', /ENOTDIR/],
  ['folder', /is a folder/],
  ['new/', /names a folder/],
  [`new/${'n'.repeat(256)}`, /too long/],
])('a write that cannot be done leaves nothing behind: %#', async ([file_path, message], { project, belay }) => {
  project.write({ 'cafe\u0301.txt': 'x', 'folder/a': '' })
  const before = project.tree()
  expect((await belay.call('write', { file_path, content: 'y' })).text).toMatch(message)
  expect(project.tree()).toEqual(before)
})

test('a path that starts with "~" never makes a folder of that name', async ({ project, belay }) => {
  project.write({ a: 'a\n' })
  const before = await project.tree()
  const patch = (...rows) => ({ patch: ['*** Begin Patch', ...rows, '*** End Patch'].join('\n') })
  for (const [tool, args] of [
    ['write', { file_path: '~/notes/x', content: 'x' }],
    ['read', { file_path: '~/notes/x' }],
    ['list', { path: '~/notes/x' }],
    ['apply_patch', patch('*** Add File: ~/notes/x', '+x')],
    ['apply_patch', patch('*** Update File: a', '*** Move to: ~/notes/x')],
  ]) {
    expect((await belay.call(tool, args)).text).toMatch(/"~" is not expanded.* write \/.+\/notes\/x\./)
  }
  expect(await project.tree()).toEqual(before)
  project.write({ '~/real': '' })
  expect((await belay.call('write', { file_path: '~/x', content: 'x' })).status).toBe('ok')
})
