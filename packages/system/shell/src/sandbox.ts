import type { Awaitable, Call } from '@belay/hooks'

/** A process about to be started. */
export interface Launch {
  argv: readonly string[]
  cwd: string
  env: Readonly<Record<string, string>>
}

export interface Confined extends Launch {
  /** Says what the sandbox had to do with a failure, if anything. A command that is still running has no exit code. */
  explain?(output: string, exitCode: number | undefined): string | undefined
  /** Called once, when the command's last process has ended or it could not be started. */
  release?(): void
}

/** Wraps a command so that it can do no more than its call was allowed. If it throws, the command does not run. */
export type Sandbox = (launch: Launch, call: Call) => Awaitable<Confined>
