import { open } from 'node:fs/promises'
import {
  type Display,
  decode,
  decodeFile,
  fileVersion,
  normalize,
  readBytes,
  SMALL_FILE,
  statFile,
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
  encoding: string
}

interface Options {
  /** The size of a page. */
  characters: number
  display: Display
  signal: AbortSignal
}

function linesOf(text: string): string[] {
  const lines = normalize(text).split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}

export async function windowAt(path: string, line: number, options: Options): Promise<Window> {
  const { size } = statFile(path, options.display)
  const bytes = size > SMALL_FILE ? undefined : readBytes(path, SMALL_FILE + 1, size)
  if (!bytes || bytes.length > SMALL_FILE) return streamedWindow(path, line, options)
  const { text, codec } = await decodeFile(bytes, options.display(path))
  const lines = linesOf(text)
  return { lines: lines.slice(line - 1), total: lines.length, version: fileVersion(path, bytes), encoding: codec.name }
}

/** Counts line ends in the bytes, and decodes only the stretch that is shown. */
async function streamedWindow(path: string, line: number, { characters, display, signal }: Options): Promise<Window> {
  const version = fileVersion(path)
  const { codec, bom } = await decodeFile(readBytes(path, SAMPLE), display(path))
  const newline = codec.encode('\n')
  const { position, passed } = await skipLines(path, line - 1, bom.length, newline, signal)
  const size = (characters + 1) * MAX_BYTES_PER_CHARACTER
  const bytes = readBytes(path, size + 1, size, position)
  const atEnd = bytes.length <= size
  const whole = atEnd ? bytes : bytes.subarray(0, wholeLines(bytes, newline) || size)
  // Without a byte-order mark, detect the encoding here. A log can be plain ASCII for its first gigabyte.
  const decoded = bom.length > 0 ? { codec, text: codec.decode(whole) } : await decode(whole)
  const lines = linesOf(decoded.text)
  return { lines, version, encoding: decoded.codec.name, ...(atEnd && { total: passed + lines.length }) }
}

/** The position after the first line end from `from` on, or 0. In UTF-16, only an even position starts a character. */
function afterNewline(bytes: Buffer, newline: Buffer, from: number): number {
  if (newline.length === 1) return bytes.indexOf(0x0a, from) + 1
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
