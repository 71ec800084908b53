// UTF-8 with a few bytes that are not. Each stray byte becomes a lone surrogate, U+DC80 to U+DCFF,
// which no valid text holds, so it can be written back as it was.

const SEQUENCE = [
  '[\\xc2-\\xdf][\\x80-\\xbf]',
  '(?:\\xe0[\\xa0-\\xbf]|[\\xe1-\\xec\\xee\\xef][\\x80-\\xbf]|\\xed[\\x80-\\x9f])[\\x80-\\xbf]',
  '(?:\\xf0[\\x90-\\xbf]|[\\xf1-\\xf3][\\x80-\\xbf]|\\xf4[\\x80-\\x8f])[\\x80-\\xbf]{2}',
].join('|')
/** In bytes read as Latin-1: one valid multi-byte character, or else one stray byte. */
const NON_ASCII = new RegExp(`${SEQUENCE}|[\\x80-\\xff]`, 'g')
const ESCAPE_BASE = 0xdc00

/** Text in a legacy encoding forms valid sequences only by chance, and far fewer than it leaves stray. */
export function isMostlyUtf8(bytes: Buffer): boolean {
  let balance = 0
  for (const [found] of bytes.toString('latin1').matchAll(NON_ASCII)) balance += found.length > 1 ? 1 : -1
  return balance >= 0
}

export function decodeEscaped(bytes: Buffer): string {
  const decode = (found: string): string =>
    found.length > 1 ? Buffer.from(found, 'latin1').toString() : String.fromCharCode(ESCAPE_BASE + found.charCodeAt(0))
  return bytes.toString('latin1').replace(NON_ASCII, decode)
}

export function encodeEscaped(text: string): Buffer {
  const parts = text.split(/([\udc80-\udcff])/u)
  return Buffer.concat(
    parts.map((part, i) => (i % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(part))),
  )
}
