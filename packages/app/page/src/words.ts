/** Spells out the characters that would hide or reorder the text around them. */
export function visible(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

export const visiblePath = (path: string): string => visible(path).replaceAll('\n', '\\n')

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`
}

export function sizeOf(bytes: number): string {
  if (bytes < 1024) return count(bytes, 'byte')
  return bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`
}

const TODAY = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })
const EARLIER = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
})

export function timeOf(time: number): string {
  return (new Date(time).toDateString() === new Date().toDateString() ? TODAY : EARLIER).format(time)
}
