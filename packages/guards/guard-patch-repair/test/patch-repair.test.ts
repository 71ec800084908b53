import { parsePatch, patchFootprint, planPatch } from '@belay/patch'
import fc from 'fast-check'
import { expect, test } from '#test'
import { repairPatch } from '../src/repair.ts'

const update = (...rows) => ['*** Begin Patch', '*** Update File: a', '@@', ...rows, '*** End Patch'].join('\n')
const anchored = (anchor, ...rows) => update(...rows).replace('@@', `@@ ${anchor}`)
const unified = (...rows) => ['--- a/a', '+++ b/a', ...rows, ''].join('\n')

test.for([
  ['trailing space', 'a  \nb\t\n', update(' a', '-b', '+c'), 'a  \nc\n'],
  ['trailing space', 'a \r\nb\r\n', update(' a', '-b', '+c').replaceAll('\n', '\r\n'), 'a \r\nc\r\n'],
  ['typographic', '// “a” – b\nx\n', update(' // "a" - b', '-x', '+y'), '// “a” – b\ny\n'],
  ['typographic', "say('a')\n", update('-say(‘a’)', '+go()'), 'go()\n'],
  ['"@@" line', 'x\n# It’s – b\nx\n', anchored("# It's - b", '-x', '+y'), 'x\n# It’s – b\ny\n'],
  ['"@@" line', "it('a', f)\n  x\nit('b', f)\n  x \n", anchored('it(‘b’', '-  x'), "it('a', f)\n  x\nit('b', f)\n"],
  ['indentation', 'f {\n\ta\n}\n', update(' f {', '-    a', '+    b', '+        c', ' }'), 'f {\n\tb\n\t\tc\n}\n'],
  ['indentation', '    if a:\n        b\n', update(' if a:', '     b', '+    c'), '    if a:\n        b\n        c\n'],
  ['indentation', 'f:\n    a\n', update(' f:', '   a', '+    b'), 'f:\n    a\n        b\n'],
  ['indentation', '  a\n  b\n', update('  a', '-  b', '+  c'), '  a\n  c\n'],
  ['line numbers', 'a\nb\nc\n', unified('@@ -40,2 +40,2 @@', ' b', '-c', '+C'), 'a\nb\nC\n'],
  ['line numbers', 'a\nb\n', unified('@@ -1,7 +1,9 @@', ' a', '-b', '+B'), 'a\nB\n'],
])('drift in %s is mended, and the model is told: %#', async ([drift, before, patch, after], { project, belay }) => {
  project.write({ a: before })
  const { notes } = await belay.call('apply_patch', { patch })
  expect(project.read('a')).toBe(after)
  expect(notes).toContainEqual({ guard: 'patch-repair', text: expect.stringContaining(drift) })
})

test.for([
  ['ambiguous', 'a \nb\na\t\n', update('-a'), /at lines 1, 3/],
  ['ambiguous', 'x\na\nx\n', unified('@@ -9 +9 @@', '-x', '+y'), /at lines 1, 3/],
  ['ambiguous', 'x \na\nx\n', unified('@@ -1 +1 @@', '-x', '+y'), /at lines 1, 3/],
  ['ambiguous', '# a–b\nx\n# a–b\nx\n', anchored('# a-b', '-x'), /at lines 2, 4/],
  ['no-match', '# a–b\nx\n# a—b\nx\n', anchored('# a-b', '-x'), /Copy a real line/],
  ['no-match', 'first\nkept\nold\nlast\n', update(' first', '-old', ' last'), /2\tkept/],
  ['no-match', 'let total = 1\n', update('-let total = 2'), /1\tlet total = 1\nLine 1 differs/],
  ['no-match', '        a\n', update('     a', '+        b'), /unclear how to indent/],
])('a patch that is not certain is refused as %s: %#', async ([rule, before, patch, message], { project, belay }) => {
  project.write({ a: before })
  const { verdict } = await belay.call('apply_patch', { patch })
  expect(verdict).toMatchObject({
    decision: 'deny',
    guard: 'patch-repair',
    rule,
    reason: expect.stringMatching(message),
  })
  expect(project.read('a')).toBe(before)
})

const NESTED = 'cache:\n  enabled: false \n'

