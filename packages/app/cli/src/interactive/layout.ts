// pi-tui throws if a line is wider than the window, so every line passes through here.
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@earendil-works/pi-tui'
import { COLOURS } from '../terminal.ts'

/** In less room than this, the editor cannot wrap a wide character and never stops trying. */
const MIN_WIDTH = 8

/** The lines that `render` makes, cut off where they still exceed `width`. */
export function fit(width: number, render: (width: number) => string[]): string[] {
  return render(Math.max(width, MIN_WIDTH)).map((line) =>
    visibleWidth(line) > width ? truncateToWidth(line, width, '') : line,
  )
}

/** Wraps each line of `text`. The lines that continue it keep its indent, or hang under its second column. */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => {
    const spaced = line.replaceAll('\t', '    ')
    const room = Math.floor(width / 2)
    const [column] = /^ *\S+ {2,}/.exec(spaced) ?? []
    const head = column && visibleWidth(column) <= room ? column : ' '.repeat(Math.min(spaced.search(/[^ ]|$/), room))
    const indent = ' '.repeat(visibleWidth(head))
    const styles = head.match(COLOURS)?.join('') ?? ''
    const parts = wrapTextWithAnsi(styles + spaced.slice(head.length), width - indent.length)
    return parts.map((part, index) => (index === 0 ? head : indent) + part)
  })
}
