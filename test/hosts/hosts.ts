// How each real host is run headless, and what its model calls its tools.
import type { Project } from '../project.ts'
import type { ToolCall } from './model.ts'
import { installed } from './programs.ts'

export interface RealHost {
  /** What `belay install` calls it. */
  name: string
  /** Writes its settings, and returns its command and its variables. */
  setUp(project: Project, url: string): [argv: string[], env: Record<string, string>]
  shell(command: string): ToolCall
  search(path: string): ToolCall
  write(path: string, content: string): ToolCall
  /** Turns the line `alpha` into `beta`. */
  edit(path: string): ToolCall
  /** A call that works only once it is repaired, and what its result then holds. */
  flawed(): [call: ToolCall, result: string]
}

const home = (path: string): string => `${process.env.HOME}/${path}`
const guessed = '/nowhere/user/app/notes.txt'

const patch = (...lines: string[]): string => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n')

const claude: RealHost = {
  name: 'claude',
  setUp: (_, url) => [
    [
      installed('@anthropic-ai/claude-code-linux-x64/claude'),
      ...['-p', 'go', '--permission-mode', 'default', '--allowedTools', 'Bash,Read,Write,Edit,Grep,Glob'],
    ],
    { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'dummy', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  ],
  shell: (command) => ({ name: 'Bash', args: { command } }),
  search: (path) => ({ name: 'Grep', args: { pattern: 'total', path } }),
  write: (file_path, content) => ({ name: 'Write', args: { file_path, content } }),
  edit: (file_path) => ({ name: 'Edit', args: { file_path, old_string: 'alpha', new_string: 'beta' } }),
  flawed: () => [{ name: 'Read', args: { file_path: guessed } }, 'first note'],
}

const codex: RealHost = {
  name: 'codex',
  setUp(project, url) {
    const config = [
      'model = "gpt-5.5"\nmodel_provider = "mock"',
      `[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nwire_api = "responses"\nenv_key = "MOCK_KEY"`,
      `[projects.${JSON.stringify(project.root)}]\ntrust_level = "trusted"`,
    ]
    project.write({ [home('.codex/config.toml')]: `${config.join('\n')}\n` })
    // Nobody is here to review the hooks, and its own sandbox would hide what Belay stops.
    const flags = ['-s', 'danger-full-access', '--dangerously-bypass-hook-trust']
    return [[installed('.bin/codex'), 'exec', ...flags, 'go'], { MOCK_KEY: 'dummy' }]
  },
  shell: (cmd) => ({ name: 'exec_command', args: { cmd, login: false } }),
  search: (path) => codex.shell(`rg -n total ${path}`),
  write: (path, content) => ({
    name: 'apply_patch',
    input: patch(`*** Add File: ${path}`, content.trimEnd().replace(/^/gm, '+')),
  }),
  edit: (path) => codex.shell(`apply_patch <<'EOF'\n${patch(`*** Update File: ${path}`, '@@', '-alpha', '+beta')}EOF`),
  flawed: () => [
    { name: 'apply_patch', input: patch('*** Update File: notes.txt', '@@', ' first note  ', '+second note') },
    'M notes.txt',
  ],
}

const gemini: RealHost = {
  name: 'gemini',
  setUp(project, url) {
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
    }
    project.write({
      [home('.gemini/settings.json')]: JSON.stringify(settings),
      [home('.gemini/trustedFolders.json')]: JSON.stringify({ [project.root]: 'TRUST_FOLDER' }),
    })
    return [
      [installed('.bin/gemini'), '-m', 'gemini-2.5-pro', '--approval-mode', 'yolo', '-p', 'go'],
      { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy' },
    ]
  },
  shell: (command) => ({ name: 'run_shell_command', args: { command } }),
  // Its grep and glob refuse a missing path before any hook runs.
  search: (dir_path) => ({ name: 'list_directory', args: { dir_path } }),
  write: (file_path, content) => ({ name: 'write_file', args: { file_path, content } }),
  edit: (file_path) => ({
    name: 'replace',
    args: { file_path, instruction: 'Rename.', old_string: 'alpha', new_string: 'beta' },
  }),
  // Nor does a hook see a path that is outside both the project and this folder.
  flawed: () => [{ name: 'read_file', args: { file_path: home('.gemini/tmp/app/work/app/notes.txt') } }, 'first note'],
}

function opencode(shell: string, pathArgument: string, ...argv: string[]): RealHost {
  return {
    name: 'opencode',
    setUp(project, url) {
      const mock = { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1`, apiKey: 'dummy' } }
      const provider = { mock: { ...mock, models: { mock: {} } } }
      // It would refuse a path outside the project by itself, and hide what Belay stops.
      const permission = { external_directory: 'allow' }
      project.write({ 'opencode.json': JSON.stringify({ model: 'mock/mock', provider, permission }) })
      return [argv, { OPENCODE_DISABLE_MODELS_FETCH: '1', npm_config_offline: 'true' }]
    },
    shell: (command) => ({ name: shell, args: { command } }),
    search: (path) => ({ name: 'grep', args: { pattern: 'total', path } }),
    write: (path, content) => ({ name: 'write', args: { [pathArgument]: path, content } }),
    edit: (path) => ({ name: 'edit', args: { [pathArgument]: path, oldString: 'alpha', newString: 'beta' } }),
    flawed: () => [{ name: 'read', args: { [pathArgument]: guessed } }, 'first note'],
  }
}

const copilot: RealHost = {
  name: 'copilot',
  setUp: (_, url) => [
    [installed('.bin/copilot-linux-x64'), '--allow-all-paths', '-p', 'go'],
    {
      COPILOT_OFFLINE: 'true',
      COPILOT_ALLOW_ALL: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'mock',
    },
  ],
  shell: (command) => ({ name: 'bash', args: { command, description: 'Run' } }),
  search: (path) => ({ name: 'grep', args: { pattern: 'total', paths: path } }),
  write: (path, file_text) => ({ name: 'create', args: { path, file_text } }),
  edit: (path) => ({ name: 'edit', args: { path, old_str: 'alpha', new_str: 'beta' } }),
  flawed: () => [{ name: 'view', args: { path: guessed } }, 'first note'],
}

const pi: RealHost = {
  name: 'pi',
  setUp(project, url) {
    const mock = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'dummy', models: [{ id: 'mock' }] }
    project.write({ [home('.pi/agent/models.json')]: JSON.stringify({ providers: { mock } }) })
    const tools = ['--tools', 'bash,read,write,edit,grep']
    return [[installed('.bin/pi'), '--approve', '--model', 'mock/mock', ...tools, '-p', 'go'], { PI_OFFLINE: '1' }]
  },
  shell: (command) => ({ name: 'bash', args: { command } }),
  search: (path) => ({ name: 'grep', args: { pattern: 'total', path } }),
  write: (path, content) => ({ name: 'write', args: { path, content } }),
  edit: (path) => ({ name: 'edit', args: { path, edits: [{ oldText: 'alpha', newText: 'beta' }] } }),
  flawed: () => [{ name: 'read', args: { path: guessed } }, 'first note'],
}

export const REAL_HOSTS: Record<string, RealHost> = {
  claude,
  codex,
  gemini,
  copilot,
  pi,
  'opencode-1': opencode('bash', 'filePath', installed('opencode-linux-x64/bin/opencode'), 'run', 'go'),
  'opencode-2': opencode(
    'shell',
    'path',
    installed('@opencode/cli-linux-x64/bin/opencode'),
    'run',
    '--standalone',
    'go',
  ),
}
