import { Writable } from 'node:stream'
import {
  type Component,
  isKeyRelease,
  matchesKey,
  ProcessTerminal,
  setCapabilities,
  TUI,
  truncateToWidth,
  visibleWidth,
} from '@earendil-works/pi-tui'
import { FRAME_MS, type Status, spinnerFrame } from '../display/status-line.ts'
import { type Io, oneLine, sanitize } from '../terminal.ts'
import { fit, wrap } from './layout.ts'
import { PromptEditor } from './prompt-editor.ts'
import { cyan, dim } from './theme.ts'
import { Transcript } from './transcript.ts'

/** pi-tui asks for modified keys a moment after it starts, even if it has been stopped by then. */
const MODIFIED_KEYS_OFF = '\x1b[>4;0m'

const DRAFT_HINT = 'To answer, send or clear your message.'

type Dialog = Component & { title: string }

/** What the screen shows of the chat, and what it reports to it. */
export interface Controller {
  footer(): { model: string; context: string }
  /** The messages that wait for the turn to end. */
  readonly waiting: readonly string[]
  submit(text: string): void
  /** Sees each key first, and returns true if it has dealt with it. */
  press(key: string): boolean
  hangUp(): void
}

/** Owns the terminal: the transcript, and under it the status, the editor or a dialog, and the footer. */
export class Screen implements Status {
  readonly editor: PromptEditor
  /** Where a `Printer` writes. While the screen is not open, that is the terminal itself. */
  readonly output: Io['stdout']
  private dialog: Dialog | undefined
  private readonly transcript = new Transcript()
  private readonly tui = new TUI(new ProcessTerminal())
  private state: 'closed' | 'open' | 'closing' = 'closed'
  private status: { text(): string; timer: NodeJS.Timeout } | undefined
  private closing = Promise.resolve()
  private onDrawn: (() => void) | undefined
  /** How many line breaks of the current read belong to a paste that the terminal did not mark. */
  private pastedBreaks = 0

  constructor(
    private readonly io: Io,
    private readonly controller: Controller,
  ) {
    // As a hyperlink, a link of the model's would hide where it leads.
    setCapabilities({ images: null, trueColor: false, hyperlinks: false })
    this.editor = new PromptEditor(this.tui, (text) => controller.submit(text))
    this.tui.addChild({ render: (width) => this.render(width), invalidate() {} })
    this.tui.addInputListener((key) => this.receive(key))
    this.tui.setFocus(this.editor)
    const output = new Writable({ write: (chunk, _, done) => done(void this.print(String(chunk))) })
    this.output = Object.defineProperties(output, { isTTY: { value: true }, columns: { get: () => io.stderr.columns } })
  }

  open(): void {
    const hangUp = (): void => this.controller.hangUp()
    this.io.stdin.on('data', this.notePaste).on('end', hangUp).on('error', hangUp)
    process.prependListener('exit', () => {
      this.release()
      this.io.stderr.write(MODIFIED_KEYS_OFF)
    })
    this.state = 'open'
    this.tui.start()
  }

  /** Leaves only the transcript on the terminal, and gives the terminal back. */
  close(): Promise<void> {
    if (this.state === 'open') this.closing = this.drawLast()
    return this.closing
  }

  private async drawLast(): Promise<void> {
    this.state = 'closing'
    // A terminal may still report the release of the last key, which the shell would take for input.
    await this.tui.terminal.drainInput(200, 20)
    await new Promise<void>((resolve) => {
      this.onDrawn = resolve
      this.redraw()
    })
    this.release()
  }

  redraw(): void {
    this.tui.requestRender()
  }

  /** A dialog takes the editor's place and its keys when it is drawn, but never while the editor holds a draft. */
  setDialog(dialog: Dialog | undefined): void {
    this.dialog = dialog
    this.tui.setFocus(this.editor)
    this.redraw()
  }

  /** Whether the keys go to the editor itself, and not to a dialog or a list of completions. */
  get isEditing(): boolean {
    return this.editor.focused && !this.editor.isShowingAutocomplete()
  }

  /** Shows a piece of the model's reply, as Markdown. */
  reply(text: string): void {
    this.transcript.reply(text)
    this.redraw()
  }

  show(text: () => string): void {
    this.hide()
    this.status = { text, timer: setInterval(() => this.redraw(), FRAME_MS).unref() }
  }

  hide(): void {
    clearInterval(this.status?.timer)
    this.status = undefined
    this.redraw()
  }

  private print(text: string): void {
    if (this.state === 'closed') this.io.stderr.write(text)
    else this.transcript.print(text)
    this.redraw()
  }

  private release(): void {
    if (this.state !== 'closed') this.tui.stop()
    this.state = 'closed'
    this.io.stdin.off('data', this.notePaste)
  }

  private render(width: number): string[] {
    this.onDrawn?.()
    const said = this.transcript.render(width)
    if (this.state !== 'open') return said
    this.tui.setFocus(this.dialog && this.editor.getText() === '' ? this.dialog : this.editor)
    return said.concat(fit(width, (room) => this.renderControls(room)))
  }

  private renderControls(width: number): string[] {
    const { dialog, editor, status, controller } = this
    const { model, context } = controller.footer()
    const name = truncateToWidth(label(model, width), width - visibleWidth(context) - 3, '…')
    const footer = dim(`${name} · ${context}`)
    const brief = (text: string): string => dim(truncateToWidth(label(text, width), width - 2, '…'))
    const waiting = controller.waiting.map((text) => `${dim('…')} ${brief(text)}`)
    if (!dialog) {
      const doing = status ? `${cyan(spinnerFrame())} ${brief(status.text())}` : ''
      return [doing, ...waiting, ...editor.render(width), footer]
    }
    const input = editor.focused ? [cyan(DRAFT_HINT), ...editor.render(width)] : [...dialog.render(width), '']
    return [...waiting, ...wrap(dialog.title, width), ...input, footer]
  }

  /** Several lines in one read are a paste, and not several messages. */
  private readonly notePaste = (chunk: string): void => {
    this.pastedBreaks = chunk.includes('\x1b[20') ? 0 : (chunk.match(/\r(?!\n?$)/g)?.length ?? 0)
  }

  private receive(key: string): { consume: true } | { data: string } {
    if (isKeyRelease(key)) return { consume: true }
    this.redraw()
    if (matchesKey(key, 'ctrl+z')) this.suspend()
    else if (key === '\r' && this.pastedBreaks-- > 0) return this.editor.focused ? { data: '\n' } : { consume: true }
    // The library drops the ASCII controls of a paste, but no others.
    else if (!this.controller.press(key)) return { data: key.replace(/\P{ASCII}+/gu, sanitize) }
    return { consume: true }
  }

  private suspend(): void {
    if (process.platform === 'win32') return
    this.tui.stop()
    // The whole process group, as the terminal would: a wrapper such as npx has to stop too.
    process.kill(0, 'SIGTSTP')
    this.tui.start()
    this.tui.requestRender(true)
  }
}

/** Any text as one harmless line. */
export function label(text: string, width: number): string {
  return sanitize(oneLine(text, width)).replaceAll('\t', ' ')
}
