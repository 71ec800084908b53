import { join } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import {
  type After,
  fields,
  type Host,
  type HostEvent,
  type HostTool,
  optional,
  type Payload,
  textOf,
} from '../host.ts'
import * as tool from '../tools.ts'
import { type Events, readEvent } from './command-hooks.ts'
import { vsCode } from './editors.ts'

export const EVENTS: Events = {
  sessionStart: 'start',
  userPromptSubmitted: 'prompt',
  preToolUse: 'before',
  postToolUse: 'after',
  postToolUseFailure: 'after',
  agentStop: 'stop',
  sessionEnd: 'end',
}

/** A payload does not name its event. The first of these fields that it has tells which it is. */
const TELLTALES: Events = {
  toolResult: 'after',
  error: 'after',
  toolName: 'before',
  prompt: 'prompt',
  source: 'start',
  stopReason: 'stop',
  reason: 'end',
}

export function userFolder(): string {
  return caller().env.COPILOT_HOME || join(caller().home, '.copilot')
}

const search: HostTool = {
  footprint: (args, place) =>
    Array.isArray(args.paths)
      ? args.paths.flatMap((path) => (typeof path === 'string' ? { kind: 'search' as const, path } : []))
      : tool.looks('search', 'paths' in args ? 'paths' : 'path', tool.expanded).footprint(args, place),
}

export const TOOLS: Record<string, HostTool> = {
  bash: {
    ...tool.shell({ program: () => 'bash' }),
    lingers: ({ mode, detach }) => mode === 'async' || detach === true,
  },
  powershell: tool.powershell,
  view: tool.looks('read', 'path', tool.expanded),
  create: tool.writes('path', tool.expanded, 'file_text'),
  edit: tool.edits('path', tool.expanded, (args) => [[args.old_str, args.new_str, false]]),
  apply_patch: tool.patches('input'),
  ...tool.each('grep rg glob', search),
  ...tool.each('web_fetch web_search', tool.web),
  ...tool.each('read_bash list_bash read_agent list_agents', tool.poll),
  ...tool.each('stop_bash task write_agent skill sql session_store_sql report_intent ask_user update_todo', tool.inert),
  ...tool.each('fetch_copilot_cli_documentation exit_plan_mode task_complete', tool.inert),
}

/** What the text of a result says about its command, which has another id in each run. */
export function resultOf(output: unknown): Pick<After, 'failed' | 'text' | 'exitCode' | 'goesOn'> {
  const text = textOf(output)
  const exit = /<shellId: \S+ completed with exit code (\d+)>\s*$/.exec(text)
  return {
    failed: false,
    text: exit ? `${text.slice(0, exit.index)}<completed with exit code ${exit[1]}>` : text,
    exitCode: exit ? Number(exit[1]) : undefined,
    goesOn: /<[^<>]*shellId: [^<>]*still running[^<>]*>\s*$/.test(text),
  }
}

export const copilot: Host = {
  name: 'copilot',
  title: 'Copilot CLI',
  tellsBefore: false,
  tools: () => TOOLS,
  folders: { flag: '--add-dir', takes: 'one' },
  contains: { by: 'line' },
  // VS Code reads the same file.
  recognise: (payload) => ('hook_event_name' in payload ? { ...vsCode, name: 'copilot' } : undefined),

  typeOf(payload) {
    const field = Object.keys(TELLTALES).find((name) => name in payload)
    if (field === undefined) throw new Error('it has the fields of no event')
    return TELLTALES[field]
  },
  read(type: HostEvent['type'], payload: Payload) {
    const { sessionId, toolName, toolArgs, toolResult, error } = payload
    // Older versions send the arguments as JSON text.
    const args: unknown = typeof toolArgs === 'string' ? (attempt(() => JSON.parse(toolArgs)) ?? toolArgs) : toolArgs
    const output = optional(fields(toolResult).textResultForLlm)
    return readEvent(
      type,
      { ...payload, session_id: sessionId, tool_name: toolName, tool_input: args },
      {
        // No event says whether anybody is there to be asked.
        before: () => ({ asks: false }),
        after: () => (toolResult ? { ...resultOf(output), output } : { failed: true, text: textOf(error) }),
      },
    )
  },

  // An "allow" would override the user's deny rules.
  reply(type, { deny, args, context, result }, { toolResult }) {
    if (type === 'before')
      return { permissionDecision: deny && 'deny', permissionDecisionReason: deny, modifiedArgs: args }
    const modifiedResult = result?.output ? { ...fields(toolResult), textResultForLlm: result.output } : undefined
    return { modifiedResult, additionalContext: context }
  },
}
