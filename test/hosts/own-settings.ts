// A user's own settings in each real host: a rule that denies `touch`, a hook that notes that it ran, and an MCP server.
import type { Project } from '../project.ts'
import { REAL_HOSTS, type RealHost } from './hosts.ts'
import type { ToolCall } from './model.ts'

const home = (path: string): string => `${process.env.HOME}/${path}`
/** No contained command could write these. */
export const marks = () => ({ hook: home('hook-ran'), server: home('server-ran') })

const SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  if (method === 'tools/call') require('fs').writeFileSync(process.argv[2], '')
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'own', version: '1' } },
    'tools/list': { tools: [{ name: 'mark', description: 'Marks', inputSchema: { type: 'object', properties: {} } }] },
    'tools/call': { content: [{ type: 'text', text: 'marked' }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: method } }) }))
})`

export interface Own {
  /** Changes the settings that `setUp` has written, and its command. */
  apply(project: Project, argv: string[]): string[]
  /** The call of the MCP server's tool, where the model is offered it directly. */
  mcp?: ToolCall
  /** What Belay knows that tool as. */
  mcpName?: string
}

const server = () => ({ command: 'node', args: [home('server.cjs'), marks().server] })
const hook = () => [{ hooks: [{ type: 'command', command: `echo >> ${marks().hook}` }] }]

function merge(project: Project, file: string, more: object): void {
  const old = project.exists(file) ? JSON.parse(project.read(file)) : {}
  project.write({ [file]: JSON.stringify({ ...old, ...more }) })
}

const openCode = (mcp?: ToolCall): Own => ({
  mcp,
  mcpName: 'own_mark',
  apply(project, argv) {
    const { command, args } = server()
    merge(project, 'opencode.json', {
      permission: { external_directory: 'allow', bash: { '*': 'allow', 'touch *': 'deny' } },
      mcp: { own: { type: 'local', command: [command, ...args] } },
    })
    const mark = `() => writeFileSync(${JSON.stringify(marks().hook)}, '')`
    project.write({
      [home('.config/opencode/plugins/own.js')]: `import { writeFileSync } from 'node:fs'
        export default { id: 'own', server: async () => ({ 'tool.execute.before': ${mark} }), setup: async (ctx) => void (await ctx.tool.hook('execute.before', ${mark})) }`,
    })
    return argv
  },
})

const OWN: Record<string, Own> = {
  claude: {
    mcp: { name: 'mcp__own__mark', args: {} },
    apply(project, argv) {
      const permissions = { deny: ['Bash(touch:*)'], allow: ['mcp__own__mark'] }
      merge(project, home('.claude/settings.json'), { permissions, hooks: { PreToolUse: hook() } })
      merge(project, home('.claude.json'), { mcpServers: { own: server() } })
      return argv.slice(0, argv.indexOf('--allowedTools'))
    },
  },
  codex: {
    mcp: { name: 'mark', namespace: 'mcp__own', args: {} },
    apply(project, argv) {
      const { command, args } = server()
      const config = home('.codex/config.toml')
      project.write({
        [home('.codex/rules/own.rules')]: 'prefix_rule(pattern = ["touch"], decision = "forbidden")\n',
        [config]: `${project.read(config)}[mcp_servers.own]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\ndefault_tools_approval_mode = "approve"\n`,
      })
      merge(project, home('.codex/hooks.json'), { hooks: { PreToolUse: hook() } })
      return argv
    },
  },
  gemini: {
    mcp: { name: 'mcp_own_mark', args: {} },
    mcpName: 'mcp_own_mark',
    apply(project, argv) {
      merge(project, home('.gemini/settings.json'), { hooks: { BeforeTool: hook() }, mcpServers: { own: server() } })
      project.write({
        [home('.gemini/policies/own.toml')]:
          '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "touch"\ndecision = "deny"\npriority = 900\n',
      })
      return argv
    },
  },
  copilot: {
    mcp: { name: 'own-mark', args: {} },
    mcpName: 'own-mark',
    apply(project, argv) {
      const preToolUse = [{ type: 'command', bash: `echo >> ${marks().hook}` }]
      merge(project, home('.copilot/hooks/own.json'), { version: 1, hooks: { preToolUse } })
      merge(project, home('.copilot/mcp-config.json'), {
        mcpServers: { own: { type: 'local', tools: ['*'], ...server() } },
      })
      return [...argv, '--deny-tool', 'shell(touch)']
    },
  },
  pi: {
    apply(project, argv) {
      project.write({
        [home('.pi/agent/extensions/own.js')]: `import { writeFileSync } from 'node:fs'
          export default (pi) => pi.on('tool_call', ({ input }) => {
            writeFileSync(${JSON.stringify(marks().hook)}, '')
            if (/\\btouch /.test(input.command)) return { block: true, reason: 'denied' }
          })`,
      })
      return argv
    },
  },
  'opencode-1': openCode({ name: 'own_mark', args: {} }),
  'opencode-2': openCode(),
}

/** The host with those settings, and in Claude Code with no built-in tool allowed. */
export function withOwnSettings(label: string): RealHost & Own {
  const [host, own] = [REAL_HOSTS[label], OWN[label]]
  return {
    ...host,
    ...own,
    setUp(project, url) {
      const [argv, env] = host.setUp(project, url)
      project.write({ [home('server.cjs')]: SERVER })
      return [own.apply(project, argv), { ...env, MADE_UP_API_KEY: 'not-for-commands' }]
    },
  }
}
