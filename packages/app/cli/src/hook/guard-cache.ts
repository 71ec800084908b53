import { caller } from '@belay/caller'
import { type BootOptions, bootGuards, type Composition, configurationVersion } from '@belay/runtime'

const MAX_ENTRIES = 16
const MAX_AGE_MS = 5 * 60_000

interface Entry {
  guards: Promise<Composition>
  /** The requests that are using it, and the cache itself. */
  users: number
  booted: number
  plugins: string[]
  warn: BootOptions['warn']
}

/**
 * The booted guards of recent hooks, since booting takes several times as long as a call. They are used again only for
 * the same session, flags, folder, environment and configuration, so a hook cannot tell them from new ones.
 */
export class GuardCache {
  private readonly entries = new Map<string, Entry>()

  /** `stop` of the result gives the guards back. With `fresh`, they are booted again, and so repeat their warnings. */
  async open(options: BootOptions & { workspace: string }, fresh: boolean): Promise<Composition> {
    const { cwd, session, config, model, plugins, beforeImport } = options
    const key = JSON.stringify([cwd, session, config, model, plugins, caller().env, configurationVersion(options)])
    for (const [other, { booted }] of this.entries) {
      const isStale =
        performance.now() - booted > MAX_AGE_MS || (other === key ? fresh : this.entries.size > MAX_ENTRIES)
      if (isStale) void this.evict(other)
    }
    const known = this.entries.get(key)
    for (const file of known?.plugins ?? []) beforeImport?.(file)
    const entry = known ?? this.boot(key, options)
    entry.warn = options.warn
    entry.users++
    const { ctx } = await entry.guards
    return { ctx, stop: () => release(entry) }
  }

  async close(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((key) => this.evict(key)))
  }

  private boot(key: string, options: BootOptions): Entry {
    const plugins: string[] = []
    const beforeImport = (file: string): void => {
      options.beforeImport?.(file)
      plugins.push(file)
    }
    const guards = bootGuards({ ...options, beforeImport, warn: (text) => entry.warn?.(text) })
    const entry: Entry = { guards, users: 1, booted: performance.now(), plugins, warn: options.warn }
    this.entries.set(key, entry)
    guards.catch(() => this.entries.get(key) === entry && this.entries.delete(key))
    return entry
  }

  private async evict(key: string): Promise<void> {
    const entry = this.entries.get(key)
    this.entries.delete(key)
    if (entry) await release(entry)
  }
}

async function release(entry: Entry): Promise<void> {
  if (--entry.users === 0) await entry.guards.then(({ stop }) => stop()).catch(() => {})
}
