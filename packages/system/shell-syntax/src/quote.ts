/** `word` as it must be typed into a POSIX shell to stay one word of plain text. */
export function quote(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}
