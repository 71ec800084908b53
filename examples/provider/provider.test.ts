import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, REPOSITORY, test } from '#test'

test('the walkthrough ends with a trashed file, and asks only to start the provider', async () => {
  const { stdout } = await promisify(execFile)('npm', ['run', '--silent', 'example:provider'], { cwd: REPOSITORY })
  const asked = stdout.split('\n> ').filter((step) => step.includes('\nAsked'))
  expect(asked.map((step) => /"action":"(\w+)"/.exec(step)?.[1])).toEqual(['check', 'reload'])
  expect(stdout).toContain('cleanup: running')
  expect(stdout).toContain('The workspace holds 0 files.\nThe trash holds old.log.')
}, 120_000)
