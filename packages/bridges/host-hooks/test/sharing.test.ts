// What an installation leaves in a repository, and what it survives.
import { spawnSync } from 'node:child_process'
import { chmodSync, mkdirSync, renameSync, symlinkSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, fromBundle, needs, test, vi } from '#test'
import { Terminal } from '../../../../test/terminal.ts'
import { throughLauncher } from '../src/install/scripts.ts'
import { targetFor } from '../src/install/targets.ts'

const HOSTS = ['claude', 'codex', 'copilot', 'gemini', 'opencode', 'pi']
const commandIn = (project, file, event) => JSON.parse(project.read(file)).hooks[event][0].hooks[0].command

function onPath(project, programs: Record<string, string>) {
  for (const [name, script] of Object.entries(programs)) {
    project.write({ [`../bin/${name}`]: `#!/bin/sh\n${script}` })
    chmodSync(project.path(`../bin/${name}`), 0o755)
  }
  vi.stubEnv('PATH', `${project.path('../bin')}:/usr/bin:/bin`)
}

test('installing leaves nothing to commit, and uninstalling leaves nothing at all', async ({ project, belay }) => {
  project.commit({ 'a.txt': 'a' })
  const [tree, excluded] = [project.tree(), project.read('.git/info/exclude')]
  for (const host of HOSTS) await belay.cli('install', host, '--auto')
  expect(project.git('status', '--porcelain')).toBe('')
  expect(Object.keys(project.tree()).filter((path) => /belay-undo(\.\w+|\/SKILL\.md)$/.test(path))).toHaveLength(6)
  for (const host of HOSTS) await belay.cli('uninstall', host)
  expect([project.tree(), project.read('.git/info/exclude')]).toEqual([tree, excluded])
})

test("a tracked file gets none of the person's paths", async ({ project, belay }) => {
  project.commit({ '.gemini/settings.json': '{}\n' })
  expect((await belay.cli('install', 'gemini')).stdout).toContain('Git tracks that file')
  expect(project.git('diff')).toMatch(/belay hook gemini/)
  expect(project.git('diff')).not.toContain(process.env.HOME)
})

test('--shared tells somebody who has no Belay, and guards somebody who has', async ({ project, belay }) => {
  project.commit({ 'a.txt': 'a' })
  await belay.cli('install', 'claude', '--shared')
  expect(project.git('status', '--porcelain', '-uall')).toContain('.claude/settings.json')
  const run = (hook_event_name) => {
    const event = { hook_event_name, session_id: 's', tool_name: 'Bash', tool_input: { command: 'git push -f' } }
    const command = commandIn(project, '.claude/settings.json', hook_event_name)
    return spawnSync('sh', ['-c', command], { cwd: project.root, input: JSON.stringify(event), encoding: 'utf8' })
  }
  onPath(project, {})
  expect(JSON.parse(run('SessionStart').stdout).systemMessage).toContain('not on your PATH')
  expect(run('PreToolUse')).toMatchObject({ status: 0, stdout: '' })
  onPath(project, { belay: `exec ${fromBundle().join(' ')} "$@"` })
  expect(run('PreToolUse').stdout).toContain('"ask"')
  // With an entry of the person's own, each call still counts once.
  await belay.cli('install', 'claude')
  expect(run('PreToolUse').stdout).toBe('')
})

test('the launcher finds Node and Belay after an upgrade has moved both', ({ project }) => {
  const [node, program] = [project.path('../my nvm/v20.1.0/bin/node'), project.path('../belay@0.1.0_x/belay.cjs')]
  project.write({ [program]: 'console.log(process.argv0, process.argv[2])' })
  mkdirSync(dirname(node), { recursive: true })
  symlinkSync(process.execPath, node)
  const [launcher, ...args] = throughLauncher([node, program, "it's"])
  renameSync(project.path('../my nvm/v20.1.0'), project.path('../my nvm/v22.3.1'))
  renameSync(dirname(program), project.path('../belay@0.2.0'))
  expect(spawnSync(launcher, args, { encoding: 'utf8' }).stdout).toBe(
    `${project.path('../my nvm/v22.3.1/bin/node')} it's\n`,
  )
})

test('a released entry is replaced by install, and removed by uninstall', async ({ project, belay }) => {
  const { hooks } = JSON.parse(targetFor('claude').install(undefined, [...fromBundle(), 'hook', 'claude']))
  const released = { model: 'x', hooks: { ...hooks, PermissionRequest: undefined, SubagentStop: undefined } }
  for (const command of ['install', 'uninstall']) {
    project.write({ '.claude/settings.json': JSON.stringify(released) })
    expect(JSON.parse((await belay.cli('status', '--json')).stdout).surfaces.claude.undo).toBe(true)
    await belay.cli(command, 'claude')
    expect(JSON.parse(project.read('.claude/settings.json'))).toEqual({ model: 'x' })
    expect(project.exists('.claude/settings.local.json')).toBe(command === 'install')
  }
})

test('doctor says where a host reads no hook of the project', async ({ project, belay }) => {
  project.commit({ 'src/a.txt': 'a' })
  expect((await belay.cli('install', 'gemini')).stdout).toMatch(/subfolder.*--user/)
  const findings = JSON.parse((await belay.cli('doctor', '--json', { cwd: project.path('src') })).stdout)
  expect(findings).toContainEqual({
    name: 'gemini',
    status: 'warning',
    text: expect.stringMatching(/subfolder.*--user/),
  })
})

test("without a host, install offers those on the machine, and to switch the host's sandbox off", async ({
  project,
  belay,
  skip,
}) => {
  needs(skip, 'python3')
  const path = process.env.PATH
  onPath(project, { claude: '', pi: '', python3: `PATH='${path}' exec python3 "$@"` })
  project.write({ '.claude/settings.json': '{"sandbox":{"enabled":true}}' })
  expect(JSON.parse((await belay.cli('install', '--json')).stdout).found).toEqual(
    expect.arrayContaining(['claude', 'pi']),
  )

  const terminal = new Terminal(project, 'install', 'claude', '--auto')
  await terminal.until('Switch it off')
  terminal.type('y\r')
  await terminal.exit
  expect(JSON.parse(project.read('.claude/settings.local.json')).sandbox).toEqual({ enabled: false })
  await belay.cli('uninstall', 'claude')
  expect(project.exists('.claude/settings.local.json')).toBe(false)
})
