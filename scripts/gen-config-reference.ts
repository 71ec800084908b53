// Writes docs/config-reference.md from the plugins' own schemas, and from the guard chain of a running runtime.
import { PHASES } from '@belay/hooks'
import { BUILTINS } from '@belay/runtime'
import type Schema from 'schemastery'
import { assertNone, main, page } from './gates/gate.ts'
import { code, prose, table } from './gates/markdown.ts'
import { fromRuntime } from './gates/scratch.ts'

const INTRODUCTION = `Belay reads \`$XDG_CONFIG_HOME/belay/belay.yml\`, then the workspace's \`belay.yml\`, then \`--config FILE\`. A later
file overlays an earlier one: maps merge key by key, and any other value is replaced. Until \`belay trust\` accepts the
workspace's file, whatever in it starts a program, loads code, chooses the model, turns a guard off or widens access is
left out, with a warning.`

const KEYS = [
  ['`version`', 'The version of the format. Optional.'],
  [
    '`model`',
    '`PROVIDER:MODEL`, where the provider is `anthropic`, `openai`, `openai-responses`, `openrouter` or `ollama`; or `replay:FILE`.',
  ],
  ['`plugins`', 'Maps a plugin of this page, or [your own](write-a-plugin.md), to its settings, `true` or `false`.'],
]

const TYPE_NAMES: Record<string, string> = { string: 'text', object: 'map', any: 'any value' }

function typeOf(schema: Schema): string {
  const { type, meta, inner, list = [] } = schema
  if (type === 'const') return code(String(schema.value))
  if (type === 'union') return [...new Set(list.map(typeOf))].join(' or ')
  if (inner) return `${{ array: 'list of ', dict: 'map of ' }[type] ?? ''}${typeOf(inner)}`
  if (type !== 'number') return TYPE_NAMES[type] ?? type
  const range = [meta.min !== undefined && `from ${meta.min}`, meta.max !== undefined && `up to ${meta.max}`]
  return [meta.step === 1 ? 'whole number' : 'number', ...range].filter(Boolean).join(' ')
}

/** Every setting within `schema`, at any depth, by its path. */
function settingsOf({ type, dict = {}, inner, list = [] }: Schema, path: string): [string, Schema][] {
  if (inner) return settingsOf(inner, path + ({ array: '[]', dict: '.NAME' }[type] ?? ''))
  const fields = Object.entries(dict).map(([key, field]): [string, Schema] => [path ? `${path}.${key}` : key, field])
  return [
    ...fields.flatMap((field) => [field, ...settingsOf(field[1], field[0])]),
    ...list.flatMap((form) => settingsOf(form, path)),
  ]
}

export function renderSettings(key: string, schema: Schema | undefined): string {
  const settings = schema ? settingsOf(schema, '').filter(([, { meta }]) => !meta.hidden) : []
  assertNone(
    settings
      .filter(([, { meta }]) => !meta.description)
      .map(([path]) => `The setting ${path} of ${key} has no description. Add .description('…') to its schema.`),
  )
  const rows = settings.map(([path, setting]) => {
    const { required, default: value, description } = setting.meta
    const fallback = required ? 'required' : value === undefined ? '' : code(JSON.stringify(value))
    return [code(path), typeOf(setting), fallback, prose(String(description))]
  })
  return rows.length > 0 ? table(['Setting', 'Type', 'Default', 'Meaning'], rows) : 'It has no settings.'
}

async function render(): Promise<string[]> {
  const chain = await fromRuntime(({ ctx }) => ctx.hooks.chain())
  const phases = PHASES.map((phase) => [
    phase,
    chain[phase].map(({ name, order = 500 }) => `${code(name)} (${order})`).join(', ') || 'none',
  ])
  const sorted = Object.entries(BUILTINS).sort(([a], [b]) => (a < b ? -1 : 1))
  const plugins = await Promise.all(sorted.map(async ([key, one]) => ({ ...one, key, plugin: await one.load() })))
  return [
    '# Configuration reference',
    INTRODUCTION,
    table(['Key', 'Value'], KEYS),
    '## The guard chain',
    'The default guards as they run: by phase, then by the `order` in brackets.',
    table(['Phase', 'Guards'], phases),
    '## Plugins',
    ...plugins.flatMap(({ key, plugin, optIn, serves, repeatable }) => [
      `### ${key}`,
      optIn ? 'Off unless it is listed.' : '',
      serves ? `Off whenever ${code(serves)} is.` : '',
      repeatable ? `It can be loaded again, with other settings, under a key such as ${code(`${key}/NAME`)}.` : '',
      renderSettings(key, plugin.Config as Schema | undefined),
    ]),
  ]
}

export const configReference = page('docs/config-reference.md', render)

await main(import.meta, [configReference])
