import type { SessionUpdate } from '@agentclientprotocol/sdk'
import type { LogRecord } from '@belay/session'
import type { Workspace } from '@belay/workspace'
import { resultUpdates, toToolCall } from './tool-calls.ts'

const UNKNOWN = { status: 'error', text: 'Belay was stopped before this call had a result.' } as const

export function messageChunk(who: 'user' | 'agent', text: string): SessionUpdate {
  return { sessionUpdate: `${who}_message_chunk`, content: { type: 'text', text } }
}

/** Converts a session's log to the updates that let an editor display it. */
export function* replay(records: Iterable<LogRecord>, workspace: Workspace): Generator<SessionUpdate> {
  const open = new Map<string, unknown>()
  for (const record of records) {
    if (record.type === 'prompt') yield messageChunk('user', record.text)
    if (record.type === 'reply' && record.text && !record.agent) yield messageChunk('agent', record.text)
    if (record.type === 'call') {
      open.set(record.id, record.agent ? undefined : record.args)
      yield { sessionUpdate: 'tool_call', ...toToolCall(record.id, record.name, record.args, workspace) }
    }
    if (record.type === 'result' && open.has(record.id)) {
      yield* resultUpdates(record.id, open.get(record.id), record)
      open.delete(record.id)
    }
  }
  for (const id of open.keys()) yield* resultUpdates(id, undefined, UNKNOWN)
}
