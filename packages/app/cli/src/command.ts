import { SetupError } from '@belay/errors'
import { unlessAborted } from '@belay/hooks'
import { type BootOptions, boot, findWorkspace, type Runtime } from '@belay/runtime'
import { belayHome, openStore, type WorkspaceStore } from '@belay/session'
import type {} from '@belay/snapshots'
import { decodeText } from '@belay/workspace'
import { MAX_INPUT_MB, readInput } from './input.ts'
import { type Io, Printer } from './terminal.ts'

export const EXIT = { ok: 0, failed: 1, usage: 2, denied: 3, wouldAsk: 4, interrupted: 130 } as const

export interface Flag {
  /** What the flag's value is called in help. Without it, the flag is a switch. */
  value?: string
  /** May be given several times. */
  multiple?: true
  help: string
}

export interface Command {
  /** Each way to call it, after `belay`. */
  usage: string[]
  /** What `--help` says beyond the summary. */
  help?: string
  flags?: Record<string, Flag>
  /** How many arguments it takes at most. None by default. */
  maxArgs?: number
  /** Returns the exit status. `main` runs another `belay` command in this process. */
  run(cli: Invocation, main: Main): Promise<number>
}

export type Main = (argv: string[], io: Io) => Promise<number>

export const COMMON_FLAGS: Record<string, Flag> = {
  workspace: { value: 'DIR', help: 'the folder to work in (default: the project around the current folder)' },
  config: { value: 'FILE', help: "settings over the user's and the workspace's belay.yml" },
  session: { value: 'ID', help: 'any name, or "last" for the latest session' },
  model: {
    value: 'MODEL',
    help: 'such as anthropic:MODEL; also openai:, openai-responses:, openrouter:, ollama: and replay:FILE',
  },
  sandbox: { value: 'external', help: 'declare that a container around Belay is the boundary' },
  json: { help: 'print JSON' },
  help: { help: 'show this help' },
}

/** One run of a command: what it was given, and what it can reach. */
export class Invocation {
  private readonly runtimes = new Set<Runtime>()
  private input: Promise<Buffer | undefined> | undefined

  constructor(
    readonly io: Io,
    readonly name: string,
    /** Its arguments and flags as they were typed. */
    readonly argv: readonly string[],
    readonly args: readonly string[],
    /** How many of `args` came before a `--`. */
    readonly beforeDashes: number,
    private flags: ReadonlyMap<string, readonly string[]>,
  ) {}

  get out(): Printer {
    return new Printer(this.io.stdout)
  }

  get err(): Printer {
    return new Printer(this.io.stderr)
  }

  has(flag: string): boolean {
    return this.flags.has(flag)
  }

  value(flag: string): string | undefined {
    return this.values(flag).at(-1)
  }

  values(flag: string): readonly string[] {
    return this.flags.get(flag) ?? []
  }

  /** The flag's value as a whole number of at least `least`. */
  number(flag: string, least = 1): number | undefined {
    const text = this.value(flag)
    if (text === undefined) return undefined
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text)
    throw this.usageError(`--${flag} needs a whole number of at least ${least}, not "${text}".`)
  }

  usageError(problem: string): SetupError {
    return new SetupError(`${problem} See \`${['belay', this.name, '--help'].filter(Boolean).join(' ')}\`.`)
  }

  async stdinBytes(): Promise<Buffer> {
    this.input ??= this.io.handover?.input ?? readInput(this.io.stdin)
    const bytes = await unlessAborted(this.input, this.io.signal, undefined)
    this.io.signal.throwIfAborted()
    if (!bytes) throw new SetupError(`Standard input holds over ${MAX_INPUT_MB} MB. Send less at a time.`)
    return bytes
  }

  /** All of standard input, as text. */
  async stdin(): Promise<string> {
    return decodeText(await this.stdinBytes())
  }

  /** What is stored for the workspace. Needs no configuration, so it works when that is broken. */
  store(): WorkspaceStore {
    return openStore(belayHome(), findWorkspace(this.io.cwd, this.value('workspace')))
  }

  /** Goes on as if `--workspace` had named this folder. */
  moveTo(workspace: string): void {
    this.flags = new Map(this.flags).set('workspace', [workspace])
  }

  /** The options that the common flags stand for. */
  options(): BootOptions {
    const sandbox = this.value('sandbox')
    if (sandbox !== undefined && sandbox !== 'external' && sandbox !== 'auto') {
      throw this.usageError(`--sandbox is external or auto, not "${sandbox}".`)
    }
    return {
      ...(sandbox && { plugins: { 'guard-approval': { sandbox } } }),
      cwd: this.io.cwd,
      workspace: this.value('workspace'),
      config: this.value('config'),
      session: this.value('session'),
      model: this.value('model'),
      warn: (text) => this.err.line(['yellow', 'warning: '], text),
    }
  }

  /** Starts a runtime, which is disposed when the command ends. */
  async open(options: Partial<BootOptions> = {}): Promise<Runtime> {
    const common = this.options()
    const runtime = await boot({ ...common, ...options, plugins: { ...common.plugins, ...options.plugins } })
    this.runtimes.add(runtime)
    runtime.ctx.on('snapshots/progress', (saved, total) =>
      this.err.line(['dim', `Saving a snapshot: ${saved} of ${total} files`]),
    )
    return runtime
  }

  async close(): Promise<void> {
    await Promise.all([...this.runtimes].map((runtime) => runtime.dispose()))
  }
}
