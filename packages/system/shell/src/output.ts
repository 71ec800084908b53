import { randomUUID } from 'node:crypto'
import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { errorMessage } from '@belay/errors'

const HEAD = 10_000
const TAIL = 20_000
/** How many bytes a cut may move in order to fall on a line break. */
const SLACK = 500
const SPILL_MB = 16
const SPILL_LIMIT = SPILL_MB * 1024 * 1024
const NEWLINE = 0x0a

/** A part of a command's output that is short enough for a model. */
export interface Excerpt {
  text: string
  /** The file with the full text, if the middle was left out of `text`. */
  spill?: string
}

/** Collects output in constant memory. Once it outgrows its head and tail, it also goes to a file in `folder`. */
export class Output {
  /** The first `HEAD` bytes, followed by the latest `TAIL` bytes. */
  private readonly kept = Buffer.allocUnsafe(HEAD + TAIL)
  private length = 0
  private spill: Spill | undefined

  constructor(private readonly folder: string) {}

  get isEmpty(): boolean {
    return this.length === 0
  }

  write(chunk: Buffer): void {
    const { kept } = this
    const fitted = this.length < kept.length ? chunk.copy(kept, this.length) : 0
    const rest = chunk.subarray(fitted)
    this.length += chunk.length
    if (rest.length === 0) return

    this.spill ??= new Spill(this.folder, kept)
    this.spill.write(rest)
    const latest = rest.subarray(-TAIL)
    kept.copyWithin(HEAD, HEAD + latest.length)
    latest.copy(kept, kept.length - latest.length)
  }

  /** Returns the output since the previous call. Unless `last` is set, an incomplete UTF-8 character is held back. */
  take(last: boolean): Excerpt {
    const { length, spill } = this
    const kept = this.kept.subarray(0, length)
    const whole = last ? kept : wholeCharacters(kept)
    const excerpt = spill ? truncateMiddle(whole, length - kept.length, spill) : { text: whole.toString() }
    spill?.close()
    this.spill = undefined
    this.length = kept.copy(this.kept, 0, whole.length)
    return excerpt
  }

  close(): void {
    this.spill?.close()
  }
}

function truncateMiddle(kept: Buffer, dropped: number, spill: Spill): Excerpt {
  const lastBreak = kept.lastIndexOf(NEWLINE, HEAD - 1)
  const head = lastBreak >= HEAD - SLACK ? kept.subarray(0, lastBreak) : wholeCharacters(kept.subarray(0, HEAD))
  const firstBreak = kept.subarray(HEAD, HEAD + SLACK).indexOf(NEWLINE)
  let start = HEAD + firstBreak + 1
  while (start < HEAD + 3 && continuesCharacter(kept[start])) start++
  const gap = `[… ${dropped + start - head.length} bytes left out. ${spill.describeLocation()}]`
  return { text: `${head}\n${gap}\n${kept.subarray(start)}`, ...(!spill.failure && { spill: spill.path }) }
}

function continuesCharacter(byte = 0): boolean {
  return (byte & 0xc0) === 0x80
}

/** `bytes` without an unfinished UTF-8 character at its end. */
function wholeCharacters(bytes: Buffer): Buffer {
  let start = bytes.length - 1
  while (start > bytes.length - 3 && continuesCharacter(bytes[start])) start--
  const lead = bytes[start] ?? 0
  const size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1
  return start + size > bytes.length ? bytes.subarray(0, start) : bytes
}

/** A file that takes the first `SPILL_LIMIT` bytes. If it cannot be written, the command still runs. */
class Spill {
  readonly path: string
  failure: string | undefined
  private fd: number | undefined
  private received = 0

  constructor(folder: string, first: Buffer) {
    this.path = join(folder, `${randomUUID().slice(0, 8)}.log`)
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
      this.fd = openSync(this.path, 'wx', 0o600)
    } catch (error) {
      this.failure = errorMessage(error)
    }
    this.write(first)
  }

  write(bytes: Buffer): void {
    const room = SPILL_LIMIT - this.received
    this.received += bytes.length
    if (this.fd === undefined || room <= 0) return
    try {
      const part = bytes.subarray(0, room)
      for (let done = 0; done < part.length; ) done += writeSync(this.fd, part, done)
    } catch (error) {
      this.failure = errorMessage(error)
      this.close()
    }
  }

  describeLocation(): string {
    if (this.failure) return `They could not be saved (${this.failure}). Filter the output to see them.`
    const part = this.received > SPILL_LIMIT ? `The first ${SPILL_MB} MB of the output are` : 'The whole output is'
    return `${part} in ${this.path}; use read or grep on it.`
  }

  close(): void {
    if (this.fd !== undefined) closeSync(this.fd)
    this.fd = undefined
  }
}