test.for([
  ['a.yml', ['-enabled: false', '+enabled: true'], undefined],
  ['Makefile', ['@@ cache:', '-enabled: false'], undefined],
  ['a.py', ['-    enabled: false'], undefined],
  ['a.yml', ['-  enabled: false', '+  enabled: true'], 'cache:\n  enabled: true\n'],
  ['a.yml', [' cache:', '-    enabled: false', '+    enabled: true'], 'cache:\n  enabled: true\n'],
  ['a.txt', ['-enabled: false', '+enabled: true'], 'cache:\n  enabled: true\n'],
])(
  'where indentation has meaning, only context moves a hunk: %s %j',
  async ([name, rows, after], { project, belay }) => {
    project.write({ [name]: NESTED })
    const { text } = await belay.call('apply_patch', { patch: update(...rows).replace(': a', `: ${name}`) })
    expect(project.read(name)).toBe(after ?? NESTED)
    if (!after) expect(text).toMatch(/fits only at another indentation.*\n.*\n +2\t {2}enabled/)
  },
)

test('a refusal does not quote a file outside the workspace', async ({ project, belay }) => {
  project.write({ '../a': 'private words\n' })
  const { status, text } = await belay.call('apply_patch', { patch: update('-private').replace(': a', ': ../a') })
  expect(status).toBe('denied')
  expect(text).not.toContain('words')
})

test('any tool whose effects name a patch is repaired, in the argument that holds it', async ({ project, belay }) => {
  project.write({ a: 'x \n' })
  const { ctx } = await belay.start()
  const footprint = ({ input }) => patchFootprint(input, 'input', project.root)
  ctx.tools.register({ name: 'other', description: '', parameters: { type: 'object' }, footprint, execute: () => '' })
  expect((await belay.check('other', { input: update('-x', '+y') })).args).toEqual({ input: update('-x ', '+y') })
  expect((await belay.check('other', { input: update('-x ', '+y') })).notes).toEqual([])
})

test('a repaired patch never removes or alters a line that it does not list', async ({ project }) => {
  const word = fc.constantFrom('a', 'b', 'c', 'd', 'e', '"f"', '')
  const padding = fc.constantFrom('', '', ' ', '  ', '\t')
  const line = fc.record({
    word,
    stored: fc.tuple(padding, padding, fc.constantFrom('\n', '\r\n')),
    typed: fc.tuple(padding, padding),
    // "omit" leaves a line of the file out of the hunk, which no repair may make up for.
    role: fc.constantFrom(' ', ' ', ' ', '-', '-', '+', 'omit'),
  })
  const bare = (text) => text.trim().replace(/[“”]/g, '"')
  let repaired = 0
  const lines = fc.array(line, { minLength: 3, maxLength: 12 })
  const property = fc.asyncProperty(lines, fc.nat(3), fc.option(fc.nat(12)), async (all, skipped, number) => {
    const before = all.filter(({ role }) => role !== '+').map(({ word, stored: [l, r, end] }) => l + word + r + end)
    const listed = all.slice(skipped, skipped + 5).filter(({ role }) => role !== 'omit')
    const rows = listed.map(
      ({ role, word, typed: [l, r] }) => role + l + (role === '+' ? 'NEW' : word.replace('"', '“')) + r,
    )
    project.write({ a: before.join('') })
    const sent = number === null ? update(...rows) : unified(`@@ -${number} +${number} @@`, ...rows)
    const mended = await repairPatch(sent, project.root).catch((error) => {
      if (!error.rule) throw error
    })
    if (!mended?.repairs.length) return
    repaired++

    const [file] = await planPatch(parsePatch(mended.patch), project.root)
    const kept = (file ? (file.text.match(/.*\r?\n/g) ?? []) : before).filter((text) => !text.includes('NEW'))
    const old = rows.filter((row) => row[0] !== '+')
    const explains = (at) =>
      old.every((row, i) => before[at + i] !== undefined && bare(before[at + i]) === bare(row.slice(1))) &&
      before.filter((_, i) => old[i - at]?.[0] !== '-').join('') === kept.join('')
    expect([...before.keys(), before.length].some(explains)).toBe(true)
  })
  await fc.assert(property, { seed: 1, numRuns: 600 })
  expect(repaired).toBeGreaterThan(150)
})
