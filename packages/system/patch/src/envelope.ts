import { dropTrailingBlanks, type Hunk, hunkLine, malformed, PatchError, type Section, SIGNS_ADVICE } from './syntax.ts'

export const BEGIN = /^\*\*\* Begin Patch\s*$/
const END = /^\*\*\* End Patch\s*$/
const END_OF_FILE = /^\*\*\* End of File\s*$/
export const HEADER = /^\*\*\* (Add|Delete|Update) File:\s*(\S.*?)\s*$/
const MOVE = /^\*\*\* Move to:\s*(\S.*?)\s*$/
/** Line numbers mean nothing in this format, but models that know unified diffs write them. */
const NUMBERS = /^-\d+(,\d+)? \+\d+(,\d+)? @@.*/
const HEADERS_ADVICE = 'Start each file with "*** Add File: PATH", "*** Update File: PATH" or "*** Delete File: PATH".'

/** Reads the `*** Begin Patch` format. What surrounds the envelope, such as a code fence, is passed over. */
export function parseEnvelope(rows: readonly string[]): Section[] {
  const sections: Section[] = []
  let inside = false
  for (let row = 0; row < rows.length; row++) {
    const text = rows[row] ?? ''
    const [, action, path] = HEADER.exec(text) ?? []
    if (BEGIN.test(text) || END.test(text)) inside = BEGIN.test(text)
    else if (!inside && action) throw malformed(rows, row, 'Put it between "*** Begin Patch" and "*** End Patch".')
    else if (action && path) {
      const section: Section = { action: action.toLowerCase() as Section['action'], path, hunks: [] }
      row = readBody(section, rows, row)
      sections.push(section)
    } else if (inside && text.trim()) throw malformed(rows, row, HEADERS_ADVICE)
  }
  if (inside) {
    throw new PatchError('malformed', 'The patch has no "*** End Patch" line, so it may be cut off. Send all of it.')
  }
  return sections
}

/** Fills in `section` from the rows after its header, and returns the last row that belongs to it. */
function readBody(section: Section, rows: readonly string[], header: number): number {
  let row = header
  if (section.action === 'delete') return row
  if (section.action === 'update') section.moveTo = MOVE.exec(rows[row + 1] ?? '')?.[1]
  if (section.moveTo) row++

  let hunk: Hunk = { lines: [], anchors: [] }
  const close = (): void => {
    dropTrailingBlanks(hunk, rows)
    if (hunk.lines.length > 0) section.hunks.push(hunk)
    hunk = { lines: [], anchors: [] }
  }
  for (row++; row < rows.length; row++) {
    const text = rows[row] ?? ''
    const line = hunkLine(text, row)
    if (END_OF_FILE.test(text)) {
      hunk.atEnd = true
      close()
    } else if (text.startsWith('***')) break
    else if (section.action === 'add') {
      if (text !== '' && line?.sign !== '+') throw malformed(rows, row, 'Start each line of a new file with "+".')
      hunk.lines.push({ sign: '+', text: text.slice(1), row })
    } else if (text.startsWith('@@')) {
      if (hunk.lines.length > 0) close()
      const anchor = text
        .slice(2)
        .trim()
        .replace(NUMBERS, '')
        .replace(/\s*@@$/, '')
      if (anchor) hunk.anchors.push({ text: anchor, row })
    } else if (line) hunk.lines.push(line)
    else throw malformed(rows, row, SIGNS_ADVICE)
  }
  close()
  if (section.action === 'update' && section.hunks.length === 0 && !section.moveTo) {
    throw malformed(rows, header, 'Follow it with a hunk, or with "*** Move to: PATH".')
  }
  return row - 1
}
