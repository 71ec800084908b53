import { PassThrough } from 'node:stream'
import { text } from 'node:stream/consumers'
import { main } from '@belay/cli'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { test as base } from '#test'

export { describe, expect, vi } from '#test'

export function httpTransport(url, token) {
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  })
}

export const newClient = (options = {}) => new Client({ name: 'test', version: '1' }, options)

/** `belay mcp`, run in this process. */
class Served {
  private readonly interruption = new AbortController()
  private readonly stdin = new PassThrough()
  private readonly stdout = new PassThrough()
  private readonly stderr = new PassThrough()
  private readonly clients = []
  private status: Promise<number>
  address: { url: string; token: string }

  constructor(private readonly cwd: string) {}

  async start(...flags) {
    const { stdin, stdout, stderr, cwd } = this
    this.status = main(['mcp', ...flags], { stdin, stdout, stderr, cwd, signal: this.interruption.signal })
    if (!flags.includes('--http')) return
    this.address = JSON.parse(await new Promise((resolve) => stdout.once('data', resolve)))
  }

  /** Starts the command, and connects the SDK's client. `leave` goes away as a client of that transport does. */
  async connect(kind, client = newClient(), ...flags) {
    if (!this.status) await this.start(...(kind === 'http' ? ['--http', '0', '--json'] : []), ...flags)
    // The SDK's transport for two streams is the same at both ends.
    const transport =
      kind === 'http'
        ? httpTransport(this.address.url, this.address.token)
        : new StdioServerTransport(this.stdout, this.stdin)
    this.clients.push(client)
    await client.connect(transport)
    const call = (name, args = {}, options = {}) => client.callTool({ name, arguments: args }, options)
    return { client, call, leave: () => (kind === 'http' ? transport.terminateSession() : this.stdin.end()) }
  }

  /** Interrupts the command, and returns what it has written to stderr. */
  async stop() {
    await Promise.all(this.clients.map((client) => client.close()))
    this.interruption.abort()
    await this.status
    return this.stderr.writableEnded ? '' : text(this.stderr.end())
  }
}

export const test = base.extend<{ mcp: Served }>({
  mcp: async ({ project }, use) => {
    const served = new Served(project.root)
    await use(served)
    await served.stop()
  },
})
