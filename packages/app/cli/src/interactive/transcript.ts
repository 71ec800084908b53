import { sanitize } from '../terminal.ts'
import { fit, wrap } from './layout.ts'
import { renderMarkdown } from './markdown.ts'

interface Block {
  kind: 'printed' | 'reply'
  text: string
  drawn?: { width: number; lines: string[] }
}

/** All that has been said so far. It is kept as text, so that it can be wrapped again when the window changes. */
export class Transcript {
  private readonly blocks: Block[] = []

  /** Adds what a `Printer` wrote, which is already sanitized and may be coloured. */
  print(text: string): void {
    const last = this.blocks.at(-1)
    this.add('printed', text, last?.kind === 'printed' && !last.text.endsWith('\n'))
  }

  /** Adds a piece of the model's reply. */
  reply(text: string): void {
    this.add('reply', text, this.blocks.at(-1)?.kind === 'reply')
  }

  render(width: number): string[] {
    return this.blocks.flatMap((block) => {
      if (block.drawn?.width !== width) block.drawn = { width, lines: fit(width, (room) => draw(block, room)) }
      return block.drawn.lines
    })
  }

  private add(kind: Block['kind'], text: string, continues: boolean): void {
    const start = continues ? this.blocks.pop()?.text : undefined
    this.blocks.push({ kind, text: (start ?? '') + text })
  }
}

function draw({ kind, text }: Block, width: number): string[] {
  if (kind === 'printed') return wrap(text.replace(/\n$/, ''), width)
  // The reply is sanitized as a whole, because an escape sequence may be split between its pieces.
  const harmless = sanitize(text)
  try {
    return renderMarkdown(harmless, width)
  } catch {
    // Markdown that nests thousands deep overflows the parser's stack.
    return wrap(harmless, width)
  }
}
