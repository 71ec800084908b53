import { lineRules, nearestLines, restyle, sharedEnds } from '@belay/workspace'

const MAX_LISTED = 20

export interface Replacement {
  old_string: string
  new_string: string
  replace_all?: boolean
}

export interface Replaced {
  text: string
  /** The line on which each match started. */
  lines: number[]
}

function positionsOf(text: string, sought: string, step: number): number[] {
  const found: number[] = []
  for (let at = text.indexOf(sought); at !== -1; at = text.indexOf(sought, at + step)) found.push(at)
  return found
}

/** Returns a function that counts the `marks` before a position. Call it with increasing positions. */
function counter(marks: readonly number[]): (position: number) => number {
  let count = 0
  return (position) => {
    while ((marks[count] ?? Number.POSITIVE_INFINITY) < position) count++
    return count
  }
}

export function listLines(lines: readonly number[]): string {
  const distinct = [...new Set(lines)]
  const more = distinct.length > MAX_LISTED ? ` and ${distinct.length - MAX_LISTED} more` : ''
  return `line${distinct.length === 1 ? '' : 's'} ${distinct.slice(0, MAX_LISTED).join(', ')}${more}`
}

function notFound(text: string, sought: string, name: string, concealed: boolean): Error {
  if (text === '') return new Error(`${name} is empty, so old_string is not in it. Use write to fill it.`)
  const numbered = /^ *\d+\t/.test(sought) ? ' Leave out the line numbers that read puts before each line.' : ''
  const excerpt = concealed ? '' : `\n${nearestLines(text.split('\n'), sought.split('\n'), true)}`
  return new Error(
    `old_string is not in ${name}, so nothing was changed. Copy the text exactly as the file has it.${numbered}${excerpt}`,
  )
}

/** Matches on the text as the model sees it, and changes only the differing part of each match in the `stored` text. */
export function replace(stored: string, edit: Replacement, name: string, concealed = false): Replaced {
  const rules = lineRules(stored)
  const { normalize, lineEndOf } = rules
  const [text, sought, replacement] = [normalize(stored), normalize(edit.old_string), normalize(edit.new_string)]
  if (sought === '') throw new Error('old_string is empty. Give the text to replace, or use write for a whole file.')
  if (sought === replacement) {
    throw new Error('old_string and new_string are the same, line ends aside. Put the changed text in new_string.')
  }
  // Overlapping matches count separately, because either could be the intended one.
  const matches = positionsOf(text, sought, edit.replace_all ? sought.length : 1)
  if (matches.length === 0) throw notFound(text, sought, name, concealed)
  const lines = matches.map(counter(positionsOf(text, '\n', 1))).map((before) => before + 1)
  if (matches.length > 1 && !edit.replace_all) {
    throw new Error(
      `old_string occurs ${matches.length} times in ${name}, at ${listLines(lines)}. Nothing was changed. ` +
        'Add text around it until it is unique, or set replace_all.',
    )
  }

  const returnsBefore = counter(positionsOf(stored, '\r\n', 2).map((at, earlier) => at - earlier))
  const toStored = (position: number): number => position + returnsBefore(position)
  const [head, tail] = sharedEnds(sought, replacement)
  const inserted = replacement.slice(head, replacement.length - tail)
  const usualEnd = lineEndOf(stored) ?? lineEndOf(edit.new_string) ?? '\n'
  const parts: string[] = []
  let done = 0
  for (const at of matches) {
    const start = toStored(at)
    const from = toStored(at + head)
    const to = toStored(at + sought.length - tail)
    const lineEnd = lineEndOf(stored.slice(start, toStored(at + sought.length))) ?? usualEnd
    parts.push(stored.slice(done, from), restyle(inserted, stored.slice(from, to), lineEnd, rules))
    done = to
  }
  return { text: parts.join('') + stored.slice(done), lines }
}
