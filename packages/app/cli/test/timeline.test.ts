import { expect, needs, test, vi } from '#test'
import { Terminal } from '#test/terminal'

test('log marks a failed command, and --path keeps the steps of a file under their prompt', async ({ belay }) => {
  const { ctx } = await belay.runtime()
  for (const [text, command] of [
    ['Apples', 'echo 1 > apple.txt; exit 3'],
    ['Pears', 'echo 1 > pear.txt'],
  ]) {
    ctx.session.append({ type: 'prompt', text })
    await belay.call('bash', { command })
  }
  expect((await belay.cli('log')).stdout).toMatch(/› Apples\n.*✗ bash echo 1 > apple.*exit code 3.*› Pears\n.*✓ bash/s)
  const { stdout } = await belay.cli('log', '--path', 'pear.txt')
  expect(stdout).toMatch(/› Pears.*step 2: pear.txt/s)
  expect(stdout).not.toMatch(/apple/i)
})

test('log names a step that a call made in a sibling worktree', async ({ project, belay }) => {
  project.commit({ 'a.txt': 'old\n' })
  project.git('worktree', 'add', '-q', '../other')
  await belay.start({ ask: async () => 'once' })
  await belay.call('bash', { command: 'echo new > ../other/a.txt' })
  expect((await belay.cli('log')).stdout).toMatch(/step 1 .*other/)
})

test('diff --stat has a line for each file, and the sum', async ({ project, belay }) => {
  project.write({ 'a.txt': 'one\ntwo\n' })
  await belay.call('bash', { command: 'echo one > a.txt; printf "\\0" > b.bin; seq 3 > c.txt' })
  expect((await belay.cli('diff', '--stat')).stdout).toBe(
    ' a.txt | 1 -\n b.bin | Bin 0 -> 1 bytes\n c.txt | 3 +++\n 3 files changed, +3 -1\n',
  )
})

test('on a terminal, lines fit the window and long output is paged', async ({ project, belay, skip }) => {
  needs(skip, 'python3')
  vi.stubEnv('PAGER', 'echo paged; cat')
  await belay.call('bash', { command: `seq 100 > a.txt # ${'漢'.repeat(200)}` })
  const log = await new Terminal(project, 'log').until('step 1')
  expect(log).not.toContain('paged')
  expect(log.split('\n')[1].replaceAll('漢', '..').length).toBeLessThanOrEqual(100)
  expect(await new Terminal(project, 'diff').until('+100')).toMatch(/^paged\n/)
})

test('an undo of a manifest names the command that brings the dependencies in line', async ({ project, belay }) => {
  project.write({ 'pnpm-lock.yaml': '', 'web/package.json': '{}', 'api/Gemfile': '' })
  await belay.call('bash', { command: 'echo " " | tee -a web/package.json api/Gemfile' })
  const { stdout, stderr } = await belay.cli('undo')
  for (const command of ['pnpm install', '(cd ./api && bundle install)']) expect(stdout + stderr).toContain(command)
})
