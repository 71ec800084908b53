import { posix } from 'node:path'
import { isWithin } from '@belay/paths'
import fc from 'fast-check'
import { expect, test } from '#test'

test('a path is within a folder if its names start with the names of the folder, however it is spelt', () => {
  const path = fc.array(fc.constantFrom('a', 'ab', '.a', '..a', '.', '..', ''), { maxLength: 4 })
  const spelt = path.map((parts) => `/${parts.join('/')}`)
  const names = (text) => posix.resolve(text).split('/').filter(Boolean)
  const property = fc.property(spelt, spelt, (folder, inner) => {
    expect(isWithin(folder, inner, posix)).toBe(names(folder).every((name, at) => names(inner)[at] === name))
  })
  fc.assert(property, { seed: 1, numRuns: 3000 })
})
