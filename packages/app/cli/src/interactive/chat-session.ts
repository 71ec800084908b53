import type { Agent, AgentEvent } from '@belay/agent-loop'
import { SetupError } from '@belay/errors'
import type { Runtime } from '@belay/runtime'
import type { WorkspaceStore } from '@belay/session'
import { ScannerPool } from '@belay/snapshots'
import { Invocation, type Main } from '../command.ts'
import { resumeCommand } from '../resume.ts'
import { serveCommands } from '../sandbox-commands.ts'
import type { Io } from '../terminal.ts'

/** An invocation with the settings of `cli`, on other streams and perhaps another model. */
export function withSettings(cli: Invocation, io: Io, model = cli.value('model')): Invocation {
  const settings = ['workspace', 'config', 'sandbox'].filter((flag) => cli.has(flag))
  const flags = new Map(settings.map((flag) => [flag, cli.values(flag)]))
  if (model !== undefined) flags.set('model', [model])
  return new Invocation(io, cli.name, [], [], 0, flags)
}

/** The runtime that the chat talks to: one session on one model. `/model` and `/clear` replace it. */
export class ChatSession {
  readonly id: string
  readonly model: Runtime['ctx']['model']
  readonly store: WorkspaceStore
  private tokens = 0

  private constructor(
    readonly cli: Invocation,
    readonly runtime: Runtime,
    readonly agent: Agent,
  ) {
    this.id = runtime.ctx.session.id
    this.store = runtime.ctx.session.store
    this.model = runtime.ctx.model
    this.estimateContext()
  }

  /** Without `session`, starts a new one. Throws if the model cannot be used, and then leaves nothing running. */
  static async open(cli: Invocation, main: Main, session: string | undefined): Promise<ChatSession> {
    try {
      const runtime = await cli.open({ session, scanners: new ScannerPool(), serveCommands: serveCommands(cli, main) })
      const agent = runtime.ctx.get('agent')
      if (!agent) throw new SetupError('The agent is off. Turn the plugins model and agent-loop on.')
      await runtime.ctx.model.prepare()
      return new ChatSession(cli, runtime, agent)
    } catch (error) {
      await cli.close()
      throw error
    }
  }

  hasLog(): boolean {
    return this.store.log(this.id).storedHeader() !== undefined
  }

  printResumeCommand(): void {
    if (this.hasLog()) this.cli.err.line(['dim', `To go on: ${resumeCommand(this.cli, this.id)}`])
  }

  get contextPercent(): number {
    return Math.round((this.tokens / this.model.contextWindow) * 100)
  }

  estimateContext(): void {
    this.tokens = this.agent.estimateContext()
  }

  /** Follows the size of the context, by the provider's own count where there is one. */
  observe(event: AgentEvent): void {
    if (event.agent) return
    if (event.type === 'compaction') this.tokens = event.after
    if (event.type !== 'reply') return
    if (event.usage.input) this.tokens = event.usage.input + event.usage.output
    else this.estimateContext()
  }
}
