import { lstatSync, readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { errorCode } from '@belay/errors'
import { type Call, hasPath } from '@belay/hooks'
import { sha256 } from '@belay/state'

/** A fingerprint covers at most this many files and folders, breadth first. */
const MAX_ENTRIES = 5000
/** These folders are too large to walk. Only the names directly in them count. */
const SKIPPED_FOLDERS = new Set(['.git', 'node_modules'])

export function digest(text: string): string {
  return sha256(text).slice(0, 24)
}

/** The same for calls that differ only in the order of their arguments, or in how a command is described. */
export function keyOf({ name, args, footprint }: Call): string {
  const isCommand = footprint.some(({ kind }) => kind === 'exec')
  const names = Object.keys(args).filter((arg) => !isCommand || arg !== 'description')
  // A builder's own call may say what it does in its footprint alone.
  return digest(JSON.stringify([name, names.length > 0 ? names.sort().map((arg) => [arg, args[arg]]) : footprint]))
}

/** Changes when a file changes that the call may depend on. For a call with unknown effects, that is any in its folder. */
export function filesFingerprint({ cwd, footprint }: Call, stateFolder: string): string {
  const opaque = footprint.some(({ kind }) => kind === 'unknown' || kind === 'exec')
  const queue = [...new Set([...footprint.filter(hasPath).map(({ path }) => path), ...(opaque ? [cwd] : [])])]
  const named = queue.length
  const states: string[] = []
  for (const [at, path] of queue.entries()) {
    try {
      const stats = at < named ? statSync(path) : lstatSync(path)
      if (!stats.isDirectory()) {
        states.push(`${path} ${stats.ino} ${stats.size} ${stats.ctimeMs}`)
        continue
      }
      // A folder's times change with every lock file that comes and goes, so its names count instead.
      const names = readdirSync(path)
      states.push(`${path} ${stats.mode} ${names.join('/')}`)
      if (path === stateFolder || (at >= named && SKIPPED_FOLDERS.has(basename(path)))) continue
      for (const name of names) if (queue.length < MAX_ENTRIES) queue.push(join(path, name))
    } catch (error) {
      states.push(`${path} ${errorCode(error)}`)
    }
  }
  return digest(states.join('\0'))
}
