import { type Decoded, describeEncoding } from '@belay/workspace'

/** The last line of a result, which names any encoding but UTF-8. It starts with its own line break. */
export function encodingNote(file: Decoded): string {
  const description = describeEncoding(file)
  const advice = file.guess || !file.text.isWellFormed() ? ' If the text reads wrong, pass the encoding argument.' : ''
  return description ? `\n[Encoding: ${description}.${advice}]` : ''
}
