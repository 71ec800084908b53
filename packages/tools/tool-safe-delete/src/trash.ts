import { errorMessage } from '@belay/errors'
import type { Attempt, Runner } from './backend.ts'
import { linux } from './linux.ts'
import { macos } from './macos.ts'
import { lstatOrCode } from './target.ts'
import { windows } from './windows.ts'

export type Result =
  | { outcome: 'trashed'; location: string }
  | { outcome: 'already_absent' }
  | { outcome: 'rejected' | 'failed' | 'unknown'; reason: string }

/** Moves a real path to the trash. The outcome rests on what is on disk afterwards, as well as on the backend's word. */
export async function trash(path: string, platform: NodeJS.Platform, run: Runner): Promise<Result> {
  const before = lstatOrCode(path)
  if (before === 'absent') return { outcome: 'already_absent' }
  if (typeof before === 'string') return { outcome: 'failed', reason: `it cannot be looked at (${before})` }

  const backend = platform === 'darwin' ? macos : platform === 'win32' ? windows : linux
  const attempt = await backend(path, run).catch(
    (error): Attempt => ({ status: 'failed', reason: errorMessage(error) }),
  )
  const after = lstatOrCode(path)
  const unknown = (reason: string): Result => ({ outcome: 'unknown', reason })
  if (attempt.status === 'uncertain') return unknown(attempt.reason)
  if (after === 'absent') {
    if (attempt.status === 'moved') return { outcome: 'trashed', location: attempt.location }
    return unknown(`it is gone, though the move failed: ${attempt.reason}`)
  }
  if (typeof after === 'string') return unknown(`its path cannot be looked at any more (${after})`)
  if (after.ino !== before.ino) return unknown('something else is at its path now')
  if (attempt.status === 'moved') return unknown('the move reported success, but the path still exists')
  return { outcome: 'failed', reason: attempt.reason }
}
