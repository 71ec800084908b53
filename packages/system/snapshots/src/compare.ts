// Compares the saved contents of one change.
import { isUtf8 } from 'node:buffer'
import { attempt } from '@belay/errors'
import { decodeIfText, findHunks, type Hunk, splitLines } from '@belay/workspace'
import type { Change, Entry } from './entry.ts'

export const MAX_COMPARED_MB = 8

export type Comparison =
  /** A link counts as the text of its target. The lines keep their ends. */
  | { kind: 'text'; old: string[]; now: string[]; hunks: Hunk[]; added: number; removed: number }
  /** `lost`: a copy has been pruned or is damaged. */
  | { kind: 'binary' | 'large' | 'lost' }

type Reader = (entry: Entry | undefined) => Buffer | undefined

export async function compare(read: Reader, { before, after }: Pick<Change, 'before' | 'after'>): Promise<Comparison> {
  const sides = [before, after]
  if (sides.some((side) => side?.type === 'file' && side.size > MAX_COMPARED_MB * 2 ** 20)) return { kind: 'large' }
  const texts = attempt(() => sides.map((side) => textOf(read, side)))
  if (!texts) return { kind: 'lost' }
  const [old, now] = texts.map((text) => (text === undefined ? undefined : splitLines(text)))
  if (!old || !now) return { kind: 'binary' }
  const hunks = await findHunks(old, now)
  const count = (sign: string): number =>
    hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line[0] === sign).length, 0)
  return { kind: 'text', old, now, hunks, added: count('+'), removed: count('-') }
}

function textOf(read: Reader, entry: Entry | undefined): string | undefined {
  if (entry?.type !== 'file') return entry?.type === 'link' ? entry.target : ''
  const bytes = read(entry)
  // A byte-order mark stays, or `git apply` would not find the first line.
  return bytes && (isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : decodeIfText(bytes))
}
