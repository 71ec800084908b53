import { execFileSync } from 'node:child_process'
import { expect, test } from '#test'

test('every setting that init suggests is valid once its "#" is removed', async ({ project, belay }) => {
  await belay.cli('init')
  project.write({
    'belay.yml': project.read('belay.yml').replace(/^ {2}# /gm, '  '),
    'my-guard.js': 'exports.apply = () => {}',
  })
  expect((await belay.cli('trust')).stdout).toMatch(/guard-approval\.allowedCommands.*snapshots\.exclude/)
  expect(await belay.cli('tools')).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining('safe_delete'),
  })
  expect((await belay.cli('check', '--shell', 'git push')).code).toBe(3)
})

test("a workspace's belay.yml that is no regular file is refused, not waited for", async ({ project, belay }) => {
  execFileSync('mkfifo', ['belay.yml'], { cwd: project.root })
  for (const command of ['tools', 'trust']) {
    expect(await belay.cli(command)).toMatchObject({ code: 2, stderr: expect.stringContaining('not a regular file') })
  }
})

test('call says that a background task does not outlive it', async ({ belay }) => {
  const call = async (args) => (await belay.cli('call', 'bash', JSON.stringify(args))).stderr
  expect(await call({ command: 'sleep 60', run_in_background: true })).toContain('Background tasks end')
  expect(await call({ command: 'true' })).toBe('')
})

test.for([
  ['```yaml\nversion: 1\nplugins: {}\n```\n', /belay.yml:1: .*Remove the ``` lines/],
  ['version: 1\nplugins:\n  guard-budget:\u00a0{}\n  tool-todo: false\n', /belay.yml:3: .*no-break space/],
  ['version: 1\rguard-loop: false\r', /belay.yml:2: .*Indent it under "plugins:"/],
])('a slip in belay.yml is named: %j', async ([text, message], { project, belay }) => {
  project.write({ 'belay.yml': text })
  expect(await belay.cli('tools')).toMatchObject({ code: 2, stderr: expect.stringMatching(message) })
})
