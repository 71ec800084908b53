import { expect, test } from '#test'
import { parsePatch, patchFootprint } from '../src/index.ts'

const envelope = (...rows) => ['*** Begin Patch', ...rows, '*** End Patch'].join('\n')

test('the footprint names every path, and gives what each file would hold', async ({ project }) => {
  project.write({ a: 'x\r\n', b: 'y\n' })
  const rows = ['*** Update File: a', '-x', '+1', '*** Update File: b', '*** Move to: ../c', '*** Add File: d', '+2']
  const footprint = patchFootprint(envelope(...rows), 'input', project.root)
  const at = (name) => ({ path: project.path(name), patch: 'input' })
  expect(await Promise.all(footprint.map(async (one) => ({ ...one, content: await one.content?.() })))).toEqual([
    { kind: 'write', ...at('a'), content: '1\r\n' },
    { kind: 'read', ...at('b') },
    { kind: 'delete', ...at('b') },
    { kind: 'write', ...at('../c'), content: 'y\n' },
    { kind: 'write', ...at('d'), content: '2\n', overwrites: true },
  ])
})

test.for([
  ['--- a/src/x\n+++ b/src/x', 'src/x'],
  ['--- src/x\t2024-01-01 10:00:00\n+++ src/x\t2024-01-02 10:00:00', 'src/x'],
  ['--- x.orig\n+++ x', 'x'],
  ['--- a/x\n+++ a/x', 'a/x'],
  ['--- /srv/x\n+++ /srv/x', '/srv/x'],
  ['diff --git b/x b/x\n--- b/x\n+++ b/x', 'b/x'],
  ['diff --git i/x w/x\n--- i/x\n+++ w/x', 'x'],
  ['--- "a/caf\\303\\251\\t"\n+++ "b/caf\\303\\251\\t"', 'café\t'],
])('the header %j names %j', ([header, path]) => {
  expect(parsePatch(`${header}\n@@ -1 +1 @@\n-a\n+b\n`)).toMatchObject([{ action: 'update', path }])
})

test.for([
  ['a heredoc', `apply_patch <<'EOF'\n${envelope('*** Update File: x', '-a', '+b', '')}\nEOF\n`],
  ['a fence and prose', '```diff\n--- a/x\n+++ b/x\n@@\n-a\n+b\n```\n- That fixes it.'],
  ['a mail', 'Subject: x\n---\n x | 2 +-\n\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n-- \n2.43.0\n\n'],
  ['a mark and CRLF', `\ufeff${envelope('*** Update File: x', '-a', '+b').replaceAll('\n', '\r\n')}`],
])('a patch is found in %s', ([, patch]) => {
  const lines = [
    { sign: '-', text: 'a' },
    { sign: '+', text: 'b' },
  ]
  expect(parsePatch(patch)).toMatchObject([{ path: 'x', hunks: [{ lines }] }])
})

test.for([
  ['', /names no file/],
  ['*** Begin Patch\n*** Add File: x\n+a', /may be cut off/],
  ['*** Update File: x\n-a', /Put it between/],
  [envelope('*** Rename File: x'), /Line 2 .*Start each file/],
  [envelope('*** Update File: x'), /Follow it with a hunk/],
  [envelope('*** Add File: x', '+a', 'b'), /Line 4 .*"b".*with "\+"/],
  [envelope('*** Update File: x', '-a', 'b'), /Line 4 .*with a space/],
  ['--- a/x\n+++ b/x\n@@ -1,3 +1,3 @@\n-a\nb\n+c', /Line 5 .*with a space/],
  ['--- a/x\n+++ b/y\n@@\n-a', /Name one file/],
  ['@@ -1 +1 @@\n-a\n+b', /Put "--- a\/PATH"/],
  ['diff --git a/x b/x\nindex 1..2 100644\nBinary files a/x and b/x differ', /not supported/],
  ['diff --git a/x b/y\nsimilarity index 100%\ncopy from x\ncopy to y', /not supported/],
])('%j is refused with the way to mend it', ([patch, message]) => {
  expect(() => parsePatch(patch)).toThrow(message)
})
