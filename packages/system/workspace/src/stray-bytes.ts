// Files that do not survive a decode and an encode. A byte that is no part of a character becomes a lone surrogate,
// U+DC00 plus the byte, which no valid text holds, so it can be written back as it was.

import type { Codec } from './codec.ts'

const ESCAPE_BASE = 0xdc00
const LONGEST_CHARACTER = 4
const MAX_REMEMBERED = 200_000
/** In bytes read as Latin-1: a stretch that starts with a character outside ASCII. No later byte of one is below "0". */
const NON_ASCII_RUN = /[\x80-\xff][0-\xff]*/g

const escapeBytes = (raw: string): string =>
  Array.from(raw, (byte) => String.fromCharCode(ESCAPE_BASE + byte.charCodeAt(0))).join('')

function memoized<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>()
  return (key) => {
    if (known.size === MAX_REMEMBERED) known.clear()
    if (!known.has(key)) known.set(key, compute(key))
    return known.get(key) as T
  }
}

/** The text of `bytes`, and a codec that gives them back exactly. `plain` must store ASCII as itself. */
export function decodeLosslessly(plain: Codec, bytes: Buffer): { text: string; codec: Codec } {
  const text = plain.decode(bytes)
  if (!text.includes('\ufffd') && plain.encode(text).equals(bytes)) return { text, codec: plain }
  const codec = losslessCodec(plain)
  return { text: codec.decode(bytes), codec }
}

/**
 * Works a character at a time. Some encodings have two spellings of one character, as Shift_JIS has of "髙". The first
 * that the file uses is the one written, and any other is kept as stray bytes.
 */
function losslessCodec(plain: Codec): Codec {
  const spellings = new Map<string, string>()
  const usualSpelling = memoized((character) => plain.encode(character).toString('latin1'))

  const characterOf = memoized((raw): string | undefined => {
    const character = plain.decode(Buffer.from(raw, 'latin1'))
    // U+FFFD is the decoder's sign for invalid bytes, unless a Unicode file spells it out.
    if (character === '\ufffd') return raw.length > 2 && raw === usualSpelling(character) ? character : undefined
    if (!/^\P{ASCII}$/u.test(character) || !character.isWellFormed()) return undefined
    if ((spellings.get(character) ?? raw) !== raw) return escapeBytes(raw)
    spellings.set(character, raw)
    return character
  })

  const readCharacter = (run: string, at: number): [text: string, length: number] => {
    if (run.charCodeAt(at) < 0x80) return [run.charAt(at), 1]
    for (let length = 1; length <= Math.min(LONGEST_CHARACTER, run.length - at); length++) {
      const character = characterOf(run.slice(at, at + length))
      if (character) return [character, length]
    }
    return [escapeBytes(run.charAt(at)), 1]
  }

  const decodeRun = (run: string): string => {
    let text = ''
    for (let at = 0; at < run.length; ) {
      const [character, length] = readCharacter(run, at)
      text += character
      at += length
    }
    return text
  }

  const spell = (character: string): string =>
    character.isWellFormed()
      ? (spellings.get(character) ?? usualSpelling(character))
      : String.fromCharCode(character.charCodeAt(0) - ESCAPE_BASE)

  return {
    name: plain.name,
    decode: (bytes) => bytes.toString('latin1').replace(NON_ASCII_RUN, decodeRun),
    encode: (text) => Buffer.from(text.replace(/\P{ASCII}/gu, spell), 'latin1'),
  }
}
