import type { Arguments } from '@belay/hooks'
import { coerce, isObject } from './coerce.ts'
import type { JsonSchema, ToolSchema } from './tool.ts'

let validator: typeof import('./validator.ts') | undefined

/** Validates `value` against `schema`. The validator loads on first use, which keeps hooks fast. */
export async function schemaProblems(schema: JsonSchema, value: unknown): Promise<string[]> {
  validator ??= await import('./validator.ts')
  return validator.findProblems(schema, value)
}

/** Coerces and validates a tool's arguments. The error names each invalid field. */
export async function parseArguments({ name, parameters }: ToolSchema, sent: unknown): Promise<Arguments> {
  const args = coerce(sent ?? {}, { type: 'object', ...parameters })
  if (!isObject(args)) throw new Error(`The arguments of ${name} must be one JSON object. Send the call again.`)
  const problems = await schemaProblems(parameters, args)
  if (problems.length) throw new Error(`Invalid arguments for ${name}: ${problems.join(' ')}`)
  return args
}
