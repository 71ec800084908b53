import { randomUUID } from 'node:crypto'
import { errorMessage } from '@belay/errors'
import type { Arguments, CallResult, Executor, Footprint, Hooks, Note, Outcome, Verdict } from '@belay/hooks'
import { BELAY_EXECUTOR } from '@belay/hooks'
import type { WorkspaceStore } from '@belay/session'
import { parseArguments } from './arguments.ts'
import { FileLocks } from './file-locks.ts'
import { suggest } from './nearest.ts'
import { Queue } from './queue.ts'
import type { CallOptions, Tool, ToolContext } from './tool.ts'

/** What a dry run finds: the verdict, with the arguments and the footprint after any repair. */
export type CheckResult = Verdict & { args: Arguments; footprint: Footprint; notes: Note[] }

/** The tool that a call is really for, or why there is none. */
type Target = { name: string; args: unknown } & ({ tool: Tool } | { problem: string })

type Cancellable = CallOptions & { signal: AbortSignal }

type Scheduling = Pick<Executor, 'wait' | 'lock'>

/** The executor of Belay's own tools: it finds the tool, opens the call, runs it and finishes it. */
export class ToolRunner {
  private readonly queue = new Queue()
  private readonly closing = new AbortController()
  private readonly running = new Map<Promise<CallResult>, AbortController>()

  constructor(
    private readonly open: Hooks['open'],
    private readonly tools: ReadonlyMap<string, Tool>,
    private readonly store: WorkspaceStore,
    private readonly discover: (name: string, signal: AbortSignal) => Promise<string | undefined>,
  ) {}

  async check(name: string, args: unknown): Promise<CheckResult> {
    const { signal } = this.closing
    const whyMissing = this.tools.has(name) ? undefined : await this.discover(name, signal)
    const target = await this.find(name, args, whyMissing)
    const request = { id: 'check', name: target.name, args: target.args, cwd: this.store.workspace, signal }
    const { verdict, call, notes } = await this.open({ ...request, dryRun: true }, executorFor(target))
    return { ...verdict, args: call.args, footprint: call.footprint, notes }
  }

  /** A call made by a running tool (`nested`) does not queue: it would wait for the call that made it. */
  call(name: string, args: unknown, options: CallOptions, nested = false): Promise<CallResult> {
    const controller = new AbortController()
    const cancel = (): void => controller.abort(options.signal?.reason)
    if (options.signal?.aborted || this.closing.signal.aborted) cancel()
    options.signal?.addEventListener('abort', cancel)
    const result = this.enter(name, args, { ...options, signal: controller.signal }, nested).finally(() => {
      options.signal?.removeEventListener('abort', cancel)
      this.running.delete(result)
    })
    this.running.set(result, controller)
    return result
  }

  /** Cancels every call, and waits until all have stopped. */
  async close(): Promise<void> {
    this.closing.abort()
    for (const controller of this.running.values()) controller.abort()
    await Promise.allSettled(this.running.keys())
  }

  private async enter(name: string, args: unknown, options: Cancellable, nested: boolean): Promise<CallResult> {
    // Discovery comes before queueing, so that waiting for a late tool does not block other calls.
    const whyMissing = this.tools.has(name) ? undefined : await this.discover(name, options.signal)
    const ticket = nested ? undefined : this.queue.join(options.signal)
    const locks = new FileLocks(this.store.home)
    const scheduling: Scheduling = ticket
      ? { wait: ticket.wait, lock: (footprint) => locks.take(footprint, options.signal) }
      : {}
    try {
      return await this.run(await this.find(name, args, whyMissing), options, scheduling)
    } finally {
      ticket?.leave()
      locks.release()
    }
  }

  private async run(target: Target, options: Cancellable, scheduling: Scheduling): Promise<CallResult> {
    const { id = randomUUID(), signal, ask, agent } = options
    const request = { id, name: target.name, args: target.args, cwd: this.store.workspace, signal, agent }
    const { call, result, finish } = await this.open(request, { ask, ...executorFor(target), ...scheduling })
    const invoke: ToolContext['invoke'] = (inner, innerArgs) =>
      this.call(inner, innerArgs, { signal, ask, agent }, call.footprint.length > 0)
    return result ?? finish(await execute(target, { signal, call, ask, invoke }))
  }

  private async find(name: string, args: unknown, whyMissing: string | undefined): Promise<Target> {
    const tool = this.tools.get(name)
    if (!tool) {
      const advice = whyMissing ?? suggest(name, [...this.tools.keys()].sort())
      return { name, args, problem: `There is no tool named "${name}". ${advice}` }
    }
    try {
      const real = tool.redirect?.(await parseArguments(tool, args))
      return real ? { ...real, name: real.tool.name } : { name, args, tool }
    } catch (error) {
      return { name, args, problem: errorMessage(error) }
    }
  }
}

function executorFor(target: Target): Executor {
  return {
    facts: BELAY_EXECUTOR,
    async describe(sent) {
      if ('problem' in target) throw new Error(target.problem)
      const { tool } = target
      const args = await parseArguments(tool, sent)
      if (tool.footprint) return { args, footprint: await tool.footprint(args), tiered: tool.tiered }
      return { args, footprint: [{ kind: 'unknown', reason: `${tool.name} does not declare what it does` }] }
    },
  }
}

async function execute(target: Target, context: ToolContext): Promise<Outcome> {
  const { call } = context
  try {
    if ('problem' in target) throw new Error(target.problem)
    call.signal.throwIfAborted()
    const output = await target.tool.execute(call.args, context)
    if (typeof output === 'string') return { status: 'ok', text: output }
    if (typeof output?.text !== 'string')
      throw new Error(`${call.name} ran, but returned neither a string nor { text }.`)
    return { ...output, status: output.status ?? 'ok' }
  } catch (error) {
    const cancelled = call.signal.aborted && (error === call.signal.reason || (error as Error)?.name === 'AbortError')
    return { status: 'error', text: cancelled ? 'The call was cancelled.' : errorMessage(error) }
  }
}
