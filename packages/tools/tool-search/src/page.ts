import { type Run, TIME_LIMIT_S } from './ripgrep.ts'

export const MAX_CHARACTERS = 30_000
/** A search that has found this many files stops looking. */
export const MAX_FILES = 100_000
const MAX_OFFSET = 10_000

export const OFFSET = {
  type: 'integer',
  minimum: 0,
  maximum: MAX_OFFSET,
  description: 'How many results to skip, to go on after a result that was cut.',
} as const

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`

export function nextPageAdvice(next: number, narrower: string): string {
  return next <= MAX_OFFSET ? `Pass offset ${next} for the next, or narrow ${narrower}.` : `Narrow ${narrower}.`
}

/** Warnings that the result may be incomplete. */
export function caveats({ cut, errors }: Run): string[] {
  const limits = `${MAX_FILES} files or ${TIME_LIMIT_S} s`
  const unread = errors.split('\n').slice(0, 5).join('\n')
  return [
    ...(cut ? [`[Cut: the search stopped at its limit of ${limits}, so it missed files. Give a narrower path.]`] : []),
    ...(errors ? [`[Some paths could not be read:\n${unread}]`] : []),
  ]
}
