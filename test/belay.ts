import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { PassThrough, Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { main } from '@belay/cli'
import { createRuntime, type Runtime, type RuntimeOptions } from 'belay-agent'
import { fromBundle } from './commands.ts'
import type { Project } from './project.ts'

export interface Finished {
  code: number | null
  stdout: string
  stderr: string
}

export async function finished(child: ChildProcessWithoutNullStreams): Promise<Finished> {
  const closed = new Promise<number | null>((resolve) => child.on('close', resolve))
  const [code, stdout, stderr] = await Promise.all([closed, text(child.stdout), text(child.stderr)])
  return { code, stdout, stderr }
}

/** Belay, pointed at a scratch project. */
export class Belay {
  private readonly runtimes: Runtime[] = []
  private readonly children: ChildProcessWithoutNullStreams[] = []
  private starting: Promise<Runtime> | undefined
  /** What the runtimes have warned of. */
  readonly warnings: string[] = []

  constructor(private readonly project: Project) {}

  /** Starts a runtime. `call` and `check` use the latest one, or start one with the defaults. */
  async start(options: RuntimeOptions = {}): Promise<Runtime> {
    const warn = (warning: string) => void this.warnings.push(warning)
    const runtime = await createRuntime({ workspace: this.project.root, warn, ...options })
    this.runtimes.push(runtime)
    return runtime
  }

  async runtime(): Promise<Runtime> {
    if (this.runtimes.length === 0) this.starting ??= this.start()
    await this.starting
    return this.runtimes.at(-1) as Runtime
  }

  readonly call: Runtime['call'] = async (...call) => (await this.runtime()).call(...call)
  readonly check: Runtime['check'] = async (...call) => (await this.runtime()).check(...call)

  /** Runs the command line in this process. A last argument that is an object sets its input and folder. */
  async cli(...argv: (string | { stdin?: string | Buffer; cwd?: string; signal?: AbortSignal })[]): Promise<Finished> {
    const options = argv.find((word) => typeof word !== 'string') ?? {}
    const { stdin = '', cwd = this.project.root, signal = new AbortController().signal } = options
    const [stdout, stderr] = [new PassThrough(), new PassThrough()]
    const output = Promise.all([text(stdout), text(stderr)])
    const words = argv.filter((word) => typeof word === 'string')
    const code = await main(words, { stdin: Readable.from([Buffer.from(stdin)]), stdout, stderr, cwd, signal })
    for (const stream of [stdout, stderr]) stream.end()
    const [out, err] = await output
    return { code, stdout: out, stderr: err }
  }

  /** Runs the bundled command as a process of its own. That is slower, so it is for signals, kills and real pipes. */
  spawn(...argv: string[]): ChildProcessWithoutNullStreams {
    const [program, ...args] = fromBundle()
    const child = spawn(program, [...args, ...argv], { cwd: this.project.root })
    this.children.push(child)
    return child
  }

  async dispose(): Promise<void> {
    for (const child of this.children) child.kill('SIGKILL')
    await Promise.all(this.runtimes.map((runtime) => runtime.dispose()))
  }
}
