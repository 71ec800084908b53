import { Editor, type TUI } from '@earendil-works/pi-tui'
import { sanitize } from '../terminal.ts'
import { EDITOR_THEME } from './theme.ts'

/** The editor would turn a tab into spaces, which breaks a pasted Makefile. So it holds this symbol in its place. */
const TAB = '␉'

const editable = (text: string): string => sanitize(text).replaceAll('\t', TAB)

/** pi-tui's editor, made safe for text that the user did not type. */
export class PromptEditor extends Editor {
  constructor(tui: TUI, submit: (text: string) => void) {
    super(tui, EDITOR_THEME)
    this.onSubmit = (typed) => {
      const text = typed.replaceAll(TAB, '\t')
      this.addToHistory(text)
      if (text.trim()) submit(text)
    }
  }

  override handleInput(key: string): void {
    super.handleInput(key.startsWith('\x1b[200~') ? key.replaceAll('\t', TAB) : key)
  }

  override setText(text: string): void {
    super.setText(editable(text))
  }

  override addToHistory(text: string): void {
    super.addToHistory(editable(text))
  }
}
