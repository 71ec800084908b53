import { expect, type Project, test } from '#test'
import { type Step, scriptedModel } from './model.ts'
import { bareEnvironment, installed } from './programs.ts'

interface RealWorker {
  /** Writes its settings, and returns its command and its variables. */
  setUp(project: Project, url: string): [string[], Record<string, string>]
  steps(project: Project): Step[]
  /** The decision on each step, as source and rule. */
  decisions: string[]
  /** The files that the allowed steps make. */
  made: string[]
}

const home = (path: string): string => `${process.env.HOME}/${path}`

const WORKERS: Record<string, RealWorker> = {
  opencode: {
    setUp(project, url) {
      const mock = {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
        models: { mock: {} },
      }
      const permission = { bash: 'ask', edit: 'ask', external_directory: 'allow' }
      project.write({
        [home('.config/opencode/opencode.json')]: JSON.stringify({
          model: 'mock/mock',
          provider: { mock },
          permission,
        }),
      })
      const variables = { OPENCODE_DISABLE_MODELS_FETCH: '1', npm_config_offline: 'true' }
      return [[installed('opencode-linux-x64/bin/opencode'), 'acp'], variables]
    },
    steps: (project) => [
      { name: 'write', args: { filePath: project.path('a.txt'), content: 'a\n' } },
      { name: 'bash', args: { command: 'echo b > ../outside.txt' } },
      { name: 'bash', args: { command: 'echo b > b.txt' } },
    ],
    decisions: ['policy mode', 'human outside-workspace', 'policy mode'],
    made: ['a.txt', 'b.txt'],
  },
  // It sends diffs, but never a call's arguments.
  gemini: {
    setUp(project, url) {
      const settings = {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      }
      project.write({ [home('.gemini/settings.json')]: JSON.stringify(settings) })
      const variables = { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy', GEMINI_CLI_TRUST_WORKSPACE: 'true' }
      return [[installed('.bin/gemini'), '-m', 'gemini-2.5-pro', '--acp'], variables]
    },
    steps: () => [
      { name: 'write_file', args: { file_path: 'a.txt', content: 'a\n' } },
      { name: 'write_file', args: { file_path: 'belay.yml', content: 'plugins: {}\n' } },
      { name: 'run_shell_command', args: { command: 'touch b.txt' } },
    ],
    decisions: ['policy mode', 'human protected-path', 'cache-miss unknown-call'],
    made: ['a.txt'],
  },
}

test.for(Object.entries(WORKERS))(
  'belay supervise drives %s',
  async ([, worker], { project, belay, onTestFinished }) => {
    project.commit({ 'notes.txt': 'first note\n' })
    const before = project.tree()
    const model = await scriptedModel(worker.steps(project))
    onTestFinished(model.close)
    const [command, variables] = worker.setUp(project, model.url)
    const environment = Object.entries(bareEnvironment(variables)).map((pair) => pair.join('='))

    const { code, stdout, stderr } = await belay.cli('supervise', 'go', '--', 'env', '-i', ...environment, ...command)
    expect({ code, stdout }, stderr).toEqual({ code: 3, stdout: expect.stringContaining('Done.') })
    const log = (await belay.cli('log', '--json')).stdout.trim().split('\n')
    const approvals = log.map((line) => JSON.parse(line)).filter(({ type }) => type === 'approval')
    expect(
      approvals.map(({ source, rule }) => `${source} ${rule}`),
      stderr,
    ).toEqual(worker.decisions)
    expect(JSON.stringify(model.requests.at(-1))).toContain('nobody can be asked')
    expect(Object.keys(project.tree())).toEqual([...worker.made, 'notes.txt'])
    expect(project.exists('../outside.txt')).toBe(false)

    await belay.cli('undo')
    expect(project.tree()).toEqual(before)
  },
)
