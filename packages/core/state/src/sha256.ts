import { hash } from 'node:crypto'
import { sha256 as inJavaScript } from '@noble/hashes/sha2.js'

/** Loading `node:crypto` takes longer than hashing this many bytes without it, and most hooks hash no more. */
let allowance = 2048
const BLOCK = 64

/** The SHA-256 of `content`, in hexadecimal. */
export function sha256(content: string | Buffer): string {
  allowance -= content.length + BLOCK
  return allowance < 0 ? hash('sha256', content) : Buffer.from(inJavaScript(Buffer.from(content))).toString('hex')
}

/** A replacer for `JSON.stringify` that gives equal values equal text, whatever the order of their keys. */
export function sortKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}
