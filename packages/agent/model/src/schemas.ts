// Tools' schemas as providers take them. Belay checks the arguments against the real schema, whatever the model is shown.
import { isObject, type ToolSchema } from '@belay/tools'

/** A provider refuses these at the top of a schema. */
const COMBINATORS = ['anyOf', 'oneOf', 'allOf', 'not', 'enum'] as const

const withSchema = (description: string, schema: object): string =>
  `${description}\n\nIts arguments must also fit: ${JSON.stringify(schema)}`

export function flattened({ name, description, parameters }: ToolSchema): ToolSchema {
  const entries = Object.entries(parameters)
  const isCombinator = ([key]: [string, unknown]): boolean => COMBINATORS.some((word) => word === key)
  const [combined, plain] = [
    entries.filter(isCombinator),
    Object.fromEntries(entries.filter((entry) => !isCombinator(entry))),
  ]
  const branches = combined.flatMap(([, value]) => (Array.isArray(value) ? value.filter(isObject) : []))
  const properties = Object.assign({}, ...[...branches, plain].map((schema) => schema.properties))
  return {
    name,
    description: combined.length > 0 ? withSchema(description, Object.fromEntries(combined)) : description,
    parameters: { ...plain, type: 'object', properties },
  }
}

/** For a tool whose schema the provider has refused. */
export function inProse({ name, description, parameters }: ToolSchema): ToolSchema {
  return { name, description: withSchema(description, parameters), parameters: {} }
}
