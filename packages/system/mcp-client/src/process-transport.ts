import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { errorCode, errorMessage } from '@belay/errors'
import { Subprocess } from '@belay/shell'
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client'
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
import spawn from 'cross-spawn'
import { expand, type Program } from './endpoint.ts'

/** Inherited besides the SDK's few: they say where things are and how to show them, and hold no secret. */
const INHERITED = /^(XDG_\w+_(HOME|DIRS?)|LC_\w+|LANG|TZ|TMPDIR|NODE_EXTRA_CA_CERTS)$/
const MAX_MESSAGE_MB = 32
const GRACE_MS = 1000
/** Holds the nesting depth. Without a limit, a Belay configured as its own server would start copies for ever. */
const DEPTH = 'BELAY_MCP_DEPTH'
const MAX_DEPTH = 3

const running = new Set<Subprocess>()
process.once('exit', () => {
  for (const { tree } of running) tree.signal('SIGKILL')
})

/**
 * A stdio transport. The SDK's version kills only the first process, misses its exit while a grandchild holds the pipe,
 * and does not report why it exited.
 */
export class ProcessTransport implements Transport {
  onclose?: () => void
  onerror?: (error: Error) => void
  onmessage?: (message: JSONRPCMessage) => void
  /** Why the process has ended, as a clause. */
  cause: string | undefined

  private readonly buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MB * 2 ** 20 })
  private subprocess?: Subprocess

  constructor(private readonly program: Program) {}

  get stderrTail(): string {
    return this.subprocess?.stderrTail ?? ''
  }

  async start(): Promise<void> {
    const { command, args, cwd } = this.program
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`its cwd, ${cwd}, is not a folder`)
    const marker = `BELAY_MCP_${randomUUID().replaceAll('-', '')}`
    const env = { ...environmentOf(this.program), [marker]: '1' }
    const detached = process.platform !== 'win32'
    const child = spawn(command, args, { cwd, env, detached, windowsHide: true }) as ChildProcessWithoutNullStreams
    if (child.pid === undefined) {
      const [error] = await once(child, 'error')
      throw new Error(errorCode(error) === 'ENOENT' ? `the program "${command}" was not found` : errorMessage(error))
    }

    const subprocess = new Subprocess(child, marker, GRACE_MS)
    this.subprocess = subprocess
    running.add(subprocess)
    child.stdout.on('data', (chunk: Buffer) => this.receive(chunk))
    child.on('error', (error) => this.onerror?.(error))
    child.once('exit', () => {
      this.cause ??= `it ${subprocess.exit}`
    })
    void subprocess.ended.then(() => {
      running.delete(subprocess)
      this.onclose?.()
    })
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.subprocess?.child.stdin.write(serializeMessage(message))
  }

  /** Returns once the process and all that it started have ended. */
  async close(): Promise<void> {
    if (!this.subprocess) return
    this.cause ??= 'it was stopped'
    await this.subprocess.stop()
  }

  private receive(chunk: Buffer): void {
    try {
      this.buffer.append(chunk)
    } catch {
      this.cause ??= `it sent a message of over ${MAX_MESSAGE_MB} MB`
      void this.close()
    }
    for (;;) {
      try {
        const message = this.buffer.readMessage()
        if (!message) return
        this.onmessage?.(message)
      } catch {
        // Skip a line that is not a message, such as a banner or a log record.
      }
    }
  }
}

function environmentOf({ env }: Program): Record<string, string | undefined> {
  const depth = Number(process.env[DEPTH]) || 0
  if (depth >= MAX_DEPTH) throw new Error('Belay is starting itself again and again; remove it from its own servers')
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name))
  return { ...getDefaultEnvironment(), ...Object.fromEntries(inherited), ...expand(env), [DEPTH]: String(depth + 1) }
}
