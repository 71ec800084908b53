import type { Arguments, Call, Footprint } from '@belay/hooks'
import { type Connection, connect, FOOTPRINT_METHOD, type Program, type RemoteTool } from '@belay/mcp-client'
import type { ToolOutput } from '@belay/tools'
import { readFootprint } from './footprint.ts'

/** One process of a provider, with the tools that it had when it started. */
export class Instance {
  /** Set to the reason once the instance stops accepting calls. */
  retired: string | undefined
  readonly ended: Promise<unknown>
  private busy = 0

  private constructor(
    private readonly connection: Connection,
    private readonly root: string,
    readonly tools: readonly RemoteTool[],
  ) {
    this.ended = connection.closed.then((cause) => {
      this.retired ??= cause
    })
  }

  /** Starts a process and validates its handshake and its schemas. If either fails, no process is left. */
  static async start(program: Program, timeoutMs: number, signal: AbortSignal): Promise<Instance> {
    const connection = await connect(program, { signal, timeoutMs })
    try {
      const { tools, faults } = await connection.listTools(signal)
      if (faults.length > 0) throw new Error(faults.join(' '))
      if (tools.length === 0) throw new Error('it offers no tools.')
      return new Instance(connection, program.cwd, tools)
    } catch (error) {
      await connection.close()
      throw error
    }
  }

  /** Returns undefined if the provider declares no footprint. */
  async footprint(tool: RemoteTool, args: Arguments, signal: AbortSignal): Promise<Footprint | undefined> {
    if (!this.connection.offers(FOOTPRINT_METHOD)) return undefined
    const params = { name: tool.name, arguments: args }
    const { footprint } = await this.whileBusy(() => this.connection.request(FOOTPRINT_METHOD, params, signal))
    return footprint === undefined ? undefined : readFootprint(footprint, this.root)
  }

  call(tool: RemoteTool, { args, signal, footprint }: Call): Promise<ToolOutput> {
    return this.whileBusy(async () => {
      const { lost, ...output } = await this.connection.call(tool, args, signal, { [FOOTPRINT_METHOD]: footprint })
      if (!lost) return output
      // The provider may still be working. Stop it, so that nothing changes after the call has returned.
      this.retired ??= 'it was stopped after a call that it did not answer.'
      return { ...output, text: `${output.text} The provider has stopped, and starts again when it is next used.` }
    })
  }

  /** Takes no more calls, and stops once those in flight have finished. */
  async retire(): Promise<void> {
    this.retired ??= 'it was stopped.'
    if (this.busy === 0) await this.stop()
  }

  stop(): Promise<void> {
    return this.connection.close()
  }

  private async whileBusy<T>(work: () => Promise<T>): Promise<T> {
    this.busy++
    try {
      return await work()
    } finally {
      this.busy--
      if (this.retired) await this.retire()
    }
  }
}
