import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs'
import { assertVersion, attempt, ignoreMissing } from '@belay/errors'
import { inFolder } from './folder.ts'

const CHUNK = 64 * 1024
const NEWLINE = 0x0a

/** The first record of a journal. `format` is reserved for it. */
export interface JournalHeader {
  format: string
  version: number
  [field: string]: unknown
}

export function parseRecord(line: Buffer): object | undefined {
  if (line.length === 0) return undefined
  const value: unknown = attempt(() => JSON.parse(line.toString()))
  return typeof value === 'object' && value !== null ? value : undefined
}

function* linesForward(fd: number): Generator<Buffer> {
  let partial: Buffer[] = []
  for (let position = 0; ; ) {
    const buffer = Buffer.allocUnsafe(position === 0 ? 2048 : CHUNK)
    const chunk = buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, position))
    if (chunk.length === 0) break
    position += chunk.length
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...partial, chunk.subarray(start, end)])
      partial = []
      start = end + 1
    }
    partial.push(chunk.subarray(start))
  }
  yield Buffer.concat(partial)
}

function* linesBackward(fd: number): Generator<Buffer> {
  let partial: Buffer[] = []
  for (let position = fstatSync(fd).size, size = 4000; position > 0; size = CHUNK) {
    let chunk = Buffer.allocUnsafe(Math.min(size, position))
    position -= chunk.length
    readSync(fd, chunk, 0, chunk.length, position)
    for (let cut = chunk.lastIndexOf(NEWLINE); cut !== -1; cut = chunk.lastIndexOf(NEWLINE)) {
      const line = chunk.subarray(cut + 1)
      yield partial.length ? Buffer.concat([line, ...partial]) : line
      partial = []
      chunk = chunk.subarray(0, cut)
    }
    partial.unshift(chunk)
  }
  yield Buffer.concat(partial)
}

/**
 * An append-only file of JSON records, one a line, that needs no lock.
 *
 * A record goes out in one `O_APPEND` write, so writers never interleave. It has a line break on both
 * sides, so the torn record of a killed writer never runs into the next. Readers skip what is torn.
 */
export class Journal<T extends object> {
  private fd: number | undefined

  constructor(
    readonly path: string,
    private readonly header: JournalHeader,
    /** Rejects records that are valid JSON but have the wrong shape. */
    private readonly isValid: (record: object) => boolean = () => true,
  ) {}

  append(record: T): void {
    if (this.fd === undefined) {
      const started = this.storedHeader() !== undefined
      this.fd = inFolder(this.path, () => openSync(this.path, 'a+', 0o600))
      // Two first writers may both add a header. Readers skip every one.
      if (!started) this.write(this.fd, this.header)
    }
    this.write(this.fd, record)
  }

  /** Streams every valid record, oldest first. `onSkipped` is called for each damaged line. */
  entries(onSkipped?: () => void): Generator<T> {
    return this.records(linesForward, onSkipped)
  }

  /**
   * Streams every valid record, newest first. Reading the first few takes the same time at any file size. With `holding`,
   * only the lines that have this text are parsed.
   */
  reversed(holding?: string): Generator<T> {
    const wanted = holding && Buffer.from(holding)
    return this.records(function* (fd) {
      for (const line of linesBackward(fd)) if (!wanted || line.includes(wanted)) yield line
    })
  }

  /** The header on disk, if there is one. Refuses a newer version. */
  storedHeader(): JournalHeader | undefined {
    for (const line of this.lines(linesForward)) {
      const record = parseRecord(line)
      if (!record) continue
      if (!('format' in record)) return undefined
      assertVersion(this.path, (record as JournalHeader).version, this.header.version)
      return record as JournalHeader
    }
  }

  close(): void {
    if (this.fd !== undefined) closeSync(this.fd)
    this.fd = undefined
  }

  private write(fd: number, record: object): void {
    const text = `\n${JSON.stringify(record)}\n`
    if (writeSync(fd, text) < Buffer.byteLength(text)) {
      throw Object.assign(new Error(`ENOSPC: no space left on device, write '${this.path}'`), { code: 'ENOSPC' })
    }
  }

  private *records(split: (fd: number) => Generator<Buffer>, onSkipped?: () => void): Generator<T> {
    if (this.fd === undefined) this.storedHeader()
    for (const line of this.lines(split)) {
      const record = parseRecord(line)
      if (record && 'format' in record) continue
      if (record && this.isValid(record)) yield record as T
      else if (line.length > 0) onSkipped?.()
    }
  }

  private *lines(split: (fd: number) => Generator<Buffer>): Generator<Buffer> {
    if (this.fd !== undefined) return yield* split(this.fd)
    const fd = ignoreMissing(() => openSync(this.path, 'r'))
    if (fd === undefined) return
    try {
      yield* split(fd)
    } finally {
      closeSync(fd)
    }
  }
}
