import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { readSettingsFile } from '@belay/paths'
import { type Host, type HostTool, optional, type Payload, textOf } from '../host.ts'
import * as tool from '../tools.ts'
import { type Events, readEvent, specific, typeIn } from './command-hooks.ts'

export const EVENTS: Events = {
  SessionStart: 'start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before',
  PostToolUse: 'after',
  Stop: 'stop',
  SessionEnd: 'end',
}

export function userFolder(): string {
  return caller().env.CODEX_HOME || join(caller().home, '.codex')
}

/**
 * Codex reports a command's own folder as that of the event. It has no search tool, so a command that is nothing
 * but one search of one path, perhaps piped on, counts as that and names its argument.
 */
const bash: HostTool = {
  ...tool.shell(),
  footprint(args, place) {
    const effects = tool.shell().footprint(args, place)
    const [target, ...others] = effects.filter(({ kind }) => kind !== 'exec')
    const isAlone = /^(rg|grep) (?!.*([;&\n]|\|\|))/s.test(String(args.command).trim()) && others.length === 0
    if (!isAlone || place.base === undefined || (target?.kind !== 'read' && target?.kind !== 'search')) return effects
    return [...effects, { kind: 'search', path: target.path, arg: 'command' }]
  },
}

const TOOLS: Record<string, HostTool> = {
  Bash: bash,
  apply_patch: tool.patches('command'),
  view_image: tool.looks('read', 'path', tool.resolved),
  ...tool.each('wait wait_agent', tool.poll),
  ...tool.each('update_plan request_user_input spawn_agent send_input close_agent', tool.inert),
}

const TURN = '"type":"turn_context"'

/** No event says whether Codex's own sandbox is on, but its transcript does for each turn. */
function sandboxMode(workspace: string, payload: Payload | undefined): string | undefined {
  const path = optional(payload?.transcript_path)
  const transcript = path === undefined ? undefined : attempt(() => readFileSync(path))
  const at = transcript?.lastIndexOf(TURN) ?? -1
  const turn = at < 0 ? '' : (transcript?.toString('utf8', at, transcript.indexOf('\n', at)) ?? '')
  const settings = [join(workspace, '.codex'), userFolder()].map((folder) =>
    readSettingsFile(join(folder, 'config.toml')),
  )
  return [
    /"sandbox_policy":\{"type":"([\w-]+)"/.exec(turn),
    ...settings.map((text) => /^\s*sandbox_mode\s*=\s*["']([\w-]+)/m.exec(text.split(/^\s*\[/m)[0] ?? '')),
  ].find(Boolean)?.[1]
}

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  tellsBefore: true,
  contains: {
    by: 'line',
    obstacle: (workspace, _, payload) =>
      /^(danger-full-access|external-sandbox)$/.test(sandboxMode(workspace, payload) ?? '')
        ? undefined
        : "Codex's own sandbox is on, unless it is started with `-s danger-full-access`, and one cannot start in the other",
    asksForOthers: (payload) => payload.permission_mode !== 'bypassPermissions',
  },
  folders: { flag: '--add-dir', takes: 'one' },
  // Paths on another machine say nothing of the files here.
  tools: (payload) => (payload.tool_target_is_remote === true ? {} : TOOLS),
  // Of a command or a patch, it takes back only the text.
  canRewrite: ({ name }, args) => !['Bash', 'apply_patch'].includes(name) || Object.keys(args).join() === 'command',

  typeOf: (payload) => typeIn(EVENTS, payload),
  read: (type, payload) =>
    readEvent(type, payload, {
      project: optional(payload.workspace_cwd),
      before() {
        // A patch that is sent through the shell is announced twice: as the command, and then as the patch.
        const id = payload.tool_name === 'apply_patch' ? optional(payload.parent_tool_use_id) : undefined
        return { asks: false, replaces: id === undefined ? undefined : { id, name: 'Bash' } }
      },
      after: () => ({
        failed: false,
        exitCode: payload.tool_name === 'Bash' ? null : undefined,
        text: textOf(payload.tool_response).replace(/^(Exit code: \d+\n)Wall time: .*\n/, '$1'),
        output: payload.tool_response,
      }),
    }),

  // Codex drops a whole reply for one key that it does not expect.
  reply(type, { deny, args, context, notice, result }, payload) {
    if (type === 'end') return {}
    if (type === 'before') {
      return {
        systemMessage: notice,
        ...specific('PreToolUse', {
          // It takes other arguments only with "allow", which grants nothing: its own approval still follows.
          permissionDecision: deny ? 'deny' : args && 'allow',
          permissionDecisionReason: deny,
          updatedInput: args,
          additionalContext: context,
        }),
      }
    }
    if (result?.blocking || result?.output) return { systemMessage: notice, decision: 'block', reason: result.text }
    return { systemMessage: notice, ...specific(payload.hook_event_name, { additionalContext: context }) }
  },
}
