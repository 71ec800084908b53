import type { Asker, Call } from '@belay/hooks'

/** A process about to be started. */
export interface Launch {
  argv: readonly string[]
  cwd: string
  env: Readonly<Record<string, string>>
  /** The temporary folders of the host that runs it, which stay writable. */
  opens?: readonly string[]
}

/** A launch inside a sandbox. */
export interface Confined extends Launch {
  /** Says what the sandbox had to do with a failure, if anything. A command that is still running has no exit code. */
  explain?(output: string, exitCode: number | undefined): string | undefined
  /** Whether a server listens in the sandbox. */
  isServing?(): Promise<boolean>
  /** Called once, when the command's last process has ended or it could not be started. */
  release?(): void
}

/** Opens a socket on which one sandboxed command can run Belay's own commands. `env` tells it where that is. */
export type CommandServer = (
  call: Call,
  ask: Asker | undefined,
) => Promise<{ socket: string; env: Record<string, string>; close(): void }>
