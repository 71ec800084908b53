// The events are those of Belay's own plugin, which gives both of OpenCode's plugin interfaces the shape of the first.
import { argumentsOf, fields, type Host, type HostTool, optional, required, textOf } from '../host.ts'
import * as tool from '../tools.ts'
import { type Events, typeIn } from './command-hooks.ts'

const EVENTS: Events = {
  config: 'setup',
  'session.created': 'start',
  'chat.message': 'prompt',
  'tool.execute.before': 'before',
  'tool.execute.after': 'after',
  'tool.error': 'after',
  'session.idle': 'stop',
}

/** Unlike resolving, joining takes `C:src` for a name in the folder. */
const joined: tool.Resolver = (typed, { base, paths }) => (paths.isAbsolute(typed) ? typed : paths.join(base, typed))

const resolvedIfRelative: tool.Resolver = (typed, place) =>
  place.paths.isAbsolute(typed) ? typed : tool.resolved(typed, place)

const editOf = (args: Record<string, unknown>): tool.Edit => [args.oldString, args.newString, args.replaceAll]

const SHARED: Record<string, HostTool> = {
  ...tool.each('bash shell', tool.shell({ folder: 'workdir', background: 'background' })),
  ...tool.each('apply_patch patch', tool.patches('patchText')),
  ...tool.each('webfetch websearch codesearch', tool.web),
  ...tool.each('task subagent execute batch skill question todowrite todoread invalid', tool.inert),
}

const VERSION_1: Record<string, HostTool> = {
  ...SHARED,
  read: tool.looks('read', 'filePath', resolvedIfRelative),
  write: tool.writes('filePath', joined),
  edit: tool.edits('filePath', joined, (args) => [editOf(args)]),
  multiedit: tool.edits('filePath', joined, ({ edits }) => [edits].flat().map(fields).map(editOf)),
  grep: tool.looks('search', 'path', joined),
  ...tool.each('glob list', tool.looks('search', 'path', resolvedIfRelative)),
}

const VERSION_2: Record<string, HostTool> = {
  ...SHARED,
  read: tool.looks('read', 'path', tool.expanded),
  write: tool.writes('path', tool.expanded),
  edit: tool.edits('path', tool.expanded, (args) => [editOf(args)]),
  ...tool.each('grep glob', tool.looks('search', 'path', tool.expanded)),
}

export const opencode: Host = {
  name: 'opencode',
  title: 'OpenCode',
  tellsBefore: false,
  tools: ({ major }) => (major === 2 ? VERSION_2 : VERSION_1),
  contains: {
    by: 'shell',
    awaitsOutput: true,
    obstacle: (_, wrapper, payload) =>
      !payload || payload.shell === wrapper
        ? undefined
        : "OpenCode's shell is not Belay's wrapper. Restart OpenCode, and see that no other plugin sets `shell`",
  },

  typeOf: (payload) => typeIn(EVENTS, payload, 'hook'),
  read(type, payload) {
    if (type === 'setup' || type === 'permit') return { type: 'setup', session: '', cwd: optional(payload.directory) }
    const [input, output] = [fields(payload.input), fields(payload.output)]
    const own = required(input, 'sessionID')
    // A subagent has a session of its own in OpenCode, but its work belongs to the one that the user started.
    const session = optional(payload.root) ?? own
    const common = { session, cwd: optional(payload.directory), agent: own === session ? undefined : own }
    if (type === 'prompt') return { ...common, type, text: textOf(output.text) }
    if (type === 'start' || type === 'stop' || type === 'end') return { ...common, type }

    const args = argumentsOf(type === 'before' ? output.args : input.args)
    const call = { id: optional(input.callID), name: required(input, 'tool'), args }
    if (type === 'before') return { ...common, type, call, asks: false }
    if (payload.hook === 'tool.error')
      return { ...common, type, call, failed: true, text: textOf(output.error), mute: true }
    const shown = output.content ?? output.output
    const { exit } = fields(output.metadata)
    const exitCode = typeof exit === 'number' ? exit : undefined
    return { ...common, type, call, failed: false, text: textOf(shown), output: shown, exitCode }
  },

  reply: (_, { deny, args, context, notice, result, wrapper }) =>
    result?.blocking
      ? { error: result.text, notice }
      : { error: deny, args, output: result?.output, context, notice, wrapper },
}
