import { hash } from 'node:crypto'

/** The SHA-256 of `content`, in hexadecimal. */
export function sha256(content: string | Buffer): string {
  return hash('sha256', content)
}

/** A replacer for `JSON.stringify` that gives equal values equal text, whatever the order of their keys. */
export function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}
