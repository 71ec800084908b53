import { isDeepStrictEqual } from 'node:util'
import type { WorkspaceStore } from '@belay/session'
import { type StateFile, sha256 } from '@belay/state'
import { BUILTINS } from '../builtins.ts'
import type { Settings } from '../plugin.ts'
import type { Layer } from './layer.ts'
import { resolveSettings } from './validate.ts'

const trusted = (store: WorkspaceStore): StateFile<{ sha256?: string }> => store.state('trust', 1, () => ({}))

export function trustedHash(store: WorkspaceStore): string | undefined {
  return trusted(store).get().sha256
}

export function isTrusted(store: WorkspaceStore, content: Buffer): boolean {
  return trustedHash(store) === sha256(content)
}

/** Accepts this exact content of the workspace's file, in place of any accepted before. */
export function trust(store: WorkspaceStore, content: Buffer): void {
  trusted(store).update(() => ({ sha256: sha256(content) }))
}

/**
 * Reduces an untrusted layer to the harmless changes that it makes to the settings `below` it. Also returns the names
 * of the settings that were left out.
 */
export async function restrict(
  layer: Layer,
  below: Pick<Layer, 'model' | 'plugins'>,
): Promise<{ safe: Layer; leftOut: string[] }> {
  const leftOut = layer.model === undefined || layer.model === below.model ? [] : ['model']
  const plugins: Layer['plugins'] = {}
  for (const [key, proposed] of Object.entries(layer.plugins)) {
    const builtin = Object.hasOwn(BUILTINS, key) ? BUILTINS[key] : undefined
    const current = below.plugins[key]
    const isOff = current === false || (current === undefined && builtin?.optIn && builtin.role === 'system')
    if (proposed === false) {
      if (builtin?.role === 'tool') plugins[key] = false
      else if (current !== false) leftOut.push(`${key}: false`)
    } else if (!builtin || (isOff && builtin.role !== 'guard')) {
      leftOut.push(key)
    } else {
      const plugin = await builtin.load()
      await resolveSettings(key, plugin, { ...(current || {}), ...proposed }, layer)
      const effective = await resolveSettings(key, plugin, current || {}, layer)
      const safe = (plugin.untrusted?.(proposed as never, effective as never) ?? {}) as Settings
      plugins[key] = Object.fromEntries(Object.entries(safe).filter(([, value]) => value !== undefined))
      for (const [name, value] of Object.entries(proposed)) {
        if (safe[name] === undefined && !isDeepStrictEqual(value, effective[name])) leftOut.push(`${key}.${name}`)
      }
    }
  }
  return { safe: { ...layer, model: undefined, plugins }, leftOut }
}
