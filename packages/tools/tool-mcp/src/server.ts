import { setTimeout as sleep } from 'node:timers/promises'
import { errorMessage } from '@belay/errors'
import { type Arguments, unlessAborted } from '@belay/hooks'
import { type Connection, connect, type Endpoint, type Listing, type RemoteTool } from '@belay/mcp-client'
import type { ToolOutput } from '@belay/tools'

const FIRST_DELAY_MS = 250
const LONGEST_DELAY_MS = 60_000
/** The back-off is reset once a server has stayed up this long. */
const STABLE_MS = 30_000
/** A call waits for a restart that is due within this time. Otherwise it fails at once. */
const SOON_MS = 2000

export interface ServerOptions {
  name: string
  endpoint: Endpoint
  timeoutMs: number
  onTools(listing: Listing): void
  warn(text: string): void
}

/** Keeps one server running: starts it, follows its list of tools, and restarts it with back-off. */
export class Server {
  /** Why the server is down, while it is. */
  problem: string | undefined
  private readonly stopping = new AbortController()
  private connection: Connection | undefined
  /** Settles once the attempt to connect that is under way, or due soon, has ended. */
  private attempt = deferred()
  private supervision: Promise<void> | undefined
  private listing: Promise<unknown> = Promise.resolve()

  constructor(private readonly options: ServerOptions) {}

  /** Starts the server if it never was, and returns once it is up or has failed. */
  async ready(): Promise<void> {
    this.supervision ??= this.keepAlive()
    await this.attempt.promise
  }

  async call(tool: RemoteTool, args: Arguments, signal: AbortSignal): Promise<ToolOutput> {
    await unlessAborted(this.ready(), signal, undefined)
    signal.throwIfAborted()
    if (!this.connection?.isOpen) {
      const problem = this.problem ?? `The MCP server ${this.options.name} has just stopped.`
      throw new Error(`The call was not sent. Belay keeps trying to reach the server, so call again later. ${problem}`)
    }
    const { status, text, data, images } = await this.connection.call(tool, args, signal)
    return { status, text, data, images }
  }

  async stop(): Promise<void> {
    this.stopping.abort()
    await this.supervision
  }

  private async keepAlive(): Promise<void> {
    const { signal } = this.stopping
    const { name, warn } = this.options
    let warned = false
    for (let failures = 0; !signal.aborted; failures++) {
      const started = performance.now()
      const cause = await this.runOnce()
      if (signal.aborted) break
      if (this.connection && performance.now() - started > STABLE_MS) [failures, warned] = [0, false]
      this.connection = undefined
      this.problem = `The MCP server ${name} ${cause}`
      if (!warned) warn(this.problem)
      warned = true

      // Release the callers that waited for this attempt. New callers wait only if the next one is due soon.
      const delay = Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS)
      const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {})
      this.attempt.resolve()
      if (delay > SOON_MS) await pause(delay - SOON_MS)
      this.attempt = deferred()
      await pause(Math.min(delay, SOON_MS))
    }
    this.attempt.resolve()
  }

  /** Connects, waits for the connection to end, and returns the reason. */
  private async runOnce(): Promise<string> {
    const { signal } = this.stopping
    const { endpoint, timeoutMs, name, warn } = this.options
    let connection: Connection | undefined
    const onToolsChanged = (): void => {
      if (!connection) return
      this.refresh(connection).catch((error: unknown) => {
        if (connection?.isOpen && !signal.aborted) {
          warn(`The MCP server ${name} changed its tools, but did not list them: ${errorMessage(error)}`)
        }
      })
    }
    try {
      connection = await connect(endpoint, { signal, timeoutMs, resetTimeoutOnProgress: true, onToolsChanged })
      await this.refresh(connection)
      this.connection = connection
      this.problem = undefined
      this.attempt.resolve()
      return `has stopped: ${await unlessAborted(connection.closed, signal, '')}`
    } catch (error) {
      return `did not start: ${errorMessage(error)}`
    } finally {
      if (connection?.isOpen) await connection.close()
    }
  }

  /** One at a time, so that an older list never replaces a newer. */
  private refresh(connection: Connection): Promise<void> {
    const { signal } = this.stopping
    const done = this.listing.then(async () => {
      const listing = await connection.listTools(signal)
      if (!signal.aborted) this.options.onTools(listing)
    })
    this.listing = done.catch(() => {})
    return done
  }
}

function deferred(): { promise: Promise<void>; resolve(): void } {
  let resolve = (): void => {}
  const promise = new Promise<void>((settle) => {
    resolve = settle
  })
  return { promise, resolve }
}
