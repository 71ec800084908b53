// Masks what looks like a secret, wherever it comes from.
import { maskOf } from './mask.ts'
import { maskPasswords } from './passwords.ts'
import { maskWellKnownKeys } from './secretlint.ts'

/** The tokens that Secretlint lacks, or knows in only some of their forms: a name, the prefixes separated by spaces, and a pattern for the rest. */
const SHAPES: [name: string, starts: string, rest: RegExp][] = [
  ['anthropic-key', 'sk-ant-', /[\w-]{20,400}/],
  ['openai-key', 'sk-', /(?:proj-|svcacct-|admin-)[\w-]{20,400}|[A-Za-z0-9]{32,200}/],
  ['github-token', 'ghp_ gho_ ghu_ ghs_ ghr_', /[A-Za-z0-9]{30,255}/],
  ['github-token', 'github_pat_', /\w{40,255}/],
  ['gitlab-token', 'glpat-', /[\w-]{20,200}/],
  ['npm-token', 'npm_', /[A-Za-z0-9]{36}/],
  ['pypi-token', 'pypi-AgE', /[\w-]{50,600}/],
  ['huggingface-token', 'hf_', /[A-Za-z0-9]{34,64}/],
  ['google-key', 'AIza', /[\w-]{35}/],
  ['stripe-key', 'rk_ sk_', /(?:live|test)_[A-Za-z0-9]{16,250}/],
  ['jwt', 'eyJ', /[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]{10,2000}/],
]

const either = (words: string): string => `(?:${words.replaceAll(' ', '|')})`
/** A quick pre-check. Few texts contain a prefix, and this compiles and runs much faster than `TOKEN`. */
const START = new RegExp(`\\b${either(SHAPES.map(([, starts]) => starts).join(' '))}`)
const TOKEN = new RegExp(
  `\\b(?:${SHAPES.map(([, starts, rest]) => `(${either(starts)}(?:${rest.source}))`).join('|')})`,
  'g',
)
const PRIVATE_KEY = /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)([\s\S]{0,12000}?)(?=-----END|$)/g
/** The lines of a key, whatever line numbers or escapes stand between them. The last one is shorter. */
const KEY_LINE = /[A-Za-z0-9+/]{40,}={0,2}|[A-Za-z0-9+/]{2,}={1,2}(?=\s|\\n|$)/g
/** Secretlint wants `=` or `:` after the name, and a letter or digit at the key's end. AWS's own examples are left. */
const AWS_SECRET =
  /((?:secret[_-]?access|aws[_-]?secret)[_-]?key[ \t"'\\\]:=>,]{1,40})(?!.{30}EXAMPLEKEY)[a-z0-9/+]{40}(?![\w/+=])/gi
/** A line that `grep -r` in a shell has found in a file of secret settings. */
const FOUND_SETTING = /^((?:[^\s:]{0,300}\/)?(\.env[\w.-]{0,40}?)[:-](?:\d+[:-])?\s*(?:export\s+)?(\w+)\s*=)[^\r\n]+/gm

export function maskShapes(text: string): string {
  if (text.length < 12) return text
  const named = (...groups: unknown[]): string => maskOf(SHAPES[groups.slice(1).findIndex(Boolean)]?.[0] ?? 'token')
  let masked = maskWellKnownKeys(START.test(text) ? text.replace(TOKEN, named) : text)
  masked = masked.replace(AWS_SECRET, `$1${maskOf('aws-key')}`)
  if (text.includes('PRIVATE KEY')) {
    masked = masked.replace(
      PRIVATE_KEY,
      (_, begin: string, body: string) => begin + body.replace(KEY_LINE, maskOf('private-key')),
    )
  }
  return maskPasswords(masked)
}

export function maskFoundSettings(text: string, isEnvFile: (name: string) => boolean): string {
  if (!text.includes('.env')) return text
  return text.replace(FOUND_SETTING, (whole, start: string, file: string, name: string) =>
    isEnvFile(file) ? start + maskOf(name) : whole,
  )
}
