import { errorMessage } from '@belay/errors'
import type { LogEntries, Session } from '@belay/session'
import { exceededLimit } from './argument-limits.ts'
import type { Arguments, CallResult, CallState, Note, Outcome, Request } from './call.ts'
import type { Footprint } from './footprint.ts'
import type { SavedImage } from './images.ts'
import { type Denial, deny, type FromGuard, NO_GUARD, type Verdict } from './verdict.ts'

declare module '@belay/session' {
  interface LogEntries {
    /** A call has entered the chain. */
    call: { id: string; name: string; args: unknown; agent?: string }
    /** A call is complete. It has `args` if a repair changed them. */
    result: {
      id: string
      name: string
      args?: Arguments
      footprint: Footprint
      status: Outcome['status']
      /** Of a command. It is null if that had not ended, or if its executor does not tell. */
      exitCode?: number | null
      text: string
      images?: SavedImage[]
      notes: Note[]
      verdict: Verdict
    }
  }
}

/** Logs a call. One that cannot be logged, or whose arguments are past the limits, is denied. */
export function logCall(session: Session, { id, name, args, agent, dryRun }: Request): FromGuard<Denial> | undefined {
  const exceeded = exceededLimit(args)
  try {
    if (!dryRun) session.append({ type: 'call', id, name, args: exceeded ? {} : args, agent })
  } catch (error) {
    const reason = `The call did not run, because it could not be logged. ${explain(session, error)}`
    return { ...deny('log-failed', reason), guard: 'session' }
  }
  if (!exceeded) return undefined
  return {
    ...deny('too-large', `The arguments of ${name} ${exceeded}. Do the work in smaller calls.`),
    guard: NO_GUARD,
  }
}

/** Logs a call as complete. If that fails, the result says so. */
export function logResult(session: Session, { call, repaired }: CallState, result: CallResult): CallResult {
  const { id, name, footprint } = call
  const { status, text, notes, verdict, data, images } = result
  const exitCode = typeof data.exitCode === 'number' || data.exitCode === null ? data.exitCode : undefined
  const args = repaired ? call.args : undefined
  try {
    session.append({ type: 'result', id, name, args, footprint, status, exitCode, text, images, notes, verdict })
    return result
  } catch (error) {
    if (verdict.decision === 'deny' && verdict.guard === 'session') return result
    const note = { guard: 'session', text: `This result could not be logged. ${explain(session, error)}` }
    return { ...result, text: `${text}\n\n[${note.guard}] ${note.text}`, notes: [...notes, note] }
  }
}

/** How a logged call went. A command that fails is still a call that is `ok`. */
export function outcomeOf({ status, exitCode, text, footprint }: LogEntries['result']): Outcome['status'] | 'unknown' {
  if (status !== 'ok') return status
  if (exitCode !== undefined) return exitCode === null ? 'unknown' : exitCode === 0 ? 'ok' : 'error'
  // An older log has the exit code only in the text.
  return footprint.some(({ kind }) => kind === 'exec') && /^Exit code:? [1-9]/im.test(text) ? 'error' : 'ok'
}

function explain({ store }: Session, error: unknown): string {
  const cause = errorMessage(error).replace(/\.$/, '')
  return `${cause}. Belay needs to write to ${store.home}; BELAY_HOME sets another folder.`
}
