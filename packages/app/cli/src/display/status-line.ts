import { type Io, isDumb, oneLine, Printer } from '../terminal.ts'

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
export const FRAME_MS = 100
const ERASE = '\r\x1b[2K'
/** With wrapping off, a line that is too wide stays one line, and so can be erased. */
const [WRAP_OFF, WRAP_ON] = ['\x1b[?7l', '\x1b[?7h']

/** Says what is going on, until `hide`. `text` is called for every frame. */
export interface Status {
  show(text: () => string): void
  hide(): void
}

export function spinnerFrame(): string {
  return FRAMES.charAt(Math.floor(Date.now() / FRAME_MS) % FRAMES.length)
}

/** A spinner on the terminal's last line. Anywhere but on a terminal it prints nothing. */
export class StatusLine implements Status {
  private timer: NodeJS.Timeout | undefined
  private drawn = false

  constructor(private readonly stream: Io['stderr']) {}

  show(text: () => string): void {
    this.hide()
    if (!this.stream.isTTY || isDumb()) return
    const printer = new Printer(this.stream)
    this.timer = setInterval(() => {
      this.stream.cork()
      this.stream.write(ERASE + WRAP_OFF)
      printer.write(['cyan', spinnerFrame()], ['dim', ` ${oneLine(text(), (this.stream.columns || 80) - 3)}`])
      this.stream.write(WRAP_ON)
      this.stream.uncork()
      this.drawn = true
    }, FRAME_MS).unref()
  }

  hide(): void {
    clearInterval(this.timer)
    if (this.drawn) this.stream.write(ERASE)
    this.drawn = false
  }
}
