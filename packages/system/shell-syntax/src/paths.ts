import { isAbsolute, resolve } from 'node:path'
import { type DeleteEffect, type Effect, realPath, type WriteEffect } from '@belay/hooks'
import { hasHole, isKnown, isOpen, knownStart, shown } from './holes.ts'
import type { Reading } from './reading.ts'
import type { State } from './state.ts'

/** `add` is a write that destroys nothing, such as appending or making a folder. */
export type Access = 'read' | 'search' | 'add' | 'write' | 'delete'

export type Extent = Pick<WriteEffect, 'partial' | 'keepsIgnored' | 'git'>

const STREAM = /^\/dev\/(null|zero|full|u?random|tty|std(in|out|err)|fd\/\d+)$/
const LONGEST_PATH = 4096
const VERBS = { read: 'reads', search: 'looks at', add: 'writes', write: 'overwrites', delete: 'deletes' }

/** Joins without tidying, since `link/..` cannot be told from the text. */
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
  const place = locate(state, full, access)
  if (!place) {
    const where = isKnown(word) ? 'in a folder that is' : 'which is'
    const reason = `it ${VERBS[access]} ${shown(word).slice(0, 200)}, ${where} not known until the command runs`
    if (access !== 'read' && access !== 'search') reading.disk.noteUnknown()
    return [{ kind: 'unknown', reason, ...((access === 'write' || access === 'delete') && { destructive: true }) }]
  }
  // `rm -r link/` empties the folder that the link points to.
  const through = access === 'delete' && (place.partial || extent.partial || /\/\.?$/.test(full))
  return reading.disk.resolve(place.path, access !== 'delete' || Boolean(through)).flatMap((found): Effect[] => {
    const path = through ? realPath(found) : found
    if (access !== 'delete' && STREAM.test(path)) return []
    if (access === 'read' || access === 'search') {
      if (!place.partial) return [{ kind: access, path }]
      // The pattern stands in for the names, so that `*.pem` is still seen as a key.
      const names: Effect[] = access === 'read' ? [{ kind: 'read', path: resolve(shown(full)) }] : []
      return [{ kind: 'search', path }, ...names]
    }
    const kind = access === 'delete' ? 'delete' : 'write'
    const change: WriteEffect | DeleteEffect = { kind, path, ...extent, ...(place.partial && { partial: true }) }
    if (kind === 'delete') reading.disk.noteRemoval(path)
    else reading.disk.noteWrite(path)
    return [change]
  })
}

/** The path that a word names, or the folder that it is sure to lie in. */
export function locate(state: State, full: string, access: Access): { path: string; partial?: boolean } | undefined {
  if (full.length > LONGEST_PATH) return undefined
  if (isKnown(full)) return { path: full }
  const folder = knownStart(full).replace(/[^/]*$/, '')
  const below = shown(full.slice(folder.length)).split('/')
  if (!folder || isOpen(full) || below.includes('..') || below.includes('.git')) return undefined
  if (hasHole(full, 'listed') && access !== 'read' && access !== 'search') return undefined
  // A name such as /tmp/out.$$ is a new file, not a claim on all that the temporary folder holds.
  const temporary = ['/tmp', state.value('TMPDIR') || '/tmp'].some((path) => resolve(path) === resolve(folder))
  if (temporary && !hasHole(full, 'entry', 'listed')) return { path: shown(full) }
  return { path: folder, partial: true }
}
