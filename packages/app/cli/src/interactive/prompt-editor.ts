import { Editor, type TUI } from '@earendil-works/pi-tui'
import { sanitize } from '../terminal.ts'
import { wrap } from './layout.ts'
import { dim, EDITOR_THEME } from './theme.ts'

/** The editor would turn a tab into spaces, which breaks a pasted Makefile. So it holds this symbol in its place. */
const TAB = '␉'
const PASTE = '\x1b[200~'

const editable = (text: string): string => sanitize(text).replaceAll('\t', TAB)

/** pi-tui's editor, made safe for text that the user did not type. */
export class PromptEditor extends Editor {
  /** The spaces before the first word, which the editor trims from what it submits. */
  private indent = ''

  constructor(tui: TUI, submit: (text: string) => void) {
    super(tui, EDITOR_THEME)
    this.onSubmit = (typed) => {
      const text = (typed.includes('\n') ? this.indent : '') + typed.replaceAll(TAB, '\t')
      this.addToHistory(text)
      if (text.trim()) submit(text)
    }
  }

  override handleInput(key: string): void {
    this.indent = /^(?:\s*\n)?( *)/.exec(this.getExpandedText())?.[1] ?? ''
    if (key.startsWith(PASTE)) this.paste(key.slice(PASTE.length).replaceAll('\t', TAB))
    else super.handleInput(key)
  }

  /** The editor puts a space between a word and a pasted path. It does not if the path's first character is there already. */
  private paste(text: string): void {
    const { line, col } = this.getCursor()
    const followsWord = /\w/.test(this.getLines()[line]?.charAt(col - 1) ?? '')
    const first = followsWord && /^[/~.]/.test(text) ? text.charAt(0) : ''
    this.insertTextAtCursor(first)
    super.handleInput(PASTE + text.slice(first.length))
  }

  /** A prompt that comes back from the log, by a rewind or from the history, has its secrets masked. */
  override render(width: number): string[] {
    const [mask] = /\[masked:[\w-]+\]/.exec(this.getText()) ?? []
    const note = `${mask} stands for a secret that the log does not keep. It is sent as this label, unless you replace it.`
    return [...(mask ? wrap(dim(note), width) : []), ...super.render(width)]
  }

  override setText(text: string): void {
    super.setText(editable(text))
  }

  override addToHistory(text: string): void {
    super.addToHistory(editable(text))
  }
}
