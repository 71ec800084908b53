import { type Decoded, isUtf16, UTF_8 } from './codec.ts'

const CERTAIN = 100

/** The schema of the `encoding` argument, which all the file tools take. */
export const ENCODING = {
  type: 'string',
  description: 'Only for a file whose encoding is guessed wrong or must be stated, such as "gbk" or "cp850".',
} as const

/** The `encoding` argument of a call, for a guard that must read a file as the tool will. */
export function statedEncoding({ encoding }: Readonly<Record<string, unknown>>): string | undefined {
  return typeof encoding === 'string' ? encoding : undefined
}

const nonAscii = (text: string): Set<string> => new Set(text.replace(/\p{ASCII}+/gu, ''))

function quoted(character: string): string {
  return `"${character}" (U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')})`
}

/** What to tell the model about a file's encoding. There is nothing to say of valid UTF-8. */
export function describeEncoding({ text, codec, guess }: Decoded): string | undefined {
  if (guess?.confidence === 0) return 'not UTF-8, and too short or unusual for a guess'
  const name = guess ? `${codec.name} (a guess)` : codec.name
  if (!text.isWellFormed()) return `${name}, with invalid bytes that show as \ufffd`
  return name === UTF_8.name ? undefined : name
}

/** Why `character`, which the file does not have yet, cannot be written to it. */
function objection(character: string, { text, codec, guess }: Decoded, name: string): string | undefined {
  if (character === '\ufffd' && !text.isWellFormed()) {
    return (
      `${name} has bytes that show as "\ufffd", and writing that character would lose them. Nothing was changed. ` +
      "Edit around them, or pass the file's real encoding as the encoding argument."
    )
  }
  if (guess && guess.confidence < CERTAIN) {
    const likely = guess.confidence > 0 ? `It may be ${codec.name}, but that is a guess` : 'Its encoding is unknown'
    return (
      `${name} is not UTF-8. ${likely}, so ${quoted(character)} could be written as garbage. Nothing was changed. ` +
      'Find the encoding in which the file reads right, and state it: pass the encoding argument, or set charset ' +
      'for the file in .editorconfig. Or use only ASCII and characters that the file already has.'
    )
  }
  if (codec.decode(codec.encode(character)) === character) return undefined
  return (
    `${name} is stored as ${codec.name}, which cannot hold ${quoted(character)}. Nothing was changed. ` +
    'Write that character as an escape or leave it out, or convert the file to UTF-8 first.'
  )
}

/**
 * The bytes of `text` in the encoding of `like`, the file that it replaces. Throws, naming the character, if that
 * cannot hold one, or is too uncertain to say how one is spelled.
 */
export function encode(text: string, like: Decoded, name: string): Buffer {
  const { codec, bom } = like
  if (codec !== UTF_8 && !isUtf16(codec)) {
    const present = nonAscii(like.text)
    for (const character of nonAscii(text)) {
      const reason = present.has(character) ? undefined : objection(character, like, name)
      if (reason) throw new Error(reason)
    }
  }
  const bytes = codec.encode(text)
  return bom.length > 0 ? Buffer.concat([bom, bytes]) : bytes
}
