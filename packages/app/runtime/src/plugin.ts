import type { Plugin } from 'cordis'

export type Settings = Record<string, unknown>

/** A Cordis plugin, as the runtime loads it. */
export type BelayPlugin = Plugin & {
  /** It reads no `process.env` or `process.cwd()`, so the daemon may keep it loaded for every hook. */
  resident?: boolean
  /** The part of `proposed` that an untrusted workspace may set, given the `current` settings. None by default. */
  untrusted?(proposed: never, current: never): object
}

export interface Builtin {
  /** Plugins load lazily, so that a command imports only those that it uses. */
  load(): Promise<BelayPlugin>
  /** What it is for. An untrusted workspace may turn off a `tool`, and nothing else. */
  role: 'system' | 'tool' | 'guard' | 'agent'
  /** Off unless it is listed. */
  optIn?: true
  /** May be loaded again, with settings of its own, under a key such as `tool-subagent/fork`. */
  repeatable?: true
  /** The plugin that it serves. It is off whenever that one is. */
  serves?: string
}
