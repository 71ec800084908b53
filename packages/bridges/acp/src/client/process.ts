import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { AnyMessage, Stream } from '@agentclientprotocol/sdk'
import { errorCode, errorMessage, SetupError } from '@belay/errors'
import { type ProcessTree, processTree, Reaper } from '@belay/shell'
import spawn from 'cross-spawn'

const MAX_LINE = 32 * 2 ** 20
const STDERR_KEPT = 2000
/** How long a worker has to exit after its stdin is closed, and again after SIGTERM. */
const GRACE_MS = 1500
/** Holds the number of supervisors above a process, so that nesting is limited across processes. */
const DEPTH = 'BELAY_WORKER_DEPTH'
const MAX_DEPTH = 3

export interface Launch {
  command: readonly string[]
  cwd: string
  /** Added to Belay's own environment. */
  env: Record<string, string>
}

/** A worker's process as a stream of messages. Nothing that it starts outlives it, or Belay. */
export class WorkerProcess {
  readonly stream: Stream
  private readonly ended: Promise<void>
  private failure: string | undefined
  private stderr = ''

  static async start({ command: [program = '', ...args], cwd, env }: Launch): Promise<WorkerProcess> {
    const depth = (Number(process.env[DEPTH]) || 0) + 1
    if (depth > MAX_DEPTH) throw new SetupError(`Workers may nest only ${MAX_DEPTH} deep. Do this task yourself.`)
    const marker = `BELAY_WORKER_${randomUUID().replaceAll('-', '')}`
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env, PWD: cwd, [DEPTH]: String(depth), [marker]: '1' },
      detached: process.platform !== 'win32',
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams
    if (child.pid !== undefined) {
      const reaper = new Reaper(marker, '')
      return new WorkerProcess(child, processTree(child.pid, `${marker}=1`), reaper, reaper.watch(child.pid))
    }
    const [error] = await once(child, 'error')
    const cause = errorCode(error) === 'ENOENT' ? 'there is no such program' : errorMessage(error)
    throw new SetupError(`The worker "${program}" could not be started: ${cause}. Check the command.`)
  }

  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    private readonly tree: ProcessTree,
    reaper: Reaper,
    unwatch: () => void,
  ) {
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT)
    })
    // A write fails only if the process has exited, and the exit is reported instead.
    child.stdin.on('error', () => {})
    this.stream = {
      readable: Readable.toWeb(Readable.from(this.messages())) as ReadableStream<AnyMessage>,
      writable: new WritableStream({ write: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`) }),
    }
    this.ended = this.cleanUpAfterExit().finally(() => {
      unwatch()
      reaper.dismiss()
    })
  }

  /** Returns once the process and all that it started have ended. */
  async stop(): Promise<void> {
    this.child.stdin.end()
    const timers = (['SIGTERM', 'SIGKILL'] as const).map((signal, index) =>
      setTimeout(
        () => {
          this.failure ??= 'closed its output'
          this.tree.signal(signal)
        },
        (index + 1) * GRACE_MS,
      ),
    )
    await this.ended
    for (const timer of timers) clearTimeout(timer)
  }

  /** Explains why a stopped worker did not finish, with the end of its stderr. */
  exitMessage(): string {
    const { exitCode, signalCode } = this.child
    const exit = signalCode ? `was killed by ${signalCode}` : `exited with status ${exitCode}`
    const stderrTail = this.stderr.trim()
    return `The worker ${this.failure ?? exit} before it had finished.${stderrTail && ` Its stderr ends:\n${stderrTail}`}`
  }

  /** The SDK's reader skips an invalid line. If that line was a response, the task would wait for ever. */
  private async *messages(): AsyncGenerator<AnyMessage> {
    let partial = ''
    try {
      for await (const chunk of this.child.stdout.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
        const lines: string[] = chunk.split('\n')
        lines[0] = partial + lines[0]
        partial = lines.pop() ?? ''
        for (const line of lines) if (line.trim()) yield parse(line)
        if (partial.length > MAX_LINE) throw new Error(`wrote a line of over ${MAX_LINE / 2 ** 20} MB`)
      }
      if (partial.trim()) yield parse(partial)
    } catch (error) {
      if (!errorCode(error)) this.failure ??= errorMessage(error)
    } finally {
      this.child.stdout.resume()
    }
  }

  private async cleanUpAfterExit(): Promise<void> {
    const { child, tree } = this
    const drained = new Promise((resolve) => child.once('close', resolve))
    await new Promise((resolve) => child.once('exit', resolve))
    for (let round = 0; round < 100 && tree.isAlive(); round++) {
      tree.signal('SIGKILL')
      await sleep(10)
    }
    await Promise.race([drained, sleep(GRACE_MS, undefined, { ref: false })])
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy()
  }
}

function parse(line: string): AnyMessage {
  try {
    const message = JSON.parse(line.trim())
    if (message.jsonrpc === '2.0' && ('method' in message || 'id' in message)) return message
  } catch {
    // Reported below, like any other line that is no message.
  }
  throw new Error(`wrote ${JSON.stringify(line.slice(0, 200))}, which is not an ACP message,`)
}
