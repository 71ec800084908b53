import { join, resolve } from 'node:path'
import { SetupError } from '@belay/errors'
import { realPath } from '@belay/paths'
import { belayHome, type Setup, WorkspaceStore } from '@belay/session'
import { isObject } from '@belay/tools'
import { BUILTINS } from '../builtins.ts'
import { CONFIG_FILE, userConfigFile } from '../locate.ts'
import type { Builtin, Settings } from '../plugin.ts'
import { type Layer, parseLayer, readConfigFile, toLayer } from './layer.ts'
import { findPlugin, identify, importPlugin } from './third-party.ts'
import { isTrusted, restrict, trustedHash } from './trust.ts'
import { resolveSettings } from './validate.ts'

/** What the caller sets, over every file. */
export interface Overrides {
  /** A file that overlays the user's and the workspace's. */
  config?: string
  /** `PROVIDER:MODEL`, such as `anthropic:MODEL`, or `replay:FILE`. */
  model?: string
  /** As `plugins` in `belay.yml`. */
  plugins?: Record<string, object | boolean>
}

export interface LoadOptions extends Overrides {
  /** Reads no configuration file. */
  withoutFiles?: boolean
  /** Reads all but the workspace's own. */
  withoutWorkspaceFile?: boolean
  /** Is told the file of somebody else's plugin before that is imported, and may throw to prevent it. */
  beforeImport?(file: string): void
}

export interface Mount extends Pick<Builtin, 'load'> {
  key: string
  settings?: Settings
  /** Absent for a third-party plugin. */
  role?: Builtin['role']
}

export interface Configuration {
  mounts: Mount[]
  /** The configuration files that were read, lowest first. */
  read: string[]
  /** Every file that could change the configuration, or holds a plugin's code. */
  files: string[]
  /** The settings of the workspace's file that wait for `belay trust`. */
  leftOut: string[]
  whereSet: Setup['whereSet']
}

interface Place {
  source: 'user' | 'workspace' | 'flag'
  file: string
}

interface Entry {
  key: string
  layer: Layer
  settings: Settings | false
}

function placesOf(store: WorkspaceStore, cwd: string, { config }: Overrides): Place[] {
  const places: Place[] = [
    { source: 'user', file: userConfigFile() },
    { source: 'workspace', file: join(store.workspace, CONFIG_FILE) },
  ]
  return config === undefined ? places : [...places, { source: 'flag', file: resolve(cwd, config) }]
}

/** Changes whenever a configuration file does, or the trust in one. */
export function configurationVersion(options: Overrides & { cwd: string; workspace: string }): string {
  const store = new WorkspaceStore(belayHome(), options.workspace)
  const files = placesOf(store, options.cwd, options).map(({ file }) => readConfigFile(file)?.toString('latin1'))
  return JSON.stringify([files, trustedHash(store)])
}

/** Lays the user's file, the workspace's, `--config` and the caller's own settings over the defaults. */
export async function loadConfiguration(
  store: WorkspaceStore,
  cwd: string,
  overrides: LoadOptions,
): Promise<Configuration> {
  const entries = new Map<string, Entry>()
  const plugins = new Map(Object.entries(BUILTINS).map(([key, { load }]) => [key, load]))
  const places = placesOf(store, cwd, overrides)
  const layers: Layer[] = []
  const whereSet: Setup['whereSet'] = (path) =>
    layers.findLast((layer) => path.reduce((value, key) => Object(value)[key], layer) !== undefined)?.where(path)
  const result: Configuration = { mounts: [], read: [], files: places.map(({ file }) => file), leftOut: [], whereSet }
  let model: string | undefined

  const overlay = async (layer: Layer): Promise<void> => {
    model = layer.model?.replace(/^replay:(.+)/s, (_, file: string) => `replay:${resolve(layer.base, file)}`) ?? model
    for (const [key, given] of Object.entries(layer.plugins)) {
      const id = identify(key, layer)
      const settings = given && merge(entries.get(id)?.settings || {}, given)
      const again = repeated(key)
      if (again) plugins.set(key, again.load)
      // A name that is only turned off is still looked up: a misspelt guard would otherwise stay on unnoticed.
      if (!plugins.has(id) && (settings || id === key)) {
        const file = await findPlugin(key, layer)
        result.files.push(file)
        if (settings) {
          overrides.beforeImport?.(file)
          plugins.set(id, () => importPlugin(key, file, layer))
        }
      }
      const load = plugins.get(id)
      if (load && settings) await resolveSettings(key, await load(), settings, layer)
      entries.set(id, { key, layer, settings })
    }
  }

  for (const [index, { source, file }] of overrides.withoutFiles ? [] : places.entries()) {
    if (source === 'workspace' && overrides.withoutWorkspaceFile) continue
    const content = readConfigFile(file, source !== 'workspace')
    if (!content && source === 'flag')
      throw new SetupError(`The configuration file ${file} does not exist. Check the path.`)
    if (!content || places.slice(index + 1).some((later) => realPath(later.file) === realPath(file))) continue
    result.read.push(file)
    const layer = await parseLayer(file, content)
    layers.push(layer)
    if (source !== 'workspace' || isTrusted(store, content)) {
      await overlay(layer)
      continue
    }
    for (const key of Object.keys(layer.plugins)) {
      // An untrusted file may name a package that is not installed yet, but a misspelt built-in is a fault.
      if (!plugins.has(key) && !repeated(key) && /^(tool|guard)\W/i.test(key)) await findPlugin(key, layer)
    }
    const below = Object.fromEntries([...entries].map(([id, { settings }]) => [id, settings]))
    const { safe, leftOut } = await restrict(layer, { model, plugins: below })
    result.leftOut = leftOut
    await overlay(safe)
  }
  const own = { model: overrides.model, plugins: overrides.plugins }
  await overlay(toLayer(own, { base: cwd, where: () => 'In the options given' }))

  const isOn = (id: string): boolean => {
    const { optIn, serves } = BUILTINS[id] ?? {}
    return (entries.get(id)?.settings ?? !optIn) !== false && (!serves || isOn(serves))
  }
  for (const [id, load] of plugins) {
    if (!isOn(id)) continue
    const settings = { ...entries.get(id)?.settings, ...(id === 'model' && model !== undefined && { model }) }
    result.mounts.push({
      key: entries.get(id)?.key ?? id,
      load,
      settings,
      role: (BUILTINS[id] ?? repeated(id))?.role,
    })
  }
  return result
}

/** What a file sets for the built-in plugins. Unlike loading it, this runs none of the code that it names. */
export async function builtinSettings(file: string): Promise<Layer['plugins']> {
  const content = readConfigFile(file)
  const { plugins = {} } = content ? await parseLayer(file, content) : {}
  return Object.fromEntries(Object.entries(plugins).filter(([key]) => Object.hasOwn(BUILTINS, key)))
}

/** The built-in plugin that a key of the form `plugin/label` loads once more. */
function repeated(key: string): Builtin | undefined {
  const builtin = BUILTINS[/^([\w-]+)\/[\w-]+$/.exec(key)?.[1] ?? '']
  return builtin?.repeatable && builtin
}

/** Maps are merged key by key. Any other value, a list too, replaces the one below it. */
function merge(below: Settings, above: Settings): Settings {
  const merged = Object.entries(above).map(([key, value]) => {
    const under = Object.hasOwn(below, key) ? below[key] : undefined
    return [key, isObject(under) && isObject(value) ? merge(under, value) : value]
  })
  return { ...below, ...Object.fromEntries(merged) }
}
