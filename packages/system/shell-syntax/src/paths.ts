import { isAbsolute, resolve } from 'node:path'
import type { DeleteEffect, Effect, WriteEffect } from '@belay/hooks'
import { realPath } from '@belay/paths'
import { asPattern, hasHole, isEntry, isKnown, isListed, isOpen, knownStart, shown } from './holes.ts'
import { anywhere, directly } from './reach.ts'
import type { Reading } from './reading.ts'
import type { State } from './state.ts'

/** `add` is a write that destroys nothing, such as appending or making a folder. */
export type Access = 'read' | 'search' | 'add' | 'write' | 'delete'

export type Extent = Pick<WriteEffect, 'partial' | 'keepsIgnored' | 'only' | 'git' | 'worktree'>

const STREAM = /^\/dev\/(null|zero|full|u?random|tty|std(in|out|err)|fd\/\d+)$/
const LONGEST_PATH = 4096
const VERBS = { read: 'reads', search: 'looks at', add: 'writes', write: 'overwrites', delete: 'deletes' }

/** Does not normalize the path, because `link/..` cannot be resolved from the text alone. */
export function absolute(cwd: string, word: string): string {
  return isAbsolute(word) ? word : `${cwd}/${word}`
}

export function isDevice(path: string): boolean {
  return /^\/dev\/(?!shm(\/|$))/.test(path)
}

/** The effects of using a word as a path. Changes are noted for the rest of the command. */
export function touch(reading: Reading, state: State, access: Access, word: string, extent: Extent = {}): Effect[] {
  if (word === '') return []
  const full = absolute(state.cwd, word)
  const place = locate(state, full)
  if (!place) {
    const where = isKnown(word) ? 'in a folder that is' : 'which is'
    const reason = `it ${VERBS[access]} ${shown(word).slice(0, 200)}, ${where} not known until the command runs`
    if (access !== 'read' && access !== 'search') reading.disk.noteUnknown()
    return [{ kind: 'unknown', reason, ...((access === 'write' || access === 'delete') && { destructive: true }) }]
  }
  // `rm -r link/` empties the folder that the link points to.
  const through = access === 'delete' && (place.within || extent.partial || /\/\.?$/.test(full))
  const effects = reading.disk
    .resolve(place.path, access !== 'delete' || Boolean(through))
    .flatMap((found): Effect[] => {
      const path = through ? realPath(found) : found
      if (access !== 'delete' && STREAM.test(path)) return []
      if (access === 'read' || access === 'search') {
        if (!place.within) return [{ kind: access, path }]
        // The pattern stands in for the names, so that `*.pem` is still seen as a key.
        const names: Effect[] = access === 'read' ? [{ kind: 'read', path: resolve(shown(full)) }] : []
        return [{ kind: 'search', path }, ...names]
      }
      const kind = access === 'delete' ? 'delete' : 'write'
      const change: WriteEffect | DeleteEffect = { kind, path, ...extent, ...place.within }
      if (kind === 'delete') reading.disk.noteRemoval(path)
      else reading.disk.noteWrite(path)
      return [change]
    })
  if (!isListed(full) || access === 'read' || access === 'search') return effects
  reading.disk.noteUnknown()
  return [
    ...effects,
    { kind: 'unknown', reason: `it ${VERBS[access]} files from a list, where a name with a space may fall apart` },
  ]
}

/** The path that a word names. If it has holes: the folder that must contain it, and the extent `within` that. */
export function locate(state: State, full: string): { path: string; within?: Extent } | undefined {
  if (full.length > LONGEST_PATH) return undefined
  if (isKnown(full)) return { path: full }
  const folder = knownStart(full).replace(/[^/]*$/, '')
  const below = shown(full.slice(folder.length)).split('/')
  if (!folder || isOpen(full) || below.includes('..') || below.includes('.git')) return undefined
  // A name such as /tmp/out.$$ is one new file, so it does not count as a change to the whole folder.
  const temporary = ['/tmp', state.value('TMPDIR') || '/tmp'].some((path) => resolve(path) === resolve(folder))
  if (temporary && !isEntry(full)) return { path: shown(full) }
  if (hasHole(full, 'anything')) return { path: folder, within: {} }
  const rest = full.slice(folder.length)
  const [name = '*'] = asPattern(rest).split('/')
  const only = [isEntry(rest) ? anywhere(name) : directly(name)]
  // Adding text to the name of an unignored file, such as `.bak`, may give an ignored name.
  const keepsIgnored = hasHole(rest, 'unignored') && /^\0\w+\0$/.test(rest)
  return { path: folder, within: { partial: true, only, ...(keepsIgnored && { keepsIgnored }) } }
}
