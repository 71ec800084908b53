import { rmSync } from 'node:fs'
import { afterEach, beforeAll } from 'vitest'
import { expect, test } from '#test'
import { LONG } from '#test/long'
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

test('the formatter leaves every generated page as it is', async () => {
  const pages = clone.git('grep', '-l', '^<!-- This page is generated', '--', '*.md').split('\n')
  expect(pages).toContain(CATALOG)
  await output(clone, ['npm', 'run', 'format', '--', '--no-errors-on-unmatched', ...pages])
  expect(clone.git('diff')).toBe('')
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

// A whole `doc-sync` is slow, so this is left to `npm run test:install`, and its one run also shows that the pages do
// not depend on where they are made.
test.runIf(LONG)(
  'the hooks format a commit, and stop its push for the stale catalog alone',
  { timeout: 300_000 },
  async () => {
    const [remote, config] = [scratchFolder(), scratchFolder()]
    remote.git('init', '-q', '--bare')
    config.write({ 'belay/belay.yml': 'plugins: { tool-fs: false, guard-search-path: false }' })
    const elsewhere = { LC_ALL: 'tr_TR.UTF-8', TZ: 'Pacific/Kiritimati', XDG_CONFIG_HOME: config.root }
    expect(clone.exists('.git/hooks/pre-push')).toBe(false)
    await output(clone, ['npm', 'run', 'hooks'])

    changeDescription()
    clone.write({ 'scripts/untidy.ts': 'export const  word = "x";' })
    clone.commit()
    expect(clone.git('show', 'HEAD:scripts/untidy.ts')).toBe("export const word = 'x'")

    const { code, stdout, stderr } = await run(clone, ['git', 'push', remote.root, 'main'], elsewhere)
    expect(code).not.toBe(0)
    expect((stdout + stderr).match(/\S+(?= is out of date)/g), 'Run `npm run docs`.').toEqual([CATALOG])
    expect(remote.git('for-each-ref')).toBe('')

    await output(clone, ['npm', 'run', 'gen-tool-catalog'], elsewhere)
    expect(clone.git('diff', '--numstat')).toBe(`1\t1\t${CATALOG}`)
  },
)
