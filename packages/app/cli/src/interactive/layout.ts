// pi-tui throws if a line is wider than the window, so every line passes through here.
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@earendil-works/pi-tui'

/** In less room than this, the editor cannot wrap a wide character and never stops trying. */
const MIN_WIDTH = 8

/** The lines that `render` makes, cut off where they still exceed `width`. */
export function fit(width: number, render: (width: number) => string[]): string[] {
  return render(Math.max(width, MIN_WIDTH)).map((line) =>
    visibleWidth(line) > width ? truncateToWidth(line, width, '') : line,
  )
}

/** Wraps each line of `text`, and keeps its indent on the lines that continue it. */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => {
    const spaced = line.replaceAll('\t', '    ')
    const indent = Math.min(spaced.search(/[^ ]|$/), Math.floor(width / 2))
    return wrapTextWithAnsi(spaced.slice(indent), width - indent).map((part) => ' '.repeat(indent) + part)
  })
}
