import type { Call, CallResult } from './call.ts'
import type { Guard } from './guard.ts'
import type { Verdict } from './verdict.ts'

/** Watches calls, and changes nothing about them. It must not throw. */
export interface Observer {
  opened(call: Call): void
  /** Gives the guard that runs in this one's place. */
  wrap(guard: Guard): Guard
  /** Another process may go on with the call. */
  stored(call: Call, verdict: Verdict): void
  finished(call: Call, result: CallResult): void
}
