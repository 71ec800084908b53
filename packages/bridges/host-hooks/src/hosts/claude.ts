import { dirname, join, relative } from 'node:path'
import { caller } from '@belay/caller'
import { realPath } from '@belay/paths'
import type { Containing } from '../host.ts'
import { fields, type Host, type HostTool, optional, type Payload, textOf } from '../host.ts'
import * as tool from '../tools.ts'
import { mayMatchAskRule, PREFIX_VARIABLE, settingsAt, userFolder } from './claude-settings.ts'
import { type Events, readEvent, specific, typeIn } from './command-hooks.ts'
import { guestOf } from './guests.ts'

export const EVENTS: Events = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before',
  PermissionRequest: 'permit',
  PostToolUse: 'after',
  PostToolUseFailure: 'after',
  Stop: 'stop',
  SubagentStop: 'stop',
  SessionEnd: 'end',
}

const trimmed: tool.Resolver = (typed, place) => tool.expanded(typed.trim(), place)

const isNote = (path: string): boolean =>
  /^(plans|projects[/\\][^/\\]+[/\\]memory)[/\\]/.test(relative(realPath(userFolder()), path))

/** `claude -p` would refuse a question itself, and leave the user no way to allow the call. */
function isHeadless({ session_id }: Payload): boolean {
  const {
    CLAUDE_CODE_SESSION_ID: id,
    CLAUDE_CODE_ENTRYPOINT: entry,
    CLAUDE_CODE_SESSION_ATTENDED: attended,
  } = caller().env
  return id === session_id && entry === 'sdk-cli' && attended === '0'
}

const program = (): string | undefined => caller().env.CLAUDE_CODE_SHELL || caller().env.SHELL

const editOf = (edit: Payload): tool.Edit => [edit.old_string, edit.new_string, edit.replace_all]

const EDITORS: Record<string, HostTool> = {
  Write: tool.exceptNotes(tool.writes('file_path', trimmed), isNote),
  Edit: tool.exceptNotes(
    tool.edits('file_path', trimmed, (args) => [editOf(args)]),
    isNote,
  ),
  MultiEdit: tool.edits('file_path', trimmed, ({ edits }) => [edits].flat().map(fields).map(editOf)),
  NotebookEdit: tool.changes('notebook_path', trimmed),
}

const TOOLS: Record<string, HostTool> = {
  ...EDITORS,
  Bash: tool.shell({ background: 'run_in_background', program }),
  PowerShell: tool.powershell,
  Monitor: {
    ...tool.shell(),
    footprint: (args, place) => ('command' in args ? tool.shell({ program }) : tool.web).footprint(args, place),
    lingers: (args) => 'command' in args,
  },
  Read: tool.looks('read', 'file_path', trimmed),
  ...tool.each('Grep Glob', tool.looks('search', 'path', trimmed)),
  ...tool.each('WebFetch WebSearch', tool.web),
  ...tool.each('BashOutput TaskOutput TaskGet TaskList', tool.poll),
  ...tool.each('Agent Task TaskCreate TaskUpdate TodoWrite ToolSearch', tool.inert),
  ...tool.each('AskUserQuestion EnterPlanMode ExitPlanMode', tool.inert),
}

/** A tool's script ends with the command as one quoted word, and then notes the folder that it has reached. */
const SCRIPT = /(?:^|&& |\n)eval ((?:'[^']*'|"'"|\\.|[^\s'"\\])+)(?: \\?< \/dev\/null)? && pwd -P >\| (.+)$/

const unquoted = (word: string): string =>
  word.replace(/'([^']*)'|"(')"|\\(.)/g, (_, single, double, escaped) => single ?? double ?? escaped)

