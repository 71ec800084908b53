import { execFileSync } from 'node:child_process'
import { quote } from '@belay/shell-syntax'
import fc from 'fast-check'
import { expect, test } from '#test'

test('a shell reads any quoted word as the text that it was', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a \'"\\$`!*?~#;&|<>(){}[]=:\né'), maxLength: 8 })
  const words = fc.sample(word, { seed: 1, numRuns: 500 })
  const printed = execFileSync('bash', ['-c', `printf '%s\\0' ${words.map(quote).join(' ')}`], { encoding: 'utf8' })
  expect(printed.split('\0').slice(0, -1)).toEqual(words)
})
