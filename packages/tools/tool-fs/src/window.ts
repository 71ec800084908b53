import { open } from 'node:fs/promises'
import {
  type Decoded,
  type Display,
  decodeFile,
  decodePart,
  fileVersion,
  lineRules,
  normalize,
  readBytes,
  SMALL_FILE,
  statFile,
  wholeCharacters,
} from '@belay/workspace'

const CHUNK = 1024 * 1024
const SAMPLE = 64 * 1024
const MAX_BYTES_PER_CHARACTER = 4

/** The lines of a file from some line on: all of the rest, or at least enough to fill a page. */
export interface Window {
  lines: string[]
  /** The number of lines in the file, if its end was reached. */
  total?: number
  version: string
  /** The text that the lines come from, with its encoding. */
  decoded: Decoded
}

interface Options {
  /** The size of a page. */
  characters: number
  encoding: string | undefined
  display: Display
  signal: AbortSignal
}

function linesOf(normalized: string): string[] {
  const lines = normalized.split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}

export async function windowAt(path: string, line: number, options: Options): Promise<Window> {
  const { size } = statFile(path, options.display)
  const bytes = size > SMALL_FILE ? undefined : readBytes(path, SMALL_FILE + 1, size)
  if (!bytes || bytes.length > SMALL_FILE) return streamedWindow(path, line, options)
  const decoded = await decodeFile(bytes, { path, name: options.display(path), encoding: options.encoding })
  const lines = linesOf(lineRules(decoded.text).normalize(decoded.text))
  return { lines: lines.slice(line - 1), total: lines.length, version: fileVersion(path, bytes), decoded }
}

/** The first bytes of a large file. A character is not cut in two, which would make UTF-8 look like something else. */
function startOf(path: string): Buffer {
  const bytes = readBytes(path, SAMPLE)
  // UTF-16 has NULs, and keeps an even length.
  return bytes.includes(0) ? bytes : wholeCharacters(bytes)
}

/** Counts line ends in the bytes, and decodes only the stretch that is shown. */
async function streamedWindow(path: string, line: number, options: Options): Promise<Window> {
  const version = fileVersion(path)
  const origin = { path, name: options.display(path), encoding: options.encoding }
  const start = await decodeFile(startOf(path), origin)
  const lineEnd = start.text.includes('\r') && !start.text.includes('\n') ? '\r' : '\n'
  const newline = start.codec.encode(lineEnd)
  const { position, passed } = await skipLines(path, line - 1, start.bom.length, newline, options.signal)
  const size = (options.characters + 1) * MAX_BYTES_PER_CHARACTER
  const bytes = readBytes(path, size + 1, size, position)
  const atEnd = bytes.length <= size
  const whole = atEnd ? bytes : bytes.subarray(0, wholeLines(bytes, newline) || wholeCharacters(bytes).length)
  // Find the encoding anew for this stretch. A log can be plain ASCII for its first gigabyte.
  const decoded = await decodePart(Buffer.concat([start.bom, whole]), origin)
  const lines = linesOf(normalize(decoded.text.replaceAll(lineEnd, '\n')))
  return { lines, version, decoded, ...(atEnd && { total: passed + lines.length }) }
}

/** The position after the first line end from `from` on, or 0. In UTF-16, only an even position starts a character. */
function afterNewline(bytes: Buffer, newline: Buffer, from: number): number {
  if (newline.length === 1) return bytes.indexOf(newline[0] ?? 0, from) + 1
  let at = bytes.indexOf(newline, from)
  while (at % 2 === 1) at = bytes.indexOf(newline, at + 1)
  return at === -1 ? 0 : at + 2
}

function wholeLines(bytes: Buffer, newline: Buffer): number {
  let length = 0
  for (let next = afterNewline(bytes, newline, 0); next > 0; next = afterNewline(bytes, newline, next)) length = next
  return length
}

/** Skips up to `count` lines, using constant memory. */
async function skipLines(
  path: string,
  count: number,
  start: number,
  newline: Buffer,
  signal: AbortSignal,
): Promise<{ position: number; passed: number }> {
  let [position, lineStart, passed] = [start, start, 0]
  if (count === 0) return { position, passed }
  const buffer = Buffer.allocUnsafe(CHUNK)
  const file = await open(path)
  try {
    while (true) {
      signal.throwIfAborted()
      const { bytesRead } = await file.read(buffer, 0, CHUNK, position)
      if (bytesRead === 0) return { position, passed: passed + (position > lineStart ? 1 : 0) }
      const chunk = buffer.subarray(0, bytesRead)
      for (let next = afterNewline(chunk, newline, 0); next > 0; next = afterNewline(chunk, newline, next)) {
        lineStart = position + next
        if (++passed === count) return { position: lineStart, passed }
      }
      position += bytesRead
    }
  } finally {
    await file.close()
  }
}
