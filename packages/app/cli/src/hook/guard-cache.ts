import { caller } from '@belay/caller'
import { type BootOptions, bootGuards, type Composition, configurationVersion } from '@belay/runtime'

const MAX_ENTRIES = 16
const MAX_AGE_MS = 5 * 60_000

interface Entry extends Composition {
  /** The requests that are using it, and the cache itself. */
  users: number
  booted: number
  /** The files of other people's plugins. */
  plugins: string[]
  /** Leads to the latest request. */
  output: Pick<BootOptions, 'warn'>
}

/**
 * The booted guards of recent hooks, since booting takes several times as long as a call. They are used again only for
 * the same session, flags, folder, environment and configuration, so a hook cannot tell them from new ones.
 */
export class GuardCache {
  private readonly entries = new Map<string, Entry>()

  /** `stop` of the result gives the guards back. With `fresh`, they are booted again, and so repeat their warnings. */
  async open(options: Parameters<typeof bootGuards>[0] & { workspace: string }, fresh: boolean): Promise<Composition> {
    const { cwd, session, config, model, plugins, withShell, beforeImport } = options
    const key = JSON.stringify([
      cwd,
      session,
      config,
      model,
      plugins,
      withShell,
      caller().env,
      configurationVersion(options),
    ])
    for (const [other, { booted }] of this.entries) {
      const isStale =
        performance.now() - booted > MAX_AGE_MS || (other === key ? fresh : this.entries.size > MAX_ENTRIES)
      if (isStale) void this.evict(other)
    }
    const known = this.entries.get(key)
    for (const file of known?.plugins ?? []) beforeImport?.(file)
    const entry = known ?? (await boot(options))
    // Only guards that have booted are shared, so a plugin that hangs at its start holds up one call.
    if (!this.entries.has(key)) this.entries.set(key, hold(entry))
    entry.output.warn = options.warn
    return { ctx: hold(entry).ctx, stop: () => release(entry) }
  }

  async close(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((key) => this.evict(key)))
  }

  private async evict(key: string): Promise<void> {
    const entry = this.entries.get(key)
    this.entries.delete(key)
    if (entry) await release(entry)
  }
}

async function boot(options: BootOptions): Promise<Entry> {
  const plugins: string[] = []
  const output = { warn: options.warn }
  const beforeImport = (file: string): void => {
    options.beforeImport?.(file)
    plugins.push(file)
  }
  const guards = await bootGuards({ ...options, beforeImport, warn: (text) => output.warn?.(text) })
  return { ...guards, users: 0, booted: performance.now(), plugins, output }
}

function hold(entry: Entry): Entry {
  entry.users++
  return entry
}

async function release(entry: Entry): Promise<void> {
  if (--entry.users === 0) await entry.stop().catch(() => {})
}
