/** What a session's log can hold, by `type`. Packages add their own kinds by declaration merging. */
export interface LogEntries {
  /** The user said something, which starts a turn. */
  prompt: { text: string }
}

export type LogEntry = { [Type in keyof LogEntries]: { type: Type } & LogEntries[Type] }[keyof LogEntries]

/** An entry as it is stored, with its time in milliseconds since 1970. */
export type LogRecord = LogEntry & { time: number }

export const LOG_FORMAT = { format: 'belay-session', version: 1 }

/** A copy of a JSON value with `change` applied to every string in it. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T
  if (typeof value !== 'object' || value === null || 'toJSON' in value) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)])) as T
}
