import type { Section } from './syntax.ts'

const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }
const QUOTED = /^"((?:[^"\\]|\\.)*)"/
/** Git's `a/` and `b/`, and those that `diff.mnemonicPrefix` gives. */
const PREFIX = /^[abciow]\//
const NO_FILE = '/dev/null'

export interface Header {
  /** The rest of the `diff --git` line. */
  git?: string
  old?: string
  new?: string
  renameFrom?: string
  renameTo?: string
  action?: 'add' | 'delete'
  executable?: boolean
}

/** A name without its timestamp. Git quotes odd names as C does, with their UTF-8 bytes in octal. */
export function fileName(field: string): string {
  const quoted = QUOTED.exec(field)?.[1]
  if (quoted === undefined) return field.replace(/\t.*/, '').trim()
  const bytes = Buffer.from(quoted)
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    )
  return Buffer.from(bytes, 'latin1').toString()
}

/** Unless the file is renamed, a `diff --git` line names it twice, so the line splits in its middle. */
function gitNames(field: string): string[] {
  const middle = Math.floor(field.length / 2)
  return [field.slice(0, middle), field.slice(middle + 1)].map(fileName)
}

/** The file that a header is about, or nothing if it leaves that open. */
export function sectionOf(header: Header): Omit<Section, 'hunks'> | undefined {
  const { git, renameFrom, renameTo, executable } = header
  if (renameFrom && renameTo) return { action: 'update', path: renameFrom, moveTo: renameTo, executable }
  const named = git ? gitNames(git) : []
  const [old = named[0], now = named[1]] = [header.old, header.new]
  if (!old || !now || (old === NO_FILE && now === NO_FILE)) return undefined

  const action = old === NO_FILE ? 'add' : now === NO_FILE ? 'delete' : (header.action ?? 'update')
  const names = [old, now].filter((name) => name !== NO_FILE)
  const unprefixed = git ? named[0] === named[1] : old === now
  const prefix = git || names.length === 2 ? PREFIX : /^[ab]\//
  const [path = '', other = path] = names
    .map((name) => (!unprefixed && names.every((one) => prefix.test(one)) ? name.slice(2) : name))
    .sort((a, b) => a.length - b.length)
  // `diff -u x.orig x` is about x.
  return other === path || /^(\.(orig|old|new|bak)|~)$/.test(other.replace(path, ''))
    ? { action, path, executable }
    : undefined
}
