import type { Asker, Footprint } from '@belay/hooks'
import { type Context, Service } from 'cordis'

declare module 'cordis' {
  interface Context {
    /** The ways to start a subagent. Tools look one up; whoever can run an agent registers one. */
    subagents: Subagents
  }
}

/** `local` is Belay's own agent, in this process. `command` is another program, started from `Assignment.command`. */
export type ProviderKind = 'local' | 'command'

/** One prompt for one subagent. */
export interface Assignment {
  /** Names the subagent in the session. Its calls carry this as `agent`. */
  id: string
  prompt: string
  /** `fresh` knows only the prompt; `fork` has its parent's history too; `continue` has its own from before. */
  start: 'fresh' | 'fork' | 'continue'
  /** The subagent that gives the assignment. Absent for the session's own agent. */
  parent?: string
  /** The program and its arguments. Empty for `local`. */
  command: readonly string[]
  /** The program works on another machine, in this folder. */
  remote?: string
  signal: AbortSignal
  /** Asks the parent's user. */
  ask: Asker | undefined
}

export interface Report {
  /** The answer, or the partial answer if there is an `error`. */
  text: string
  /** Why the subagent did not finish. */
  error?: string
}

export interface SubagentProvider {
  /** What a subagent may do other than through `ctx.tools`. Nothing by default. */
  footprint?(command: readonly string[]): Footprint
  /** Settles once the subagent has stopped, also when it is cancelled. Throws only if it could not start. */
  run(assignment: Assignment): Promise<Report>
}

export class Subagents extends Service {
  private readonly providers = new Map<ProviderKind, SubagentProvider>()

  constructor(ctx: Context) {
    super(ctx, 'subagents')
  }

  /** Adds a provider until the calling plugin is disposed, or the returned function is called. */
  register(kind: ProviderKind, provider: SubagentProvider): () => void {
    const { providers } = this
    if (providers.has(kind)) throw new Error(`There is already a provider of ${kind} subagents. Turn one of them off.`)
    return this.ctx.effect(() => {
      providers.set(kind, provider)
      return () => void providers.delete(kind)
    })
  }

  provider(kind: ProviderKind): SubagentProvider | undefined {
    return this.providers.get(kind)
  }
}
