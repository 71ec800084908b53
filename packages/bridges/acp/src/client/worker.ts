import {
  type ClientConnection,
  client,
  PROTOCOL_VERSION,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionNotification,
  type StopReason,
} from '@agentclientprotocol/sdk'
import { errorMessage } from '@belay/errors'
import { BELAY } from '../identity.ts'
import { Calls, type KnownCall } from './calls.ts'
import type { WorkerProcess } from './process.ts'
import type { Review } from './review.ts'

const HANDSHAKE_SECONDS = 120
/** How long a worker gets to end a cancelled turn by itself. */
const CANCEL_MS = 3000
const AUTH_REQUIRED = -32000

export interface Listener {
  onText(text: string): void
  onCall(call: KnownCall): void
}

/** The client's side of one session with another agent. */
export class Worker {
  private readonly connection: ClientConnection
  private readonly calls = new Calls()
  private sessionId = ''
  /** Aborts when the prompt under way is over. Absent between prompts, when updates are only history. */
  private turn: AbortSignal | undefined
  private disconnectReason: string | undefined

  constructor(
    private readonly process: WorkerProcess,
    private readonly review: Review,
    private readonly listener: Listener,
    private readonly signal: AbortSignal,
  ) {
    this.connection = client({ name: BELAY.name })
      .onNotification('session/update', ({ params }) => this.onUpdate(params))
      .onRequest('session/request_permission', ({ params, signal }) => this.answer(params, signal))
      .connect(process.stream)
  }

  /** Initializes the connection, then starts a session or loads an earlier one. Returns the session's id. */
  async open(cwd: string, earlier?: string): Promise<string> {
    const { agent } = this.connection
    const timeoutMessage = `The worker did not answer within ${HANDSHAKE_SECONDS} s. Check that its command starts an ACP agent.`
    const timer = setTimeout(() => this.disconnect(timeoutMessage), HANDSHAKE_SECONDS * 1000)
    const handshake = async (): Promise<string> => {
      const initialized = await agent.request('initialize', {
        protocolVersion: PROTOCOL_VERSION,
        clientInfo: BELAY,
        clientCapabilities: {},
      })
      if (initialized?.protocolVersion !== PROTOCOL_VERSION) {
        throw new Error(
          `it speaks version ${initialized?.protocolVersion} of ACP, and Belay version ${PROTOCOL_VERSION}.`,
        )
      }
      if (earlier === undefined) return (await agent.request('session/new', { cwd, mcpServers: [] })).sessionId
      if (!initialized.agentCapabilities?.loadSession)
        throw new Error('it cannot load a session. Start a new task instead.')
      await agent.request('session/load', { sessionId: earlier, cwd, mcpServers: [] })
      return earlier
    }
    this.sessionId = await this.awaitResponse(handshake(), () => this.disconnect()).finally(() => clearTimeout(timer))
    return this.sessionId
  }

  async prompt(text: string): Promise<StopReason> {
    const { sessionId, connection } = this
    const finished = new AbortController()
    let timer: NodeJS.Timeout | undefined
    this.signal.throwIfAborted()
    this.turn = AbortSignal.any([finished.signal, this.signal])
    try {
      const response = connection.agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] })
      const cancel = (): void => {
        connection.agent.notify('session/cancel', { sessionId }).catch(() => {})
        timer = setTimeout(() => this.disconnect(), CANCEL_MS)
      }
      return (await this.awaitResponse(response, cancel))?.stopReason
    } finally {
      clearTimeout(timer)
      finished.abort()
      this.turn = undefined
    }
  }

  /** Answers pending requests, then stops the worker and its child processes. */
  async close(): Promise<void> {
    await this.review.close()
    // Let the SDK send the last answers before stdin is closed.
    await new Promise((resolve) => setImmediate(resolve))
    await this.process.stop()
    this.connection.close()
  }

  private onUpdate({ sessionId, update }: SessionNotification): void {
    if (sessionId !== this.sessionId || !this.turn) return
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      this.listener.onText(update.content.text)
    }
    if (update.sessionUpdate !== 'tool_call' && update.sessionUpdate !== 'tool_call_update') return
    // An id may be used again, and the new call must not inherit the old one's arguments.
    if (update.sessionUpdate === 'tool_call') this.calls.forget(update.toolCallId)
    const call = this.calls.merge(update)
    if (update.sessionUpdate === 'tool_call') this.listener.onCall(call)
    if (update.status !== 'completed' && update.status !== 'failed') return
    this.calls.forget(call.toolCallId)
    const texts = (call.content ?? []).flatMap((item) =>
      item.type === 'content' && item.content.type === 'text'
        ? item.content.text.replace(/^(`{3,})\w*\n(.*)\n\1$/s, '$2')
        : [],
    )
    this.review.complete(call, { status: update.status === 'completed' ? 'ok' : 'error', text: texts.join('\n') })
  }

  private async answer(
    request: RequestPermissionRequest,
    requestSignal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    if (!this.turn) return { outcome: { outcome: 'cancelled' } }
    // Call ids are unique only within a session, so do not merge in a request from another one.
    const call = (request.sessionId === this.sessionId ? this.calls : new Calls()).merge(request.toolCall)
    return { outcome: await this.review.answer(call, request.options, AbortSignal.any([this.turn, requestSignal])) }
  }

  private disconnect(why = 'The task was interrupted.'): void {
    this.disconnectReason ??= why
    this.connection.close()
  }

  /** Waits for a response, and turns a failure into an error for the user. */
  private async awaitResponse<T>(work: Promise<T>, onAbort: () => void): Promise<T> {
    this.signal.addEventListener('abort', onAbort)
    if (this.signal.aborted) onAbort()
    try {
      return await work
    } catch (error) {
      if (this.disconnectReason) throw new Error(this.disconnectReason)
      if (!this.connection.signal.aborted) throw new Error(`The worker failed: ${describe(error)}`)
      await this.process.stop()
      throw new Error(this.process.exitMessage())
    } finally {
      this.signal.removeEventListener('abort', onAbort)
    }
  }
}

function describe(error: unknown): string {
  if (!(error instanceof RequestError)) return errorMessage(error)
  const details = error.data ? ` ${JSON.stringify(error.data).slice(0, 1000)}` : ''
  const advice = error.code === AUTH_REQUIRED ? ' If it needs a sign-in, run it by itself once.' : ''
  return `${error.message}${details}${advice}`
}
