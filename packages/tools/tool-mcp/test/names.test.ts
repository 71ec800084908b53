import fc from 'fast-check'
import { expect, test } from 'vitest'
import { nameOf, prefixOf } from '../src/names.ts'

test('names stay as they are from one release to the next', () => {
  expect(nameOf('my_files', 'read-file')).toBe('mcp__my_files__read-file')
  expect(nameOf('my.files', 'read.file')).toMatchInlineSnapshot(`"mcp__my-files-06d017ae__read_file_dd32cdf5"`)
})

test('names are valid for model APIs, distinct, and tell their server', () => {
  const word = fc.string({ unit: fc.constantFrom('a', '_', '__', '.', '-', 'é', 'x'.repeat(30)), maxLength: 3 })
  const pairs = fc.uniqueArray(fc.tuple(word, word), {
    selector: (pair) => JSON.stringify(pair),
    maxLength: 40,
    size: 'max',
  })
  fc.assert(
    fc.property(pairs, (tools) => {
      const names = tools.map(([server, tool]) => nameOf(server, tool))
      expect(new Set(names).size).toBe(tools.length)
      expect(names.filter((name) => !/^[\w-]{1,64}$/.test(name))).toEqual([])
      const [[first] = ['']] = tools
      expect(names.map((name) => name.startsWith(prefixOf(first)))).toEqual(tools.map(([server]) => server === first))
    }),
    { seed: 7, numRuns: 50 },
  )
})
