/**
 * A hole is a part of a word whose value is not known. It is kept inside the string between two NUL
 * characters, which no real argument can hold, so words can be joined and cut like any other text.
 */
const KINDS = {
  /** Any text. */
  text: 't',
  /** Any number of words, flags included. */
  words: 'w',
  /** A number, a date or a random name. It has no slash and is no flag. */
  number: 'n',
  /** The id of a process that this command started. */
  job: 'j',
  /** Something under the folder that precedes the hole, but not in a `.git`. Its label is a pattern for its name. */
  entry: 'e',
  /** Like `entry`, but from a list in text, where a name with a space may fall apart. */
  listed: 'l',
  /** Like `listed`, and not ignored by git. */
  unignored: 'u',
  /** Like `listed`, but it may be the folder itself or lie in a `.git`. */
  anything: 'a',
}

export type HoleKind = keyof typeof KINDS

const HOLE = /\0(\w)([0-9a-f]*)\0/g
const LONGEST_LABEL = 200

/** `label` is how the hole is shown: mostly the text that the user typed. */
export function hole(kind: HoleKind, label: string): string {
  return `\0${KINDS[kind]}${Buffer.from(shown(label).slice(0, LONGEST_LABEL)).toString('hex')}\0`
}

export function isKnown(word: string): boolean {
  return !word.includes('\0')
}

export function hasHole(word: string, ...kinds: HoleKind[]): boolean {
  return !isKnown(word) && [...word.matchAll(HOLE)].some(([, code]) => kinds.some((kind) => KINDS[kind] === code))
}

/** Whether a word may hold anything at all, as opposed to a number or a name under a known folder. */
export function isOpen(word: string): boolean {
  return hasHole(word, 'text', 'words')
}

export function isListed(word: string): boolean {
  return hasHole(word, 'listed', 'unignored', 'anything')
}

/** Whether a word holds the name of some file under a known folder. */
export function isEntry(word: string): boolean {
  return hasHole(word, 'entry') || isListed(word)
}

/** The word that stands for each line of `input`, if that is a list of files or of the command's own jobs. */
export function listItem(input: string | undefined): string | undefined {
  const word = input?.trim() ?? ''
  const isList = /^[^\s]*\0\w+\0$/.test(word) && (isEntry(word) || hasHole(word, 'job'))
  return isList ? recast(word, 'entry', 'listed') : undefined
}

/** A pattern that matches whatever a word may turn out to be, given that none of its holes is open. */
export function asPattern(word: string): string {
  return word.replace(HOLE, (all) => (isEntry(all) && shown(all).length < LONGEST_LABEL ? shown(all) : '*'))
}

export function isNumber(word: string): boolean {
  return /^(\d+|\0n\w*\0)$/.test(word)
}

/** The text before the first hole. */
export function knownStart(word: string): string {
  return word.split('\0', 1)[0] ?? ''
}

export function recast(word: string, from: HoleKind, to: HoleKind): string {
  return word.replace(HOLE, (all, code, label) => (code === KINDS[from] ? `\0${KINDS[to]}${label}\0` : all))
}

export function shown(word: string): string {
  if (isKnown(word)) return word
  return word.replace(HOLE, (_, _code, label) => Buffer.from(label, 'hex').toString()).replaceAll('\0', '')
}

/** Shell text in which each hole has become a variable that is not set. */
export function asSource(script: string): string {
  return script.replace(HOLE, (all) => (isOpen(all) || isEntry(all) ? '${__unknown}' : '$$'))
}
