/** A line of a hunk: context, removed or added. */
export interface HunkLine {
  sign: ' ' | '-' | '+'
  text: string
  /** Its place in the text of the patch, counted from 0. */
  row: number
  /** It is the last line of its side of the file, and has no line end. */
  unterminated?: boolean
}

/** The numbers of a unified `@@` line, and its place in the patch. */
export interface Range {
  row: number
  /** The number of lines before the hunk in the old file. */
  start: number
  oldCount: number
  newCount: number
}

export interface Hunk {
  lines: HunkLine[]
  range?: Range
  /** Lines that come before the hunk, such as the head of its class and then of its method. */
  anchors: Pick<HunkLine, 'text' | 'row'>[]
  /** The hunk reaches the end of the file. */
  atEnd?: boolean
}

/** What a patch does to one file. Paths are as typed. */
export interface Section {
  action: 'add' | 'delete' | 'update'
  path: string
  moveTo?: string
  hunks: Hunk[]
  executable?: boolean
}

/** A patch that cannot be read, or does not fit. */
export class PatchError extends Error {
  constructor(
    /** A stable name for the kind of fault. */
    readonly rule: 'malformed' | 'no-match' | 'ambiguous' | 'path-exists' | 'unusable-file',
    message: string,
    /** File lines that help to fix the patch. They are separate from the message, since a file may be concealed. */
    readonly excerpt?: { path: string; text: string },
  ) {
    super(message)
  }

  describe(mayShow: (path: string) => boolean): string {
    const excerpt = this.excerpt && mayShow(this.excerpt.path) ? `\n${this.excerpt.text}` : ''
    return `No file was changed. ${this.message}${excerpt}`
  }
}

export function malformed(rows: readonly string[], row: number, advice: string): PatchError {
  const quoted = JSON.stringify((rows[row] ?? '').slice(0, 120))
  return new PatchError('malformed', `Line ${row + 1} of the patch, ${quoted}, cannot be read. ${advice}`)
}

export const SIGNS_ADVICE = 'Start each line of a hunk with a space (context), "-" (removed) or "+" (added).'

/** An empty row is a blank context line that has lost its space. */
export function hunkLine(text: string, row: number): HunkLine | undefined {
  const sign = text[0] ?? ' '
  return sign === ' ' || sign === '-' || sign === '+' ? { sign, text: text.slice(1), row } : undefined
}

/** The context and removed lines. */
export function oldLines(hunk: Hunk): HunkLine[] {
  return hunk.lines.filter(({ sign }) => sign !== '+')
}

/** The context and added lines. */
export function newLines(hunk: Hunk): HunkLine[] {
  return hunk.lines.filter(({ sign }) => sign !== '-')
}

/** Empty rows after a hunk are separators, not context. */
export function dropTrailingBlanks(hunk: Hunk, rows: readonly string[]): void {
  hunk.lines.length = hunk.lines.findLastIndex(({ row }) => rows[row] !== '') + 1
}
