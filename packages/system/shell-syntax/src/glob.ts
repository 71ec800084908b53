import { asPattern, hole, isKnown, isOpen } from './holes.ts'
import { LIMITS } from './limits.ts'
import { absolute } from './paths.ts'
import { isPattern, matcher, unquoted } from './pattern.ts'
import type { Reading } from './reading.ts'
import type { State } from './state.ts'

/**
 * The words that a pattern becomes. Earlier parts of the command may or may not have made and removed files,
 * so there can be several answers. The first is the widest: a hole in it stands for what cannot be listed yet.
 */
export function expandGlob(reading: Reading, state: State, pattern: string): string[][] {
  const typed = unquoted(pattern)
  if (!isPattern(pattern) || state.has('noglob')) return [[typed]]
  const { disk } = reading
  const dots = state.has('dotglob') || Boolean(state.value('GLOBIGNORE'))
  const segments = pattern.split('/')
  const unlisted: string[] = []
  let found = ['']
  for (const [index, segment] of segments.entries()) {
    const slash = index < segments.length - 1 ? '/' : ''
    if (!isPattern(segment)) {
      found = found.map((start) => start + unquoted(segment) + slash)
      continue
    }
    const hidden = dots || unquoted(segment).startsWith('.')
    const fold = (text: string): string => (state.has('nocaseglob') ? text.toLowerCase() : text)
    const matches = matcher(fold(segment))
    const rest = segments.slice(index).map(unquoted)
    const mayEscape = rest.some(isOpen) || rest.includes('..') || rest.includes('.git') || (hidden && matches('.git'))
    found = found.flatMap((start) => {
      const folder = absolute(state.cwd, start)
      const folders = isKnown(folder) ? disk.resolve(folder, true) : []
      // With globstar, and in zsh, `**` goes down any number of folders.
      if (!isKnown(folder + segment) || segment === '**' || folders.some((path) => disk.mayHaveGrown(path))) {
        unlisted.push(
          (start || './') + (mayEscape ? hole('text', rest.join('/')) : hole('entry', asPattern(rest.join('/')))),
        )
      }
      const names = [...new Set(folders.flatMap((path) => disk.list(path)))]
      reading.budget.spend((names.length * segment.length) / 1000)
      return names
        .filter((name) => (hidden || name[0] !== '.') && matches(fold(name)))
        .map((name) => start + name + slash)
    })
    if (found.length > LIMITS.words) {
      return [[reading.beyondLimit(`${typed} matches over ${LIMITS.words} files`, typed)]]
    }
  }
  const some = (word: string, test: (path: string) => unknown): boolean =>
    !isKnown(absolute(state.cwd, word)) || disk.resolve(absolute(state.cwd, word), false).some(test)
  const orTyped = (words: string[]): string[] => (words.length > 0 || state.has('nullglob') ? words : [typed])
  const listed = isPattern(segments.at(-1) ?? '')
  const possible = found
    .filter((word) => listed || some(word, (path) => disk.entry(path) || disk.mayBeNew(path)))
    .sort()
  const widest = orTyped([...possible, ...unlisted])
  if (disk.version === 0) return [widest]
  const present = possible.filter((word) => some(word, (path) => disk.entry(path)))
  const kept = (word: string): boolean => !some(word, (path) => disk.wasRemoved(path))
  // After a program with unknown effects, narrower answers would add nothing.
  const narrower =
    unlisted.length > 0 && possible.length === 0 ? [] : [possible.filter(kept), present, present.filter(kept)]
  return [widest, ...narrower.map(orTyped)]
}
