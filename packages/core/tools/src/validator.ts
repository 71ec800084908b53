import type { TLocalizedValidationError } from 'typebox/error'
import { Compile, type Validator } from 'typebox/schema'
import type { Shape } from './coerce.ts'
import { suggest } from './nearest.ts'
import type { JsonSchema } from './tool.ts'

const MAX_PROBLEMS = 5
const compiled = new WeakMap<JsonSchema, Validator>()

/** Returns one sentence for each invalid field. Throws if the schema itself is invalid. */
export function findProblems(schema: JsonSchema, value: unknown): string[] {
  const validator = compiled.get(schema) ?? Compile(schema)
  compiled.set(schema, validator)
  if (validator.Check(value)) return []
  const problems = validator.Errors(value)[1].flatMap((error) => explain(error, schema))
  return problems.length ? [...new Set(problems)].slice(0, MAX_PROBLEMS) : ['The value does not fit the schema.']
}

function explain(error: TLocalizedValidationError, root: Shape): string[] {
  const steps = error.instancePath.split('/').slice(1)
  const field = (...more: string[]): string => `"${[...steps, ...more].join('.')}"`
  switch (error.keyword) {
    case 'required':
      return error.params.requiredProperties.map((key) => `${field(key)} is required.`)
    case 'additionalProperties': {
      const shape = steps.reduce<Shape | undefined>((outer, step) => outer?.properties?.[step] ?? outer?.items, root)
      const known = Object.keys(shape?.properties ?? {})
      return error.params.additionalProperties.map((key) => `${field(key)} is not a parameter. ${suggest(key, known)}`)
    }
    case 'enum':
      return [`${field()} must be one of ${error.params.allowedValues.map((item) => JSON.stringify(item)).join(', ')}.`]
    case 'boolean':
      return error.schemaPath.endsWith('/additionalProperties') ? [] : [`${field()} is not allowed.`]
    default:
      return [`${steps.length ? field() : 'The value'} ${error.message}.`]
  }
}
