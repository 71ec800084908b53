import { isUtf8 } from 'node:buffer'
import { decodeEscaped, encodeEscaped, isMostlyUtf8 } from './stray-bytes.ts'

/** How a file stores its text. Encoding what was decoded gives the same bytes back. */
export interface Codec {
  name: string
  decode(bytes: Buffer): string
  encode(text: string): Buffer
}

export interface Decoded {
  /** Without the byte-order mark. Line ends are as in the file. */
  text: string
  codec: Codec
  bom: Buffer
}

/** Below this, chardet is guessing, and a wrong guess would garble what Latin-1 shows well. */
const MIN_CONFIDENCE = 50
const DETECTION_SAMPLE = 64 * 1024
/** The characters of windows-1252 for 0x80 to 0x9F. The five that it leaves undefined stay controls. */
const WINDOWS_RANGE = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'
const NO_BOM = Buffer.alloc(0)

const UTF_8: Codec = {
  name: 'UTF-8',
  decode: (bytes) => (isUtf8(bytes) ? bytes.toString() : decodeEscaped(bytes)),
  encode: (text) => (text.isWellFormed() ? Buffer.from(text) : encodeEscaped(text)),
}

const ISO_8859_1: Codec = {
  name: 'ISO-8859-1',
  decode: (bytes) => bytes.toString('latin1'),
  encode: (text) => Buffer.from(text, 'latin1'),
}

const WINDOWS_1252: Codec = {
  name: 'windows-1252',
  decode: (bytes) =>
    ISO_8859_1.decode(bytes).replace(/[\x80-\x9f]/g, (c) => WINDOWS_RANGE.charAt(c.charCodeAt(0) - 0x80)),
  encode: (text) =>
    ISO_8859_1.encode(text.replace(/[\u0100-\uffff]/g, (c) => String.fromCharCode(0x80 + WINDOWS_RANGE.indexOf(c)))),
}

/** `odd` is a last byte that belongs to no character, as `echo >> file` leaves. */
function utf16(order: 'LE' | 'BE', odd: Buffer): Codec {
  const ordered = (bytes: Buffer): Buffer => (order === 'LE' ? bytes : Buffer.from(bytes).swap16())
  return {
    name: `UTF-16${order}`,
    decode: (bytes) => ordered(bytes.subarray(0, bytes.length & ~1)).toString('utf16le'),
    encode: (text) => Buffer.concat([ordered(Buffer.from(text, 'utf16le')), odd]),
  }
}

/** The encoding of a new file: UTF-8 without a byte-order mark. */
export const PLAIN: Decoded = { text: '', codec: UTF_8, bom: NO_BOM }

function decodeAs(codec: Codec, bytes: Buffer, bomLength = 0): Decoded {
  return { text: codec.decode(bytes.subarray(bomLength)), codec, bom: bytes.subarray(0, bomLength) }
}

function decodeUnicode(bytes: Buffer): Decoded | undefined {
  const mark = bytes.toString('hex', 0, 3)
  if (mark === 'efbbbf') return decodeAs(UTF_8, bytes, 3)
  const odd = bytes.subarray(bytes.length & ~1)
  if (mark.startsWith('fffe')) return decodeAs(utf16('LE', odd), bytes, 2)
  if (mark.startsWith('feff')) return decodeAs(utf16('BE', odd), bytes, 2)
  return isUtf8(bytes) || isMostlyUtf8(bytes) ? decodeAs(UTF_8, bytes) : undefined
}

function decodeWestern(bytes: Buffer): Decoded {
  return decodeAs(bytes.some((byte) => byte >= 0x80 && byte <= 0x9f) ? WINDOWS_1252 : ISO_8859_1, bytes)
}

async function decodeDetected(bytes: Buffer): Promise<Decoded | undefined> {
  const [{ default: chardet }, { default: iconv }] = await Promise.all([import('chardet'), import('iconv-lite')])
  const first = bytes.findIndex((byte) => byte >= 0x80)
  const [best] = chardet.analyse(bytes.subarray(Math.max(0, first - 1024), first + DETECTION_SAMPLE))
  if (!best || best.confidence < MIN_CONFIDENCE || /^(UTF|ASCII|ISO-8859-1$|windows-1252)/.test(best.name)) return
  const name: string = best.name
  if (!iconv.encodingExists(name)) return
  const codec: Codec = { name, decode: (raw) => iconv.decode(raw, name), encode: (text) => iconv.encode(text, name) }
  const decoded = decodeAs(codec, bytes)
  return codec.encode(decoded.text).equals(bytes) ? decoded : undefined
}

/** Decodes bytes in whatever encoding they have, so that `encode` gives them back exactly. */
export async function decode(bytes: Buffer): Promise<Decoded> {
  return decodeUnicode(bytes) ?? (await decodeDetected(bytes)) ?? decodeWestern(bytes)
}

/** The text of a file that a person saved: UTF-8 or UTF-16, without its mark, and else Western. Line ends stay. */
export function decodeText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  return (decodeUnicode(buffer) ?? decodeWestern(buffer)).text.toWellFormed()
}

/** Like `decodeText`, but undefined for a binary file. */
export function decodeIfText(bytes: Buffer): string | undefined {
  const text = (decodeUnicode(bytes) ?? (bytes.includes(0) ? undefined : decodeWestern(bytes)))?.text
  return text?.includes('\0') ? undefined : text?.toWellFormed()
}

/** The bytes of `text` in the encoding of `like`. Throws, naming the character, if that cannot hold it. */
export function encode(text: string, like: Decoded, name: string): Buffer {
  const { codec, bom } = like
  const bytes = codec.encode(text)
  if (!codec.name.startsWith('UTF') && codec.decode(bytes) !== text) {
    const foreign = [...new Set(text)].find((c) => codec.decode(codec.encode(c)) !== c) ?? '\ufffd'
    const code = (foreign.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
    throw new Error(
      `${name} is stored as ${codec.name}, which cannot hold "${foreign}" (U+${code}). Nothing was changed. ` +
        'Write that character as an escape or leave it out, or convert the file to UTF-8 first.',
    )
  }
  return bom.length > 0 ? Buffer.concat([bom, bytes]) : bytes
}
