import { spawn } from 'node:child_process'
import { errorCode, errorMessage } from '@belay/errors'

const TIME_LIMIT_MS = 60_000
const MAX_OUTPUT = 4000

/** The result as the backend reports it. The caller checks separately whether the item is gone. */
export type Attempt =
  | { status: 'moved'; location: string }
  /** It was stopped midway, or cannot say where the item went. */
  | { status: 'uncertain'; reason: string }
  | { status: 'failed'; reason: string }

/** How a program ended. `text` is its output if it is `done`, and else what went wrong. */
export interface Exit {
  status: 'done' | 'failed' | 'stopped' | 'missing'
  text: string
}

export type Runner = (argv: [string, ...string[]], env?: Record<string, string>) => Promise<Exit>

/** Moves a real path to the trash of one operating system. */
export type Backend = (path: string, run: Runner) => Promise<Attempt>

export function failedAttempt(program: string, { status, text }: Exit): Attempt {
  if (status === 'missing') return { status: 'failed', reason: `${program} is not installed` }
  return { status: status === 'stopped' ? 'uncertain' : 'failed', reason: `${program}: ${text}` }
}

/** Runs programs without a shell, and answers only once they have ended. */
export function runner(signal: AbortSignal, timeout = TIME_LIMIT_MS): Runner {
  return ([program, ...args], env) =>
    new Promise((resolve) => {
      const child = spawn(program, args, {
        env: { ...process.env, ...env },
        stdio: ['ignore', 'pipe', 'pipe'],
        windowsHide: true,
        killSignal: 'SIGKILL',
        signal,
      })
      const output = { stdout: '', stderr: '' }
      for (const name of ['stdout', 'stderr'] as const) {
        child[name].setEncoding('utf8').on('data', (text: string) => {
          output[name] = (output[name] + text).slice(0, MAX_OUTPUT)
        })
      }
      const timer = setTimeout(() => child.kill('SIGKILL'), timeout)
      const end = (status: Exit['status'], text: string): void => {
        clearTimeout(timer)
        resolve({ status, text: text.replace(/\r?\n$/, '') })
      }
      child.on('error', (error) => {
        if (child.pid === undefined) end(errorCode(error) === 'ENOENT' ? 'missing' : 'failed', errorMessage(error))
      })
      // A killed program's own children may hold its output open, so that is not waited for.
      child.on('exit', (_, killedBy) => {
        if (!killedBy && !child.killed) return
        child.stdout.destroy()
        child.stderr.destroy()
        end('stopped', signal.aborted ? 'cancelled' : child.killed ? 'timed out' : `ended by ${killedBy}`)
      })
      child.on('close', (code) => {
        if (code === 0) end('done', output.stdout)
        else end('failed', output.stderr || `exit status ${code}`)
      })
    })
}
