import { lstatSync, readFileSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs'
import nodePath from 'node:path'
import { attempt } from '@belay/errors'

const MAX_LINKS = 40
const MAX_SETTINGS_SIZE = 1024 * 1024
/** A relative path, or one with a `.`, `..` or empty name. All others can be compared as text. */
const NOT_NORMALIZED = /^(?!\/)|\/\.{0,2}(\/|$)/

/** Resolves every symbolic link in `path`. Unlike `realpath`, it accepts a path that does not exist. */
export function realPath(path: string, links = 0): string {
  try {
    return realpathSync.native(path)
  } catch {
    const entry = realEntry(path, links)
    try {
      // Writing through a dangling link creates its target.
      const target = readlinkSync(entry)
      if (links >= MAX_LINKS) return entry
      return realPath(nodePath.isAbsolute(target) ? target : nodePath.dirname(entry) + nodePath.sep + target, links + 1)
    } catch {
      return entry
    }
  }
}

/** Like `realPath`, but a final link is left as it is: this is what deleting or renaming acts on. */
export function realEntry(path: string, links = 0): string {
  const parent = nodePath.dirname(path)
  return parent === path ? path : nodePath.join(realPath(parent, links), nodePath.basename(path))
}

/**
 * Makes `path` absolute as the system would. Names stay as typed, except before a `..`:
 * `link/..` is the parent of the link's target, not the folder that holds the link.
 */
export function resolvePath(base: string, typed: string): string {
  // Node passes a lone surrogate to the system as U+FFFD, so guards must see that name too.
  const path = typed.toWellFormed()
  const parts = path.split('/')
  const up = parts.lastIndexOf('..')
  if (up === -1 || process.platform === 'win32') return nodePath.resolve(base, path)
  const head = parts.slice(0, up + 1).join('/')
  const folder = realPath(nodePath.isAbsolute(path) ? head : `${base}/${head}`)
  return nodePath.resolve(folder, `./${parts.slice(up + 1).join('/')}`)
}

/** Whether the absolute `path` is `folder` or lies inside it. Compares names only. */
export function isWithin(folder: string, path: string, paths: typeof nodePath = nodePath): boolean {
  if (paths.sep === '/' && !NOT_NORMALIZED.test(folder) && !NOT_NORMALIZED.test(path)) {
    return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/')
  }
  const relative = paths.relative(folder, path)
  return relative !== '..' && !relative.startsWith(`..${paths.sep}`) && !paths.isAbsolute(relative)
}

/** Replaces a leading `~` with the home folder. */
export function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=[/\\]|$)/, () => home)
}

/** `lstat`, or undefined if nothing is there or it cannot be seen. */
export function tryLstat(path: string): Stats | undefined {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }))
}

/**
 * What tells a file or folder from any other, and stays the same when it is moved within its file system. An inode's number
 * alone is given out again at once, so there is none where the file system keeps no time of birth.
 */
export function identityOf({ ino, birthtimeMs }: Stats): string | undefined {
  return birthtimeMs > 0 ? `${ino} ${birthtimeMs}` : undefined
}

export function nearestExisting(path: string): string {
  return tryLstat(path) || nodePath.dirname(path) === path ? path : nearestExisting(nodePath.dirname(path))
}

/** The text of another program's settings file. It is empty unless that is a small, readable, regular file. */
export function readSettingsFile(path: string): string {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }))
  return (stats?.isFile() && stats.size < MAX_SETTINGS_SIZE && attempt(() => readFileSync(path, 'utf8'))) || ''
}
