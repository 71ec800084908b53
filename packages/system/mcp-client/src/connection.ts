import { setTimeout as sleep } from 'node:timers/promises'
import { errorMessage } from '@belay/errors'
import { type Arguments, unlessAborted } from '@belay/hooks'
import { isObject } from '@belay/tools'
import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type StandardSchemaV1,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import manifest from '../../../../package.json' with { type: 'json' }
import { type Endpoint, expand } from './endpoint.ts'
import { type Listing, type RemoteTool, readListing } from './listing.ts'
import { ProcessTransport } from './process-transport.ts'
import { type RemoteResult, readResult } from './result.ts'

const MAX_PAGES = 1000
const PING_MS = 5000
const TERMINATE_SESSION_MS = 1000

/** The SDK's own schemas would refuse a whole list for one bad entry. */
const ANY_OBJECT: StandardSchemaV1<Record<string, unknown>> = {
  '~standard': { version: 1, vendor: 'belay', validate: (value) => ({ value: isObject(value) ? value : {} }) },
}

export interface ConnectOptions {
  /** Gives up on the handshake. */
  signal: AbortSignal
  /** How long the server may take over a request. */
  timeoutMs: number
  resetTimeoutOnProgress?: boolean
  onToolsChanged?(): void
}

/** The outcome of a call. `lost` means that it was sent and no response came. */
export type CallOutcome = RemoteResult & { lost?: true }

/** One connection to one server. It is never reopened, so a request cannot be sent twice. */
export class Connection {
  /** Settles with the cause once the connection has ended, whichever side ended it. */
  readonly closed: Promise<string>
  private readonly client = new Client({ name: 'belay', version: manifest.version })
  private readonly transport: ProcessTransport | StreamableHTTPClientTransport
  private closeReason: string | undefined
  private probing = false

  private constructor(
    endpoint: Endpoint,
    private readonly options: ConnectOptions,
  ) {
    this.transport = 'url' in endpoint ? httpTransport(endpoint.url, endpoint.headers) : new ProcessTransport(endpoint)
    this.client.setNotificationHandler('notifications/tools/list_changed', () => options.onToolsChanged?.())
    this.closed = new Promise((resolve) => {
      this.client.onclose = () => {
        this.closeReason ??=
          (this.transport instanceof ProcessTransport && this.transport.cause) || 'it was disconnected'
        resolve(this.withStderr(this.closeReason))
      }
    })
  }

  static async open(endpoint: Endpoint, options: ConnectOptions): Promise<Connection> {
    const { signal, timeoutMs } = options
    signal.throwIfAborted()
    const connection = new Connection(endpoint, options)
    const { client, transport } = connection
    // The SDK's timeout covers only requests, and the handshake includes other steps.
    const limit = new AbortController()
    const timer = setTimeout(() => limit.abort(), timeoutMs)
    try {
      const connected = client.connect(transport, { timeout: timeoutMs }).then(() => true)
      if (!(await unlessAborted(connected, AbortSignal.any([signal, limit.signal]), false))) {
        throw new SdkError(SdkErrorCode.RequestTimeout, 'No handshake')
      }
    } catch (error) {
      const cause = connection.explain(error, signal)
      await connection.close()
      throw new Error(cause)
    } finally {
      clearTimeout(timer)
    }
    if ('url' in endpoint) client.onerror = () => void connection.probe()
    return connection
  }

  get isOpen(): boolean {
    return this.closeReason === undefined
  }

  /** Whether the server declares the experimental capability `name`. */
  offers(name: string): boolean {
    return this.client.getServerCapabilities()?.experimental?.[name] !== undefined
  }

  /** Every page of the server's tools. */
  async listTools(signal: AbortSignal): Promise<Listing> {
    if (!this.client.getServerCapabilities()?.tools) return { tools: [], faults: [] }
    const entries: unknown[] = []
    const seen = new Set<unknown>()
    for (let cursor: unknown; !seen.has(cursor) && seen.size < MAX_PAGES; ) {
      seen.add(cursor)
      const page = await this.request('tools/list', cursor ? { cursor } : {}, signal)
      if (!Array.isArray(page.tools)) throw new Error('its answer to tools/list holds no list of tools.')
      entries.push(...page.tools)
      if (!page.nextCursor) return readListing(entries)
      cursor = page.nextCursor
    }
    throw new Error('its list of tools never ends.')
  }

