import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { errorMessage } from '@belay/errors'
import type { Footprint } from '@belay/hooks'
import type { Program, RemoteTool } from '@belay/mcp-client'
import { suggest, type Tool } from '@belay/tools'
import type { CodeApproval } from './code-approval.ts'
import { Instance } from './instance.ts'

/** A configured provider across its reloads, and the bindings that it has given out. */
export class Provider {
  private current: Instance | undefined
  /** The current instance, and those that are finishing their calls. */
  private readonly instances = new Set<Instance>()
  /** Each binding with its tool as described. Stale ones are kept, so they get a different error from unknown ones. */
  private readonly bindings = new Map<string, { tool: RemoteTool; stale: boolean }>()
  private readonly closing = new AbortController()
  private starting: Promise<unknown> | undefined

  constructor(
    readonly name: string,
    private readonly program: Program,
    private readonly code: CodeApproval,
    private readonly timeoutMs: number,
  ) {}

  get state(): 'not started' | 'running' | 'stopped' {
    if (!this.current) return 'not started'
    return this.current.retired ? 'stopped' : 'running'
  }

  /** No `exec` effect: guards would take that for a command in the sandbox. */
  startFootprint(approvalReason?: string): Footprint {
    const { command, args, cwd } = this.program
    const line = [command, ...args].join(' ')
    const start = `the provider ${this.name} starts \`${line}\` in ${cwd}, outside the sandbox`
    return [{ kind: 'unknown', reason: approvalReason ? `${start}; ${approvalReason}` : start }]
  }

  /** Why the provider cannot be used before the user has approved its start. */
  get approvalReason(): string | undefined {
    return this.state === 'running' ? undefined : this.code.approvalReason()
  }

  /** Starts the provider if it is not running. Concurrent callers share one start. */
  async ensureRunning(): Promise<void> {
    const { state, approvalReason, name } = this
    if (state === 'running') return
    if (approvalReason)
      throw new Error(`The provider ${name} is not running, and ${approvalReason}. Start it with the action "reload".`)
    this.starting ??= this.swap(this.closing.signal).finally(() => {
      this.starting = undefined
    })
    await this.starting
  }

  tools(): readonly RemoteTool[] {
    return this.running().tools
  }

  /** The tools of a candidate, which is started, validated and stopped. */
  async check(signal: AbortSignal): Promise<readonly RemoteTool[]> {
    const candidate = await this.start(signal)
    await candidate.stop()
    return candidate.tools
  }

  /** Swaps in a candidate that passes. Returns the tools whose bindings went stale. */
  reload(signal: AbortSignal): Promise<string[]> {
    return this.code.approve(() => this.swap(signal))
  }

  private async swap(signal: AbortSignal): Promise<string[]> {
    const candidate = await this.start(signal)
    const old = this.current
    this.current = candidate
    const changed = [...this.bindings.values()].filter(
      ({ tool, stale }) => !stale && !candidate.tools.some((other) => isDeepStrictEqual(other, tool)),
    )
    for (const binding of changed) binding.stale = true
    await old?.retire()
    return changed.map(({ tool }) => tool.name)
  }

  describe(name: string): { tool: RemoteTool; binding: string } {
    const tools = this.tools()
    const tool = tools.find((other) => other.name === name)
    if (!tool) {
      const names = tools.map((other) => other.name)
      throw new Error(`The provider ${this.name} has no tool named "${name}". ${suggest(name, names)}`)
    }
    const [binding = randomUUID()] = [...this.bindings].find(([, old]) => !old.stale && old.tool.name === name) ?? []
    this.bindings.set(binding, { tool, stale: false })
    return { tool, binding }
  }

  /** The tool that `binding` stands for, if it is one of this provider's. */
  bound(binding: string): Tool | undefined {
    const { tool } = this.bindings.get(binding) ?? {}
    if (!tool) return undefined
    const name = `${this.name}/${tool.name}`
    // Looked up at each step, since a reload may come while the call waits for its turn.
    const assertFresh = (): void => {
      if (!this.bindings.get(binding)?.stale) return
      throw new Error(`This binding is stale: a reload has changed or removed ${name}. Describe the tool again.`)
    }
    const instance = async (): Promise<Instance> => {
      await this.ensureRunning()
      assertFresh()
      return this.running()
    }
    assertFresh()
    return {
      name,
      description: tool.description,
      parameters: tool.parameters,
      footprint: async (args) => {
        const declared = await (await instance()).footprint(tool, args, this.closing.signal).catch((error: unknown) => {
          throw new Error(`The call was not sent, because ${name} did not say what it would do: ${errorMessage(error)}`)
        })
        return (
          declared ?? [{ kind: 'unknown', reason: `${name} runs outside the sandbox and does not say what it does` }]
        )
      },
      execute: async (_, { call }) => (await instance()).call(tool, call),
    }
  }

  async close(): Promise<void> {
    this.closing.abort()
    await Promise.all([...this.instances].map((instance) => instance.stop()))
  }

  private running(): Instance {
    const { current, name } = this
    if (current && !current.retired) return current
    throw new Error(`The provider ${name} has stopped: ${current?.retired}`)
  }

  private async start(cancel: AbortSignal): Promise<Instance> {
    const signal = AbortSignal.any([cancel, this.closing.signal])
    try {
      const instance = await Instance.start(this.program, this.timeoutMs, signal)
      this.instances.add(instance)
      void instance.ended.then(() => this.instances.delete(instance))
      if (signal.aborted) await instance.stop()
      signal.throwIfAborted()
      return instance
    } catch (error) {
      signal.throwIfAborted()
      const kept = this.state === 'running' ? '\nThe running version stays in place.' : ''
      throw new Error(`The provider ${this.name} failed its check: ${errorMessage(error)}${kept}`)
    }
  }
}
