import { sha256 } from '@belay/state'

const MAX_NAME = 64
const MAX_SERVER = 40
/** No `__` inside and no `_` at an end, so that a full name splits in only one way. */
const PLAIN_SERVER = /^[a-z\d-]+(_[a-z\d-]+)*$/i

/** What the names of all of a server's tools start with, and those of no other server. */
export function prefixOf(server: string): string {
  const plain = PLAIN_SERVER.test(server) && server.length <= MAX_SERVER
  return `mcp__${plain ? server : hashedName(server, /[^a-z\d]+/gi, '-', 24)}__`
}

/** A name that model APIs accept. It depends on nothing else, so a grant for it never passes to another tool. */
export function nameOf(server: string, tool: string): string {
  const prefix = prefixOf(server)
  const room = MAX_NAME - prefix.length
  return prefix + (/^[\w-]+$/.test(tool) && tool.length <= room ? tool : hashedName(tool, /[^\w-]+/g, '_', room))
}

function hashedName(name: string, invalid: RegExp, filler: string, length: number): string {
  const hash = sha256(name).slice(0, 8)
  return `${name.replace(invalid, filler).slice(0, length - hash.length - 1)}${filler}${hash}`
}
