// What an editor sends, in Belay's terms.

import { fileURLToPath } from 'node:url'
import { type ContentBlock, type McpServer, RequestError } from '@agentclientprotocol/sdk'
import { attempt } from '@belay/errors'

/** Joins a prompt's blocks. A mentioned file appears inline as its path, and its content is appended. */
export function promptText(blocks: readonly ContentBlock[]): string {
  const attachments: string[] = []
  const parts = blocks.map((block) => {
    if (block.type === 'text') return block.text
    if (block.type === 'resource_link') return uriToPath(block.uri)
    if (block.type !== 'resource') {
      throw RequestError.invalidParams(undefined, `Belay reads only text. Send the prompt without the ${block.type}`)
    }
    const { resource } = block
    const source = uriToPath(resource.uri)
    if ('text' in resource)
      attachments.push(`<attached source=${JSON.stringify(source)}>\n${resource.text}\n</attached>`)
    return source
  })
  const join = (all: string, part: string): string =>
    /\S$/.test(all) && /^\S/.test(part) ? `${all} ${part}` : all + part
  return [parts.reduce(join, ''), ...attachments].join('\n\n')
}

function uriToPath(uri: string): string {
  return attempt(() => fileURLToPath(uri) + new URL(uri).hash) ?? uri
}

/** The editor's MCP servers, as the `servers` of `tool-mcp`. */
export function serverSettings(servers: readonly McpServer[], warn: (text: string) => void): Record<string, object> {
  const byName = (pairs: { name: string; value: string }[]): object =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, value]))
  const entries = servers.flatMap((server): [string, object][] => {
    if ('command' in server)
      return [[server.name, { command: server.command, args: server.args, env: byName(server.env) }]]
    if (server.type === 'http') return [[server.name, { url: server.url, headers: byName(server.headers) }]]
    warn(`The MCP server ${server.name} is left out: Belay speaks stdio and Streamable HTTP, not ${server.type}.`)
    return []
  })
  return Object.fromEntries(entries)
}
