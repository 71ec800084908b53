import { execFile } from 'node:child_process'
import { caller } from '@belay/caller'

/** What git prints, or nothing if it fails or is not installed. */
export function git(cwd: string, args: string[], input?: string): Promise<Buffer | undefined> {
  const inherited = Object.entries(caller().env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_PATH)/.test(name))
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0' }
  // A repository's own settings can name a program as its file system monitor.
  const argv = ['-c', 'core.fsmonitor=false', ...args]
  return new Promise((resolve) => {
    const { stdin } = execFile('git', argv, { cwd, env, encoding: 'buffer', maxBuffer: Infinity }, (error, output) =>
      resolve(error ? undefined : output),
    )
    stdin?.on('error', () => {}).end(input)
  })
}

/** The entries of output that `-z` has separated. */
export function entries(output: Buffer | undefined): string[] {
  return output?.toString().split('\0').filter(Boolean) ?? []
}
