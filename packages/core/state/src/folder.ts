import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { errorCode } from '@belay/errors'

/** Makes a folder and those above it. Node's own `recursive` reports a full or read-only disk as `ENOENT`. */
export function makeFolder(path: string, mode = 0o700): void {
  try {
    mkdirSync(path, { recursive: true, mode })
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || dirname(path) === path) throw error
    makeFolder(dirname(path), mode)
    mkdirSync(path, mode)
  }
}

/** Runs `create`, which makes the file at `path`. If its folder is missing, it makes that and tries once more. */
export function inFolder<T>(path: string, create: () => T): T {
  try {
    return create()
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error
    makeFolder(dirname(path))
    return create()
  }
}
