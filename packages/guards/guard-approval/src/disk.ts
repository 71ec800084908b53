import { execFile } from 'node:child_process'
import { lstatSync, readFileSync, type Stats } from 'node:fs'
import { dirname } from 'node:path'

/** What is at `path` itself. Nothing, if there is nothing or it cannot be seen. */
export function look(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

export function nearestExisting(path: string): string {
  return look(path) || dirname(path) === path ? path : nearestExisting(dirname(path))
}

/** The text of a small settings file, or none. */
export function peek(path: string): string {
  try {
    return look(path)?.isFIFO() === false ? readFileSync(path, 'utf8') : ''
  } catch {
    return ''
  }
}

/** What a git command that only looks prints, or nothing if it fails. */
export function askGit(cwd: string, ...args: string[]): Promise<string | undefined> {
  const quiet = ['--no-optional-locks', '--literal-pathspecs', '-c', 'core.fsmonitor=false']
  return new Promise((resolve) => {
    execFile('git', [...quiet, ...args], { cwd, timeout: 20_000, maxBuffer: 64e6 }, (error, stdout) =>
      resolve(error ? undefined : stdout),
    )
  })
}
