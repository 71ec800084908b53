import type { Caller } from '@belay/caller'

export interface Setup {
  /** The folder and environment that this runtime works for. In the daemon they are the hook's, not the process's. */
  caller: Caller
  /** What decides how the agent is guarded: each place for configuration, filled or not, Belay's code and plugins'. */
  files: readonly string[]
  /** The file and line that last set a key of the configuration, such as `['plugins', 'commands', 'rules']`. */
  whereSet(path: readonly string[]): string | undefined
  /** Tells the user of something that is amiss, but does not stop the work. */
  warn(text: string): void
}

/** One line of `belay doctor`. Unless it is `ok`, the text names the fix. */
export interface Diagnosis {
  name: string
  status: 'ok' | 'warning' | 'failed'
  text: string
}
