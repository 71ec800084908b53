import { isUtf8 } from 'node:buffer'
import { decodeLosslessly } from './stray-bytes.ts'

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
  /** Present if the encoding is a guess. At a confidence of 100, the detector is certain. */
  guess?: { confidence: number }
}

/** Node has the Unicode encodings built in, so they load no library. */
export const UTF_8: Codec = { name: 'UTF-8', decode: (bytes) => bytes.toString(), encode: (text) => Buffer.from(text) }

/** `odd` is a last byte that belongs to no character, as `echo >> file` leaves. */
function utf16(order: 'LE' | 'BE', odd: Buffer = Buffer.alloc(0)): Codec {
  const ordered = (bytes: Buffer): Buffer => (order === 'LE' ? bytes : Buffer.from(bytes).swap16())
  return {
    name: `UTF-16${order}`,
    decode: (bytes) => ordered(bytes.subarray(0, bytes.length & ~1)).toString('utf16le'),
    encode: (text) => Buffer.concat([ordered(Buffer.from(text, 'utf16le')), odd]),
  }
}

const UNICODE = [UTF_8, utf16('LE'), utf16('BE')]
const ASCII_SAMPLE = 'a+\n'

export const isUtf16 = (codec: Codec | undefined): boolean => codec?.name.startsWith('UTF-16') ?? false

export const markOf = (codec: Codec): Buffer => codec.encode('\ufeff')

/** The encoding that the byte-order mark of `bytes` names. */
export function markedCodec(bytes: Uint8Array): Codec | undefined {
  return UNICODE.find((codec) => markOf(codec).every((byte, at) => bytes[at] === byte))
}

/** The encoding of that name, if files can be edited in it. `bytes` settle the byte order of a plain "UTF-16". */
export async function codecNamed(name: string, bytes: Buffer): Promise<Codec | undefined> {
  const key = name.toLowerCase().replace(/[^a-z0-9]/g, '')
  if (/^utf8(bom|sig)?$/.test(key)) return UTF_8
  if (/^(utf16|ucs2)$/.test(key)) return utf16(markedCodec(bytes)?.name === 'UTF-16BE' ? 'BE' : 'LE')
  if (/^utf16[lb]e$/.test(key)) return utf16(key === 'utf16be' ? 'BE' : 'LE')
  const { default: iconv } = await import('iconv-lite')
  if (!iconv.encodingExists(name)) return undefined
  // The library also knows base64, UTF-7 and UTF-32, where ASCII does not stand for itself.
  if (!iconv.encode(ASCII_SAMPLE, name).equals(Buffer.from(ASCII_SAMPLE))) return undefined
  return {
    name,
    decode: (raw) => iconv.decode(raw, name, { stripBOM: false }),
    encode: (text) => iconv.encode(text, name),
  }
}

/** Decodes `bytes` so that the result's own codec gives them back exactly, even where they are not valid in `codec`. */
export function decodeAs(codec: Codec, bytes: Buffer): Decoded {
  const bom = bytes.subarray(0, markedCodec(bytes)?.name === codec.name ? markOf(codec).length : 0)
  const body = bytes.subarray(bom.length)
  if (codec === UTF_8 && isUtf8(body)) return { text: body.toString(), codec, bom }
  if (!isUtf16(codec)) return { ...decodeLosslessly(codec, body), bom }
  const exact = utf16(codec.name === 'UTF-16BE' ? 'BE' : 'LE', body.subarray(body.length & ~1))
  return { text: exact.decode(body), codec: exact, bom }
}

/** The encoding of a new file: UTF-8 without a byte-order mark. */
export const PLAIN: Decoded = decodeAs(UTF_8, Buffer.alloc(0))

/**
 * The text of settings that a person saved, without its byte-order mark. Line ends stay. It is never written back, so
 * bytes that are not Unicode need only stay distinct, which they do in Latin-1.
 */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(markedCodec(bytes)?.name ?? (isUtf8(bytes) ? 'utf-8' : 'latin1')).decode(bytes)
}

/** Like `decodeText`, but undefined for a binary file. */
export function decodeIfText(bytes: Buffer): string | undefined {
  if (bytes.includes(0) && !isUtf16(markedCodec(bytes))) return undefined
  const text = decodeText(bytes)
  return text.includes('\0') ? undefined : text
}
