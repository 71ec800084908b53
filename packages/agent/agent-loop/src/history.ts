import { basename, join } from 'node:path'
import { type CallResult, imageFolder } from '@belay/hooks'
import type { AssistantMessage, Message, ToolCall, ToolMessage, Usage } from '@belay/model'
import type { LogEntry, Session } from '@belay/session'
import { isObject } from '@belay/tools'

declare module '@belay/session' {
  interface LogEntries {
    /** The model was told something other than the user's prompt: a plugin's note, or a subagent's `task`. */
    message: { agent?: string; text: string; task?: true }
    /** The model has replied. Its calls follow as `call` and `result`. */
    reply: { agent?: string; text: string; calls: ToolCall[]; usage?: Usage }
    /** An agent's history starts afresh from these messages: it was compacted, or forked from another's. */
    history: { agent?: string; messages: Message[] }
  }
}

export const CUT_OFF =
  'The call did not run: the token limit cut its arguments off. Send it again in smaller parts, such as a short write and then edits.'
const UNKNOWN_OUTCOME =
  'Belay was stopped before this call had a result, so its outcome is unknown: it may have run in full, in part or not at all. It was not run again. Check its effects before you repeat it.'

/**
 * One agent's messages. They are stored only in the session log, and resuming reads them back. Each call starts with a
 * placeholder result that says its outcome is unknown, so the history pairs every call with a result even if the
 * process is killed.
 */
export class History {
  messages: Message[] = []
  /** What the agent was asked, oldest first. */
  readonly tasks: string[] = []
  /** The latest todo list that a tool accepted. */
  todos: unknown
  private readonly open = new Map<string, { call: ToolCall; result: ToolMessage }>()

  constructor(
    private readonly session: Pick<Session, 'append' | 'records' | 'folder'>,
    readonly agent?: string,
  ) {}

  load(records: Iterable<LogEntry> = this.session.records()): this {
    for (const record of records) this.apply(record)
    // The session's folder moves when its workspace does.
    for (const image of this.messages.flatMap((message) => (message.role === 'tool' && message.images) || []))
      image.path = join(imageFolder(this.session.folder), basename(image.path))
    return this
  }

  /** Updates the history from an entry that is already in the log. */
  apply(entry: LogEntry): void {
    if (entry.type === 'result') {
      this.setResult(entry.id, entry)
      return
    }
    if (('agent' in entry ? entry.agent : undefined) !== this.agent) return
    if (entry.type === 'prompt' || entry.type === 'message') {
      this.messages.push({ role: 'user', text: entry.text })
      if (entry.type === 'prompt' || entry.task) this.tasks.push(entry.text)
    } else if (entry.type === 'reply') {
      this.addReply({ role: 'assistant', text: entry.text, calls: entry.calls })
    } else if (entry.type === 'history') {
      this.messages = [...entry.messages]
    }
  }

  addUserMessage(text: string, task?: true): void {
    const entry = { type: 'message', agent: this.agent, text, task } as const
    this.session.append(entry)
    this.apply(entry)
  }

  /** Thoughts stay in memory: they are needed only within a turn, and masking the log would break their signatures. */
  reply({ text, calls, thoughts }: Omit<AssistantMessage, 'role'>, usage?: Usage): void {
    this.session.append({ type: 'reply', agent: this.agent, text, calls: calls.map(withoutSignature), usage })
    this.addReply({ role: 'assistant', text, calls, thoughts })
  }

  /** Does not write to the log, because the guard chain has already logged the result. */
  setResult(id: string, { status, text, images }: Pick<CallResult, 'status' | 'text' | 'images'>): void {
    const { call, result } = this.open.get(id) ?? {}
    if (!call || !result) return
    this.open.delete(id)
    Object.assign(result, { text, failed: status !== 'ok' }, images && { images })
    if (status === 'ok' && isObject(call.args) && 'todos' in call.args) this.todos = call.args.todos
  }

  replace(messages: Message[]): void {
    const logged = messages.map((message) =>
      message.role === 'assistant'
        ? { ...message, calls: message.calls.map(withoutSignature), thoughts: undefined }
        : message,
    )
    this.session.append({ type: 'history', agent: this.agent, messages: logged })
    this.messages = messages
  }

  /** A copy for another agent to start from, in which the calls still under way say so. */
  fork(): Message[] {
    const text = 'This call is still running.'
    return this.messages.map((message) =>
      message.role === 'tool' && this.open.has(message.id) ? { ...message, text, failed: false } : message,
    )
  }

  private addReply(reply: AssistantMessage): void {
    this.open.clear()
    this.messages.push(reply)
    for (const call of reply.calls) {
      const { id, name, cutOff } = call
      const result: ToolMessage = { role: 'tool', id, name, text: cutOff ? CUT_OFF : UNKNOWN_OUTCOME, failed: true }
      this.messages.push(result)
      if (!cutOff) this.open.set(id, { call, result })
    }
  }
}

function withoutSignature({ signature: _, ...call }: ToolCall): ToolCall {
  return call
}
