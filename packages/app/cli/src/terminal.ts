import type { Readable, Writable } from 'node:stream'
import type { Reversal, Snapshots } from '@belay/snapshots'
import type { Handover } from './hook/forward.ts'
import type { InDaemon } from './hook/resident.ts'

/** The process as a command sees it. Tests pass their own. */
export interface Io {
  stdin: Readable & { isTTY?: boolean }
  stdout: Writable & { isTTY?: boolean; columns?: number; rows?: number }
  stderr: Writable & { isTTY?: boolean; columns?: number }
  cwd: string
  /** Aborts when the user interrupts. */
  signal: AbortSignal
  /** From now on, signals go to `listener` and interrupt nothing. Absent where the streams are not a process's own. */
  takeSignals?(listener: (signal: NodeJS.Signals) => void): void
  /** Set in the interactive agent, which owns the keyboard. Returns undefined if the user cancels or `signal` aborts. */
  readLine?(prompt: string, signal: AbortSignal): Promise<string | undefined>
  /** Lets whoever reads the output go on, while this process stays. */
  closeOutput?(): Promise<void>
  /** What a hook has done before it loaded the rest of Belay. */
  handover?: Handover
  /** Set while the daemon answers a hook. */
  daemon?: InDaemon
  /** Set for a command that an agent typed in the sandbox. */
  agent?: {
    session: string
    /** Throws if an undo or a redo may not go ahead. */
    authorize(plan: Reversal, snapshots: Snapshots): Promise<void>
    /** Throws unless the user agrees to this `belay budget set`. */
    authorizeLimits(): Promise<void>
  }
}

/** Such a terminal has no colours, and cannot move its cursor. */
export const isDumb = (): boolean => process.env.TERM === 'dumb'

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 }

export type Style = keyof typeof STYLES

/** Control characters but tab and line feed, and the marks that reorder text on screen. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches them
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches escape sequences
export const COLOURS = /\x1b\[[0-9;]*m/g

/** Text that cannot act on a terminal. Colours are dropped; any other control is shown as its escape. */
export function sanitize(text: string): string {
  return text
    .replace(COLOURS, '')
    .replaceAll('\r\n', '\n')
    .replace(UNSAFE, (character) => {
      const code = character.charCodeAt(0).toString(16)
      return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, '0')}`
    })
}

export function oneLine(text: string, width = 100): string {
  const characters = [
    ...text
      .slice(0, width * 4)
      .trim()
      .replace(/\s*\n\s*/g, ' ⏎ '),
  ]
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : characters.join('')
}

export type Span = string | [style: Style, text: string]

/** One output stream. All that it prints is sanitized, so no caller has to remember to. */
export class Printer {
  private readonly coloured: boolean

  constructor(readonly stream: Io['stdout']) {
    this.coloured = Boolean(stream.isTTY) && !process.env.NO_COLOR && !isDumb()
  }

  write(...spans: Span[]): void {
    this.stream.write(this.styled(spans))
  }

  /** The text that `write` would print. */
  styled(spans: Span[]): string {
    const texts = spans.map((span) => {
      if (typeof span === 'string') return sanitize(span)
      return this.coloured ? `\x1b[${STYLES[span[0]]}m${sanitize(span[1])}\x1b[0m` : sanitize(span[1])
    })
    return texts.join('')
  }

  line(...spans: Span[]): void {
    this.write(...spans, '\n')
  }

  warning(text: string): void {
    this.line(['yellow', 'warning: '], text)
  }

  /** Prints one line of JSON, and also escapes the control characters that `JSON.stringify` leaves raw. */
  json(value: unknown): void {
    const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
    this.stream.write(`${JSON.stringify(value).replace(UNSAFE, escaped)}\n`)
  }

  /** Prints a result unchanged to a pipe or a file, and sanitized to a terminal. */
  result(text: string): void {
    const ended = text === '' || text.endsWith('\n') ? text : `${text}\n`
    this.stream.write(this.stream.isTTY ? sanitize(ended) : ended)
  }

  diff(text: string, indent = ''): void {
    for (const line of text.replace(/\r?\n$/, '').split(/\r?\n/)) {
      const style = /^(\+\+\+|---|diff )/.test(line) ? 'bold' : DIFF_STYLES[line.charAt(0)]
      this.line(indent, style ? [style, line] : line)
    }
  }
}

const DIFF_STYLES: Record<string, Style | undefined> = { '+': 'green', '-': 'red', '@': 'cyan' }
