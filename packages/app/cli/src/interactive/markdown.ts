import { Markdown } from '@earendil-works/pi-tui'
import { MARKDOWN_THEME } from './theme.ts'

/** What Markdown would take for markup and drop, though a reply about code more likely means it as it stands. */
const LITERAL = new RegExp(
  [
    /_/, // __init__.py
    /\\[*|]?/, // C:\Users\_x\.env
    /(?<=\/)\*+/, // src/**/*.ts
    /(?<=\w)\*+(?=[\w/]|\.\w)/, // 2*3*4, test*.py
    /(?<!\*)\*(?=\.\w)/, // *.test.*
    /!(?=\[)/, // An image is shown as a link, with its URL.
    /(?<=\]):/, // [ref]: URL
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)

/** pi-tui's parser takes no options, so it is given a Unicode noncharacter of the same width in place of each mark. */
const MARKS = '_\\*|!:'
const STAND_INS = '\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5'

const translate = (text: string, from: string, to: string): string =>
  Array.from(text, (character) => to[from.indexOf(character)] ?? character).join('')

export function renderMarkdown(text: string, width: number): string[] {
  const source = text.replace(LITERAL, (marks) => translate(marks, MARKS, STAND_INS))
  const lines = new Markdown(source, 0, 0, MARKDOWN_THEME).render(width)
  return lines.map((line) => translate(line.trimEnd(), STAND_INS, MARKS))
}
