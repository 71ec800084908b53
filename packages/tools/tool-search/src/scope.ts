import { type Stats, statSync } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { errorCode, errorMessage } from '@belay/errors'
import { repositoryOf } from '@belay/git'
import { isWithin, readSettingsFile, realPath } from '@belay/paths'

/** What one run of ripgrep looks at. */
export interface Scope {
  folder: string
  /** Only this file of the folder. */
  file?: string
  /** Says which ignore files count. */
  flags: string[]
}

/** A name that only a rule for everything in a folder would match. */
const ANY_NAME = '\u2063'

export async function scopeOf(path: string, workspace: string): Promise<Scope> {
  const stats = inspect(path)
  const real = realPath(path)
  if ((isWithin(workspace, real) ? relative(workspace, real) : real).split(sep).includes('.git')) {
    throw new Error(`${path} is git's own data, which is never searched. Ask git instead: git log, git grep, git show.`)
  }
  if (stats.isDirectory()) return { folder: path, flags: await ignoreFlags(real, real === workspace) }
  if (stats.isFile()) return { folder: dirname(path), file: basename(path), flags: [] }
  throw new Error(`${path} is neither a regular file nor a folder, so it cannot be searched.`)
}

function inspect(path: string): Stats {
  try {
    return statSync(path)
  } catch (error) {
    if (errorCode(error) === 'ENOENT') throw new Error(`Search path does not exist: ${path}. List its parent.`)
    throw new Error(`Cannot search ${path}: ${errorMessage(error)}`)
  }
}

/** Ignore files count with or without a repository, except those that would hide the very folder that was asked for. */
async function ignoreFlags(folder: string, isWorkspace: boolean): Promise<string[]> {
  const top = repositoryOf(folder)?.root
  // Inside a repository this flag would let the ignore files above its root count too.
  const flags = top ? [] : ['--no-require-git']
  if (!isWorkspace && (await hides(folder, folder))) return ['--no-ignore']
  for (let above = folder; above !== top && above !== dirname(above); ) {
    above = dirname(above)
    if (await hides(above, folder)) return [...flags, '--no-ignore-parent']
  }
  return flags
}

/** Whether the ignore files in `above` hide all that `folder` holds. */
async function hides(above: string, folder: string): Promise<boolean> {
  const rules = ['.git/info/exclude', '.gitignore', '.ignore'].map((name) => rulesOf(join(above, name))).join('\n')
  if (!/^[^#\s]/m.test(rules)) return false
  const { default: ignore } = await import('ignore')
  const inside = relative(above, join(folder, ANY_NAME)).replaceAll(sep, '/')
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(rules).ignores(inside)
}

const rulesOf = (path: string): string => readSettingsFile(path).replace(/^\ufeff/, '')
