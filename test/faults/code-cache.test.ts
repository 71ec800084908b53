import { spawnSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from '#test'
import { bundled, node } from './bundle.ts'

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

test('V8 accepts the code cache, and a plain command loads no heavy library', async ({ project }) => {
  project.write({
    '../watch.cjs': `
      const vm = require('node:vm')
      vm.Script = class extends vm.Script {
        constructor(code, options) {
          super(code, options)
          require('node:fs').appendFileSync('../chunks', JSON.stringify({ rejected: this.cachedDataRejected, code }) + '\\n')
        }
      }`,
  })
  const watched = ['--require', '../watch.cjs', await bundled()]
  await node(project.root, [...watched, 'tools'])
  await node(project.root, [...watched, 'hook', '--help'])
  const chunks = project.read('../chunks').trim().split('\n').map(JSON.parse)
  expect(new Set(chunks.map(({ rejected }) => rejected))).toEqual(new Set([false]))
  const libraries = chunks.flatMap(({ code }) => code.match(/(?<=\/\/ node_modules\/\.pnpm\/)@?[^@]+/g) ?? [])
  expect(libraries).toContain('cordis')
  expect(
    libraries.filter((name) => /sdk|protocol|zod|yaml|iconv|chardet|typebox|undici|hono|telemetry|pi-tui/.test(name)),
  ).toEqual([])
})
