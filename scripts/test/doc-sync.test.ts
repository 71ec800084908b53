import { rmSync } from 'node:fs'
import { afterEach, beforeAll } from 'vitest'
import { expect, test } from '#test'
import { copyOfCheckout, output, run, scratchFolder } from './checkout.ts'

const CATALOG = 'docs/tool-catalog.md'
const clone = copyOfCheckout()
const npmRun = (script, ...args) => run(clone, ['npm', 'run', '--silent', script, '--', ...args])

function changeDescription() {
  const file = 'packages/tools/tool-todo/src/index.ts'
  clone.write({ [file]: clone.read(file).replace(/(name: 'todo_write',\s+description:)/, "$1 'A new sentence. ' +") })
}

beforeAll(async () => {
  await output(clone, ['npm', 'run', 'setup'])
})

afterEach(() => void clone.git('reset', '-q', '--hard'))

test('every page has the same bytes in another folder, locale and time zone, whatever the user has set', async () => {
  const config = scratchFolder()
  config.write({ 'belay/belay.yml': 'plugins: { tool-fs: false, guard-search-path: false }' })
  rmSync(clone.path(CATALOG))
  const elsewhere = { LC_ALL: 'tr_TR.UTF-8', TZ: 'Pacific/Kiritimati', XDG_CONFIG_HOME: config.root }
  await output(clone, ['npm', 'run', 'docs'], elsewhere)
  expect(clone.git('diff'), 'Run `npm run docs`.').toBe('')
})

test('a changed description fails the check with the diff and the cure, and nothing is written', async () => {
  changeDescription()
  const before = clone.read(CATALOG)
  const { code, stderr } = await npmRun('verify-tool-catalog')
  expect(code).toBe(1)
  expect(stderr).toMatch(/^\+A new sentence\./m)
  expect(stderr).toContain('Run `npm run gen-tool-catalog`')
  expect(clone.read(CATALOG)).toBe(before)
})

test('a new tool folder fails the check by name', async ({ onTestFinished }) => {
  clone.write({ 'packages/tools/tool-x/README.md': '' })
  onTestFinished(() => rmSync(clone.path('packages/tools/tool-x'), { recursive: true }))
  expect(await npmRun('verify-tool-catalog')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('packages/tools/tool-x has no boot recipe'),
  })
})

test('an unknown flag is an error', async () => {
  expect(await npmRun('gen-tool-catalog', '--chekc')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--chekc'),
  })
})

test('the hooks format a commit, and stop its push until the catalog is mended', { timeout: 300_000 }, async () => {
  const remote = scratchFolder()
  remote.git('init', '-q', '--bare')
  clone.git('remote', 'add', 'origin', remote.root)
  expect(clone.exists('.git/hooks/pre-push')).toBe(false)
  await output(clone, ['npm', 'run', 'hooks'])

  changeDescription()
  clone.write({ 'scripts/untidy.ts': 'export const  word = "x";' })
  clone.commit()
  expect(clone.git('show', 'HEAD:scripts/untidy.ts')).toBe("export const word = 'x'")

  const stopped = await run(clone, ['git', 'push', 'origin', 'main'])
  expect(stopped.code).not.toBe(0)
  expect(stopped.stdout + stopped.stderr).toContain(`${CATALOG} is out of date`)
  expect(remote.git('for-each-ref')).toBe('')

  await output(clone, ['npm', 'run', 'gen-tool-catalog'])
  clone.commit()
  await output(clone, ['git', 'push', 'origin', 'main'])
  expect(remote.git('rev-parse', 'main')).toBe(clone.git('rev-parse', 'HEAD'))
})
