import type {
  AgentContext,
  PermissionOption,
  PromptResponse,
  RequestPermissionRequest,
  SessionUpdate,
  ToolCallContent,
} from '@agentclientprotocol/sdk'
import type { AgentEvent, RunOptions, RunResult } from '@belay/agent-loop'
import type { Answer, Asker, Call } from '@belay/hooks'
import type { Session } from '@belay/session'
import type { Workspace } from '@belay/workspace'
import type { Context } from 'cordis'
import { messageChunk, replay } from './replay.ts'
import { codeBlock, preview, resultUpdates, toToolCall } from './tool-calls.ts'

export interface SessionRuntime {
  ctx: Context
  run(prompt: string, options: RunOptions): Promise<RunResult>
  dispose(): Promise<void>
}

const OPTIONS: Record<Answer, PermissionOption> = {
  once: { optionId: 'allow-once', kind: 'allow_once', name: 'Allow once' },
  task: { optionId: 'allow-task', kind: 'allow_always', name: 'Allow in this session' },
  always: { optionId: 'allow-always', kind: 'allow_always', name: 'Always allow in this workspace' },
  reject: { optionId: 'reject-once', kind: 'reject_once', name: 'Reject' },
}

/** One conversation with an editor. */
export class AgentSession {
  private readonly log: Session
  private readonly workspace: Workspace
  /** The diffs of each call that the editor shows as unfinished. */
  private readonly shown = new Map<string, ToolCallContent[]>()
  private turn: { stop: AbortController; finished: Promise<unknown> } | undefined

  constructor(
    readonly id: string,
    private readonly runtime: SessionRuntime,
    private readonly client: AgentContext,
  ) {
    const { session, workspace, hooks } = runtime.ctx
    this.log = session
    this.workspace = workspace
    // In the record phase a call is allowed but has not run, so the old text can still be read for its diff.
    hooks.register({ name: 'acp', phase: 'record', order: 1000, before: (call) => this.onCallStart(call) })
  }

  async replay(): Promise<void> {
    for (const update of replay(this.log.records(), this.workspace)) await this.send(update)
  }

  async prompt(text: string, requestSignal: AbortSignal): Promise<PromptResponse> {
    // Editors send the next prompt right after a cancel, without waiting for the turn to end.
    while (this.turn?.stop.signal.aborted) await this.turn.finished
    if (this.turn) throw new Error('The session is in the middle of a turn. Wait for it to end, or cancel it.')
    const stop = new AbortController()
    const signal = AbortSignal.any([stop.signal, requestSignal])
    const running = this.runtime.run(text, { signal, ask: this.ask, onEvent: this.show }).finally(() => {
      this.turn = undefined
    })
    this.turn = { stop, finished: running.catch(() => {}) }
    const { status, error, notices } = await running
    if (notices.length > 0) await this.send(messageChunk('agent', `\n\n${notices.join('\n').replaceAll('\n', '\n\n')}`))
    if (signal.aborted || status === 'cancelled') return { stopReason: 'cancelled' }
    if (status === 'failed') throw new Error(error)
    return { stopReason: status === 'done' ? 'end_turn' : 'max_turn_requests' }
  }

  cancel(): void {
    this.turn?.stop.abort()
  }

  close(): Promise<void> {
    return this.runtime.dispose()
  }

  private readonly show = (event: AgentEvent): void => {
    for (const update of this.updatesOf(event)) void this.send(update)
  }

  private updatesOf(event: AgentEvent): SessionUpdate[] {
    if (event.type === 'call') {
      this.shown.set(event.id, [])
      return [{ sessionUpdate: 'tool_call', ...toToolCall(event.id, event.name, event.args, this.workspace) }]
    }
    if (event.type === 'result') {
      const updates = resultUpdates(event.id, event.args, event, this.shown.get(event.id))
      this.shown.delete(event.id)
      return updates.filter(({ sessionUpdate }) => sessionUpdate !== 'plan' || !event.agent)
    }
    if (event.agent) return []
    if (event.type === 'text') return [messageChunk('agent', event.text)]
    // ACP cannot retract streamed text, so tell the user that the reply starts again.
    return event.type === 'retry' ? [messageChunk('agent', `\n\n(${event.reason} Trying again.)\n\n`)] : []
  }

  private async onCallStart(call: Call): Promise<void> {
    if (!this.shown.has(call.id)) return
    const { content = [], ...rest } = await preview(call, this.workspace)
    const diffs = this.log.masked(content)
    this.shown.set(call.id, diffs)
    void this.send({ ...rest, sessionUpdate: 'tool_call_update', status: 'in_progress', content: diffs })
  }

  private readonly ask: Asker = async ({ call, asks, detail, answers }, signal) => {
    const offered = [...new Set<Answer>([...answers, 'reject'])]
    const { content: diffs = [], ...toolCall } = await preview(call, this.workspace)
    const reasons = codeBlock(asks.map(({ reason }) => reason).join('\n'))
    const content = this.log.masked([reasons, ...(diffs.length === 0 && detail ? [codeBlock(detail)] : diffs)])
    const request: RequestPermissionRequest = {
      sessionId: this.id,
      toolCall: { ...toolCall, content },
      options: offered.map((one) => OPTIONS[one]),
    }
    try {
      const { outcome } = await this.client.request('session/request_permission', request, {
        cancellationSignal: signal,
      })
      return offered.find((answer) => outcome.outcome === 'selected' && OPTIONS[answer].optionId === outcome.optionId)
    } catch {
      return undefined
    }
  }

  /** Errors are ignored, because the session ends anyway when the editor disconnects. */
  private send(update: SessionUpdate): Promise<void> {
    return this.client.notify('session/update', { sessionId: this.id, update }).catch(() => {})
  }
}
