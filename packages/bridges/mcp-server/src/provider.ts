import { errorMessage } from '@belay/errors'
import { type Arguments, type Call, imageFormatOf, resolveFootprint } from '@belay/hooks'
import { FOOTPRINT_METHOD } from '@belay/mcp-client'
import type { ToolOutput } from '@belay/tools'
import { isObject, parseArguments, type Tool } from '@belay/tools'
import {
  type CallToolRequestParams,
  type CallToolResult,
  Server,
  type StandardSchemaV1,
} from '@modelcontextprotocol/server'
import { overStdio, type Stdio } from './stdio.ts'
import { IDENTITY, toMcpTool } from './wire.ts'

/** The tools of a provider, and the folder that their relative paths start from. */
export interface ProviderTools {
  tools: ReadonlyMap<string, Tool>
  root: string
  dispose(): Promise<void>
}

interface Params {
  name: string
  arguments?: unknown
}

const PARAMS: StandardSchemaV1<Params> = {
  '~standard': {
    version: 1,
    vendor: 'belay',
    validate: (value) =>
      isObject(value) && typeof value.name === 'string'
        ? { value: { name: value.name, arguments: value.arguments } }
        : { issues: [{ message: '"name" must name a tool' }] },
  },
}

/** Serves tools to the plugin runner. No guard runs here: the runner asks for each footprint, and its guards judge. */
export function serveProvider(open: () => Promise<ProviderTools>, io: Stdio): Promise<void> {
  return overStdio(io, async (transport) => {
    const { tools, root, dispose } = await open()
    const server = new Server(IDENTITY, { capabilities: { tools: {}, experimental: { [FOOTPRINT_METHOD]: {} } } })
    const running = new Set<Promise<unknown>>()

    async function prepare({ name, arguments: sent }: Params): Promise<{ tool: Tool; args: Arguments }> {
      const tool = tools.get(name)
      if (!tool) throw new Error(`This provider has no tool named "${name}".`)
      return { tool, args: await parseArguments(tool, sent) }
    }

    async function execute(params: CallToolRequestParams, id: string, signal: AbortSignal): Promise<CallToolResult> {
      try {
        const { tool, args } = await prepare(params)
        // Pass on the footprint that the guards approved, so the tool can check that the disk still matches it.
        const judged = params._meta?.[FOOTPRINT_METHOD]
        const effects = Array.isArray(judged) ? judged : await tool.footprint?.(args)
        const footprint = resolveFootprint(root, effects ?? [])
        const call: Call = { id, name: tool.name, args, cwd: root, signal, footprint, approved: [] }
        const output = await tool.execute(args, { signal, call, ask: undefined, invoke })
        const {
          text,
          data,
          status,
          images = [],
        }: Exclude<ToolOutput, string> = typeof output === 'string' ? { text: output } : output
        const shown = images.map((bytes) => ({
          type: 'image' as const,
          mimeType: `image/${imageFormatOf(bytes)}`,
          data: bytes.toString('base64'),
        }))
        return { content: [{ type: 'text', text }, ...shown], structuredContent: data, isError: status === 'error' }
      } catch (error) {
        return { content: [{ type: 'text', text: errorMessage(error) }], isError: true }
      }
    }

    server.setRequestHandler('tools/list', () => ({ tools: [...tools.values()].map(toMcpTool) }))
    server.setRequestHandler(FOOTPRINT_METHOD, { params: PARAMS }, async (params) => {
      const { tool, args } = await prepare(params)
      return { footprint: await tool.footprint?.(args) }
    })
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
      const result = execute(params, String(mcpReq.id), mcpReq.signal).finally(() => running.delete(result))
      running.add(result)
      return result
    })

    const ended = new Promise<void>((resolve) => {
      server.onclose = resolve
    }).then(async () => {
      await Promise.all(running)
      await dispose()
    })
    await server.connect(transport)
    return { ended }
  })
}

async function invoke(name: string): Promise<never> {
  throw new Error(`A provider's tool cannot call ${name}: that call would go around the guards.`)
}
