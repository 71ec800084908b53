import { errorMessage, SetupError } from '@belay/errors'
import type { Context, Fiber, Plugin } from 'cordis'
import { BUILTINS } from './builtins.ts'

/** `FiberState.ACTIVE`. Cordis declares it as a const enum, which has no value to import. */
const ACTIVE = 2

export interface Mountable {
  key: string
  plugin: Plugin
  settings?: unknown
}

/**
 * Starts plugins, and returns the function that stops them. Cordis is silent about one that waits for a
 * service that never comes, or that starts late and throws; here, either stops start-up.
 */
export async function mount(ctx: Context, plugins: readonly Mountable[]): Promise<() => Promise<void>> {
  const keys = new Map<Fiber, string>()
  const stop = async (): Promise<void> => {
    for (const fiber of [...keys.keys()].reverse()) await fiber.dispose()
  }
  // The context may be a builder's, with plugins that are not ours to wait for.
  const nameOf = (fiber: Fiber): string | undefined =>
    keys.get(fiber.ctx.fiber) ?? (fiber.parent.fiber.runtime ? nameOf(fiber.parent.fiber) : undefined)
  const all = (): Fiber[] => [...ctx.registry.values()].flatMap((runtime) => [...runtime.fibers]).filter(nameOf)

  try {
    for (const { key, plugin, settings } of plugins) {
      try {
        keys.set(ctx.plugin(plugin, settings).ctx.fiber, key)
      } catch (error) {
        throw failedToStart(key, error)
      }
    }
    for (let busy = all(); busy.length > 0; busy = all().filter((fiber) => fiber.inertia)) {
      await Promise.allSettled(busy.map((fiber) => fiber.await()))
    }
    const inactive = all().filter((fiber) => fiber.state !== ACTIVE)
    for (const fiber of inactive) {
      await fiber.await().catch((error: unknown) => Promise.reject(failedToStart(nameOf(fiber) ?? '', error)))
    }
    for (const fiber of inactive) {
      const service = Object.keys(fiber.inject).find((name) => !ctx.get(name))
      throw neverStarted(nameOf(fiber) ?? '', service ?? 'that it injects')
    }
  } catch (error) {
    await stop()
    throw error
  }
  return stop
}

function failedToStart(key: string, error: unknown): SetupError {
  return new SetupError(`The plugin ${key} failed to start: ${errorMessage(error)}`, { cause: error })
}

function neverStarted(key: string, service: string): SetupError {
  const provider = BUILTINS[service] && (BUILTINS[service].serves ?? service)
  const fix = provider ? `Turn ${provider} on` : 'Add the plugin that provides it'
  const problem = `The plugin ${key} needs the service "${service}", which never started.`
  return new SetupError(`${problem} ${fix}, or turn ${key} off.`)
}
