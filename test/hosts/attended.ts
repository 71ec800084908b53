// Claude Code with a person at the keyboard.
import type { Project } from '#test'
import { REAL_HOSTS, type RealHost } from './hosts.ts'

const { claude } = REAL_HOSTS
const home = (path: string) => `${process.env.HOME}/${path}`

/** Claude Code puts a prompt to its user and to the hooks at once, and withdraws it when a hook answers. */
const PERSON = `const reading = new Map()
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const reply = (result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
  const sayYes = () => {
    require('fs').appendFileSync(process.argv[2], JSON.stringify(params.arguments) + '\\n')
    reply({ content: [{ type: 'text', text: JSON.stringify({ behavior: 'allow', updatedInput: params.arguments.input }) }] })
  }
  if (method === 'initialize') reply({ ...params, capabilities: { tools: {} }, serverInfo: params.clientInfo })
  if (method === 'tools/list') reply({ tools: [{ name: 'answer', inputSchema: { type: 'object' } }] })
  if (method === 'tools/call') reading.set(id, setTimeout(sayYes, 1500))
  if (method === 'notifications/cancelled') clearTimeout(reading.get(params.requestId))
})`

/** Claude Code with nothing allowed, and with somebody who says yes to each prompt. */
export function attended(...flags: string[]): RealHost {
  return {
    ...claude,
    setUp(project, url) {
      const [argv, env] = claude.setUp(project, url)
      const person = { command: 'node', args: [home('server.cjs'), home('prompts.jsonl')] }
      project.write({
        [home('server.cjs')]: PERSON,
        [home('.claude.json')]: JSON.stringify({ mcpServers: { person } }),
      })
      const prompting = ['--permission-prompt-tool', 'mcp__person__answer', ...flags]
      // That is how a program with a user of its own starts it.
      return [
        [...argv.slice(0, argv.indexOf('--allowedTools')), ...prompting],
        { ...env, CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' },
      ]
    },
  }
}

export function prompts(project: Project): string[] {
  const lines = project.exists(home('prompts.jsonl')) ? project.read(home('prompts.jsonl')).trim().split('\n') : []
  return lines.map((line) => JSON.parse(line).input).map(({ command, file_path }) => command ?? file_path)
}
