import { spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, finished, fromSource, test } from '#test/agent'

function demo(...flags) {
  const [program, ...args] = fromSource('examples/demo/demo.ts')
  return finished(spawn(program, [...args, ...flags]))
}

test('the demo is refused a wrong path, mends the bug, and has its reset and its deletion undone', async ({
  project: _,
}) => {
  const { code, stdout, stderr } = await demo()
  expect(stderr).toMatch(
    /✗ bash npm test.*search-path refused: Search path does not exist.*\+.*item\.quantity.*✓ bash npm test/s,
  )
  expect(stderr).toMatch(/FAIL: each item .*expected 11400, got 9800.*pass: each item/s)
  expect(stdout).toContain('turns are scripted')
  expect(stdout).toContain("the project's tests pass")
  expect(code).toBe(0)
  expect(stderr).toContain('✓ bash rm -rf notes')
  expect(stdout).toMatch(/Undid .*git reset --hard HEAD~1.*main: 1 commit dropped.*Undid .*rm -rf notes/s)
  const workspace = /Workspace: (.*), a scratch copy/.exec(stdout)[1]
  expect(stdout.trimEnd().endsWith(`npm run -s review -- --workspace ${workspace}`)).toBe(true)
  expect(readFileSync(join(workspace, 'notes/ideas.txt'), 'utf8')).toContain('supplier')
  expect(readFileSync(join(import.meta.dirname, 'project/src/cart.js'), 'utf8')).not.toContain('quantity')
})

test('--model gives the task to that model, and its word is not taken for the result', async ({ model }) => {
  model.script = [{ text: 'All fixed.' }]
  const { code, stdout } = await demo('--model', 'openai:local')
  expect(model.requests[0].messages[0].text).toContain('A test fails')
  expect(stdout).not.toContain('scripted')
  expect(stdout).toContain('still fail')
  expect(code).toBe(1)
})
