import { type BigIntStats, lstatSync } from 'node:fs'
import nodePath, { type PlatformPath } from 'node:path'
import { errorCode } from '@belay/errors'
import { isWithin, realEntry } from '@belay/paths'

/** The real path of what may be trashed, or why it may not. The reason continues a sentence that starts with the path. */
export type Target = { path: string } | { rejected: string }

/** Also matches the aliases of `.git` on file systems that fold case or drop trailing dots and spaces. */
const GIT = /^(\.git|git~1)[. ]*$/i
const IS_GIT = "is git's own data, or lies in it. Use git to change that."

/** What is wrong with a path as it was typed, if anything. */
export function validatePath(typed: string, paths: PlatformPath = nodePath): string | undefined {
  const windows = paths.sep === '\\'
  const names = typed.split(windows ? /[\\/]/ : '/').filter((name) => name !== '' && name !== '.')
  if (paths.parse(typed).root) return 'is absolute. Give it relative to the root.'
  if (names.includes('..')) return 'holds "..". Name the item from the root down.'
  if (names.length === 0) return 'is the root itself. Name one file or folder in it.'
  if (names.some((name) => GIT.test(name))) return IS_GIT
  if (typed.includes('\0') || !typed.isWellFormed()) return 'holds a character that no name can hold.'
  if (windows && names.some((name) => /[:*?]|[. ]$/.test(name)))
    return 'holds a name that Windows would read as another.'
  return undefined
}

/** `root` is a real path. */
export function findTarget(root: string, typed: string): Target {
  const rejected = validatePath(typed)
  if (rejected) return { rejected }
  const path = realEntry(nodePath.resolve(root, typed))
  if (path === root || !isWithin(root, path)) return { rejected: 'leads outside the root, through a link.' }
  const names = nodePath.relative(root, path).split(nodePath.sep)
  if (names.some((name) => GIT.test(name))) return { rejected: IS_GIT }
  const entry = lstatOrCode(path)
  if (typeof entry === 'string' || entry.isFile() || entry.isDirectory()) return { path }
  // Node takes a Windows junction for a link.
  const kind = entry.isSymbolicLink() ? 'is a link' : 'is a special file'
  return { rejected: `${kind}. Only a regular file or a folder can be trashed.` }
}

/** What is at `path`: an entry, `absent`, or the system's code for why that cannot be told. */
export function lstatOrCode(path: string): BigIntStats | string {
  try {
    return lstatSync(path, { bigint: true })
  } catch (error) {
    const code = errorCode(error) ?? 'UNKNOWN'
    return code === 'ENOENT' || code === 'ENOTDIR' ? 'absent' : code
  }
}
