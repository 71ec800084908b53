// Cursor and VS Code run the hooks in other hosts' settings. What is here follows their documentation.
import { fields, type Host, type HostTool, optional, textOf } from '../host.ts'
import * as tool from '../tools.ts'
import { type Events, readEvent, specific, typeIn } from './command-hooks.ts'

const caveatFor = (title: string): string =>
  `${title} runs Belay through another agent's settings. Belay has not been tested there, and contains no command.`

export const CURSOR_EVENTS: Events = {
  sessionStart: 'start',
  beforeSubmitPrompt: 'prompt',
  preToolUse: 'before',
  postToolUse: 'after',
  postToolUseFailure: 'after',
  stop: 'stop',
  sessionEnd: 'end',
}

/** Versions differ in what they call the path. */
const byPath = (make: (arg: string) => HostTool): HostTool => ({
  footprint: (args, place) => make('file_path' in args ? 'file_path' : 'path').footprint(args, place),
})

const CURSOR_TOOLS: Record<string, HostTool> = {
  Shell: tool.shell({ folder: 'working_directory' }),
  Read: byPath((arg) => tool.looks('read', arg, tool.expanded)),
  Grep: byPath((arg) => tool.looks('search', arg, tool.expanded)),
  ...tool.each(
    'Write Edit StrReplace Delete',
    byPath((arg) => tool.changes(arg, tool.expanded)),
  ),
  Task: tool.inert,
}

export const cursor: Host = {
  name: 'claude',
  title: 'Cursor',
  caveat: caveatFor('Cursor'),
  tellsBefore: false,
  tools: () => CURSOR_TOOLS,
  canRewrite: () => false,
  typeOf: (payload) => typeIn(CURSOR_EVENTS, payload),
  read(type, payload) {
    const project = optional([payload.workspace_roots].flat()[0])
    const common = { session_id: payload.conversation_id ?? payload.session_id, cwd: optional(payload.cwd) ?? project }
    return readEvent(
      type,
      { ...payload, ...common },
      {
        project,
        before: () => ({ asks: false }),
        after: () => ({
          failed: 'error_message' in payload,
          text: textOf(payload.tool_output ?? payload.error_message),
        }),
      },
    )
  },
  reply(type, { deny, context, notice }) {
    if (type === 'before') return deny ? { permission: 'deny', user_message: deny, agent_message: deny } : {}
    const text = [context, type === 'start' && notice && `Tell the user: ${notice}`].filter(Boolean).join('\n\n')
    return type === 'start' || type === 'after' ? { additional_context: text || undefined } : {}
  },
}

const CODE_EVENTS: Events = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before',
  PostToolUse: 'after',
  Stop: 'stop',
}

const change = tool.changes('filePath', tool.expanded)

export const CODE_TOOLS: Record<string, HostTool> = {
  run_in_terminal: tool.shell({ background: 'isBackground' }),
  read_file: tool.looks('read', 'filePath', tool.expanded),
  create_file: tool.writes('filePath', tool.expanded),
  ...tool.each('replace_string_in_file insert_edit_into_file edit_notebook_file', change),
  multi_replace_string_in_file: {
    footprint: ({ replacements }, place) =>
      [replacements].flat().flatMap((one) => change.footprint(fields(one), place)),
  },
  apply_patch: tool.patches('input'),
}

export const vsCode: Host = {
  name: 'claude',
  title: 'VS Code',
  caveat: caveatFor('VS Code'),
  tellsBefore: true,
  tools: () => CODE_TOOLS,
  canRewrite: () => false,
  typeOf: (payload) => typeIn(CODE_EVENTS, payload),
  read: (type, payload) =>
    readEvent(
      type,
      { ...payload, session_id: payload.session_id ?? payload.sessionId },
      { before: () => ({ asks: true }), after: () => ({ failed: false, text: textOf(payload.tool_response) }) },
    ),
  reply: (_, { deny, ask, context, notice }, payload) => ({
    systemMessage: notice,
    ...specific(payload.hook_event_name ?? 'PreToolUse', {
      permissionDecision: deny ? 'deny' : ask && 'ask',
      permissionDecisionReason: deny ?? ask,
      additionalContext: context,
    }),
  }),
}
