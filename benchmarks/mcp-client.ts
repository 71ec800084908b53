import assert from 'node:assert/strict'
import { type ChildProcessByStdio, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'

interface Reply {
  isError?: boolean
  content?: { text: string }[]
  tools?: unknown[]
}

/** One request at a time over stdio. An SDK's client would add its own time to both sides, and hide the difference. */
export class McpClient {
  private readonly lines: AsyncIterator<string>
  private id = 0

  private constructor(private readonly server: ChildProcessByStdio<Writable, Readable, null>) {
    this.lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]()
  }

  /** Starts a server, and returns once it has listed its tools. */
  static async start(args: string[], cwd: string): Promise<McpClient> {
    const client = new McpClient(spawn(process.execPath, args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] }))
    const clientInfo = { name: 'bench', version: '1' }
    await client.request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo })
    client.send({ method: 'notifications/initialized' })
    assert((await client.request('tools/list', {})).tools?.length, 'The server has no tools.')
    return client
  }

  /** The text of a call that has succeeded. */
  async call(name: string, args: object): Promise<string> {
    const { isError, content = [] } = await this.request('tools/call', { name, arguments: args })
    const text = content.map((part) => part.text).join('\n')
    assert(!isError, text)
    return text
  }

  /** The server's resident memory in megabytes: now, or the most that it has been. */
  memory(field: 'VmRSS' | 'VmHWM'): number {
    const status = readFileSync(`/proc/${this.server.pid}/status`, 'utf8')
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024
  }

  async close(): Promise<void> {
    this.server.stdin.end()
    await once(this.server, 'exit')
  }

  private send(message: object): void {
    this.server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  }

  private async request(method: string, params: object): Promise<Reply> {
    this.send({ id: ++this.id, method, params })
    for (;;) {
      const { done, value } = await this.lines.next()
      assert(!done, `The server ended during ${method}.`)
      const { id, result, error } = JSON.parse(value)
      assert(!error, error?.message)
      if (id === this.id && result) return result
    }
  }
}
