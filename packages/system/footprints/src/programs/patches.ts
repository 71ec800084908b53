import { anywhere, isKnown } from '@belay/shell-syntax'
import type { Run } from '../run.ts'

const HEADER = /^(?:---|\+\+\+|\*\*\*|Index:|diff --git|(?:rename|copy) (?:from|to)) (.*)/gm

/** Patterns for the files that patches may change: those in `files`, or else the input. Nothing if that cannot be told. */
export function patchedNames(run: Run, files: readonly string[]): string[] | undefined {
  const { disk } = run
  const read = (word: string): string => {
    const [path, other] = run.paths(word, true)
    return path && !other && !disk.mayBeNew(path) ? disk.text(path) : ''
  }
  const texts = files.length > 0 ? files.map(read) : [run.input ?? '']
  const headers = texts.map((text) => (isKnown(text) ? [...text.matchAll(HEADER)].map(([, rest = '']) => rest) : []))
  // A quoted name has escapes in it.
  if (headers.some((lines) => lines.length === 0 || lines.some((line) => line.includes('"')))) return undefined
  // A name may hold spaces, and may be followed by a date or by another name.
  const words = headers.flat().flatMap((line) => [line.replace(/\t.*/, '').trim(), ...line.split(/\s+/)])
  return [...new Set(words.filter(Boolean).map((word) => anywhere(word.replace(/.*\//, ''))))]
}
