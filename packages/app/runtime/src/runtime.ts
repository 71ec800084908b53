import type { RunOptions, RunResult } from '@belay/agent-loop'
import { SetupError } from '@belay/errors'
import type { Asker, CallResult } from '@belay/hooks'
import type { CallOptions, CheckResult } from '@belay/tools'
import type { Context } from 'cordis'
import { compose, type SessionOptions, type Sources, TOOL_SEAMS } from './compose.ts'
import type { Mount } from './config/index.ts'
import { type OpenMethods, openMethods } from './open.ts'
import { type StepMethods, stepMethods } from './steps.ts'

export interface RuntimeOptions extends SessionOptions {
  /** Puts a question to the person. Without it, a call that needs an answer is denied. */
  ask?: Asker
}

/** The tools, the guards and the agent of one session in one workspace. */
export interface Runtime extends OpenMethods, StepMethods {
  readonly ctx: Context
  /** Takes one call through the whole path. */
  call(name: string, args: unknown, options?: CallOptions): Promise<CallResult>
  /** The verdict that a call would get, with no side effects. */
  check(name: string, args: unknown): Promise<CheckResult>
  /** Has the agent work on a prompt. A later prompt continues the conversation. */
  run(prompt: string, options?: RunOptions): Promise<RunResult>
  /** Cancels what is running, ends background tasks and stops every plugin. */
  dispose(): Promise<void>
}

/** What Belay's own surfaces may set besides. */
export interface BootOptions extends RuntimeOptions, Sources {
  /** Leaves out the plugins that a surface has no use for. */
  only?(mount: Mount): boolean
}

export function createRuntime(options: RuntimeOptions = {}): Promise<Runtime> {
  return boot({ ...options, cwd: process.cwd() })
}

export async function boot(options: BootOptions): Promise<Runtime> {
  const { ask, only = () => true } = options
  const { ctx, stop } = await compose(options, (configured) => [...TOOL_SEAMS, ...configured.filter(only)])
  const { tools } = ctx
  const { call, check } = tools
  let disposal: Promise<void> | undefined
  /** A disposed runtime has no guards left, and would allow anything. */
  function assertLive(): void {
    if (disposal) throw new Error('This runtime has been disposed. Create another.')
  }
  return {
    ctx,
    ...openMethods(ctx, ask, assertLive),
    ...stepMethods(ctx, assertLive),
    check,
    call: (name, args, callOptions) => call(name, args, { ask, ...callOptions }),
    async run(prompt, runOptions) {
      assertLive()
      const agent = ctx.get('agent')
      if (!agent) throw new SetupError('The agent is off. Turn the plugins model and agent-loop on.')
      return agent.run(prompt, { ask, ...runOptions })
    },
    dispose: () => (disposal ??= Promise.all([ctx.get('agent')?.stop(), tools.close()]).then(stop)),
  }
}
