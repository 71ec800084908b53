// File names are bytes, and not always UTF-8. Such a name is held with a lone surrogate for each
// byte over 127, which JSON keeps, and is turned back into its bytes for the system.
import { isUtf8 } from 'node:buffer'
import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  type Stats,
  utimesSync,
  writeFileSync,
  writevSync,
} from 'node:fs'
import { isAbsolute } from 'node:path'
import { errorCode } from '@belay/errors'
import { inFolder } from '@belay/state'

const ESCAPED_BYTE = 0xdc00
const QUIET = { throwIfNoEntry: false } as const

export function fromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString()
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : ESCAPED_BYTE + byte)))
}

/** A path in the form that `node:fs` needs. */
export function native(path: string): string | Buffer {
  if (path.isWellFormed()) return path
  const characters = [...path]
  return Buffer.concat(
    characters.map((one) => (one.isWellFormed() ? Buffer.from(one) : Buffer.of(one.charCodeAt(0) - ESCAPED_BYTE))),
  )
}

export function namesIn(folder: string): string[] {
  const names = readdirSync(native(folder))
  if (!names.some((name) => name.includes('\ufffd'))) return names
  return readdirSync(native(folder), 'buffer').map(fromBytes)
}

export function linkTarget(path: string): string {
  return fromBytes(readlinkSync(native(path), 'buffer'))
}

export function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR'
}

export function isForbidden(error: unknown): boolean {
  return errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM'
}

/** What is at `path`, without following a final link. */
export function inspect(path: string): Stats | undefined {
  try {
    return lstatSync(native(path), QUIET)
  } catch (error) {
    if (isMissing(error) || errorCode(error) === 'ENAMETOOLONG' || errorCode(error) === 'ELOOP') return undefined
    throw error
  }
}

/** Whether the system refuses `path` for its length. */
export function isTooLong(path: string): boolean {
  try {
    lstatSync(native(path), QUIET)
    return false
  } catch (error) {
    return errorCode(error) === 'ENAMETOOLONG'
  }
}

let drafts = 0

/** A name beside `path` that no other writer uses. */
export function draftName(path: string): string {
  return `${path}.${process.pid}-${drafts++}.tmp`
}

/** Writes a file of the store so that a reader finds all of it or none. */
export function publish(path: string, content: string | Buffer | Buffer[]): void {
  const draft = draftName(path)
  try {
    const fd = inFolder(draft, () => openSync(draft, 'w', 0o600))
    try {
      if (Array.isArray(content)) writeAll(fd, content)
      else writeFileSync(fd, content)
    } finally {
      closeSync(fd)
    }
    renameSync(draft, path)
  } catch (error) {
    rmSync(draft, { force: true })
    throw error
  }
}

/** Spares joining the parts. Whatever a full disk leaves unwritten is tried again, which raises the error. */
function writeAll(fd: number, parts: Buffer[]): void {
  const written = writevSync(fd, parts)
  if (written < parts.reduce((sum, { length }) => sum + length, 0))
    writeFileSync(fd, Buffer.concat(parts).subarray(written))
}

/** Marks a file of the store as new, so that pruning spares it until a step or the index names its content. Says whether it is there. */
export function touch(path: string): boolean {
  const [now, stats] = [new Date(), inspect(path)]
  if (stats && now.getTime() - stats.mtimeMs > 60_000) utimesSync(path, now, now)
  return stats !== undefined
}

/** The folders above a path, outermost first, without the workspace or the root. */
export function ancestors(path: string): string[] {
  const found: string[] = []
  for (let cut = path.indexOf('/', 1); cut !== -1; cut = path.indexOf('/', cut + 1)) found.push(path.slice(0, cut))
  return found
}

/** Whether `path` is `folder` or lies in it. The workspace is the empty path, and paths outside it are absolute. */
export function isUnder(folder: string, path: string): boolean {
  if (folder === '') return !isAbsolute(path)
  return path === folder || (path.startsWith(folder) && path[folder.length] === '/')
}

export function child(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}
