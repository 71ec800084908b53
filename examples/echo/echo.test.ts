import { execFile } from 'node:child_process'
import { cpSync } from 'node:fs'
import { promisify } from 'node:util'
import { expect, REPOSITORY, test } from '#test'

test('the command in the README prints the text', async () => {
  const { stdout } = await promisify(execFile)('npm', ['run', '--silent', 'example:echo'], { cwd: REPOSITORY })
  expect(stdout).toBe('hello\n')
})

test("as a workspace's own file, it loads once it is trusted", async ({ project, belay }) => {
  cpSync(import.meta.dirname, project.root, { recursive: true })
  expect((await belay.cli('call', 'echo', '{"text":"hi"}')).stderr).toContain('belay trust')
  await belay.cli('trust')
  expect(await belay.cli('call', 'echo', '{"text":"hi"}')).toEqual({ code: 0, stdout: 'hi\n', stderr: '' })
})
