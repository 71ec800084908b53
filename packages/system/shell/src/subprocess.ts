import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { type ProcessTree, processTree } from './process-tree.ts'

const STDERR_KEPT = 2000

/** A program that Belay talks to over stdin and stdout, such as an MCP server. What it starts ends with it. */
export class Subprocess {
  readonly tree: ProcessTree
  /** Resolves once the process and all that it started have ended, and its output has been read. */
  readonly ended: Promise<void>
  /** Whether it had to be signalled, because it did not exit when its stdin was closed. */
  wasSignalled = false
  private stderr = ''

  /**
   * `child` must have started, in a process group of its own and with `marker` set to 1 in its environment.
   * It has `graceMs` to exit after its stdin is closed, and again after SIGTERM.
   */
  constructor(
    readonly child: ChildProcessWithoutNullStreams,
    marker: string,
    private readonly graceMs: number,
  ) {
    this.tree = processTree(child.pid as number, `${marker}=1`)
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT)
    })
    // A write fails only if the process has exited, and the exit is reported instead.
    child.stdin.on('error', () => {})
    this.ended = this.cleanUpAfterExit()
  }

  get stderrTail(): string {
    return this.stderr.trim()
  }

  /** How it ended, such as "exited with status 1". */
  get exit(): string {
    const { exitCode, signalCode } = this.child
    return signalCode ? `was killed by ${signalCode}` : `exited with status ${exitCode}`
  }

  async stop(): Promise<void> {
    this.child.stdin.end()
    const signal = (name: 'SIGTERM' | 'SIGKILL'): void => {
      this.wasSignalled = true
      this.tree.signal(name)
    }
    const timers = [setTimeout(signal, this.graceMs, 'SIGTERM'), setTimeout(signal, 2 * this.graceMs, 'SIGKILL')]
    await this.ended
    for (const timer of timers) clearTimeout(timer)
  }

  private async cleanUpAfterExit(): Promise<void> {
    const { child, tree } = this
    const drained = new Promise((resolve) => child.once('close', resolve))
    await new Promise((resolve) => child.once('exit', resolve))
    for (let round = 0; round < 100 && tree.isAlive(); round++) {
      tree.signal('SIGKILL')
      await sleep(10)
    }
    await Promise.race([drained, sleep(this.graceMs, undefined, { ref: false })])
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy()
  }
}
