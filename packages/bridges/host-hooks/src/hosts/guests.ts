// Other programs read Claude Code's settings, and send its hooks payloads of their own.
import { caller } from '@belay/caller'
import { fields, type Host, type HostTool, optional, type Payload, textOf } from '../host.ts'
import { type Events, readEvent, specific, typeIn } from './command-hooks.ts'
import { resultOf, TOOLS } from './copilot.ts'
import { CODE_TOOLS, CURSOR_EVENTS, cursor, vsCode } from './editors.ts'

const EVENTS: Events = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before',
  PostToolUse: 'after',
  PostToolUseFailure: 'after',
  Stop: 'stop',
  SessionEnd: 'end',
}

const CLAUDE_NAMES = { Bash: 'bash', Read: 'view', Write: 'create', Edit: 'edit', Grep: 'grep', Glob: 'glob' }

/** Copilot gives its tools Claude Code's names, but keeps their arguments. */
const RENAMED: Record<string, HostTool> = {
  ...TOOLS,
  ...Object.fromEntries(Object.entries(CLAUDE_NAMES).map(([name, own]) => [name, TOOLS[own] as HostTool])),
}

const copilot: Host = {
  name: 'claude',
  ownName: 'copilot',
  title: 'Copilot CLI',
  tellsBefore: false,
  tools: ({ tool_input }) => (typeof tool_input === 'string' ? { Edit: TOOLS.apply_patch as HostTool } : RENAMED),
  canRewrite: () => false,
  typeOf: (payload) => typeIn(EVENTS, payload),
  read: (type, payload) =>
    readEvent(type, payload, {
      before: () => ({ asks: false }),
      after: () =>
        payload.tool_result
          ? resultOf(fields(payload.tool_result).text_result_for_llm)
          : { failed: true, text: textOf(payload.error) },
    }),
  reply: (type, { deny, context }) =>
    type === 'before'
      ? specific('PreToolUse', { permissionDecision: deny && 'deny', permissionDecisionReason: deny })
      : { additionalContext: context },
}

/** Claude Code's own events have no `timestamp`, and their names begin with a capital. */
export function guestOf(payload: Payload): Host | undefined {
  if ('cursor_version' in payload || Object.hasOwn(CURSOR_EVENTS, optional(payload.hook_event_name) ?? ''))
    return cursor
  if (Object.hasOwn(CODE_TOOLS, optional(payload.tool_name) ?? '')) return { ...vsCode, ownName: 'copilot' }
  if (!('timestamp' in payload)) return undefined
  const isCopilot = caller().env.COPILOT_CLI !== undefined || ('tool_name' in payload && !('tool_use_id' in payload))
  return isCopilot ? copilot : { ...vsCode, ownName: 'copilot' }
}
