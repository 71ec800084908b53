import { type Shape, shape } from '@belay/state'
/** What a session's log can hold, by `type`. Packages add their own kinds by declaration merging. */
export interface LogEntries {
  /** The user said something, which starts a turn. */
  prompt: { text: string }
}

export type LogEntry = { [Type in keyof LogEntries]: { type: Type } & LogEntries[Type] }[keyof LogEntries]

/** An entry as it is stored, with its time in milliseconds since 1970. */
export type LogRecord = LogEntry & { time: number }

export const LOG_FORMAT = { format: 'belay-session', version: 1 }

const { fields, list, number, optional, text } = shape

const ANY_RECORD = fields({ type: text, time: number })

/** The fields that readers rely on in each type of record. Records of other types are accepted as they are. */
const SHAPES = new Map<unknown, Shape>(
  Object.entries({
    prompt: fields({ text }),
    message: fields({ text }),
    reply: fields({ text, calls: list(fields({ id: text, name: text })) }),
    history: fields({ messages: list(fields({ role: text, text })) }),
    call: fields({ id: text, name: text }),
    result: fields({
      id: text,
      status: (value) => value === 'ok' || value === 'error' || value === 'denied',
      text,
      footprint: list(fields({ kind: text })),
      notes: list(fields({ text })),
      verdict: fields({ decision: text }),
    }),
    step: fields({ number, paths: list(text), reverts: optional(list(number)) }),
  }),
)

export function isLogRecord(record: object): boolean {
  return ANY_RECORD(record) && (SHAPES.get(Reflect.get(record, 'type'))?.(record) ?? true)
}

/** A copy of a JSON value with `change` applied to every string in it. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T
  if (typeof value !== 'object' || value === null || 'toJSON' in value) return value
  const copy = { ...value } as Record<string, unknown>
  for (const key of Object.keys(copy)) copy[key] = mapStrings(copy[key], change)
  return copy as T
}
