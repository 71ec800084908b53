// How calls look in an editor.

import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { PlanEntry, SessionUpdate, ToolCall, ToolCallContent, ToolKind } from '@agentclientprotocol/sdk'
import {
  type Call,
  type CallResult,
  hasPath,
  isChange,
  type Outcome,
  readImage,
  type SavedImage,
  type WriteEffect,
} from '@belay/hooks'
import { isObject } from '@belay/tools'
import type { Workspace } from '@belay/workspace'

const KINDS = new Map<string, ToolKind>(
  Object.entries({
    read: 'read',
    list: 'read',
    glob: 'search',
    grep: 'search',
    write: 'edit',
    edit: 'edit',
    apply_patch: 'edit',
    safe_delete: 'delete',
    bash: 'execute',
    todo_write: 'think',
  } as const),
)

/** An ACP diff holds both texts in full. Above this size, the editor gets only the tool's output. */
const MAX_DIFF_CHARACTERS = 1_000_000
const MAX_TITLE = 200

/** Describes a call from its arguments alone, without reading any file. */
export function toToolCall(id: string, name: string, args: unknown, { resolve }: Workspace): ToolCall {
  const { command, pattern, file_path, path = file_path, description } = isObject(args) ? args : {}
  const about = [pattern, path, description].find((value) => typeof value === 'string') ?? ''
  const title = typeof command === 'string' ? command : `${name} ${about}`.trim()
  return {
    toolCallId: id,
    name,
    title: shorten(title),
    kind: KINDS.get(name) ?? 'other',
    status: 'pending',
    rawInput: args,
    locations: typeof path === 'string' ? [{ path: resolve(path) }] : [],
  }
}

function shorten(title: string): string {
  return title.length > MAX_TITLE ? `${title.slice(0, MAX_TITLE).toWellFormed()}…` : title
}

/** A call after its repairs, with the files that it touches and the changes that are known beforehand. */
export async function preview({ id, name, args, footprint }: Call, workspace: Workspace): Promise<ToolCall> {
  const changes = footprint.filter(isChange)
  const paths = new Set((changes.length > 0 ? changes : footprint.filter(hasPath)).map(({ path }) => path))
  const diffs = changes.map((effect) => (effect.kind === 'write' ? diffOf(effect, workspace).catch(() => []) : []))
  const toolCall = toToolCall(id, name, args, workspace)
  // A patch names its files only in its text.
  const files = toolCall.title === name && changes.length > 0 ? [...paths].map((path) => basename(path)) : []
  return {
    ...toolCall,
    title: files.length > 0 ? shorten(`${name} ${files.join(', ')}`) : toolCall.title,
    locations: [...paths].map((path) => ({ path })),
    content: (await Promise.all(diffs)).flat(),
  }
}

async function diffOf({ path, content }: WriteEffect, workspace: Workspace): Promise<ToolCallContent[]> {
  const newText = workspace.isConcealed(path) ? undefined : await content?.()
  if (newText === undefined) return []
  const oldText = existsSync(path) ? (await workspace.readText(path)).text : null
  return newText.length + (oldText?.length ?? 0) > MAX_DIFF_CHARACTERS ? [] : [{ type: 'diff', path, oldText, newText }]
}

/** Editors render Markdown, so command output and file content are fenced to show literally. */
export function codeBlock(text: string): ToolCallContent {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return { type: 'content', content: { type: 'text', text: `${fence}\n${text.trimEnd()}\n${fence}` } }
}

function imageBlock(image: SavedImage): ToolCallContent[] {
  const data = readImage(image)
  return data ? [{ type: 'content', content: { type: 'image', mimeType: image.mediaType, data } }] : []
}

/** The update that completes a call, followed by a plan update if the call set the todo list. */
export function resultUpdates(
  id: string,
  args: unknown,
  outcome: Pick<Outcome, 'status' | 'text' | 'data'> & Pick<CallResult, 'images'>,
  diffs: ToolCallContent[] = [],
): SessionUpdate[] {
  const { status, text, data, images = [] } = outcome
  const ok = status === 'ok'
  const end: SessionUpdate = {
    sessionUpdate: 'tool_call_update',
    toolCallId: id,
    status: ok ? 'completed' : 'failed',
    content: [...(ok ? diffs : []), codeBlock(text), ...images.flatMap(imageBlock)],
    rawOutput: data,
  }
  const todos = data?.todos ?? (isObject(args) ? args.todos : undefined)
  if (!ok || !Array.isArray(todos)) return [end]
  const entries = todos.filter(isObject).map(
    ({ content, status }): PlanEntry => ({
      content: String(content),
      status: status === 'completed' || status === 'in_progress' ? status : 'pending',
      priority: 'medium',
    }),
  )
  return [end, { sessionUpdate: 'plan', entries }]
}
