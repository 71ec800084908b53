import { decode, isLatin1 } from './names.ts'

/** How many bytes of a long line are shown, and how many of them come before the match. */
const WINDOW = 400
const LEAD = 120
/** How much of an unfinished line is held on each side of its match. */
const MAX_PENDING = 1024
const LINE = /^(\d+)(?::(\d+):|-)/
/** What ends each part of the output. */
const ENDS = { path: /\0/g, lines: /\r?\n/g, skip: /\n\r?\n/g }

export interface Line {
  number: number
  /** False for a line of context. */
  match: boolean
  text: string
  latin1: boolean
}

export interface Reader {
  /** A file has matches. Returns whether its lines are wanted. */
  open(path: string): boolean
  close(lines: Line[]): void
}

/**
 * Parses `rg --heading --null --line-number --column` as it streams: a path and a NUL, numbered lines, an empty line.
 * Files that are not wanted are skipped without a look at their lines, which keeps pace with ripgrep.
 */
export class MatchParser {
  private state: 'path' | 'lines' | 'skip' = 'path'
  private pending = ''
  private lines: Line[] = []

  constructor(private readonly reader: Reader) {}

  write(chunk: string): void {
    const bytes = this.pending + chunk
    let at = 0
    for (;;) {
      const mark = ENDS[this.state]
      mark.lastIndex = at
      const end = mark.exec(bytes)?.index
      if (end === undefined) break
      if (this.state === 'path') this.state = this.reader.open(bytes.slice(at, end)) ? 'lines' : 'skip'
      else if (this.state === 'skip' || end === at) this.closeFile()
      else this.addLine(bytes.slice(at, end))
      at = mark.lastIndex
    }
    const rest = bytes.slice(at)
    this.pending = this.state === 'skip' ? rest.slice(-2) : this.state === 'lines' ? shorten(rest) : rest
  }

  /** Returns true if ripgrep's only output was that the single file it was given is binary and matches. */
  end(): boolean {
    const binary = this.state === 'path' && this.pending.includes('binary file matches')
    this.closeFile()
    return binary
  }

  private closeFile(): void {
    if (this.state === 'lines') this.reader.close(this.lines)
    this.lines = []
    this.state = 'path'
  }

  private addLine(bytes: string): void {
    const head = LINE.exec(bytes)
    if (!head) return
    const [prefix, number, column] = head
    const body = bytes.slice(prefix.length)
    const from = body.length > WINDOW ? Math.max(0, Number(column ?? 0) - 1 - LEAD) : 0
    const [before, after] = [from > 0, from + WINDOW < body.length]
    let part = body.slice(from, from + WINDOW)
    if (before) part = part.replace(/^[\x80-\xbf]{1,3}/, '')
    if (after) part = part.replace(/[\xc0-\xff][\x80-\xbf]{0,3}$/, '')
    const text = `${before ? '…' : ''}${decode(part)}${after ? '…' : ''}`
    this.lines.push({ number: Number(number), match: column !== undefined, text, latin1: isLatin1(part) })
  }
}

/** Trims an unfinished line to the part that can be shown, so that a huge line is never held in memory. */
function shorten(bytes: string): string {
  const head = bytes.length > 4 * MAX_PENDING ? LINE.exec(bytes) : null
  if (!head) return bytes
  const [prefix, number, column] = head
  if (column === undefined) return bytes.slice(0, MAX_PENDING)
  const body = bytes.slice(prefix.length)
  const dropped = Math.min(body.length, Math.max(0, Number(column) - MAX_PENDING))
  return `${number}:${Number(column) - dropped}:${body.slice(dropped, dropped + 2 * MAX_PENDING)}`
}
