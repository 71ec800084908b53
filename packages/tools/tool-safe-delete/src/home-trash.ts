import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, isAbsolute, join } from 'node:path'
import { errorCode } from '@belay/errors'
import { lstatOrCode } from './target.ts'

/** A name has 255 bytes, and `.trashinfo` and a number must fit in too. */
const MAX_STEM = 230

/** The home trash of the freedesktop.org specification. */
export function homeTrash(): string {
  const data = process.env.XDG_DATA_HOME
  return join(data && isAbsolute(data) ? data : join(homedir(), '.local/share'), 'Trash')
}

/** Renames `path` into `trash`, and returns its new path. If it throws, nothing has moved and no record is left. */
export function renameInto(trash: string, path: string): string {
  for (const folder of ['files', 'info']) mkdirSync(join(trash, folder), { recursive: true, mode: 0o700 })
  const stem = shortened(basename(path))
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}.${number}`
    const [record, destination] = [join(trash, 'info', `${name}.trashinfo`), join(trash, 'files', name)]
    // An item may have lost its record, and a rename would replace it.
    if (typeof lstatOrCode(destination) !== 'string') continue
    const fd = reserve(record)
    if (fd === undefined) continue
    try {
      writeFileSync(fd, trashInfo(path, new Date()))
      fsyncSync(fd)
      renameSync(path, destination)
      return destination
    } catch (error) {
      // On a network file system a rename can report an error and yet happen.
      if (typeof lstatOrCode(destination) === 'string') rmSync(record, { force: true })
      throw error
    } finally {
      closeSync(fd)
    }
  }
}

/** Claims a name in the trash by creating its record exclusively. Returns undefined if it is taken. */
function reserve(record: string): number | undefined {
  try {
    return openSync(record, 'wx', 0o600)
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return undefined
    throw error
  }
}

function shortened(name: string): string {
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(MAX_STEM)).read)
}

function trashInfo(path: string, now: Date): string {
  const localTime = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19)
  return `[Trash Info]\nPath=${path.split('/').map(encodeURIComponent).join('/')}\nDeletionDate=${localTime}\n`
}
