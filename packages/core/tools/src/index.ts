import type { CallResult } from '@belay/hooks'
import { type Context, Service } from 'cordis'
import { isObject } from './coerce.ts'
import { discover } from './discover.ts'
import { type CheckResult, ToolRunner } from './runner.ts'
import type { CallOptions, Tool, ToolSchema } from './tool.ts'

export { parseArguments, schemaProblems } from './arguments.ts'
export { isObject } from './coerce.ts'
export { nearNames, suggest } from './nearest.ts'
export type { CheckResult } from './runner.ts'
export * from './tool.ts'

declare module 'cordis' {
  interface Context {
    /** The tools, and the one path that their calls take. */
    tools: ToolRegistry
  }
  interface Events {
    /** A tool has been added or removed. */
    'tools/change'(): void
    /**
     * Someone is about to list the tools, or has called the unknown `name`. A plugin whose tools arrive late
     * returns once they have. It may throw to say why `name` will not come.
     */
    'tools/discover'(name?: string): void | Promise<void>
  }
}

/** What model APIs accept as the name of a tool. */
const TOOL_NAME = /^[\w-]{1,64}$/

/** The tool registry. Tools run only through `call`, so every call passes the guards. */
export class ToolRegistry extends Service {
  static readonly inject = ['hooks', 'session']

  // Cordis hands each plugin a proxy of this service. `call` and `check` are arrow functions, which bypass it.
  private readonly tools = new Map<string, Tool>()
  private readonly runner: ToolRunner

  constructor(ctx: Context) {
    super(ctx, 'tools')
    this.runner = new ToolRunner(ctx.hooks.open, this.tools, ctx.session.store, (name, signal) =>
      discover(ctx, name, signal),
    )
    ctx.effect(() => () => this.runner.close())
  }

  /** Adds a tool until the calling plugin is disposed, or the returned function is called. */
  register(tool: Tool): () => void {
    const { tools, ctx } = this
    assertTool(tool)
    if (tools.has(tool.name))
      throw new Error(`There is already a tool named ${tool.name}. Give one of them another name.`)
    return ctx.effect(() => {
      tools.set(tool.name, tool)
      ctx.emit('tools/change')
      return () => {
        tools.delete(tool.name)
        ctx.emit('tools/change')
      }
    })
  }

  /** Gives tools that arrive late, such as those of a server, a bounded time to do so. Await it before listing. */
  async discover(signal?: AbortSignal): Promise<void> {
    await discover(this.ctx, undefined, signal)
  }

  /** Every tool with its annotations, sorted by name. */
  list(): (ToolSchema & Pick<Tool, 'annotations'>)[] {
    return [...this.tools.values()]
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map(({ name, description, parameters, annotations }) => ({ name, description, parameters, annotations }))
  }

  /** Exactly what the model gets, sorted by name. */
  schemas(): ToolSchema[] {
    return this.list().map(({ name, description, parameters }) => ({ name, description, parameters }))
  }

  /** Takes a call through the whole path. A bad call or a failing tool gives a result, never an exception. */
  readonly call = (name: string, args: unknown, options: CallOptions = {}): Promise<CallResult> =>
    this.runner.call(name, args, options)

  /** The verdict that a call would get, with no side effects. */
  readonly check = (name: string, args: unknown): Promise<CheckResult> => this.runner.check(name, args)

  /** Cancels every call, waits until all have stopped, and refuses new ones. */
  close(): Promise<void> {
    return this.runner.close()
  }
}

function assertTool({ name, description, parameters, execute }: Tool): void {
  if (typeof name !== 'string' || !TOOL_NAME.test(name)) {
    throw new TypeError(`${JSON.stringify(name)} cannot name a tool. Use up to 64 letters, digits, "_" and "-".`)
  }
  if (typeof description !== 'string') throw new TypeError(`The ${name} tool needs a description.`)
  if (!isObject(parameters)) throw new TypeError(`The ${name} tool needs "parameters": a JSON Schema for an object.`)
  if (typeof execute !== 'function') throw new TypeError(`The ${name} tool needs an "execute" function.`)
}
