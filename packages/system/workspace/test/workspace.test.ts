import fs from 'node:fs'
import { applyPatch } from 'diff'
import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from '#test'
import { unifiedDiff } from '../src/diff.ts'

const JAPANESE = 'テストを実行してから、変更をコミットしてください。生成されたファイルは編集しないでください。'

test.for([
  ['UTF-16', Buffer.from('\ufeffUse tabs.\r\nCafé.', 'utf16le'), 'Use tabs.\nCafé.'],
  ['Shift_JIS', iconv.encode(JAPANESE, 'Shift_JIS'), JAPANESE],
  ['a huge file', 'word '.repeat(1e5), '[AGENTS.md is cut here.'],
])('AGENTS.md reaches the system prompt: %s', async ([, content, expected], { project, belay }) => {
  project.write({ 'AGENTS.md': content })
  const { ctx } = await belay.start()
  await ctx.session.start()
  expect(ctx.systemPrompt.render()).toContain(expected)
  expect(ctx.systemPrompt.render().length).toBeLessThan(40_000)
})

test.for([
  ['docs.md', true],
  ['../private', false],
])('AGENTS.md as a link to %s', async ([target, used], { project, belay }) => {
  project.write({ [target]: 'Linked words.' })
  fs.symlinkSync(target, project.path('AGENTS.md'))
  expect((await belay.start()).ctx.systemPrompt.render().includes('Linked words.')).toBe(used)
})

test('a concealed file shows in no diff or excerpt', async ({ project, belay }) => {
  project.write({ a: 'private words\nother\n' })
  const { workspace } = (await belay.start()).ctx
  const reveal = workspace.conceal((path) => path === project.path('a'))
  const miss = () => belay.call('edit', { file_path: 'a', old_string: 'private ward', new_string: '' })
  const results = [await miss(), await belay.call('edit', { file_path: 'a', old_string: 'other', new_string: 'new' })]
  expect(results.map(({ status }) => status)).toEqual(['error', 'ok'])
  expect(JSON.stringify(results)).not.toContain('words')
  reveal()
  expect((await miss()).text).toContain('private words')
})

test('a diff turns the old text into the new', async () => {
  const text = fc.string({ unit: fc.constantFrom('a\n', 'b\n', 'c\n', '\n', 'd'), maxLength: 30, size: 'max' })
  const property = fc.asyncProperty(text, text, text, text, async (head, old, now, tail) => {
    const [before, after] = [head + old + tail, head + now + tail]
    const { diff } = await unifiedDiff({ name: 'a', text: before }, { name: 'a', text: after })
    expect(diff ? applyPatch(before, diff) : before).toBe(after)
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('the diff of a large rewrite is cut, and still counts every line', async () => {
  const side = (word) => ({ name: 'a', text: Array.from({ length: 3000 }, (_, i) => `${word} ${i}\n`).join('') })
  const { diff, added, removed } = await unifiedDiff(side('old'), side('new'))
  expect([added, removed]).toEqual([3000, 3000])
  expect(diff).toMatch(/\[… 5601 more lines of diff\]\n$/)
})
