import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, REPOSITORY, test } from '#test'

test("the host's guard covers its own tool and a built-in one", async () => {
  const { stdout } = await promisify(execFile)('npm', ['run', '--silent', 'example:embed'], { cwd: REPOSITORY })
  expect(stdout).toMatch(/^add_note: denied: .*CHANGELOG\.md is generated/m)
  expect(stdout).toMatch(/^write: denied: .*CHANGELOG\.md is generated/m)
  expect(stdout).toMatch(/^add_note: ok: Added a line to NOTES\.md/m)
  expect(stdout).toMatch(/^The workspace holds: NOTES\.md$/m)
})
