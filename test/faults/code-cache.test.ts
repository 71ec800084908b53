import { spawnSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from '#test'
import { bundled } from './bundle.ts'

test('a hook answers as ever when blocks of the code cache are damaged', async ({ project }) => {
  const dist = project.path('../dist')
  cpSync(dirname(await bundled()), dist, { recursive: true })
  const caches = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith('.bin'))
  expect(caches.length).toBeGreaterThan(0)
  for (const name of caches) {
    const bytes = readFileSync(join(dist, name))
    writeFileSync(
      join(dist, name),
      bytes.fill(0xff, bytes.length >> 1, Math.min((bytes.length >> 1) + 4096, bytes.length)),
    )
  }
  const event = {
    session_id: 's',
    cwd: project.root,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'git push' },
  }
  const { status, stdout } = spawnSync(process.execPath, [join(dist, 'belay.cjs'), 'hook', 'claude'], {
    input: JSON.stringify(event),
    encoding: 'utf8',
  })
  expect([status, JSON.parse(stdout).hookSpecificOutput.permissionDecision]).toEqual([0, 'ask'])
})
