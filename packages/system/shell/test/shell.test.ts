import { readFileSync } from 'node:fs'
import { isSecretVariable } from '@belay/credentials'
import fc from 'fast-check'
import { expect, test, vi } from '#test'
import { commandEnvironment } from '../src/environment.ts'
import { Output } from '../src/output.ts'
import { processTree } from '../src/process-tree.ts'

test('output is never garbled, wherever the chunks and the cut fall', ({ project }) => {
  const text = fc.tuple(fc.nat(3), fc.constantFrom('é', '€', '😀', 'a€😀\n'), fc.integer({ min: 1, max: 30_000 }))
  const property = fc.property(
    text,
    fc.integer({ min: 999, max: 70_000 }),
    fc.boolean(),
    ([pad, unit, n], size, polls) => {
      const whole = 'x'.repeat(pad) + unit.repeat(n)
      const bytes = Buffer.from(whole)
      const output = new Output(project.root)
      const excerpts = []
      for (let at = 0; at < bytes.length; at += size) {
        output.write(bytes.subarray(at, at + size))
        if (polls) excerpts.push(output.take(false))
      }
      excerpts.push(output.take(true))
      const shown = excerpts.map((excerpt) => excerpt.text).join('')
      expect(shown).not.toContain('\ufffd')
      const spilt = excerpts.find((excerpt) => excerpt.spill)
      if (!spilt) expect(shown).toBe(whole)
      else if (!polls) {
        const [head, left, tail] = shown.split(/\n\[… (\d+) bytes.*\]\n/)
        expect(whole.startsWith(head) && whole.endsWith(tail)).toBe(true)
        expect(Buffer.byteLength(head + tail) + Number(left)).toBe(bytes.length)
        expect(readFileSync(spilt.spill, 'utf8')).toBe(whole)
      }
    },
  )
  fc.assert(property, { seed: 1 })
})

test('output that cannot be saved still has its head and tail', ({ project }) => {
  project.write({ file: '' })
  const output = new Output(project.path('file/output'))
  output.write(Buffer.from(`head${'.'.repeat(50_000)}tail`))
  expect(output.take(true)).toEqual({ text: expect.stringMatching(/^head.*could not be saved \(ENOTDIR.*tail$/s) })
})

test('secret variables are told from those that only sound so', () => {
  const secret = 'DB_PASSWORD PGPASSWORD MYSQL_PWD OPENAI_API_KEY AWS_SECRET_ACCESS_KEY GH_TOKEN npm_config__authToken'
  const plain =
    'PWD OLDPWD PATH SSH_AUTH_SOCK GIT_AUTHOR_NAME GIT_CONFIG_KEY_0 TOKENIZERS_PARALLELISM MAX_TOKENS TOKEN_FILE'
  expect(`${secret} ${plain}`.split(' ').filter((name) => isSecretVariable(name))).toEqual(secret.split(' '))
  const own = { DATABASE_URL: 'postgres://u:p@db/x', API_URL: 'http://db:80/a@b', https_proxy: 'http://u:p@proxy' }
  const names = Object.keys(commandEnvironment(own, [])).filter((name) => name in own)
  expect(names).toEqual(['API_URL', 'https_proxy'])
})

test('a tree is ended by its group on macOS, and by taskkill on Windows', () => {
  const [kill, run] = [vi.fn(), vi.fn()]
  processTree(42, 'M=1', { platform: 'darwin', kill, run }).signal('SIGTERM')
  processTree(42, 'M=1', { platform: 'win32', kill, run }).signal('SIGTERM')
  expect(kill.mock.calls).toEqual([[-42, 'SIGTERM']])
  expect(run.mock.calls).toEqual([['taskkill', ['/pid', '42', '/t', '/f']]])
})
