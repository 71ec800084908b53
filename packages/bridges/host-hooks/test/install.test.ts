import { execFileSync } from 'node:child_process'
import { expect, test } from '#test'
import { commandLine, isHookCommand } from '../src/install/command-line.ts'
import { targetFor } from '../src/install/targets.ts'
import { send } from './events.ts'

const HOSTS = ['claude', 'codex', 'copilot', 'gemini', 'opencode', 'pi']
const OTHER = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint && belay hook claude" }] }'
const COMMENTED = `// mine\n{\n\t"hooks": {\n\t\t"PreToolUse": [\n\t\t\t${OTHER} // keep\n\t\t]\n\t\t/* too */\n\t}\n}\n`

test.for(HOSTS)(
  '%s: install is idempotent and protected, and uninstall leaves nothing',
  async (host, { project, belay }) => {
    for (const scope of [[], ['--user']]) {
      const { file, changed, diff } = JSON.parse((await belay.cli('install', host, '--json', ...scope)).stdout)
      expect([changed, file.startsWith(scope.length ? process.env.HOME : project.root)]).toEqual([true, true])
      expect(diff).toContain(process.execPath)
      expect((await belay.cli('install', host, ...scope)).stdout).toMatch(/^Belay is already installed/)
      const write = {
        session_id: 's',
        cwd: project.root,
        tool_name: 'Write',
        tool_input: { file_path: file, content: '' },
      }
      const reply = await send(belay, 'claude', { ...write, hook_event_name: 'PreToolUse' })
      expect(reply.hookSpecificOutput.permissionDecision).toBe('ask')
      await belay.cli('uninstall', host, ...scope)
      expect(project.exists(file)).toBe(false)
    }
    expect(project.tree()).toEqual({})
  },
)

test.for([
  Buffer.from(COMMENTED),
  Buffer.from(`\ufeff${COMMENTED.replaceAll('\n', '\r\n')}`),
  Buffer.from(`\ufeff${COMMENTED}`, 'utf16le'),
  Buffer.from('{"model":"x"}'),
  Buffer.from('{\n  "model": "x", // why\n}\n'),
])('other settings survive install and uninstall byte for byte: %#', async (bytes, { project, belay }) => {
  project.write({ '.claude/settings.local.json': bytes })
  const { stdout } = await belay.cli('install', 'claude')
  expect(stdout).toContain('"onFailure": "block"')
  expect(stdout.includes('do not run yet')).toBe(bytes.includes('/'))
  await belay.cli('uninstall', 'claude')
  expect(project.bytes('.claude/settings.local.json')).toEqual(bytes)
})

test.for([
  ['claude', '.claude/settings.local.json', '{\n"hooks": {\n'],
  ['codex', '.codex/hooks.json', '{"hooks": {"Stop": 1}}'],
  ['gemini', '.gemini/settings.json', '[]'],
  ['opencode', '.opencode/plugins/belay.js', 'export const Mine = 1'],
  ['pi', '.pi/extensions/belay.js', 'export default () => {}'],
  ['copilot', '.github/hooks/belay.json', '{"hooks":{"preToolUse":[{"bash":"lint"}]}}'],
])('%s: a file that cannot be changed is left alone', async ([host, file, text], { project, belay }) => {
  project.write({ [file]: text })
  const { code, stderr } = await belay.cli('install', host)
  expect([code, project.read(file)]).toEqual([2, text])
  expect(stderr).toContain(`${project.path(file)} was left as it is`)
})

test('a Belay that has moved replaces its old entries', () => {
  const target = targetFor('gemini')
  const at = (text, folder) => target.install(text, ['node', `${folder}/belay.cjs`, 'hook', 'gemini'])
  expect(at(at(undefined, '/old'), '/new')).toBe(at(undefined, '/new'))
})

test('a path stays one word in the command', () => {
  const path = `/it's a $HOME; \`x\`/belay.cjs`
  expect(execFileSync('sh', ['-c', commandLine(['printf', '%s', path], 'posix')]).toString()).toBe(path)
  expect(commandLine(["C:\\it's\\node.exe", 'hook'], 'powershell')).toBe("& 'C:\\it''s\\node.exe' hook")
  for (const shell of ['posix', 'powershell']) {
    expect(isHookCommand(commandLine(['node', path, 'hook', 'codex'], shell), 'codex')).toBe(true)
  }
})

test('doctor tells a refused probe from one that passes or fails', async ({ project, belay }) => {
  const finding = async () =>
    JSON.parse((await belay.cli('doctor', '--json')).stdout).find(({ name }) => name === 'claude')
  expect(await finding()).toBeUndefined()
  await belay.cli('install', 'claude')
  expect(await finding()).toMatchObject({ status: 'ok', text: expect.stringContaining('the hook works') })

  const through = (script) => {
    project.write({ '../belay': script })
    project.write({
      '.claude/settings.local.json': targetFor('claude').install(undefined, [
        'sh',
        project.path('../belay'),
        'hook',
        'claude',
      ]),
    })
    return finding()
  }
  expect(await through('true')).toMatchObject({ status: 'failed', text: expect.stringContaining('let through') })
  expect((await through('echo Welcome')).text).toContain('prints more than its reply')
  expect((await through('exit 1')).text).toContain('command fails')
})
