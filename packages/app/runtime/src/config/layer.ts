import { readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { assertVersion, errorCode, errorMessage, SetupError } from '@belay/errors'
import { isObject, suggest } from '@belay/tools'
import { decodeText } from '@belay/workspace'
import type { Document } from 'yaml'
import { BUILTINS } from '../builtins.ts'
import type { Settings } from '../plugin.ts'

export const CONFIG_VERSION = 1
const KEYS = ['version', 'model', 'plugins']
const MAX_ALIASES = 1000
/** Common mistakes in text pasted from a web page, which the YAML parser's own message would not explain. */
const PASTE_MISTAKES = [
  { pattern: /^```/m, cause: 'Remove the ``` lines around it' },
  { pattern: /^ *(?:[\w./-]+:|-)?\u00a0/m, cause: 'It has a no-break space; type a plain one' },
]

export type KeyPath = readonly PropertyKey[]

/** One source of settings: a file, or what the caller passed. */
export interface Layer {
  model?: string
  plugins: Record<string, Settings | false>
  /** The folder that its relative plugin and replay paths start from. */
  base: string
  /** Names the place where `path` is set, for messages. */
  where(path: KeyPath): string
}

export function settingError(layer: Pick<Layer, 'where'>, path: KeyPath, problem: string): SetupError {
  return new SetupError(`${layer.where(path)}: ${problem}`)
}

/** Reads a configuration file, if it exists. Only a file that the user chose may be a pipe or a device. */
export function readConfigFile(file: string, isUserFile = false): Buffer | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false })
    if (!stats) return undefined
    if (!isUserFile && !stats.isFile()) throw new Error('it is not a regular file')
    return readFileSync(file)
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined
    throw new SetupError(`${file} cannot be read: ${errorMessage(error)}. Make it a readable file, or remove it.`)
  }
}

export async function parseLayer(file: string, bytes: Buffer): Promise<Layer> {
  const yaml = await import('yaml')
  const lines = new yaml.LineCounter()
  const text = decodeText(bytes).replace(/\r\n?/g, '\n')
  const options = { lineCounter: lines, prettyErrors: false, logLevel: 'error', merge: true } as const
  const document: Document = yaml.parseDocument(text, options)
  const at = (offset: number): string => `${file}:${lines.linePos(offset).line}`
  const [error] = document.errors
  if (error) {
    const mistake = PASTE_MISTAKES.find(({ pattern }) => pattern.test(text))
    const [offset, cause] = mistake ? [text.search(mistake.pattern), mistake.cause] : [error.pos[0], error.message]
    throw new SetupError(`${at(offset)}: this is not valid YAML. ${cause}.`)
  }

  const where = (path: KeyPath): string => {
    let node: unknown = document.contents
    let offset = 0
    for (const step of path) {
      const pair = yaml.isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined
      const marker = pair ? pair.key : yaml.isSeq(node) ? node.items[Number(step)] : undefined
      if (!yaml.isNode(marker)) break
      offset = marker.range?.[0] ?? offset
      node = pair ? pair.value : marker
    }
    return at(offset)
  }
  let value: unknown
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES })
    JSON.stringify(value)
  } catch (cause) {
    const [problem] = errorMessage(cause).split('\n')
    throw new SetupError(`${file}: its aliases cannot be expanded. ${problem}. Write the values out.`)
  }
  if (isObject(value)) assertVersion(file, value.version, CONFIG_VERSION)
  return toLayer(value ?? {}, { base: dirname(file), where })
}

/** Checks the outer shape of a layer. Each plugin's own settings are checked against its schema later. */
export function toLayer(value: unknown, source: Pick<Layer, 'base' | 'where'>): Layer {
  const fail = (path: KeyPath, problem: string): never => {
    throw settingError(source, path, problem)
  }
  if (!isObject(value)) return fail([], `expected keys and values, such as "model: …". ${suggest('', KEYS)}`)
  for (const key of Object.keys(value)) {
    if (KEYS.includes(key)) continue
    const advice = Object.hasOwn(BUILTINS, key) ? 'Indent it under "plugins:".' : suggest(key, KEYS)
    fail([key], `unknown key "${key}". ${advice}`)
  }
  const { version, model, plugins } = value
  if (version != null && version !== CONFIG_VERSION) fail(['version'], `"version" must be ${CONFIG_VERSION}.`)
  if (model != null && typeof model !== 'string') fail(['model'], '"model" must be text, such as anthropic:MODEL.')
  if (plugins != null && !isObject(plugins)) fail(['plugins'], '"plugins" must map names to settings, true or false.')

  const entries = Object.entries(plugins ?? {}).flatMap(([key, settings]): [string, Settings | false][] => {
    if (settings === undefined) return []
    if (settings === true || settings === null) return [[key, {}]]
    if (settings === false || isObject(settings)) return [[key, settings]]
    return fail(['plugins', key], `"${key}" must be true, false or its settings, not ${JSON.stringify(settings)}.`)
  })
  return { ...source, model: typeof model === 'string' ? model : undefined, plugins: Object.fromEntries(entries) }
}
