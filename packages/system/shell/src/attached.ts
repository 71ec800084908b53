// A command with Belay's own input and output, as for `belay exec`.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, fstatSync } from 'node:fs'
import { constants } from 'node:os'
import type { Readable } from 'node:stream'
import { isatty } from 'node:tty'
import type { Confined } from '@belay/sandbox'
import type { JobResources } from './job.ts'
import type { Pipe } from './pipes.ts'
import { processTree } from './process-tree.ts'

/**
 * Bubblewrap dies of a signal that the command would handle. So a shell inside outlives both, and reports the status
 * on descriptor 3. Its own messages go nowhere.
 */
const REPORTER = 'trap : HUP INT QUIT TERM USR2; exec 4>&2 2>/dev/null; (exec "$@" 2>&4 3>&- 4>&-); echo $? >&3'

/** How much of the end of the error output is searched for what the sandbox refused. */
const KEPT_BYTES = 64 * 1024

export function attachedArguments(argv: readonly string[]): string[] {
  return process.platform === 'linux' ? ['bash', '-c', REPORTER, 'belay', ...argv] : [...argv]
}

export interface Attached {
  /** The exit status, as a shell reports it. */
  status: Promise<number>
  /** Passes on a signal that Belay has received. */
  forward(signal: NodeJS.Signals): void
  isServing(): Promise<boolean>
  /** How the sandbox may have caused a failure. */
  explain(status: number): string | undefined
}

export function attach(launch: Confined, { pipes, reaper, marker }: JobResources): Attached {
  const hasTerminal = [0, 1, 2].some(isatty)
  let errors = Buffer.alloc(0)
  // A terminal stays the command's own. Any other error output passes through Belay, together with output that goes the same way.
  const pipe: Pipe | undefined = isatty(2)
    ? undefined
    : pipes.open((chunk) => {
        errors = Buffer.concat([errors, chunk]).subarray(-KEPT_BYTES)
        process.stderr.write(Buffer.from(chunk), (error) => error && pipe?.abandon())
      })
  const [out, err] = [fstatSync(1), fstatSync(2)]
  const isShared = pipe && out.dev === err.dev && out.ino === err.ino
  const [program = '', ...args] = launch.argv
  const child = spawn(program, args, {
    cwd: launch.cwd,
    env: { ...launch.env, [marker]: 'attached' },
    detached: !hasTerminal,
    stdio: ['inherit', isShared ? pipe.writer : 'inherit', pipe?.writer ?? 'inherit', 'pipe'],
  })
  if (pipe) closeSync(pipe.writer)
  const pid = child.pid ?? 0
  if (pid && !hasTerminal) reaper.watch(pid)
  const tree = processTree(pid, `${marker}=attached`)
  const exited = once(child, 'exit').then(([code, signal]) => code ?? 128 + constants.signals[signal as NodeJS.Signals])
  const reported = process.platform === 'linux' ? firstLine(child.stdio[3] as Readable) : Promise.resolve('')
  // The status is awaited only if there is no report.
  exited.catch(() => {})
  return {
    status: reported.then((line) => (line ? Number(line) : exited)).finally(() => pipe?.drain()),
    forward(signal) {
      // The terminal has sent these to the command already.
      if (!pid || (hasTerminal && (signal === 'SIGINT' || signal === 'SIGQUIT'))) return
      if (hasTerminal && process.platform !== 'linux') child.kill(signal)
      else tree.signal(signal)
    },
    isServing: async () => (await launch.isServing?.()) ?? false,
    explain: (status) => launch.explain?.(errors.toString(), status),
  }
}

function firstLine(stream: Readable): Promise<string> {
  return new Promise((resolve) =>
    stream.once('data', (chunk) => resolve(String(chunk).trim())).once('close', () => resolve('')),
  )
}