const contains: Containing = {
  by: 'prefix',
  obstacle(workspace, wrapper, payload) {
    const [sandbox] = settingsAt(workspace, 'sandbox', 'enabled')
    if (sandbox?.value === true)
      return `Claude Code's own sandbox is on in ${sandbox.file}, and one cannot start in the other`
    const [set] = payload ? [] : settingsAt(workspace, 'env', PREFIX_VARIABLE)
    if ((payload ? caller().env[PREFIX_VARIABLE] : set?.value) === wrapper) return undefined
    const way = 'Run `belay install claude --auto` here, and restart Claude Code'
    return `${PREFIX_VARIABLE}${set ? ` in ${set.file}` : ''} is not Belay's wrapper. ${way}`
  },
  asksForOthers: (payload) => payload.permission_mode !== 'bypassPermissions',
  readScript(script) {
    const [, word, noted] = SCRIPT.exec(script) ?? []
    const { CLAUDE_CODE_SESSION_ID: session, CLAUDE_CODE_TMPDIR: temporary = '/tmp' } = caller().env
    const own = join(temporary, `claude-${process.getuid?.()}`)
    const folders = [own, ...(noted && unquoted(noted).endsWith('-cwd') ? [dirname(unquoted(noted))] : [])]
    return {
      command: word === undefined ? script : unquoted(word),
      session,
      opens: folders.map((path) => realPath(path)),
    }
  },
}

export const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  tellsBefore: true,
  tools: () => TOOLS,
  contains,
  recognise: guestOf,
  folders: {
    flag: '--add-dir',
    takes: 'words',
    settings: (project) => ({
      files: [
        join(userFolder(), 'settings.json'),
        ...['settings.json', 'settings.local.json'].map((name) => join(project, '.claude', name)),
      ],
      key: ['permissions', 'additionalDirectories'],
    }),
  },
  isScratch: (path) =>
    ['/tmp', '/private/tmp', caller().env.CLAUDE_CODE_TMPDIR ?? caller().tmpdir].some((root) =>
      /^claude(-\d+)?\/([^/]+\/)+scratchpad(\/|$)/.test(relative(realPath(root), path)),
    ),

  isOwnPrompt: (text) => text.startsWith('<task-notification>'),
  typeOf: (payload) => typeIn(EVENTS, payload),
  read: (type, payload) =>
    readEvent(type, payload, {
      project: optional(caller().env.CLAUDE_PROJECT_DIR),
      before: () => ({ asks: payload.permission_mode !== 'dontAsk' && !isHeadless(payload) }),
      // Claude Code suggests no rule where a rule or a hook of the user's has asked for the prompt.
      isRoutine: (call) =>
        payload.permission_mode !== 'plan' &&
        Array.isArray(payload.permission_suggestions) &&
        !mayMatchAskRule(caller().env.CLAUDE_PROJECT_DIR || caller().cwd, call),
      after() {
        if (payload.hook_event_name === 'PostToolUseFailure') {
          const text = textOf(payload.error)
          const exit = /^Exit code (\d+)/.exec(text)
          return exit ? { failed: false, text, exitCode: Number(exit[1]) } : { failed: true, text }
        }
        // The result of an edit holds the whole file, of which the model is shown nothing.
        if (Object.hasOwn(EDITORS, optional(payload.tool_name) ?? '')) return { failed: false, text: '' }
        const output = payload.tool_response
        return { failed: false, text: textOf(output), output, goesOn: Boolean(fields(output).backgroundTaskId) }
      },
    }),

  reply(type, { deny, ask, allow, args, context, notice, result }, payload) {
    if (type === 'permit') return specific('PermissionRequest', { decision: allow ? { behavior: 'allow' } : undefined })
    if (type === 'before') {
      return {
        systemMessage: notice,
        ...specific('PreToolUse', {
          permissionDecision: deny ? 'deny' : ask && 'ask',
          permissionDecisionReason: deny ?? ask,
          updatedInput: args,
          additionalContext: context,
        }),
      }
    }
    return {
      systemMessage: notice,
      ...(result?.blocking && { decision: 'block', reason: context }),
      ...specific(payload.hook_event_name, {
        additionalContext: result?.blocking ? undefined : context,
        updatedToolOutput: result?.output,
      }),
    }
  },
}
