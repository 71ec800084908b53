import { isObject, suggest } from '@belay/tools'
import type Schema from 'schemastery'
import { BUILTINS } from '../builtins.ts'
import type { BelayPlugin, Settings } from '../plugin.ts'
import { type KeyPath, type Layer, settingError } from './layer.ts'

interface Problem {
  path: KeyPath
  text: string
  /** A top-level key that may belong to another plugin. */
  topLevelKey?: string
}

/** Validates a plugin's settings and fills in their defaults. An error names its position in `layer`. */
export async function resolveSettings(
  key: string,
  plugin: BelayPlugin,
  settings: Settings,
  layer: Layer,
): Promise<Settings> {
  const fail = ({ path, text }: Problem): never => {
    throw settingError(layer, ['plugins', key, ...path], `${[key, ...path].join('.')} ${text}`)
  }
  const schema = schemaOf(plugin)
  const typo = schema ? findTypo(schema, settings, []) : key in BUILTINS ? unknownKey(settings, [], []) : undefined
  if (typo) fail({ ...typo, text: typo.text + (await ownerHint(typo)) })

  const result = await plugin.Config?.['~standard'].validate({ ...settings })
  if (!result) return settings
  if (!result.issues) return result.value
  const { path = [], message = '' } = result.issues[0] ?? {}
  const steps = path.map((step) => (typeof step === 'object' ? step.key : step))
  return fail({ path: steps, text: `is wrong: ${message.replace(/^\$\S* /, '')}.` })
}

function schemaOf({ Config }: BelayPlugin): Schema | undefined {
  return Config?.['~standard'].vendor === 'schemastery' ? (Config as Schema) : undefined
}

/** schemastery lets unknown keys through, and offers no near name for a wrong choice. */
function findTypo(schema: Schema, value: unknown, path: KeyPath): Problem | undefined {
  const { type, dict = {}, inner, list = [] } = schema
  const within = (schemaAt: (key: string) => Schema | undefined): Problem | undefined => {
    for (const [key, item] of Object.entries(value as object)) {
      const itemSchema = schemaAt(key)
      const problem = itemSchema && findTypo(itemSchema, item, [...path, key])
      if (problem) return problem
    }
  }
  if (type === 'object' && isObject(value))
    return unknownKey(value, Object.keys(dict), path) ?? within((key) => dict[key])
  if ((type === 'dict' && isObject(value)) || (type === 'array' && Array.isArray(value))) return within(() => inner)
  if (type === 'transform' && inner) return findTypo(inner, value, path)
  if (type !== 'union' || value === null || value === undefined) return undefined

  if (list.every((choice) => choice.type === 'const')) {
    if (list.some((choice) => choice.value === value)) return undefined
    const choices = list.map((choice) => String(choice.value))
    return { path, text: `cannot be ${JSON.stringify(value)}. ${suggest(String(value), choices)}` }
  }
  const forms = list.filter((form) => form.type === (Array.isArray(value) ? 'array' : 'object'))
  const problems = forms.map((form) => findTypo(form, value, path))
  return problems.includes(undefined) ? undefined : problems[0]
}

function unknownKey(value: Settings, known: string[], path: KeyPath): Problem | undefined {
  const key = Object.keys(value).find((name) => !known.includes(name))
  if (key === undefined) return undefined
  return {
    path: [...path, key],
    text: `is not a setting. ${known.length ? suggest(key, known) : 'Remove it.'}`,
    topLevelKey: path.length === 0 ? key : undefined,
  }
}

async function ownerHint({ topLevelKey }: Problem): Promise<string> {
  if (topLevelKey === undefined) return ''
  const owners: string[] = []
  for (const [name, { load }] of Object.entries(BUILTINS)) {
    if (Object.hasOwn(schemaOf(await load())?.dict ?? {}, topLevelKey)) owners.push(name)
  }
  return owners.length ? ` It is a setting of ${owners.join(' and ')}.` : ''
}
