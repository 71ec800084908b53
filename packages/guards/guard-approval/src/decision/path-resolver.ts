import { posix, win32 } from 'node:path'
import { expandHome } from '@belay/paths'
import type { Policy } from './policy.ts'

const WINDOWS_FORM = /^([a-z]:|\\\\)/i
/** An empty name, `.` or `..`. Most paths have none, and resolving them is most of what a decision costs. */
const NOT_NORMALIZED = /\/\.{0,2}(\/|$)/

/** Resolves and compares POSIX and Windows paths as text, so that the result is the same on every platform. */
export class PathResolver {
  readonly workspace: string | undefined
  readonly home: string | undefined

  constructor({ workspace, home }: Pick<Policy, 'workspace' | 'home'>) {
    this.workspace = workspace && absolute(workspace)
    this.home = home && absolute(home)
  }

  /** Makes `path` absolute, with forward slashes. Returns undefined if the text alone does not determine it. */
  resolve(path: string): string | undefined {
    const { workspace, home } = this
    const expanded = expandHome(path, home ?? '')
    if (expanded !== path) return home && absolute(expanded)
    if (!workspace || !isWindows(workspace)) return absolute(path) ?? (workspace && absolute(`${workspace}/${path}`))
    if (/^([a-z]:[/\\]|[/\\]{2})/i.test(path)) return absolute(path)
    // `D:other` starts at the current folder of drive D, which is known only for the workspace's own drive.
    const drive = /^[a-z]:/i.exec(path)?.[0] ?? ''
    if (!workspace.toLowerCase().startsWith(drive.toLowerCase())) return undefined
    const rest = path.slice(drive.length)
    return absolute(`${/^[/\\]/.test(rest) ? win32.parse(workspace).root : workspace}/${rest}`)
  }

  /** Whether `path` is `folder` or lies inside it. */
  contains(folder: string | undefined, path: string | undefined): boolean {
    const [outer, inner] = [folder && this.resolve(folder), path && this.resolve(path)]
    if (!outer || !inner) return false
    return isWindows(outer) ? isAtOrUnder(outer.toLowerCase(), inner.toLowerCase()) : isAtOrUnder(outer, inner)
  }

  same(a: string | undefined, b: string | undefined): boolean {
    return this.contains(a, b) && this.contains(b, a)
  }

  /** Whether a folder contains the workspace or the home folder, which is far more than one call needs. */
  isBroad(folder: string): boolean {
    return folder === '/' || this.contains(folder, this.workspace) || this.contains(folder, this.home)
  }

  /** A path relative to the workspace if it is inside, and otherwise unchanged. */
  display(path: string): string {
    const { workspace = '' } = this
    return this.contains(workspace, path) ? this.resolve(path)?.slice(workspace.length).replace(/^\//, '') || '.' : path
  }
}

/** Like `PathResolver.contains`, for two paths that are already resolved. */
export function isAtOrUnder(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`)
}

function isWindows(resolved: string): boolean {
  return /^([a-z]:|\/\/)/i.test(resolved)
}

function absolute(path: string): string | undefined {
  if (!WINDOWS_FORM.test(path) && !path.startsWith('//')) {
    if (!path.startsWith('/')) return undefined
    return NOT_NORMALIZED.test(path) ? posix.resolve(path) : path
  }
  const plain = path.replace(/^\\\\\?\\UNC\\/i, '\\\\').replace(/^\\\\\?\\(?=[a-z]:)/i, '')
  if (!win32.isAbsolute(plain)) return undefined
  // Windows drops a name's trailing dots and spaces, and `name:stream` is a part of `name`.
  const [drive, ...names] = win32.normalize(plain).split('\\')
  const kept = [drive, ...names.map((name) => name.replace(/:.*|(?<=[^. ])[. ]+$/g, ''))]
  return kept.join('/').replace(/(?<!:)\/$/, '')
}
