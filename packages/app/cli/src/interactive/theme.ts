import type { EditorTheme, MarkdownTheme, SelectListTheme } from '@earendil-works/pi-tui'

type Paint = (text: string) => string

/** Each style is turned off by its own code, so that styles can nest. */
function style(on: number, off: number): Paint {
  return (text) => (process.env.NO_COLOR ? text : `\x1b[${on}m${text}\x1b[${off}m`)
}

export const dim: Paint = style(2, 22)
export const cyan: Paint = style(36, 39)
const bold = style(1, 22)
const italic = style(3, 23)

export const LIST_THEME: SelectListTheme = {
  selectedPrefix: cyan,
  selectedText: cyan,
  description: dim,
  scrollInfo: dim,
  noMatch: dim,
}

export const EDITOR_THEME: EditorTheme = { borderColor: dim, selectList: LIST_THEME }

export const MARKDOWN_THEME: MarkdownTheme = {
  heading: bold,
  link: cyan,
  linkUrl: dim,
  code: cyan,
  codeBlock: (text) => text,
  codeBlockBorder: dim,
  quote: italic,
  quoteBorder: dim,
  hr: dim,
  listBullet: cyan,
  bold,
  italic,
  strikethrough: style(9, 29),
  underline: style(4, 24),
}