  /** Sends a read-only request. Its error message is a clause, for the caller to put after a colon. */
  async request(method: string, params: Arguments, signal: AbortSignal): Promise<Record<string, unknown>> {
    try {
      return await this.client.request({ method, params }, ANY_OBJECT, { signal, timeout: this.options.timeoutMs })
    } catch (error) {
      throw new Error(this.explain(error, signal))
    }
  }

  /** Sends a call and never retries it. If its effects cannot be known, `data.outcome` is `unknown`. */
  async call(tool: RemoteTool, args: Arguments, signal: AbortSignal, _meta?: Arguments): Promise<CallOutcome> {
    signal.throwIfAborted()
    const { timeoutMs, resetTimeoutOnProgress } = this.options
    const options = {
      signal,
      timeout: timeoutMs,
      ...(resetTimeoutOnProgress && { resetTimeoutOnProgress, onprogress() {} }),
    }
    let answered = false
    try {
      const params = { name: tool.name, arguments: args, _meta }
      const result = await this.client.request({ method: 'tools/call', params }, options)
      answered = true
      return await readResult(tool, result)
    } catch (error) {
      const cause = this.explain(error, signal)
      if (isRefusal(error)) return { status: 'error', text: `The call of ${tool.name} failed: ${cause}` }
      answered ||= error instanceof SdkError && error.code === SdkErrorCode.InvalidResult
      const text =
        `The call of ${tool.name} was sent, but ${cause}\n` +
        'Its outcome is unknown, and it was not sent again. Look at what it did before you repeat it.'
      return { status: 'error', text, data: { outcome: 'unknown' }, ...(!answered && { lost: true }) }
    }
  }

  /** Ends the connection, and returns once the server's processes have ended too. */
  async close(): Promise<void> {
    const { transport, isOpen } = this
    this.closeReason ??= 'it was stopped'
    if (isOpen && transport instanceof StreamableHTTPClientTransport) {
      await Promise.race([
        transport.terminateSession().catch(() => {}),
        sleep(TERMINATE_SESSION_MS, undefined, { ref: false }),
      ])
    }
    await transport.close()
  }

  /** An HTTP server has no exit event, so after an error a ping checks that it and its session still exist. */
  private async probe(): Promise<void> {
    if (this.probing || !this.isOpen) return
    this.probing = true
    try {
      await this.client.ping({ timeout: PING_MS })
    } catch (error) {
      const busy = error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout
      if (busy || error instanceof ProtocolError) return
      this.closeReason ??= describeError(error)
      await this.close()
    } finally {
      this.probing = false
    }
  }

  private explain(error: unknown, signal: AbortSignal): string {
    if (signal.aborted) return 'it was cancelled.'
    if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) {
      return this.withStderr(`no answer came within ${this.options.timeoutMs / 1000} s`)
    }
    const gone = error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed
    return gone && this.closeReason ? this.withStderr(this.closeReason) : sentence(describeError(error))
  }

  private withStderr(cause: string): string {
    const words = this.transport instanceof ProcessTransport && this.transport.stderrTail
    return words ? `${sentence(cause)} Its stderr ends with:\n${words}` : sentence(cause)
  }
}

function httpTransport(url: string, given: Record<string, string>): StreamableHTTPClientTransport {
  const headers = expand(given)
  // The error of `fetch` would quote the value, which is likely a secret.
  const broken = Object.keys(headers).find((name) => /[^\t\x20-\xff]/.test(headers[name]?.trim() ?? ''))
  if (broken) throw new Error(`its header ${broken} holds a character that HTTP cannot carry`)
  return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } })
}

/** The server has answered that it will not take the call. */
function isRefusal(error: unknown): boolean {
  return error instanceof ProtocolError || (error instanceof SdkHttpError && error.status < 500)
}

function describeError(error: unknown): string {
  if (error instanceof SdkHttpError) {
    const advice = error.status === 401 || error.status === 403 ? '; check its headers' : ''
    return `it answered with HTTP status ${error.status}${advice}`
  }
  // `fetch` hides the reason behind "fetch failed".
  const reason = error instanceof TypeError && error.cause ? errorMessage(error.cause) : ''
  return reason ? `it could not be reached (${reason})` : errorMessage(error)
}

const sentence = (text: string): string => text.replace(/\.?$/, '.')
