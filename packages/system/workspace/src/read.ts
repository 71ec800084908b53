import { createHash } from 'node:crypto'
import { closeSync, constants, openSync, readSync, type Stats, statSync } from 'node:fs'
import type { Decoded } from './codec.ts'
import { decodeFile } from './decode.ts'
import { explain } from './failure.ts'
import type { Display } from './paths.ts'

const MEGABYTE = 1024 * 1024
/** A file up to this size is read whole, and known by its content. A larger one is known by its `stat`. */
export const SMALL_FILE = 2 * MEGABYTE
const LARGEST_EDITED = 64 * MEGABYTE

/** A whole file, decoded so that it can be written back byte for byte. */
export interface TextFile extends Decoded {
  path: string
  bytes: Buffer
}

/** Refuses all but a regular file, before opening it: opening a FIFO or a device may block, or act on it. */
export function statFile(path: string, display: Display): Stats {
  let stats: Stats
  try {
    stats = statSync(path)
  } catch (error) {
    throw explain(error, 'open', path, display)
  }
  if (stats.isFile()) return stats
  if (stats.isDirectory()) throw new Error(`${display(path)} is a folder. List it, and name a file in it.`)
  const kind = stats.isFIFO() ? 'a FIFO' : stats.isSocket() ? 'a socket' : 'a device'
  throw new Error(`${display(path)} is ${kind}, not a regular file. Use a shell command if you must reach it.`)
}

/** Up to `limit` bytes from `position` on. `expected` is only a hint: files under /proc claim to be empty. */
export function readBytes(path: string, limit: number, expected = limit, position = 0): Buffer {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
  try {
    let buffer = Buffer.allocUnsafe(Math.min(limit, expected + 1))
    let length = 0
    while (length < limit) {
      if (length === buffer.length) buffer = Buffer.concat([buffer], Math.min(limit, length * 2 + 4096))
      const count = readSync(fd, buffer, length, buffer.length - length, position + length)
      if (count === 0) break
      length += count
    }
    return buffer.subarray(0, length)
  } finally {
    closeSync(fd)
  }
}

export async function readText(path: string, display: Display, encoding?: string): Promise<TextFile> {
  const { size } = statFile(path, display)
  try {
    const bytes = size > LARGEST_EDITED ? undefined : readBytes(path, LARGEST_EDITED + 1, size)
    if (bytes && bytes.length <= LARGEST_EDITED) {
      return { path, bytes, ...(await decodeFile(bytes, { path, name: display(path), encoding })) }
    }
  } catch (error) {
    throw explain(error, 'read', path, display)
  }
  const limit = `${LARGEST_EDITED / MEGABYTE} MB`
  throw new Error(
    `${display(path)} is over ${limit}, too large to change as text. Use a shell command such as \`sed\`.`,
  )
}

/** Identifies a file's content, as `Shown.version` does. `bytes` saves reading a file that was just read or written. */
export function fileVersion(path: string, bytes?: Buffer): string {
  if (!bytes || bytes.length > SMALL_FILE) {
    const stats = statSync(path, { bigint: true })
    if (!stats.isFile() || stats.size > SMALL_FILE)
      return `${stats.ino}-${stats.size}-${stats.mtimeNs}-${stats.ctimeNs}`
    bytes = readBytes(path, SMALL_FILE, Number(stats.size))
  }
  return createHash('sha256').update(bytes).digest('base64url').slice(0, 22)
}
