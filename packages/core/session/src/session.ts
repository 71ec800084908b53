import { join } from 'node:path'
import { Journal, StateFile } from '@belay/state'
import type { Context } from 'cordis'
import { type LogEntry, type LogRecord, mapStrings } from './log.ts'
import type { WorkspaceStore } from './store.ts'

/** Leaves a message for the model. */
export type Tell = (text: string) => void

/** One session: its log, and the state that guards keep between calls and between processes. */
export class Session {
  /** Where the session's files go. It exists once something has been written. */
  readonly folder: string
  private readonly log: Journal<LogRecord>
  private readonly trails = new Map<string, Journal<object>>()
  private readonly masks = new Set<(text: string) => string>()
  private hasLogged = false

  constructor(
    private readonly events: Pick<Context, 'parallel'>,
    readonly store: WorkspaceStore,
    readonly id: string,
  ) {
    this.folder = store.sessionFolder(id)
    this.log = store.log(id)
  }

  append(entry: LogEntry): void {
    if (!this.hasLogged) this.store.claim()
    this.hasLogged = true
    this.log.append(this.masked(Object.assign({}, entry, { time: Date.now() })))
  }

  /** A JSON value as the log would hold it. */
  masked<T>(value: T): T {
    let result = value
    for (const mask of this.masks) result = mapStrings(result, mask)
    return result
  }

  /** The log, oldest first. Guards use `state` or `trail`, whose cost does not grow with the session. */
  records(): Generator<LogRecord> {
    return this.log.entries()
  }

  /** Passes every string through `mask` before it is logged, until the returned function is called. */
  mask(mask: (text: string) => string): () => void {
    this.masks.add(mask)
    return () => void this.masks.delete(mask)
  }

  /** A small value, changed under a lock. */
  state<T>(name: string, version: number, initial: () => T): StateFile<T> {
    return new StateFile(join(this.folder, 'state', `${name}.json`), version, initial)
  }

  /** A list that only grows, for state that changes on every call and is read from its end. */
  trail<T extends object>(name: string, version: number): Journal<T> {
    const trail =
      this.trails.get(name) ?? new Journal(join(this.folder, 'state', `${name}.jsonl`), { format: name, version })
    this.trails.set(name, trail)
    return trail as Journal<T>
  }

  /** Announces that calls will follow. Returns what plugins want the model to know. */
  start(): Promise<string[]> {
    return collect((tell) => this.events.parallel('session/start', tell))
  }

  /** Starts a turn with the user's words. Returns what plugins want the model to know. */
  prompt(text: string): Promise<string[]> {
    this.append({ type: 'prompt', text })
    return collect((tell) => this.events.parallel('session/prompt', text, tell))
  }

  /** Ends a turn. Returns what plugins want the user to know about it. */
  stop(): Promise<string[]> {
    return collect((tell) => this.events.parallel('session/stop', tell))
  }

  close(): void {
    for (const journal of [this.log, ...this.trails.values()]) journal.close()
  }
}

async function collect(announce: (tell: Tell) => Promise<void>): Promise<string[]> {
  const told: string[] = []
  try {
    await announce((text) => void told.push(text))
  } catch (error) {
    // Cordis wraps what listeners throw in an error that has no message of its own.
    throw error instanceof AggregateError ? error.errors[0] : error
  }
  return told
}
