import { errorMessage } from '@belay/errors'
import type {} from '@belay/tools'
import { Server, type ServerContext, type Transport } from '@modelcontextprotocol/server'
import type { Context } from 'cordis'
import { askerFor } from './elicit.ts'
import type { RunningServer } from './stdio.ts'
import { IDENTITY, toMcpResult, toMcpTool } from './wire.ts'

const PROGRESS_MS = 1000
const START_DELAY_MS = 100

/** What the bridge needs from whoever runs it. */
export interface Host {
  /** Starts a runtime with a session of its own. */
  open(): Promise<{ ctx: Context; dispose(): Promise<void> }>
  warn(text: string): void
}

/** Gives the client at the other end of `transport` a runtime, until the transport closes. */
export async function serveSession(host: Host, transport: Transport): Promise<RunningServer> {
  const runtime = await host.open()
  const { tools, session } = runtime.ctx
  const { call } = tools
  const server = new Server(IDENTITY, {
    capabilities: { tools: { listChanged: true } },
    instructions: `These tools work in ${session.store.workspace}. A refusal says why, and what to do instead.`,
    debouncedNotificationMethods: ['notifications/tools/list_changed'],
  })
  const report = (error: unknown): void => host.warn(errorMessage(error))
  server.onerror = report

  // Start the session shortly after the handshake, so that it delays neither that nor the first tools/list.
  let starting: Promise<string[]> | undefined
  const start = (): Promise<string[]> => (starting ??= session.start())
  let startTimer: NodeJS.Timeout | undefined
  server.oninitialized = () => {
    startTimer ??= setTimeout(() => start().catch(report), START_DELAY_MS)
  }

  let listed = false
  server.setRequestHandler('tools/list', async (_, { mcpReq }) => {
    await tools.discover(mcpReq.signal)
    listed = true
    return { tools: tools.list().map(toMcpTool) }
  })
  const unsubscribe = runtime.ctx.on('tools/change', () => {
    if (listed) server.sendToolListChanged().catch(report)
  })

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const progress = reportProgress(mcpReq, params.name)
    try {
      const startNotes = await start().catch(() => [])
      const result = await call(params.name, params.arguments, {
        signal: mcpReq.signal,
        ask: askerFor(server, mcpReq.id),
      })
      // MCP can reach the model only through results, so the plugins' start-up notes go with the first one.
      const notes = mcpReq.signal.aborted ? [] : startNotes.splice(0)
      return toMcpResult(notes.length > 0 ? { ...result, text: [result.text, ...notes].join('\n\n') } : result)
    } finally {
      clearInterval(progress)
    }
  })

  const ended = new Promise<void>((resolve) => {
    server.onclose = resolve
  }).then(() => {
    clearTimeout(startTimer)
    unsubscribe()
    return runtime.dispose()
  })
  await server.connect(transport)
  return { ended }
}

/** Tells a client that asked for progress how long the call has run, which also keeps it from giving up. */
function reportProgress(request: ServerContext['mcpReq'], tool: string): NodeJS.Timeout | undefined {
  const progressToken = request._meta?.progressToken
  if (progressToken === undefined) return undefined
  let progress = 0
  return setInterval(() => {
    if (request.signal.aborted) return
    progress++
    const params = { progressToken, progress, message: `${tool} has been under way for ${progress} s` }
    // A client that has gone is noticed by its transport.
    request.notify({ method: 'notifications/progress', params }).catch(() => {})
  }, PROGRESS_MS)
}
