import { resolve } from 'node:path'
import { type Endpoint, programSettings, textMap } from '@belay/mcp-client'
import Schema from 'schemastery'

export interface ServerSettings {
  command?: string
  args: string[]
  env: Record<string, string>
  cwd: string
  url?: string
  headers: Record<string, string>
  timeoutSeconds: number
  trustAnnotations: boolean
}

export interface Config {
  servers: Record<string, ServerSettings>
  waitSeconds: number
}

export const Config: Schema<Config> = Schema.object({
  servers: Schema.dict(
    Schema.object({
      command: Schema.string().description('The program of a server that speaks on stdio. It runs with no sandbox.'),
      ...programSettings,
      cwd: Schema.string().default('.').description('Where the program runs, relative to the workspace.'),
      url: Schema.string().description('The address of a server that speaks Streamable HTTP.'),
      headers: textMap.description("Sent with every HTTP request. `${NAME}` takes one of Belay's variables."),
      timeoutSeconds: Schema.number()
        .min(0.1)
        .max(86_400)
        .default(60)
        .description('How long the server may go without an answer or a report of progress.'),
      trustAnnotations: Schema.boolean()
        .default(false)
        .description('Believe the server when it marks a tool as read-only, and do not ask before that tool.'),
    }),
  )
    .default({})
    .description('The servers, by name.'),
  waitSeconds: Schema.number()
    .min(0)
    .max(60)
    .default(5)
    .description('How long the first list of tools waits for servers. A slower one joins once it is up.'),
})

/** Throws unless the settings give exactly one valid way to reach the server. */
export function endpointOf(name: string, settings: ServerSettings, workspace: string): Endpoint {
  const { command, args, env, cwd, url, headers } = settings
  if (command && !url) return { command, args, env, cwd: resolve(workspace, cwd) }
  if (command || !url) throw new Error(`servers.${name} needs either a "command" or a "url".`)
  if (!URL.canParse(url) || !/^https?:\/\//i.test(url)) {
    throw new Error(`servers.${name}.url must be an address that starts with http:// or https://.`)
  }
  const { username, password } = new URL(url)
  if (username || password) throw new Error(`servers.${name}.url holds a login. Send it in "headers" instead.`)
  return { url, headers }
}
