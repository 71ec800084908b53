import { PassThrough } from 'node:stream'
import type { ReadStream } from 'node:tty'
import type { Io } from '../terminal.ts'
import { Pastes } from './pastes.ts'

const [CTRL_C, CTRL_Z] = ['\x03', '\x1a']
const [BRACKETED_PASTE_ON, BRACKETED_PASTE_OFF] = ['\x1b[?2004h', '\x1b[?2004l']

/**
 * Keeps the terminal in raw mode for the whole session. Keys typed during a turn then cannot garble the screen or
 * answer a later question, and Ctrl-C does not reach the servers that plugins have started.
 */
export class Keyboard {
  /** What prompts read from, in place of stdin. */
  readonly input = Object.assign(new PassThrough(), { isTTY: true })
  readonly pastes = new Pastes()
  /** While this is set, Ctrl-C goes here and to no prompt. */
  onInterrupt: (() => void) | undefined
  private typedAhead: string[] = []
  private raw = false

  constructor(private readonly io: Io) {
    io.stdin.setEncoding('utf8').on('data', this.receive).on('end', this.end).on('error', this.end)
    process.on('exit', this.release)
    this.setRaw(true)
  }

  /** Sends the keys typed ahead to a newly opened prompt, up to the end of the first line. */
  flushTypeAhead(): void {
    const count = this.typedAhead.findIndex((keys) => keys.endsWith('\r')) + 1 || this.typedAhead.length
    for (const keys of this.typedAhead.splice(0, count)) this.input.write(keys)
  }

  /** Restores the terminal's original mode. */
  readonly release = (): void => {
    this.setRaw(false)
    this.io.stdin.off('data', this.receive).pause()
    process.off('exit', this.release)
  }

  private setRaw(raw: boolean): void {
    if (raw === this.raw) return
    this.raw = raw
    const terminal: Partial<Pick<ReadStream, 'setRawMode' | 'isTTY'>> = this.io.stdin
    terminal.setRawMode?.(raw)
    if (process.env.TERM !== 'dumb') this.io.stderr.write(raw ? BRACKETED_PASTE_ON : BRACKETED_PASTE_OFF)
  }

  private readonly end = (): void => void this.input.end()

  private readonly receive = (chunk: string): void => {
    const keys = this.pastes.keys(chunk)
    if (keys.includes(CTRL_Z)) {
      this.suspend()
    } else if (keys.includes(CTRL_C) && this.onInterrupt) {
      this.typedAhead = []
      for (const key of keys) if (key === CTRL_C) this.onInterrupt?.()
    } else if (this.input.listenerCount('keypress') > 0) {
      this.input.write(keys)
    } else {
      this.typedAhead.push(keys)
    }
  }

  private suspend(): void {
    if (process.platform === 'win32') return
    this.setRaw(false)
    // The whole process group, as the terminal would: a wrapper such as npx has to stop too.
    process.kill(0, 'SIGTSTP')
    this.setRaw(true)
  }
}
