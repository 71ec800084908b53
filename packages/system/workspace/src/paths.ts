import { type Dirent, readdirSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { isWithin } from '@belay/paths'
import { nearNames } from '@belay/tools'

/** How a path is written in a message. */
export type Display = (path: string) => string

/** Relative to `root` when it is inside, and else as it is. */
export function displayPath(root: string, path: string): string {
  return isWithin(root, path) ? relative(root, path) || '.' : path
}

/** The deepest existing folder of a missing path, with the name that was looked up in it. */
function lastFolder(path: string): { folder: string; name: string; entries: Dirent[] } | undefined {
  const folder = dirname(path)
  if (folder === path) return undefined
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true }))
  return entries ? { folder, name: basename(path), entries } : lastFolder(folder)
}

const normalizeName = (name: string): string => name.normalize('NFC').replace(/\p{Zs}/gu, ' ')

/** Quotes `text` with every non-ASCII character escaped, so that invisible differences show. */
function quoteAscii(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** Only a shell expands `~`. A folder of that name is never meant, and is dangerous to clean up. */
export function tildeAdvice(path: string): string | undefined {
  const last = path.includes('~') ? lastFolder(path) : undefined
  if (last?.name !== '~' || last.entries.some(({ name }) => name === '~')) return undefined
  const meant = join(caller().home, relative(join(last.folder, '~'), path))
  return `"~" is not expanded in a path. For the home folder, write ${meant}.`
}

/** Advice for a missing path that has an unexpanded `~`, or differs from a real one in Unicode form or spaces. */
export function lookalikeAdvice(path: string, display: Display): string | undefined {
  return tildeAdvice(path) ?? unicodeFormAdvice(path, display)
}

function unicodeFormAdvice(path: string, display: Display): string | undefined {
  const last = /[^!-~]/.test(path) ? lastFolder(path) : undefined
  if (!last || last.entries.some(({ name }) => name === last.name)) return undefined
  const lookalike = last.entries.find(({ name }) => normalizeName(name) === normalizeName(last.name))
  if (!lookalike) return undefined
  const real = display(join(last.folder, lookalike.name))
  return `${real} exists and differs only in Unicode form or kind of space. Spell it ${quoteAscii(real)}.`
}

/** What to try in place of the missing, absolute `path`, as whole sentences. It lists folders and never calls `stat`. */
export function missingAdvice(path: string, display: Display = (same) => same): string {
  const lookalike = lookalikeAdvice(path, display)
  if (lookalike) return lookalike
  const last = lastFolder(path)
  if (!last) return 'Check the path, and list its parent to see what is there.'
  const { folder, name, entries } = last
  const shown = display(folder)
  const exact = entries.find((entry) => entry.name === name)
  if (exact && !exact.isDirectory()) {
    const what = exact.isSymbolicLink() ? 'a link that leads to no such place' : 'a file, not a folder'
    return `${display(join(folder, name))} is ${what}. Check the path, or list ${shown} to see what is there.`
  }
  const isParent = folder === dirname(path)
  const where = isParent ? 'Its parent' : `The nearest folder that exists, ${shown},`
  const folders = new Set(entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name))
  const names = entries.map((entry) => entry.name)
  const near = nearNames(name, names).map((one) => `\`${one}${folders.has(one) ? '/' : ''}\``)
  if (near.length > 0) return `${where} holds ${near.join(', ')}. Check the path, or list ${shown} to see the rest.`
  return `${where} holds no such name. Check the path, or list ${shown} to see what is there.`
}
