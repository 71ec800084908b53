const [START, END] = ['\x1b[200~', '\x1b[201~']
const LABEL = /\[pasted #(\d+): \d+ lines?\]/g
const LONGEST_SHOWN = 500

/**
 * Keeps pasted text out of the line editor, which would take its line breaks for Enter and its controls for keys.
 * The editor sees a label in its place, and the label is replaced when the line is sent.
 */
export class Pastes {
  private readonly texts: string[] = []
  /** The start of a paste whose end has not come yet. */
  private pending = ''

  /** Converts a chunk of terminal input to keystrokes, with a label in place of each long paste. */
  keys(chunk: string): string {
    // A lone Ctrl-C discards a paste whose end marker never arrived.
    let rest = chunk === '\x03' ? chunk : this.pending + chunk
    let keys = ''
    for (let start = rest.indexOf(START); start !== -1; start = rest.indexOf(START)) {
      const end = rest.indexOf(END, start)
      if (end === -1) break
      keys += this.typed(rest.slice(0, start)) + this.fold(rest.slice(start + START.length, end))
      rest = rest.slice(end + END.length)
    }
    const last = rest.lastIndexOf('\x1b[')
    const partial = last !== -1 && START.startsWith(rest.slice(last)) ? last : rest.length
    const open = rest.includes(START) ? rest.indexOf(START) : partial
    this.pending = rest.slice(open)
    return keys + this.typed(rest.slice(0, open))
  }

  /** Returns `text` if it fits on the editor's line, and otherwise a label for it. */
  fold(text: string): string {
    if (text.length <= LONGEST_SHOWN && !/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(text)) return text
    const plain = text.replace(/\r\n?/g, '\n')
    const lines = plain.trimEnd().split('\n').length
    return `[pasted #${this.texts.push(plain)}: ${lines} line${lines === 1 ? '' : 's'}]`
  }

  unfold(line: string): string {
    return line.replace(LABEL, (label, number) => this.texts[number - 1] ?? label)
  }

  /** Some terminals do not mark pastes, so several lines in one read are treated as a paste. */
  private typed(keys: string): string {
    const text = keys.replace(/(\r\n?|\n)$/, '')
    return (/[\r\n]/.test(text) ? this.fold(text) : text) + (text === keys ? '' : '\r')
  }
}
