import { isUtf8 } from 'node:buffer'
import { sep } from 'node:path'

const NOT_ASCII = /[\x80-\xff]/

export function isLatin1(bytes: string): boolean {
  return NOT_ASCII.test(bytes) && !isUtf8(Buffer.from(bytes, 'latin1'))
}

/** Text from a string of bytes: UTF-8 where it is that, else Latin-1. */
export function decode(bytes: string): string {
  return NOT_ASCII.test(bytes) && !isLatin1(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes
}

/** A path as ripgrep printed it, relative to the searched folder and with forward slashes. */
export function nameOf(bytes: string): string {
  const name = decode(bytes.slice(2))
  return sep === '/' ? name : name.replaceAll(sep, '/')
}

/** Quotes a name that would break a list of lines. */
export function printable(name: string): string {
  return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name
}

/**
 * Tests names against a glob. One without a slash matches at any depth, unless it is `anchored`.
 * ripgrep's own `--glob` will not do: what it matches is searched even if it is ignored.
 */
export async function matcher(glob: string, anchored = false): Promise<(...spellings: string[]) => boolean> {
  const { default: picomatch } = await import('picomatch')
  const negated = /^!(?!\()/.test(glob)
  const body = (negated ? glob.slice(1) : glob).normalize()
  // Plain parentheses are part of a name, as in `app/(shop)/page.tsx`.
  const literal = body.replace(/(?<![\\@!?+*])\(([^()|]*)\)/g, '\\($1\\)').replace(/\/$/, '/**')
  const regex = picomatch.makeRe(anchored || body.includes('/') ? literal : `**/${literal}`, {
    dot: true,
    posix: true,
    windows: false,
    flags: 's',
  })
  return (...spellings) => spellings.some((name) => regex.test(name.normalize())) !== negated
}

/** Flags that let ripgrep skip the files whose extension cannot match `glob`. */
export function fileTypeFlags(glob: string): string[] {
  const ending = /^(?!!)(?:[^{(]*\/)?(\*\.(?:[\w.]+|\{\w+(?:,\w+)+\}))$/.exec(glob)?.[1]
  return ending ? [`--type-add=wanted:${ending}`, '--type=wanted'] : []
}

/** A hint to append when a glob that matched nothing is valid but looks like a mistake. */
export function globAdvice(glob: string): string {
  if (glob.split('{').length !== glob.split('}').length) return ` The braces of ${glob} do not pair up.`
  const isList = /[,;| ]\*/.test(glob.replace(/\{.*\}|\(.*\)/g, ''))
  return isList ? ` ${glob} is read as one glob. For several, write {${glob.split(/[,;| ]+/).join(',')}}.` : ''
}
