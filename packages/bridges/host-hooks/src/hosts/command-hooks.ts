// What Claude Code, Codex and Gemini CLI have in common: the fields of an event, and the frame of a reply.
import {
  type After,
  argumentsOf,
  type Before,
  type HostCall,
  type HostEvent,
  optional,
  type Payload,
  required,
} from '../host.ts'

/** The host's name for each event that Belay takes part in. */
export type Events = Readonly<Record<string, HostEvent['type']>>

interface Dialect {
  project?: string
  before(): Pick<Before, 'asks' | 'replaces'>
  after(): Pick<After, 'failed' | 'text' | 'exitCode' | 'output' | 'goesOn'>
  isRoutine?(call: HostCall): boolean
}

export function typeIn(events: Events, payload: Payload, field = 'hook_event_name'): HostEvent['type'] | undefined {
  const name = required(payload, field)
  return Object.hasOwn(events, name) ? events[name] : undefined
}

export function readEvent(
  type: HostEvent['type'],
  payload: Payload,
  { project, before, after, isRoutine }: Dialect,
): HostEvent {
  const common = {
    session: required(payload, 'session_id'),
    cwd: optional(payload.cwd),
    project,
    agent: optional(payload.agent_id),
  }
  if (type === 'start') return { ...common, type, continued: payload.source === 'compact' }
  if (type === 'prompt') return { ...common, type, text: optional(payload.prompt) ?? '' }
  if (type === 'stop' || type === 'end' || type === 'setup') return { ...common, type }
  const call = {
    id: optional(payload.tool_use_id),
    name: required(payload, 'tool_name'),
    args: argumentsOf(payload.tool_input),
  }
  if (type === 'permit') return { ...common, type, call, isRoutine: isRoutine?.(call) ?? false }
  return type === 'before' ? { ...common, type, call, ...before() } : { ...common, type, call, ...after() }
}

/** The part of a reply that belongs to one kind of event. It is left out if it would say nothing. */
export function specific(hookEventName: unknown, values: Payload): object {
  const says = Object.values(values).some((value) => value !== undefined)
  return says ? { hookSpecificOutput: { hookEventName, ...values } } : {}
}
