import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { errorCode } from '@belay/errors'
import type { Asker, Call } from '@belay/hooks'
import type { Confined, Launch } from '@belay/sandbox'
import { quote } from '@belay/shell-syntax'
import { type Attached, attach, attachedArguments } from './attached.ts'
import { commandEnvironment } from './environment.ts'
import { Job, type JobResources } from './job.ts'
import { changesBetween, endOf, type Lent } from './lent.ts'
import { Pipes } from './pipes.ts'
import { Reaper } from './reaper.ts'

/** Linux refuses a single argument of 128 KB. */
const MAX_ARGUMENT_BYTES = 100_000

export interface Command {
  text: string
  cwd: string
  /** The call that runs it. */
  call: Call
  /** Reaches the person, for a `belay` command that it runs. */
  ask?: Asker
}

/** A command that has outlived its call. */
export interface Task {
  id: string
  command: Command
  job: Job
}

export interface Run {
  job: Job
  /** Why Belay ended the command, if it did. */
  stopped?: 'timeout' | 'cancelled'
  /** What the command left running. */
  task?: Task
}

interface Options {
  passEnv: readonly string[]
  spillFolder: string
  confine(launch: Launch, command: Command): Promise<Confined>
  onTaskEnd(task: Task): Promise<void>
}

/** Runs commands in bash, and ensures that none outlives Belay. */
export class Shell {
  private readonly id = randomUUID().replaceAll('-', '').slice(0, 16)
  private readonly scratch = join(caller().tmpdir, `belay-shell-${this.id}`)
  private readonly backgroundTasks: Task[] = []
  /** Each running job, with the promise of its cleanup. */
  private readonly jobs = new Map<Job, Promise<unknown>>()
  private env: Readonly<Record<string, string>> | undefined
  private resources: JobResources | undefined

  constructor(private readonly options: Options) {}

  /** The variables that commands get. */
  environment(): Readonly<Record<string, string>> {
    this.env ??= commandEnvironment(caller().env, this.options.passEnv)
    return this.env
  }

  /** Runs a command until its shell exits, its time is up or its call is cancelled. */
  async run(command: Command, timeoutMs: number): Promise<Run> {
    const job = await this.launch(command)
    const stopped = await waitForExit(job, command.call.signal, timeoutMs)
    if (stopped) await job.stop()
    return { job, stopped, task: job.running ? this.addTask(command, job) : undefined }
  }

  /** Starts a command in the background. */
  async start(command: Command): Promise<Task> {
    return this.addTask(command, await this.launch(command))
  }

  /** Runs a program with this process's own input and output. What it leaves running ends with Belay. */
  async attach(argv: readonly string[], command: Command): Promise<Attached> {
    const { cwd } = command
    const env = { ...commandEnvironment(caller().env, this.options.passEnv, true), PWD: cwd }
    const resources = this.prepare()
    const launch = await this.options.confine({ argv: attachedArguments(argv), cwd, env }, command)
    const attached = attach(launch, resources)
    return { ...attached, status: attached.status.finally(() => launch.release?.()) }
  }

  /** Has the caller's process `pid` become the command. That is its host's to end, so it may outlive Belay. */
  async lend(pid: number, plain: Omit<Launch, 'env'>, command: Command): Promise<Lent> {
    const { env: own } = caller()
    const id = randomUUID()
    const env = { ...commandEnvironment(own, this.options.passEnv, true), BELAY_RUN: id }
    const launch = await this.options.confine({ ...plain, env }, command)
    return {
      argv: ['/usr/bin/env', ...changesBetween(own, launch.env), ...launch.argv],
      ended: endOf(pid, `BELAY_RUN=${id}`).finally(() => launch.release?.()),
    }
  }

  /** The background tasks, ended ones included, oldest first. */
  tasks(): readonly Task[] {
    return this.backgroundTasks
  }

  /** Whether a background task is running, so that files may change between calls. */
  hasRunningTasks(): boolean {
    return this.backgroundTasks.some(({ job }) => job.running)
  }

  /** Ends every command, and waits for the listeners of `shell/task-end`. */
  async stopAll(): Promise<void> {
    await Promise.all([...this.jobs].map(([job, done]) => job.stop().then(() => job.running || done)))
  }

  async close(): Promise<void> {
    await this.stopAll()
    if (!this.resources) return
    this.resources.reaper.dismiss()
    this.resources = undefined
    rmSync(this.scratch, { recursive: true, force: true })
  }

  private async launch(command: Command): Promise<Job> {
    const { text, cwd, call } = command
    assertFolder(cwd)
    if (text.includes('\0')) throw new Error("A command cannot hold a NUL character. Write it as printf '\\0'.")
    const resources = this.prepare()
    const plain = { argv: ['bash', '-c', this.asArgument(text)], cwd, env: { ...this.environment(), PWD: cwd } }
    const launch = await this.options.confine(plain, command)
    try {
      call.signal.throwIfAborted()
      const job = await Job.start(launch, resources)
      const done = job.ended.then(async () => {
        launch.release?.()
        const task = this.backgroundTasks.find((other) => other.job === job)
        if (task) await this.options.onTaskEnd(task)
      })
      // The call may have returned by now, so an error can only be reported as a warning.
      const settled = done.catch((error) => process.emitWarning(error)).finally(() => this.jobs.delete(job))
      this.jobs.set(job, settled)
      return job
    } catch (error) {
      launch.release?.()
      if (errorCode(error) !== 'ENOENT') throw error
      const [program] = launch.argv
      throw new Error(`The command did not run, because ${program} is not on the PATH. Ask the user to install it.`)
    }
  }

  private prepare(): JobResources {
    // The name includes this runtime's id, so that the commands of a nested Belay carry both markers.
    const marker = `BELAY_JOB_${this.id}`
    const { spillFolder } = this.options
    this.resources ??= { marker, spillFolder, pipes: new Pipes(this.scratch), reaper: new Reaper(marker, this.scratch) }
    return this.resources
  }

  /** A command too long to be an argument is read from a file. */
  private asArgument(text: string): string {
    if (Buffer.byteLength(text) <= MAX_ARGUMENT_BYTES) return text
    const path = join(this.scratch, `command-${randomUUID()}`)
    mkdirSync(this.scratch, { recursive: true, mode: 0o700 })
    writeFileSync(path, text, { mode: 0o600 })
    return `eval "$(< ${quote(path)})"`
  }

  private addTask(command: Command, job: Job): Task {
    const task = { id: `bash-${this.backgroundTasks.length + 1}`, command, job }
    this.backgroundTasks.push(task)
    return task
  }
}

/** Returns the reason if the wait ended before the shell exited. */
function waitForExit(job: Job, signal: AbortSignal, timeoutMs: number): Promise<Run['stopped']> {
  return new Promise((resolve) => {
    const settle = (why?: Run['stopped']): void => {
      clearTimeout(timer)
      signal.removeEventListener('abort', cancel)
      resolve(why)
    }
    const cancel = (): void => settle('cancelled')
    const timer = setTimeout(() => job.exit || settle('timeout'), timeoutMs)
    signal.addEventListener('abort', cancel)
    if (signal.aborted) cancel()
    void job.returned.then(() => settle())
  })
}

function assertFolder(path: string): void {
  try {
    if (statSync(path).isDirectory()) return
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ENOTDIR') throw error
    throw new Error(`The working folder does not exist: ${path}. Create it first, or name another.`)
  }
  throw new Error(`The working folder is a file: ${path}. Name the folder that holds it.`)
}
