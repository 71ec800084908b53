// The events are those of Belay's own extension, which gives them the fields that command hooks have.
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { fields, type Host, type HostTool, textOf } from '../host.ts'
import * as tool from '../tools.ts'
import { type Events, readEvent, typeIn } from './command-hooks.ts'

const EVENTS: Events = {
  session_start: 'start',
  before_agent_start: 'prompt',
  tool_call: 'before',
  tool_result: 'after',
  agent_end: 'stop',
  session_shutdown: 'end',
}

export function userFolder(): string {
  return caller().env.PI_CODING_AGENT_DIR || join(caller().home, '.pi', 'agent')
}

/** pi drops the `@` of a mention. */
const mentioned: tool.Resolver = (typed, place) => tool.expanded(typed.replace(/^@/, ''), place)

const TOOLS: Record<string, HostTool> = {
  bash: tool.shell({ program: () => 'bash' }),
  powershell: tool.powershell,
  read: tool.looks('read', 'path', mentioned),
  write: tool.writes('path', mentioned),
  edit: tool.edits('path', mentioned, (args) =>
    [args.edits ?? args]
      .flat()
      .map(fields)
      .map(({ oldText, newText }) => [oldText, newText, false]),
  ),
  ...tool.each('grep find ls', tool.looks('search', 'path', mentioned)),
}

export const pi: Host = {
  name: 'pi',
  title: 'pi',
  tellsBefore: false,
  tools: () => TOOLS,
  contains: { by: 'line' },

  typeOf: (payload) => typeIn(EVENTS, payload),
  read: (type, payload) =>
    readEvent(type, payload, {
      before: () => ({ asks: payload.has_ui === true }),
      after() {
        const text = textOf(payload.content)
        const exit = payload.is_error ? /Command exited with code (\d+)\s*$/.exec(text) : null
        return {
          failed: payload.is_error === true && !exit,
          text,
          exitCode: exit ? Number(exit[1]) : undefined,
          output: payload.content,
        }
      },
    }),

  reply: (_, { deny, ask, args, context, notice, result }) => ({
    error: deny,
    ask,
    args,
    context,
    notice,
    output: result?.output,
    blocking: result?.blocking || undefined,
  }),
}
