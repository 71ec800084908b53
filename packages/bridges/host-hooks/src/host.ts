import type { PlatformPath } from 'node:path'
import type { RuleBook } from '@belay/footprints'
import type { Arguments, Footprint } from '@belay/hooks'
import { isObject } from '@belay/tools'

export type Payload = Record<string, unknown>

/** A call as its host names it. */
export interface HostCall {
  /** Absent where the host gives calls no id. */
  id?: string
  name: string
  args: Arguments
}

export interface Common {
  session: string
  /** The host's current folder. */
  cwd?: string
  /** The folder that the host was started in, where it says so. */
  project?: string
  /** The subagent that the event belongs to. */
  agent?: string
}

export interface Before extends Common {
  type: 'before'
  call: HostCall
  /** The host can put a question to its user. */
  asks: boolean
  /** An announced call that the host carries out as this one. */
  replaces?: Pick<HostCall, 'id' | 'name'>
  /** `belay doctor` sent it, and nothing will run. */
  probe?: boolean
}

export interface After extends Common {
  type: 'after'
  call: HostCall
  failed: boolean
  /** What the model is about to read, without what differs between two runs with one outcome. */
  text: string
  /** Null if the host does not tell how a command has ended. */
  exitCode?: number | null
  /** The result in the host's own shape, if a reply can replace it. */
  output?: unknown
  /** The host has stopped waiting for the command, which goes on. */
  goesOn?: boolean
  /** No reply to this event reaches the model. */
  mute?: boolean
}

/** The host is about to ask its user whether a call may run. */
export interface Permit extends Common {
  type: 'permit'
  call: HostCall
  /** Neither plan mode nor a rule of the user's is behind the prompt. */
  isRoutine: boolean
}

export type HostEvent =
  | Before
  | After
  | Permit
  /** A plugin that is being loaded wants to know the wrapper. */
  | (Common & { type: 'setup' })
  /** With `continued`, the host has only shortened its history, and may stand in any folder. */
  | (Common & { type: 'start'; continued?: boolean })
  | (Common & { type: 'prompt'; text: string })
  | (Common & { type: 'stop' | 'end' })

/** What Belay has to say to an event. With no field set, the host goes on as it would have. */
export interface Answer {
  /** Before a call: why it must not run. */
  deny?: string
  /** Before a call: why the user must be asked. */
  ask?: string
  /** To a prompt: the call may run. */
  allow?: boolean
  /** To a plugin's set-up: the program that has to run the host's commands. */
  wrapper?: string
  /** Before a call: the repaired arguments. */
  args?: Arguments
  /** For the model. */
  context?: string
  /** For the user. */
  notice?: string
  /** After a call: the result as Belay passes it on, with `context` at the end of its `text`. */
  result?: {
    text: string
    /** Takes the place of the event's `output`. Absent if nothing in that had to be hidden. */
    output?: unknown
    /** The model must act on `context` before it goes on. */
    blocking: boolean
  }
}

/** Where a host's tool resolves its paths. */
export interface Place {
  /** Absent if the host did not say. */
  base?: string
  home: string
  paths: PlatformPath
  workspace?: string
  rules?: RuleBook
}

export interface HostTool {
  /** Throws if the arguments do not say what would be changed. */
  footprint(args: Arguments, place: Place): Footprint
  /** It looks at something that is still running. */
  polls?: boolean
  /** Its work goes on after the host has reported its end. */
  lingers?(args: Arguments): boolean
  /** The folder in which it runs `args.command`, if it is a shell. */
  startsIn?(args: Arguments, place: Place): string
  /** What the user has to be told of it, once. */
  caveat?: string
}

/** Where a host is told of more folders to work in. */
export interface FolderSources {
  flag: string
  /** After the flag come all `words` up to the next flag, one list with `commas`, or `one` folder. */
  takes: 'words' | 'commas' | 'one'
  settings?(project: string): { files: string[]; key: string[] }
}

/** How a host's commands get into the sandbox. */
export interface Containing {
  /** The wrapper is a `line` before the command, a `prefix` that gets the host's whole script, or the host's `shell`. */
  by: 'line' | 'prefix' | 'shell'
  /** It waits until a command's output is closed, and not just until the command has ended. */
  awaitsOutput?: boolean
  /** Why the wrapper would not hold. Without a payload, only the settings can tell. */
  obstacle?(workspace: string, wrapper: string, payload?: Payload): string | undefined
  /** Whether the host still asks its user about the tools that Belay cannot contain. */
  asksForOthers?(payload: Payload): boolean
  /** The command as it was typed, from what the wrapper was given, and the folders that the rest of that writes. */
  readScript?(script: string): { command: string; session?: string; opens: string[] }
}

/** Translates between one host and Belay, and decides nothing. */
export interface Host {
  name: string
  title: string
  /** A reply before a call can carry text for the model. */
  tellsBefore: boolean
  /** Nothing for an event that Belay has no part in. Throws if the payload names no event. */
  typeOf(payload: Payload): HostEvent['type'] | undefined
  /** Throws if the payload lacks what an event of that type must have. */
  read(type: HostEvent['type'], payload: Payload): HostEvent
  /** The host's own tools. Any other has unknown effects. */
  tools(payload: Payload): Readonly<Record<string, HostTool>>
  folders?: FolderSources
  contains?: Containing
  /** The program that has really sent the payload, if it is another that reads this host's settings. */
  recognise?(payload: Payload): Host | undefined
  /** For such a program: the host under whose name Belay can be installed in it. */
  ownName?: string
  /** What the user has to be told when a session starts. */
  caveat?: string
  /** Whether a real path is in the host's own scratch folder, where nothing is the person's. */
  isScratch?(path: string): boolean
  /** Whether the host has written a prompt itself, as when a background task ends. Such a prompt begins no turn. */
  isOwnPrompt?(text: string): boolean
  /** Whether a reply can make the host run `call` with `args`. By default it can. */
  canRewrite?(call: HostCall, args: Arguments): boolean
  /** What to print. `payload` is empty if it could not be read. */
  reply(type: HostEvent['type'], answer: Answer, payload: Payload): object
}

export function fields(value: unknown): Payload {
  return isObject(value) ? value : {}
}

export function optional(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined
}

export function required(payload: Payload, field: string): string {
  const value = optional(payload[field])
  if (value === undefined) throw new Error(`the event has no "${field}"`)
  return value
}

/** Some tools take free text in place of named arguments. */
export function argumentsOf(input: unknown): Arguments {
  return isObject(input) ? input : { input }
}

/** Labels and encoded media. */
const NOT_TEXT = new Set(['type', 'mode', 'mimeType', 'base64', 'data'])

/** A copy of a tool's result with `change` applied to the strings that a model would read. */
export function mapText(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value)
  if (Array.isArray(value)) return value.map((item) => mapText(item, change))
  if (!isObject(value)) return value
  const isLabel = (key: string, item: unknown): boolean => NOT_TEXT.has(key) && typeof item === 'string'
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, isLabel(key, item) ? item : mapText(item, change)]),
  )
}

export function textsOf(value: unknown): string[] {
  const texts: string[] = []
  mapText(value, (text) => {
    texts.push(text)
    return text
  })
  return texts
}

export function textOf(value: unknown): string {
  return textsOf(value).filter(Boolean).join('\n')
}
