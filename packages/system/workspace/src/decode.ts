import { isUtf8 } from 'node:buffer'
import { type Codec, codecNamed, type Decoded, decodeAs, isUtf16, markedCodec, markOf, UTF_8 } from './codec.ts'
import { configuredCharset } from './editorconfig.ts'

const DETECTION_SAMPLE = 64 * 1024
/** As in git, a NUL this near the start makes a file binary. */
const BINARY_SAMPLE = 8000
const NAMES_ADVICE = 'Use a name such as utf-8, utf-16le, windows-1252, cp850, gbk or shift_jis.'

/** The file that some bytes come from. */
export interface Origin {
  path: string
  /** The path as messages show it. */
  name: string
  /** The encoding that the call states. */
  encoding?: string
}

/** In UTF-16, every line end, space and digit has a NUL. */
const couldBeUtf16 = (bytes: Buffer): boolean => bytes.length === 0 || bytes.includes(0)

/** What the call, a byte-order mark or `.editorconfig` says, in that order. `label` is the name as it was written. */
async function declared(bytes: Buffer, origin: Origin): Promise<{ codec: Codec; label: string } | undefined> {
  const { path, name, encoding } = origin
  const marked = markedCodec(bytes)
  if (encoding) {
    const codec = await codecNamed(encoding, bytes)
    if (!codec) throw new Error(`${JSON.stringify(encoding)} is not an encoding that Belay knows. ${NAMES_ADVICE}`)
    // In a legacy encoding, the bytes of a mark can be letters. In another form of Unicode they cannot.
    if (marked && marked.name !== codec.name && (codec === UTF_8 || isUtf16(codec) || bytes.includes(0))) {
      throw new Error(`${name} starts with the byte-order mark of ${marked.name}, not ${encoding}. Leave out encoding.`)
    }
    if (isUtf16(codec) && !marked && !couldBeUtf16(bytes)) {
      throw new Error(`${name} is not stored as ${codec.name}. Leave out encoding, or use write to convert the file.`)
    }
    return { codec, label: encoding }
  }
  if (marked) return { codec: marked, label: marked.name }
  const label = await configuredCharset(path)
  if (!label) return undefined
  const codec = await codecNamed(label, bytes)
  if (!codec) {
    // The format's rule is to pass over an unknown value, and a UTF-8 file is readable without it.
    if (isUtf8(bytes)) return undefined
    throw new Error(
      `.editorconfig gives ${name} the charset ${JSON.stringify(label)}, which is not an encoding that Belay knows. ` +
        NAMES_ADVICE,
    )
  }
  // A project's Unicode setting often covers older files that were never converted.
  const fits = isUtf16(codec) ? couldBeUtf16(bytes) : codec !== UTF_8 || isUtf8(bytes)
  return fits ? { codec, label } : undefined
}

/** Takes chardet's best answer that can be decoded. With no idea, what is valid UTF-8 is shown, and the rest is stray. */
async function decodeGuessed(bytes: Buffer): Promise<Decoded> {
  const { default: chardet } = await import('chardet')
  const first = bytes.findIndex((byte) => byte >= 0x80)
  const sample = bytes.subarray(Math.max(0, first - 1024), first + DETECTION_SAMPLE)
  for (const { name, confidence } of chardet.analyse(sample)) {
    const codec = await codecNamed(name, bytes)
    if (codec && confidence > 0 && !isUtf16(codec)) return { ...decodeAs(codec, bytes), guess: { confidence } }
  }
  return { ...decodeAs(UTF_8, bytes), guess: { confidence: 0 } }
}

/** Decodes bytes by their byte-order mark, as UTF-8, or else by a guess, so that `encode` gives them back exactly. */
export async function decode(bytes: Buffer): Promise<Decoded> {
  const codec = markedCodec(bytes) ?? (isUtf8(bytes) ? UTF_8 : undefined)
  return codec ? decodeAs(codec, bytes) : decodeGuessed(bytes)
}

/** Decodes a stretch of a file that is known to be text. */
export async function decodePart(bytes: Buffer, origin: Origin): Promise<Decoded> {
  const stated = await declared(bytes, origin)
  return stated ? decodeAs(stated.codec, bytes) : decode(bytes)
}

/** Decodes a file's bytes or their start, and refuses a binary file. */
export async function decodeFile(bytes: Buffer, origin: Origin): Promise<Decoded> {
  const stated = await declared(bytes, origin)
  const start = bytes.subarray(0, BINARY_SAMPLE)
  if (isUtf16(stated?.codec) ? start.toString('utf16le').includes('\0') : start.includes(0)) {
    throw new Error(`${origin.name} is a binary file, not text. Use a shell command such as \`file\` or \`xxd\` on it.`)
  }
  if (!stated) return decode(bytes)
  const decoded = decodeAs(stated.codec, bytes)
  const needsMark = bytes.length === 0 && (isUtf16(stated.codec) || /(bom|sig)$/i.test(stated.label))
  return needsMark ? { ...decoded, bom: markOf(stated.codec) } : decoded
}

/** How a file that does not exist yet is to be stored. */
export function newFile(origin: Origin): Promise<Decoded> {
  return decodeFile(Buffer.alloc(0), origin)
}

/** `bytes` without the half of a UTF-8 character that a cut has left at their end. */
export function wholeCharacters(bytes: Buffer): Buffer {
  return [0, 1, 2, 3].map((cut) => bytes.subarray(0, bytes.length - cut)).find((part) => isUtf8(part)) ?? bytes
}
