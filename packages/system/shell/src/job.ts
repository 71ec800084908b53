import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync } from 'node:fs'
import { constants } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Confined } from '@belay/sandbox'
import { type Excerpt, Output } from './output.ts'
import type { Pipe, Pipes } from './pipes.ts'
import { type ProcessTree, processTree } from './process-tree.ts'
import type { Reaper } from './reaper.ts'

/** How long the shell's children may take to exit after it, before they count as left running. */
const CHILD_EXIT_MS = 100
/** How long a process has to clean up between SIGTERM and SIGKILL. */
const GRACE_MS = 1000
const WATCH_MS = 200

/** What all the commands of one runtime share. */
export interface JobResources {
  pipes: Pipes
  reaper: Reaper
  /** The name of the variable that marks the runtime's processes. */
  marker: string
  spillFolder: string
}

export interface Exit {
  /** As a shell reports it: 128 plus its number for a signal. */
  code: number
  signal?: NodeJS.Signals
}

export interface Report extends Excerpt {
  /** How the sandbox may have caused a failure in this output. */
  explanation?: string
}

let serial = 0

/** One command, from its start until the last of its processes has ended. */
export class Job {
  /** How the shell ended, once it has. */
  exit: Exit | undefined
  /** Some process of the command is alive. */
  running = true
  /** Settles once the shell has exited, and it is known whether it left anything running. */
  readonly returned: Promise<void>
  /** Settles once no process is left. */
  readonly ended: Promise<void>
  private finish!: () => void

  static async start(launch: Confined, { pipes, reaper, marker, spillFolder }: JobResources): Promise<Job> {
    const [program = '', ...args] = launch.argv
    const output = new Output(spillFolder)
    const sink = (chunk: Buffer): void => output.write(chunk)
    const pipe = pipes.open(sink)
    const out = pipe?.writer ?? 'pipe'
    const mark = String(++serial)
    let child: ChildProcess
    try {
      const options = { cwd: launch.cwd, env: { ...launch.env, [marker]: mark }, detached: true, windowsHide: true }
      child = spawn(program, args, { ...options, stdio: ['ignore', out, out] })
    } finally {
      if (pipe) closeSync(pipe.writer)
    }
    if (child.pid === undefined) throw (await once(child, 'error'))[0]
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', sink)
    const job = new Job(child, processTree(child.pid, `${marker}=${mark}`), output, pipe, launch)
    void job.ended.then(reaper.watch(child.pid))
    return job
  }

  private constructor(
    child: ChildProcess,
    private readonly tree: ProcessTree,
    private readonly output: Output,
    private readonly pipe: Pipe | undefined,
    private readonly launch: Confined,
  ) {
    // A background task must not keep Belay's process alive.
    child.unref()
    this.ended = new Promise((resolve) => {
      this.finish = resolve
    })
    this.returned = once(child, 'exit').then(async ([code, signal]) => {
      this.exit = signal ? { code: 128 + constants.signals[signal as NodeJS.Signals], signal } : { code }
      if (!pipe) await Promise.race([once(child, 'close'), sleep(CHILD_EXIT_MS)])
      if (!(await this.endsWithin(CHILD_EXIT_MS))) void this.watch()
    })
  }

  get hasOutput(): boolean {
    return !this.output.isEmpty
  }

  /** The output since the last report. */
  report(): Report {
    this.pipe?.drain()
    const excerpt = this.output.take(!this.running)
    return { ...excerpt, explanation: this.launch.explain?.(excerpt.text, this.exit?.code) }
  }

  /** Ends every process of the command, and waits until they are gone. */
  async stop(): Promise<void> {
    for (const signal of ['SIGTERM', 'SIGKILL', 'SIGKILL'] as const) {
      if (!this.running) return
      this.tree.signal(signal)
      await this.endsWithin(GRACE_MS)
    }
  }

  private async endsWithin(ms: number): Promise<boolean> {
    const deadline = performance.now() + ms
    for (let pause = 1; !this.hasEnded(); pause = Math.min(pause * 2, 25)) {
      if (performance.now() > deadline) return false
      await sleep(pause)
    }
    return true
  }

  private async watch(): Promise<void> {
    while (!this.hasEnded()) await sleep(WATCH_MS, undefined, { ref: false })
  }

  private hasEnded(): boolean {
    if (this.running && this.exit && !this.tree.isAlive()) {
      this.running = false
      this.pipe?.drain()
      this.pipe?.close()
      this.output.close()
      this.finish()
    }
    return !this.running
  }
}
