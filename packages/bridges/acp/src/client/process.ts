import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { Readable } from 'node:stream'
import type { AnyMessage, Stream } from '@agentclientprotocol/sdk'
import { attempt, errorCode, errorMessage, SetupError } from '@belay/errors'
import { Reaper, Subprocess } from '@belay/shell'
import spawn from 'cross-spawn'

const MAX_LINE = 32 * 2 ** 20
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
      return new WorkerProcess(new Subprocess(child, marker, GRACE_MS), reaper, reaper.watch(child.pid))
    }
    const [error] = await once(child, 'error')
    const cause = errorCode(error) === 'ENOENT' ? 'there is no such program' : errorMessage(error)
    throw new SetupError(`The worker "${program}" could not be started: ${cause}. Check the command.`)
  }

  private constructor(
    private readonly subprocess: Subprocess,
    reaper: Reaper,
    unwatch: () => void,
  ) {
    const { child } = subprocess
    this.stream = {
      readable: Readable.toWeb(Readable.from(this.messages())) as ReadableStream<AnyMessage>,
      writable: new WritableStream({ write: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`) }),
    }
    this.ended = subprocess.ended.finally(() => {
      unwatch()
      reaper.dismiss()
    })
  }

  /** Returns once the process and all that it started have ended. */
  async stop(): Promise<void> {
    await this.subprocess.stop()
    await this.ended
  }

  /** Explains why a stopped worker did not finish, with the end of its stderr. */
  exitMessage(): string {
    const { exit, stderrTail, wasSignalled } = this.subprocess
    const cause = this.failure ?? (wasSignalled ? 'closed its output' : exit)
    return `The worker ${cause} before it had finished.${stderrTail && ` Its stderr ends:\n${stderrTail}`}`
  }

  /** The SDK's reader skips an invalid line. If that line was a response, the task would wait for ever. */
  private async *messages(): AsyncGenerator<AnyMessage> {
    const { stdout } = this.subprocess.child
    let partial = ''
    try {
      for await (const chunk of stdout.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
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
      stdout.resume()
    }
  }
}

function parse(line: string): AnyMessage {
  const message = attempt(() => JSON.parse(line.trim()))
  if (message?.jsonrpc === '2.0' && ('method' in message || 'id' in message)) return message
  throw new Error(`wrote ${JSON.stringify(line.slice(0, 200))}, which is not an ACP message,`)
}
