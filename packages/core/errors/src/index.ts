/** A mistake in how Belay was set up or invoked. Its message names the fix, so it is shown without a stack. */
export class SetupError extends Error {
  override readonly name = 'SetupError'
}

/** The system's code for an error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code
  return typeof code === 'string' ? code : undefined
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Runs `work`, and returns undefined if it throws. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** Runs `work`, and returns undefined if it fails with `ENOENT`. Any other error is thrown. */
export function ignoreMissing<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error
  }
}

/** Refuses a file that a later release wrote, because this release could lose the data that it does not understand. */
export function assertVersion(path: string, found: unknown, supported: number): void {
  if (typeof found === 'number' && found > supported) {
    throw new SetupError(
      `${path} has format version ${found}, and this Belay reads up to version ${supported}. Upgrade Belay to open it.`,
    )
  }
}
