import { errorMessage } from '@belay/errors'
import { isObject, type JsonSchema, schemaProblems, type ToolAnnotations } from '@belay/tools'
import { Meta, Pointer } from 'typebox/schema'

/** A tool as its server describes it. */
export interface RemoteTool {
  name: string
  description: string
  parameters: JsonSchema
  /** The schema of its structured result. */
  output?: JsonSchema
  /** The server's own claims. */
  annotations: ToolAnnotations
}

export interface Listing {
  tools: RemoteTool[]
  /** A sentence for each tool that is left out, with the cause. */
  faults: string[]
}

/** Validates each entry of `tools/list` separately, so that one bad tool does not hide the others. */
export async function readListing(entries: readonly unknown[]): Promise<Listing> {
  const listing: Listing = { tools: [], faults: [] }
  for (const [index, entry] of entries.entries()) {
    const name = isObject(entry) && typeof entry.name === 'string' ? entry.name : ''
    try {
      if (!name || !isObject(entry)) throw new Error('has no name.')
      if (listing.tools.some((tool) => tool.name === name)) throw new Error('is listed twice.')
      listing.tools.push(await readTool(name, entry))
    } catch (error) {
      listing.faults.push(`The tool ${name ? JSON.stringify(name) : `in place ${index + 1}`} ${errorMessage(error)}`)
    }
  }
  return listing
}

async function readTool(name: string, entry: Record<string, unknown>): Promise<RemoteTool> {
  const hints = isObject(entry.annotations) ? entry.annotations : {}
  const readOnly = hints.readOnlyHint === true
  return {
    name,
    description: [entry.description, entry.title].find((text) => typeof text === 'string') ?? '',
    parameters: await readSchema('input', entry.inputSchema),
    output: entry.outputSchema ? await readSchema('output', entry.outputSchema) : undefined,
    annotations: {
      readOnly,
      destructive: !readOnly && hints.destructiveHint !== false,
      idempotent: readOnly || hints.idempotentHint === true,
    },
  }
}

/** A model API refuses a whole request for one invalid schema, so none may get that far. */
async function readSchema(role: string, given: unknown): Promise<JsonSchema> {
  const invalid = (problem: string): Error => new Error(`has an invalid ${role} schema: ${problem}`)
  if (!isObject(given) || (given.type ?? 'object') !== 'object') throw invalid('it must describe an object.')
  const schema = given.type ? given : { ...given, type: 'object' }
  const dialects = Object.entries(Meta)
  const declared = dialects.find(([id]) => dialectName(id) === dialectName(String(given.$schema)))?.[1]
  try {
    const [problem] = await schemaProblems(declared ?? Meta['http://json-schema.org/draft-07/schema#'], schema)
    if (problem) throw new Error(problem)
    const dangling = references(schema).find((pointer) => Pointer.Get(schema, pointer) === undefined)
    if (dangling) throw new Error(`"#${dangling}" refers to nothing.`)
    // Compiling the schema finds errors that the metaschema does not.
    await schemaProblems(schema, {})
  } catch (error) {
    throw invalid(errorMessage(error))
  }
  return schema
}

const dialectName = (id: string): string => id.replace(/^https?:|#$/g, '')

/** Where each local `$ref` in a schema points. */
function references(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, item]) =>
    key === '$ref' && typeof item === 'string' && item.startsWith('#/')
      ? [decodeURIComponent(item.slice(1))]
      : references(item),
  )
}
