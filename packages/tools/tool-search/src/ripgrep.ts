import { spawn } from 'node:child_process'
import type { Scope } from './scope.ts'

const MAX_ERRORS = 2000
export const TIME_LIMIT_S = 30

/** Receives ripgrep's output as Latin-1, one character for each byte. Returns true to stop the search. */
export type Sink = (bytes: string) => boolean

export interface Run {
  /** The search was ended before it had seen everything. */
  cut: boolean
  /** What ripgrep complained of: a bad pattern, or files that it could not read. */
  errors: string
}

export async function ripgrepPath(): Promise<string> {
  return (await import('@vscode/ripgrep')).rgPath
}

/** Runs ripgrep over `scope`. Paths in its output start with `./`. */
export async function ripgrep(scope: Scope, args: readonly string[], sink: Sink, signal: AbortSignal): Promise<Run> {
  const program = await ripgrepPath()
  signal.throwIfAborted()
  const common = ['--no-config', '--hidden', '--glob=!.git', '--null', '--no-ignore-messages', ...scope.flags]
  const child = spawn(program, [...common, ...args, '--', `./${scope.file ?? ''}`], {
    cwd: scope.folder,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  })
  const run: Run = { cut: false, errors: '' }
  const stop = (): void => {
    run.cut = true
    child.kill('SIGKILL')
  }
  const timer = setTimeout(stop, TIME_LIMIT_S * 1000)
  signal.addEventListener('abort', stop)
  child.stdout.on('data', (chunk: Buffer) => {
    if (!run.cut && sink(chunk.toString('latin1'))) stop()
  })
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    run.errors = (run.errors + text).slice(0, MAX_ERRORS)
  })
  try {
    const killedBy = await new Promise((resolve, reject) => {
      child.on('error', reject).on('close', (_, name) => resolve(name))
    })
    signal.throwIfAborted()
    if (killedBy && !run.cut) throw new Error(`The search was ended by ${killedBy}. Try again with a narrower path.`)
    return { cut: run.cut, errors: run.errors.trim() }
  } finally {
    clearTimeout(timer)
    signal.removeEventListener('abort', stop)
  }
}
