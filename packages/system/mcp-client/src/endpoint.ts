import Schema from 'schemastery'

/** A server that Belay starts, and talks to on its standard input and output. */
export interface Program {
  command: string
  args: string[]
  env: Record<string, string>
  cwd: string
}

/** A server that is reached over Streamable HTTP. */
export interface Address {
  url: string
  headers: Record<string, string>
}

export type Endpoint = Program | Address

/** YAML reads `8080` and `true` as a number and a boolean, where a program wants text. */
const text = Schema.transform(Schema.union([Schema.string(), Schema.number(), Schema.boolean()]), (value) =>
  String(value),
)

export const textMap = Schema.dict(text).default({}) as Schema<Record<string, string>>

/** The settings of a program that mean the same to every plugin that starts one. */
export const programSettings = {
  args: Schema.array(text).default([]).description('The arguments of the program.') as Schema<string[]>,
  env: textMap.description("Variables beyond the harmless few that it inherits. `${NAME}` takes one of Belay's own."),
}

/** `values` with each `${NAME}` replaced from Belay's environment, so that no secret need be written in a file. */
export function expand(values: Record<string, string>): Record<string, string> {
  const lookUp = (_: string, name: string): string => {
    const value = process.env[name]
    if (value === undefined) throw new Error(`its settings use \${${name}}, and that variable is not set`)
    return value
  }
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, value.replace(/\$\{([A-Za-z_]\w*)\}/g, lookUp)]),
  )
}
