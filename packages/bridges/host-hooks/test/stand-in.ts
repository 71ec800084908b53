// Sends a host's events to Belay, and runs its commands as that host does. `npm run test:hosts` has the real ones.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { quote } from '@belay/shell-syntax'
import { type Belay, test as base, finished, needs, type Project, vi } from '#test'
import { send } from './events.ts'

export const home = (name: string) => `${process.env.HOME}/${name}`

abstract class StandIn {
  abstract readonly name: string
  shell = 'bash'

  constructor(
    protected readonly belay: Belay,
    protected readonly project: Project,
  ) {}

  async install(...flags: string[]) {
    const { code, stdout, stderr } = await finished(this.belay.spawn('install', this.name, ...flags))
    if (code !== 0) throw new Error(stderr)
    return stdout
  }

  event(hook_event_name: string, more = {}) {
    return send(this.belay, this.name, { hook_event_name, session_id: 's', cwd: this.project.root, ...more })
  }

  protected start([program, ...args]: string[], env = {}) {
    return spawn(program, args, { cwd: this.project.root, env: { ...process.env, ...env }, detached: true })
  }
}

class Claude extends StandIn {
  readonly name = 'claude'
  wrapper = ''

  async install(...flags: string[]) {
    const output = await super.install(...flags)
    this.wrapper = JSON.parse(this.project.read('.claude/settings.local.json')).env?.CLAUDE_CODE_SHELL_PREFIX
    vi.stubEnv('CLAUDE_CODE_SHELL_PREFIX', this.wrapper)
    return output
  }

  /** Announces a call, and says whether Belay then answers its prompt. */
  async announce(tool_name: string, tool_input: object, more = {}) {
    const call = { tool_name, tool_input, permission_mode: 'default', ...more }
    const tool_use_id = randomUUID()
    const before = await this.event('PreToolUse', { ...call, tool_use_id })
    const permit = await this.event('PermissionRequest', { permission_suggestions: [], ...call })
    const end = (tool_response = {}) => this.event('PostToolUse', { ...call, tool_use_id, tool_response })
    return { ...before?.hookSpecificOutput, isAnswered: permit?.hookSpecificOutput.decision.behavior === 'allow', end }
  }

  /** Gives the wrapper the script that Claude Code makes of a command. */
  spawn(command: string) {
    const noted = `${process.env.TMPDIR}/claude-0000-cwd`
    const script = `eval '${command.replaceAll("'", `'"'"'`)}' && pwd -P >| ${quote(noted)}`
    return this.start([this.wrapper, script], { SHELL: this.shell, CLAUDE_CODE_SESSION_ID: 's' })
  }

  execute(command: string, input = '') {
    const child = this.spawn(command)
    child.stdin.on('error', () => {}).end(input)
    return finished(child)
  }

  /** Claude Code puts its prefix before hooks and MCP servers too. */
  runHook(command: string) {
    return finished(this.start([this.wrapper, command], { CLAUDE_PROJECT_DIR: this.project.root }))
  }

  /** A whole call, with a yes to any prompt. */
  async run(command: string, input = '') {
    const { end, ...announced } = await this.announce('Bash', { command })
    const { code, stdout, stderr } = await this.execute(command, input)
    const after = await end({ stdout, stderr })
    return { ...announced, code, stdout, stderr, told: after?.hookSpecificOutput?.additionalContext ?? '' }
  }
}

class Gemini extends StandIn {
  readonly name = 'gemini'

  /** The command as Belay has rewritten it. */
  async announce(command: string) {
    const reply = await this.event('BeforeTool', { tool_name: 'run_shell_command', tool_input: { command } })
    return reply?.reason ?? reply?.hookSpecificOutput?.tool_input.command ?? command
  }

  execute(line: string, input = '') {
    const child = this.start([this.shell, '-c', line])
    child.stdin.on('error', () => {}).end(input)
    return finished(child)
  }

  async run(command: string, input = '') {
    return this.execute(await this.announce(command), input)
  }
}

export const test = base.extend<{ sandboxed: undefined; claude: Claude; gemini: Gemini }>({
  sandboxed: async ({ skip, project: _ }, use) => {
    needs(skip, process.platform === 'darwin' ? 'sandbox-exec' : 'bwrap')
    vi.stubEnv('BELAY_SANDBOX', 'auto')
    await use(undefined)
  },
  claude: ({ belay, project, sandboxed: _ }, use) => use(new Claude(belay, project)),
  gemini: ({ belay, project, sandboxed: _ }, use) => use(new Gemini(belay, project)),
})
