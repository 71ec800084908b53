import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode, errorMessage } from '@belay/errors'
import { type ProcessTree, processTree } from '@belay/shell'
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client'
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
import spawn from 'cross-spawn'
import { expand, type Program } from './endpoint.ts'

/** Inherited besides the SDK's few: they say where things are and how to show them, and hold no secret. */
const INHERITED = /^(XDG_\w+_(HOME|DIRS?)|LC_\w+|LANG|TZ|TMPDIR|NODE_EXTRA_CA_CERTS)$/
const MAX_MESSAGE_MB = 32
const STDERR_KEPT = 2000
/** How long a server has to exit after its stdin is closed, and again after SIGTERM. */
const GRACE_MS = 1000
/** Holds the nesting depth. Without a limit, a Belay configured as its own server would start copies for ever. */
const DEPTH = 'BELAY_MCP_DEPTH'
const MAX_DEPTH = 3

const runningTrees = new Set<ProcessTree>()
process.once('exit', () => {
  for (const tree of runningTrees) tree.signal('SIGKILL')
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
  private running?: { child: ChildProcessWithoutNullStreams; tree: ProcessTree; ended: Promise<void> }
  private stderr = ''

  constructor(private readonly program: Program) {}

  get stderrTail(): string {
    return this.stderr.trim()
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

    const tree = processTree(child.pid, `${marker}=1`)
    runningTrees.add(tree)
    child.stdout.on('data', (chunk: Buffer) => this.receive(chunk))
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT)
    })
    // A write fails only if the process has exited, and the exit is reported instead.
    child.stdin.on('error', () => {})
    child.on('error', (error) => this.onerror?.(error))
    this.running = { child, tree, ended: this.cleanUpAfterExit(child, tree) }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.running?.child.stdin.write(serializeMessage(message))
  }

  /** Returns once the process and all that it started have ended. */
  async close(): Promise<void> {
    if (!this.running) return
    const { child, tree, ended } = this.running
    this.cause ??= 'it was stopped'
    child.stdin.end()
    const timers = (['SIGTERM', 'SIGKILL'] as const).map((signal, index) =>
      setTimeout(() => tree.signal(signal), (index + 1) * GRACE_MS),
    )
    await ended
    for (const timer of timers) clearTimeout(timer)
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

  private async cleanUpAfterExit(child: ChildProcessWithoutNullStreams, tree: ProcessTree): Promise<void> {
    const drained = new Promise((resolve) => child.once('close', resolve))
    await new Promise((resolve) => child.once('exit', resolve))
    this.cause ??= child.signalCode ? `it was killed by ${child.signalCode}` : `it exited with status ${child.exitCode}`
    for (let round = 0; round < 100 && tree.isAlive(); round++) {
      tree.signal('SIGKILL')
      await sleep(10)
    }
    runningTrees.delete(tree)
    await Promise.race([drained, sleep(GRACE_MS, undefined, { ref: false })])
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy()
    this.onclose?.()
  }
}

function environmentOf({ env }: Program): Record<string, string | undefined> {
  const depth = Number(process.env[DEPTH]) || 0
  if (depth >= MAX_DEPTH) throw new Error('Belay is starting itself again and again; remove it from its own servers')
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name))
  return { ...getDefaultEnvironment(), ...Object.fromEntries(inherited), ...expand(env), [DEPTH]: String(depth + 1) }
}
