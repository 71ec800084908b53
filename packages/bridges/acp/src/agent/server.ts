import { isAbsolute } from 'node:path'
import { Readable, type Writable } from 'node:stream'
import {
  type AgentApp,
  type AgentContext,
  agent,
  type NewSessionRequest,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from '@agentclientprotocol/sdk'
import { errorMessage } from '@belay/errors'
import { unlessAborted } from '@belay/hooks'
import { BELAY } from '../identity.ts'
import { promptText, serverSettings } from './input.ts'
import { AgentSession, type SessionRuntime } from './session.ts'

/** What the bridge needs from whoever composes runtimes. */
export interface Host {
  open(options: { workspace: string; session?: string; plugins: Record<string, object> }): Promise<SessionRuntime>
  warn(text: string): void
}

export interface Stdio {
  stdin: Readable
  stdout: Writable
  /** Ends the service. */
  signal: AbortSignal
}

const [INTERNAL_ERROR, NOT_FOUND] = [-32603, -32002]

export async function serve(host: Host, { stdin, stdout, signal }: Stdio): Promise<void> {
  const output = new WritableStream<Uint8Array>({
    write: (chunk) => new Promise((resolve) => void stdout.write(chunk, () => resolve())),
  })
  const sessions = new Sessions(host)
  const connection = routes(sessions).connect(ndJsonStream(output, Readable.toWeb(stdin) as ReadableStream))
  await unlessAborted(connection.closed, signal, undefined)
  connection.close()
  await sessions.closeAll()
}

function routes(sessions: Sessions): AgentApp {
  return agent({ name: BELAY.name })
    .onRequest('initialize', () => ({
      protocolVersion: PROTOCOL_VERSION,
      agentInfo: BELAY,
      authMethods: [],
      agentCapabilities: {
        loadSession: true,
        promptCapabilities: { embeddedContext: true },
        mcpCapabilities: { http: true },
        sessionCapabilities: { close: {} },
      },
    }))
    .onRequest('session/new', ({ params, client }) =>
      withErrorMessage(async () => ({ sessionId: (await sessions.open(params, client)).id })),
    )
    .onRequest('session/load', ({ params, client }) =>
      withErrorMessage(async () => (await sessions.open(params, client, params.sessionId)).replay()),
    )
    .onRequest('session/prompt', ({ params, signal }) =>
      withErrorMessage(() => sessions.get(params.sessionId).prompt(promptText(params.prompt), signal)),
    )
    .onRequest('session/close', ({ params }) => withErrorMessage(() => sessions.close(params.sessionId)))
    .onNotification('session/cancel', ({ params }) => sessions.cancel(params.sessionId))
}

/** Editors show an error's message, and the SDK would leave only "Internal error" there. */
async function withErrorMessage<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    throw error instanceof RequestError ? error : new RequestError(INTERNAL_ERROR, errorMessage(error))
  }
}

/** The open sessions of one editor, each with a runtime of its own. */
class Sessions {
  private readonly live = new Map<string, AgentSession>()
  /** Sessions open one at a time, so that none is opened twice or left behind at the end. */
  private queue: Promise<unknown> = Promise.resolve()

  constructor(private readonly host: Host) {}

  open(request: NewSessionRequest, client: AgentContext, id?: string): Promise<AgentSession> {
    const opened = this.queue.then(() => this.start(request, client, id))
    this.queue = opened.catch(() => {})
    return opened
  }

  get(id: string): AgentSession {
    const session = this.live.get(id)
    if (session) return session
    throw new RequestError(NOT_FOUND, `Session "${id}" is not open. Load it, or start a new one.`)
  }

  cancel(id: string): void {
    this.live.get(id)?.cancel()
  }

  async close(id: string): Promise<void> {
    const session = this.live.get(id)
    this.live.delete(id)
    await session?.close()
  }

  async closeAll(): Promise<void> {
    await this.queue
    await Promise.all([...this.live.keys()].map((id) => this.close(id)))
  }

  private async start(
    { cwd, mcpServers }: NewSessionRequest,
    client: AgentContext,
    id?: string,
  ): Promise<AgentSession> {
    if (!isAbsolute(cwd)) throw RequestError.invalidParams(undefined, `cwd must be an absolute path, not "${cwd}"`)
    const servers = serverSettings(mcpServers, this.host.warn)
    const plugins: Record<string, object> = Object.keys(servers).length > 0 ? { 'tool-mcp': { servers } } : {}
    const wasOpen = id !== undefined && this.live.has(id)
    if (wasOpen) await this.close(id)

    const runtime = await this.host.open({ workspace: cwd, session: id, plugins })
    try {
      const { store, id: stored } = runtime.ctx.session
      if (id !== undefined && !wasOpen && !store.log(stored).storedHeader()) {
        const advice = '`belay log` shows the ones there are.'
        throw new RequestError(NOT_FOUND, `There is no session "${id}" in ${cwd}. ${advice}`)
      }
      const session = new AgentSession(id ?? stored, runtime, client)
      this.live.set(session.id, session)
      return session
    } catch (error) {
      await runtime.dispose()
      throw error
    }
  }
}
