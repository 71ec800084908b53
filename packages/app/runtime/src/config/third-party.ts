import { existsSync, statSync } from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { isAbsolute, join, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { caller } from '@belay/caller'
import { attempt, errorMessage } from '@belay/errors'
import { expandHome } from '@belay/paths'
import { nearNames } from '@belay/tools'
import { BUILTINS } from '../builtins.ts'
import type { BelayPlugin } from '../plugin.ts'
import { type Layer, settingError } from './layer.ts'

const isPath = (key: string): boolean => /^(\.\.?|~)[/\\]/.test(key) || isAbsolute(key)

/** The same plugin has the same identity in every layer: a path is made absolute. */
export function identify(key: string, layer: Layer): string {
  return isPath(key) ? resolve(layer.base, expandHome(key, caller().home)) : key
}

/** The file of a plugin that is named by path or package. Finding it runs none of its code. */
export async function findPlugin(key: string, layer: Layer): Promise<string> {
  if (isPath(key)) {
    const path = identify(key, layer)
    if (existsSync(path) && statSync(path).isFile()) return path
    throw settingError(
      layer,
      ['plugins', key],
      `the plugin ${path} is not a file. Give the path of its JavaScript file.`,
    )
  }
  const { resolve: resolveImport } = await import('import-meta-resolve')
  // Beside the file that names it, else beside Belay itself. A workspace is never searched for the user's plugins.
  for (const parent of [pathToFileURL(join(layer.base, 'belay.yml')).href, import.meta.url]) {
    const found = attempt(() => fileURLToPath(resolveImport(key, parent)))
    if (found) return found
  }
  const [near] = nearNames(key, Object.keys(BUILTINS), 1)
  const advice = near ? `Did you mean "${near}"?` : `Install it in ${layer.base}, or start a path with "./".`
  throw settingError(
    layer,
    ['plugins', key],
    `"${key}" is neither a built-in plugin nor an installed package. ${advice}`,
  )
}

export async function importPlugin(key: string, file: string, layer: Layer): Promise<BelayPlugin> {
  // The command has pointed `process.stdout` elsewhere. A named import of it must follow.
  syncBuiltinESMExports()
  let module: { apply?: unknown; default?: { apply?: unknown } }
  try {
    module = await import(pathToFileURL(file).href)
  } catch (error) {
    throw settingError(layer, ['plugins', key], `the plugin ${file} failed to load: ${errorMessage(error)}`)
  }
  const plugin = typeof module.apply === 'function' ? module : module.default
  if (typeof plugin?.apply === 'function') return plugin as BelayPlugin
  throw settingError(
    layer,
    ['plugins', key],
    `${file} is not a plugin. It must export a function "apply(ctx, config)".`,
  )
}
