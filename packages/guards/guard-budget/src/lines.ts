/** A line ends in LF, in CRLF or in CR alone. */
export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/)
}

export function lineCount(text = ''): number {
  let count = text === '' || text.endsWith('\n') || text.endsWith('\r') ? 0 : 1
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++
  for (let at = text.indexOf('\r'); at !== -1; at = text.indexOf('\r', at + 1)) if (text[at + 1] !== '\n') count++
  return count
}
