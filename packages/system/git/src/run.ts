import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync } from 'node:fs'
import { devNull } from 'node:os'
import { buffer } from 'node:stream/consumers'
import { caller } from '@belay/caller'

export interface GitOptions {
  input?: string | Buffer
  /** A file for git to read in place of `input`. It gets all of that, even if this process is killed. */
  from?: string
  /** A file for git to print to. */
  to?: string
  env?: Record<string, string>
}

/** What git prints. Throws its message if it fails. No hook of the repository runs, nor its file system monitor. */
export async function runGit(cwd: string, args: string[], { input, from, to, env }: GitOptions = {}): Promise<Buffer> {
  const inherited = Object.entries(caller().env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_PATH)/.test(name))
  const files = [from && openSync(from, 'r'), to && openSync(to, 'w', 0o600)]
  try {
    const child = spawn('git', ['-c', 'core.fsmonitor=false', '-c', `core.hooksPath=${devNull}`, ...args], {
      cwd,
      env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', ...env },
      stdio: [files[0] || (input === undefined ? 'ignore' : 'pipe'), files[1] || 'pipe', 'pipe'],
    })
    child.stdin?.on('error', () => {}).end(input)
    const printed = [child.stdout, child.stderr].map((stream) => (stream ? buffer(stream) : Buffer.alloc(0)))
    const [[status], output, errors] = await Promise.all([once(child, 'close'), ...printed])
    if (status === 0) return output as Buffer
    throw new Error(`git ${args[0]} failed: ${errors?.toString().trim().split('\n')[0] || `exit status ${status}`}`)
  } finally {
    for (const fd of files) if (fd) closeSync(fd)
  }
}

/** What git prints, or nothing if it fails or is not installed. */
export function git(cwd: string, args: string[], input?: string): Promise<Buffer | undefined> {
  return runGit(cwd, args, { input }).catch(() => undefined)
}

/** The entries of output that `-z` has separated. */
export function entries(output: Buffer | undefined): string[] {
  return output?.toString().split('\0').filter(Boolean) ?? []
}
