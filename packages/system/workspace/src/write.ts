import fs, { type Stats } from 'node:fs'
import { dirname } from 'node:path'
import { attempt, errorCode } from '@belay/errors'
import { realPath } from '@belay/paths'
import { makeFolder } from '@belay/state'
import { spareName } from './temporary-name.ts'

/** A write that has taken its disk space, and has not yet changed the file. */
export interface StagedWrite {
  commit(): void
  /** Leaves no trace of a write that was not committed. */
  discard(): void
}

/**
 * Errors after which a file may still be written in place: it has another owner, is a mount point, or its folder is
 * read-only.
 */
const IRREPLACEABLE = new Set(['EACCES', 'EPERM', 'EBUSY', 'EXDEV', 'EROFS', 'EINVAL', 'ENOTSUP'])

/** Makes the folders above `path`. The returned function removes those that it made, if they are empty. */
export function makeParents(path: string): () => void {
  const missing: string[] = []
  for (let folder = dirname(path); !fs.existsSync(folder) && folder !== dirname(folder); folder = dirname(folder)) {
    missing.push(folder)
  }
  const remove = (): void => {
    // A folder stays if something else has been put there since.
    for (const folder of missing) attempt(() => fs.rmdirSync(folder))
  }
  try {
    if (missing[0]) makeFolder(missing[0], 0o777)
  } catch (error) {
    remove()
    throw error
  }
  return remove
}

/** Prepares to give the file at `path` these bytes, through any links, keeping its mode and owner. */
export function stageWrite(path: string, bytes: Buffer): StagedWrite {
  const target = realPath(path)
  const stats = fs.statSync(target, { throwIfNoEntry: false })
  // A rename would replace a read-only file without complaint.
  if (stats) fs.accessSync(target, fs.constants.W_OK)
  const inPlace: StagedWrite = { commit: () => overwrite(target, bytes), discard() {} }
  if (stats && stats.nlink > 1) return inPlace

  const temporary = spareName(target)
  const removeParents = stats ? undefined : makeParents(target)
  const discard = (): void => {
    if (fs.existsSync(temporary)) fs.unlinkSync(temporary)
    removeParents?.()
  }
  const fallBack = (error: unknown): StagedWrite => {
    discard()
    if (stats && IRREPLACEABLE.has(errorCode(error) ?? '')) return inPlace
    throw error
  }
  try {
    writeTemporary(temporary, bytes, stats)
  } catch (error) {
    return fallBack(error)
  }
  return {
    discard,
    commit() {
      try {
        fs.renameSync(temporary, target)
      } catch (error) {
        fallBack(error).commit()
      }
    },
  }
}

function writeTemporary(temporary: string, bytes: Buffer, like: Stats | undefined): void {
  const fd = fs.openSync(temporary, 'wx', like ? 0o600 : 0o666)
  try {
    fs.writeFileSync(fd, bytes)
    if (!like) return
    const { uid, gid } = fs.fstatSync(fd)
    if (uid !== like.uid || gid !== like.gid) fs.fchownSync(fd, like.uid, like.gid)
    // Set the mode after the owner, because chown clears the set-id bits.
    fs.fchmodSync(fd, like.mode & 0o7777)
  } finally {
    fs.closeSync(fd)
  }
}

/** Grows the file first, so that a full disk fails the write before any old content is overwritten. */
function overwrite(path: string, bytes: Buffer): void {
  const fd = fs.openSync(path, 'r+')
  const put = (from: number, to: number): void => {
    for (let at = from; at < to; ) at += fs.writeSync(fd, bytes, at, to - at, at)
  }
  try {
    const { size } = fs.fstatSync(fd)
    try {
      put(size, bytes.length)
    } catch (error) {
      fs.ftruncateSync(fd, size)
      throw error
    }
    put(0, Math.min(size, bytes.length))
    fs.ftruncateSync(fd, bytes.length)
  } finally {
    fs.closeSync(fd)
  }
}
