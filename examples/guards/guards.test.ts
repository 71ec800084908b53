import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, REPOSITORY, test } from '#test'

test('the tour shows each guard at work', async () => {
  const { stdout } = await promisify(execFile)('npm', ['run', '--silent', 'example:guards'], { cwd: REPOSITORY })
  expect(stdout.match(/\[[a-z-]+\](?= )|denied by [a-z-]+/g)).toEqual([
    '[patch-repair]',
    '[path-rescue]',
    'denied by search-path',
    'denied by stale-write',
    '[loop]',
    'denied by loop',
  ])
  expect(stdout).toMatch(/^ +2\t\treturn net \* 1\.2$/m)
  expect(stdout).toContain('Nothing was moved: "../other"')
  expect(stdout).toContain('Trashed "NOTES.md"')
})
