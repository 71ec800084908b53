import { errorMessage } from '@belay/errors'
import type { Asker } from '@belay/hooks'
import type { Runtime } from '@belay/runtime'
import { terminalAsker } from '../ask.ts'
import { EXIT, type Invocation, type Main } from '../command.ts'
import { Display } from '../display/index.ts'
import { Editor, earlierPrompts } from './editor.ts'
import { Keyboard } from './keyboard.ts'
import { parseSlash, SLASH_COMMANDS } from './slash.ts'

/** The interactive read-and-respond loop. */
export class Chat {
  private readonly keyboard: Keyboard
  private readonly display: Display
  private readonly ask: Asker | undefined
  /** The user's last input was Ctrl-C, so another one exits. */
  private interrupted = false
  private status: number | undefined

  constructor(
    private readonly cli: Invocation,
    private readonly runtime: Runtime,
    private readonly main: Main,
    private readonly maxSteps: number | undefined,
  ) {
    this.keyboard = new Keyboard(cli.io)
    this.display = new Display(cli)
    this.ask = this.display.asking(terminalAsker(cli, this.keyboard.input))
  }

  /** Runs until the user exits, and returns the exit status. */
  async run(): Promise<number> {
    const { cli, keyboard, runtime } = this
    try {
      const editor = new Editor(
        keyboard,
        cli.io,
        Object.keys(SLASH_COMMANDS),
        earlierPrompts(runtime.ctx.session.store),
      )
      while (this.status === undefined) {
        cli.err.line(['dim', this.interrupted ? 'Press Ctrl-C again to exit.' : ''])
        const entry = await editor.read()
        if (entry === 'end') return cli.io.signal.aborted ? EXIT.interrupted : EXIT.ok
        if (entry === 'interrupt') this.interrupt()
        else this.interrupted = false
        if (typeof entry === 'object' && entry.text.trim()) await this.handleInput(entry.text)
      }
      return this.status
    } finally {
      keyboard.release()
    }
  }

  private interrupt(): void {
    if (this.interrupted) {
      this.status = EXIT.interrupted
      // Leave raw mode now, so that another Ctrl-C raises SIGINT if the turn is slow to stop.
      this.keyboard.release()
    }
    this.interrupted = true
  }

  private async handleInput(text: string): Promise<void> {
    const { cli, runtime, main, keyboard, display, ask, maxSteps } = this
    const stop = new AbortController()
    const signal = AbortSignal.any([cli.io.signal, stop.signal])
    keyboard.onInterrupt = () => {
      stop.abort()
      this.interrupt()
    }
    const leave = (): void => {
      this.status = EXIT.ok
    }
    try {
      const slash = parseSlash(text)
      if (slash) await slash({ cli, runtime, main, display, leave, io: { ...cli.io, stdin: keyboard.input, signal } })
      else await runtime.run(text, { signal, ask, maxSteps, onEvent: display.show })
    } catch (error) {
      display.pause()
      if (!signal.aborted) cli.err.line(['red', errorMessage(error)])
    } finally {
      keyboard.onInterrupt = undefined
    }
  }
}
