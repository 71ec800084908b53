import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { hasPath } from '@belay/hooks'
import { isWithin, realPath } from '@belay/paths'
import { fields, type Host, type HostTool, textOf } from '../host.ts'
import * as tool from '../tools.ts'
import { type Events, readEvent, specific, typeIn } from './command-hooks.ts'

export const EVENTS: Events = {
  SessionStart: 'start',
  BeforeAgent: 'prompt',
  BeforeTool: 'before',
  AfterTool: 'after',
  AfterAgent: 'stop',
  SessionEnd: 'end',
}

export function userFolder(): string {
  return join(caller().env.GEMINI_CLI_HOME || caller().home, '.gemini')
}

/** Gemini CLI reads `%20` in a path as a space. */
const decoded: tool.Resolver = (typed, place) => {
  const path = tool.resolved(typed, place)
  return attempt(() => place.paths.resolve(decodeURIComponent(path))) ?? path
}

/** Its file tools also drop NULs, and the `@` of a mention unless there is something of that name. */
const mentioned: tool.Resolver = (typed, place) => {
  const path = typed.replaceAll('\0', '')
  const isMention = /^@./.test(path) && !existsSync(tool.resolved(path.split(/[/\\]/)[0] ?? '', place))
  return decoded(isMention ? path.replace(/^@[/\\]*/, '') : path, place)
}

const isNote = (path: string): boolean => isWithin(realPath(join(userFolder(), 'tmp')), path)

const exactReplace = tool.edits('file_path', mentioned, (args) => [
  [args.old_string, args.new_string, args.allow_multiple],
])

/** For a relative path that does not exist, it edits any one file whose path ends so. */
const replace: HostTool = {
  footprint(args, place) {
    const effects = exactReplace.footprint(args, place)
    const isExact = args.old_string === '' || place.paths.isAbsolute(String(args.file_path))
    if (isExact || effects.filter(hasPath).every(({ path }) => existsSync(path))) return effects
    return [...effects, { kind: 'unknown', reason: 'Gemini CLI looks for a file of that name' }]
  },
}

const TOOLS: Record<string, HostTool> = {
  run_shell_command: tool.shell({ folder: 'dir_path', background: 'is_background', program: () => 'bash' }),
  read_file: tool.looks('read', 'file_path', mentioned),
  read_many_files: {
    footprint: ({ include }) =>
      [include].flat().flatMap((path) => (typeof path === 'string' ? { kind: 'read' as const, path } : [])),
  },
  write_file: tool.exceptNotes(tool.writes('file_path', mentioned), isNote),
  replace: tool.exceptNotes(replace, isNote),
  list_directory: tool.looks('search', 'dir_path', tool.resolved),
  ...tool.each('grep_search glob', tool.looks('search', 'dir_path', decoded)),
  ...tool.each('web_fetch google_web_search', tool.web),
  ...tool.each('read_background_output list_background_processes', tool.poll),
  ...tool.each('write_todos ask_user update_topic activate_skill enter_plan_mode exit_plan_mode', tool.inert),
}

export const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  tellsBefore: false,
  tools: () => TOOLS,
  contains: { by: 'line', awaitsOutput: true },
  folders: {
    flag: '--include-directories',
    takes: 'commas',
    settings: (project) => ({
      files: [userFolder(), join(project, '.gemini')].map((folder) => join(folder, 'settings.json')),
      key: ['context', 'includeDirectories'],
    }),
  },
  // It lays new arguments over the old ones, so none can be taken away.
  canRewrite: (call, args) => Object.keys(call.args).every((arg) => args[arg] !== undefined),

  typeOf: (payload) => typeIn(EVENTS, payload),
  read: (type, payload) =>
    readEvent(type, payload, {
      // A question hangs a headless run, and no event says whether this is one.
      before: () => ({ asks: false }),
      after() {
        const { llmContent, error } = fields(payload.tool_response)
        const text = textOf(llmContent).replace(/\nProcess Group PGID: \d+/, '')
        const exit = payload.tool_name === 'run_shell_command' ? /^Exit Code: (\d+)$/m.exec(text) : null
        return {
          failed: Boolean(error) && !exit,
          text,
          exitCode: exit ? Number(exit[1]) : undefined,
          output: llmContent,
        }
      },
    }),

  reply(type, { deny, args, context, notice, result }, payload) {
    const reason = deny ?? (result?.blocking || result?.output ? result.text : undefined)
    if (reason) return { systemMessage: notice, decision: 'deny', reason }
    const values = type === 'before' ? { tool_input: args } : { additionalContext: context }
    return { systemMessage: notice, ...specific(payload.hook_event_name, values) }
  },
}
