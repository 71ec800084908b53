// When Belay answers a prompt of Claude Code's.
import { rmSync } from 'node:fs'
import { describe, expect, finished, vi } from '#test'
import { home, test } from './stand-in.ts'

const TESTS = ['Bash', { command: 'npm test' }] as const
const write = (file_path: string) => ['Write', { file_path, content: 'new' }] as const

test('only for a contained command or a covered file that it has allowed', async ({ claude, project }) => {
  project.write({ [home('.claude/settings.json')]: '{"permissions":{"ask":["Bash(make deploy:*)","Edit(docs/**)"]}}' })
  project.write({ 'package.json': '{}', 'node_modules/a/index.js': '' })
  await claude.install('--auto')
  const answered = async (...calls) => {
    const all = []
    for (const [name, args, more] of calls) if ((await claude.announce(name, args, more)).isAnswered) all.push(args)
    return all
  }
  expect(await answered(TESTS, write(project.path('a.js')))).toHaveLength(2)
  expect(
    await answered(
      ['Bash', { command: 'git push' }],
      ['Bash', { command: 'ls && make  deploy now' }],
      ['Bash', { command: 'make' }, { permission_mode: 'plan' }],
      ['PowerShell', { command: 'npm test' }],
      ['WebFetch', { url: 'https://example.com' }],
      ['mcp__db__query', { command: 'npm test' }],
      ['ExitPlanMode', {}],
      ['AskUserQuestion', {}],
      ['Read', { file_path: home('notes') }],
      ...['docs/a.md', 'node_modules/a/index.js', '../outside', '.mcp.json'].map((file) => write(project.path(file))),
    ),
  ).toEqual([])
  const unannounced = { tool_name: 'Bash', tool_input: { command: 'npm run other' }, permission_suggestions: [] }
  expect(await claude.event('PermissionRequest', unannounced)).toBeUndefined()
})

describe.for([
  [
    'is overridden',
    /is not Belay's wrapper/,
    ({ project }) => {
      const file = '.claude/settings.local.json'
      project.write({ [file]: project.read(file).replace('belay-shell', 'other') })
      vi.stubEnv('CLAUDE_CODE_SHELL_PREFIX', 'other')
    },
  ],
  ['is gone', /is gone/, ({ claude }) => rmSync(claude.wrapper)],
  ['has no sandbox', /external/, () => vi.stubEnv('BELAY_SANDBOX', 'external')],
  [
    'has no undo',
    /undo/,
    ({ project }) =>
      project.write({ [home('.config/belay/belay.yml')]: 'plugins: { guard-undo: false, guard-budget: false }' }),
  ],
  [
    "is inside the host's sandbox",
    /own sandbox is on/,
    ({ project }) => project.write({ '.claude/settings.json': '{"sandbox":{"enabled":true}}' }),
  ],
] as const)('if the wrapper %s', ([, why, spoil]) => {
  test('it says nothing, and status says why', async ({ claude, project, belay }) => {
    await claude.install('--auto')
    spoil({ claude, project })
    for (const [name, args] of [TESTS, write(project.path('a.js'))])
      expect((await claude.announce(name, args)).isAnswered).toBe(false)
    expect(JSON.parse((await belay.cli('status', '--json')).stdout).surfaces.claude.sandbox).toBe(false)
    expect((await belay.cli('status')).stdout.replace(/\s+/g, ' ').split('Belay only watches')[1]).toMatch(why)
  })
})

test("a project's own files cannot turn --auto on", async ({ claude, project }) => {
  await claude.install('--auto')
  rmSync(home('.local/state/belay/hosts/claude/auto.json'))
  expect(project.read('.claude/settings.local.json')).toContain(claude.wrapper)
  expect((await claude.announce(...TESTS)).isAnswered).toBe(false)
})

test('where the host has no prompts, Belay asks for a tool that it cannot contain', async ({ claude }) => {
  await claude.install('--auto')
  const decision = async (permission_mode) =>
    (await claude.announce('mcp__db__drop', {}, { permission_mode })).permissionDecision
  expect([await decision('default'), await decision('bypassPermissions')]).toEqual([undefined, 'ask'])
})

test('a question in the prompt is also a request, which ends the asking', async ({ claude, belay }) => {
  const { permissionDecisionReason } = await claude.announce('Bash', { command: 'npm publish' })
  await belay.cli('grants', 'allow', /grants allow (\w+)/.exec(permissionDecisionReason)[1])
  expect((await claude.announce('Bash', { command: 'npm publish' })).permissionDecision).toBeUndefined()
})

test('doctor proves containment with a real write', async ({ claude, belay, project }) => {
  await claude.install('--auto')
  const doctor = async () => (await finished(belay.spawn('doctor'))).stdout.replace(/\s+/g, ' ')
  expect(await doctor()).toContain('its write outside the workspace failed')
  project.write({ [claude.wrapper]: '#!/bin/sh\nexec sh -c "$1"' })
  expect(await doctor()).toContain('let a write outside the workspace through')
})
