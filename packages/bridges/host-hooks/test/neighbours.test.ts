import { spawn, spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { expect, finished, fromBundle, needs, Project, test, vi } from '#test'
import { succeeds } from '#test/undo'
import { send } from './events.ts'

const eventOf = (project, hook_event_name, more = {}) => ({
  session_id: 's',
  cwd: project.root,
  hook_event_name,
  ...more,
})

/** Takes a command through a host's hooks, and runs it unless they object. Returns their decision. */
async function inHost(belay, project, command) {
  const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: crypto.randomUUID() }
  const decision = (await send(belay, 'claude', eventOf(project, 'PreToolUse', call)))?.hookSpecificOutput
    ?.permissionDecision
  if (decision) return decision
  spawnSync('sh', ['-c', command], { cwd: project.root })
  await send(belay, 'claude', eventOf(project, 'PostToolUse', { ...call, tool_response: {} }))
}

test('a sibling worktree is made, edited and committed in without a question, and undone there', async ({
  belay,
  project,
}) => {
  project.commit({ a: 'a', b: 'b' })
  expect(await inHost(belay, project, 'git worktree add ../wt && echo first > ../wt/c')).toBeUndefined()
  const sibling = new Project(project.path('../wt'))
  expect(await inHost(belay, project, 'echo earlier > ../wt/b')).toBeUndefined()
  await send(belay, 'claude', eventOf(project, 'UserPromptSubmit', { prompt: 'Go on' }))
  const start = [sibling.git('rev-parse', 'HEAD'), sibling.read('a'), sibling.read('b'), sibling.read('c')]
  for (const command of [
    'echo x > ../wt/a',
    `node -e "fs.rmSync(process.argv[1])" ../wt/c`,
    'git -C ../wt commit -qa --amend -m x',
  ])
    expect(await inHost(belay, project, command), command).toBeUndefined()
  expect((await send(belay, 'claude', eventOf(project, 'Stop'))).systemMessage).toContain(
    'belay undo --workspace ../wt --turn',
  )
  expect((await belay.cli('undo', '--dry-run')).stderr).toContain('belay undo 4 --workspace ../wt')

  await succeeds(belay.cli('undo', '--turn', '--git', { cwd: sibling.root }))
  expect([sibling.git('rev-parse', 'HEAD'), sibling.read('a'), sibling.read('b'), sibling.read('c')]).toEqual(start)
})

test('what undo does not cover in a sibling worktree still asks, as does any other repository', async ({
  belay,
  project,
}) => {
  project.commit({ a: 'a' })
  project.git('worktree', 'add', '-q', '../wt')
  new Project(project.path('../other')).commit({ a: 'a' })
  for (const command of [
    'rm -rf ../wt',
    'rm ../wt/.git',
    'echo x > ../wt/belay.yml',
    'rm ../other/a',
    'git worktree add ../other',
    'git worktree add ~/.claude/skills',
    'git worktree add ../new && echo x > ../new/.mcp.json',
  ])
    expect(await inHost(belay, project, command), command).toBe('ask')
})

test('a sandboxed script may change the sibling worktree that it runs in', async ({ belay, project, skip }) => {
  needs(skip, 'bwrap')
  vi.stubEnv('BELAY_SANDBOX', 'auto')
  project.commit({ a: 'a', 'run.sh': 'rm a; echo x > ../beside; echo x > .git' })
  expect((await belay.call('bash', { command: 'git worktree add ../wt' })).data.exitCode).toBe(0)
  await belay.call('bash', { command: 'sh run.sh', workdir: '../wt' })
  expect([project.exists('../wt/a'), project.exists('../beside'), project.read('../wt/.git')]).toEqual([
    false,
    false,
    expect.stringContaining('gitdir'),
  ])
  await succeeds(belay.cli('undo', { cwd: project.path('../wt') }))
  expect(project.read('../wt/a')).toBe('a')
})

test('a folder that the host was given is a workspace of its own', async ({ belay, project }) => {
  project.commit({ a: 'a', '../lib/x': 'x', '../docs/y': 'y', '../far/z': 'z' })
  project.write({ '.claude/settings.local.json': '{ "permissions": { "additionalDirectories": ["../docs", "~"] } }' })
  expect(await inHost(belay, project, 'rm ../docs/y')).toBeUndefined()
  expect(await inHost(belay, project, 'rm ../far/z')).toBe('ask')
  expect(await inHost(belay, project, 'echo x > ~/x')).toBe('ask')
  await succeeds(belay.cli('undo', { cwd: project.path('../docs') }))
  expect(project.read('../docs/y')).toBe('y')

  const host =
    'child_process.spawnSync("sh", ["-c", `"$@"; exit`, "sh", ...JSON.parse(process.env.HOOK)], { stdio: "inherit" })'
  const call = { tool_name: 'Bash', tool_input: { command: 'rm ../lib/x' }, tool_use_id: 'given' }
  const hook = async (event) => {
    const env = { ...process.env, HOOK: JSON.stringify([...fromBundle(), 'hook', 'claude']) }
    const child = spawn(process.execPath, ['-e', host, 'claude', '--add-dir', '../none', '../lib'], {
      cwd: project.root,
      env,
    })
    child.stdin.end(JSON.stringify(eventOf(project, event, { ...call, tool_response: {} })))
    return (await finished(child)).stdout
  }
  expect(await hook('PreToolUse')).not.toContain('permissionDecision')
  rmSync(project.path('../lib/x'))
  await hook('PostToolUse')
  await succeeds(belay.cli('undo', { cwd: project.path('../lib') }))
  expect(project.read('../lib/x')).toBe('x')
})

test("the host's scratchpad needs no answer, and its shell decides how a command is read", async ({
  belay,
  project,
}) => {
  project.write({ '../other/keep': '' })
  const decide = async (tool_name, tool_input) =>
    (await send(belay, 'claude', eventOf(project, 'PreToolUse', { tool_name, tool_input, belay_probe: true })))
      ?.hookSpecificOutput?.permissionDecision
  for (const root of ['/tmp', '/private/tmp'])
    expect(
      await decide('Write', { file_path: `${root}/claude-501/-work-app/s/scratchpad/a.py`, content: '' }),
    ).toBeUndefined()
  for (const [shell, decision] of [
    ['/bin/bash', undefined],
    ['/bin/zsh', 'deny'],
  ]) {
    vi.stubEnv('SHELL', shell)
    expect(await decide('Bash', { command: 'a=(x ../other); rm -rf $a' })).toBe(decision)
  }
})
