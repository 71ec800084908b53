import { errorMessage } from '@belay/errors'
import { unlessAborted } from '@belay/hooks'
import type { Context } from 'cordis'

/** A backstop. Plugins bound their own wait, since only they know what is reasonable. */
const LIMIT_MS = 60_000

/** Waits for the plugins whose tools arrive late. Returns the reason if one says that `name` will not come. */
export async function discover(
  events: Pick<Context, 'parallel'>,
  name: string | undefined,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const limit = new AbortController()
  const timer = setTimeout(() => limit.abort(), LIMIT_MS)
  try {
    const over = signal ? AbortSignal.any([signal, limit.signal]) : limit.signal
    await unlessAborted(events.parallel('tools/discover', name), over, undefined)
  } catch (error) {
    return errorMessage(error instanceof AggregateError ? error.errors[0] : error)
  } finally {
    clearTimeout(timer)
  }
}
