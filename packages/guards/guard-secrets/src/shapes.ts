// Masks what looks like a secret, wherever it comes from.
import { COMMONPLACE, maskOf } from './mask.ts'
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
const URL_PASSWORD = /(:\/\/[^\s/:@"'`]{0,100}:)([^\s/@"'`${}<>[\]]{6,200})(?=@)/g
/** `Server=db;Password=…`. In source code, spaces, quotes or brackets stand around such a word. */
const CONNECTION_PASSWORD =
  /(\b(?:Server|Data Source|Host|User ?Id|Uid|Username|Database|AccountName)=[^;\s'"`]{1,200};(?:[\w ]{1,40}=[^;\n]{0,200};){0,8} ?(?:Password|Pwd|AccountKey)=)([^;\s'"`${}<>[\]]{6,200})(?=[;\s'"`]|$)/gi
/** A line that `grep -r` in a shell has found in a file of secret settings. */
const FOUND_SETTING = /^((?:[^\s:]{0,300}\/)?(\.env[\w.-]{0,40}?)[:-](?:\d+[:-])?\s*(?:export\s+)?(\w+)\s*=)[^\r\n]+/gm

export function maskShapes(text: string): string {
  if (text.length < 12) return text
  const named = (...groups: unknown[]): string => maskOf(SHAPES[groups.slice(1).findIndex(Boolean)]?.[0] ?? 'token')
  let masked = maskWellKnownKeys(START.test(text) ? text.replace(TOKEN, named) : text)
  if (text.includes('PRIVATE KEY')) {
    masked = masked.replace(
      PRIVATE_KEY,
      (_, begin: string, body: string) => begin + body.replace(KEY_LINE, maskOf('private-key')),
    )
  }
  const password = (whole: string, start: string, value: string): string =>
    isStandIn(value) ? whole : start + maskOf('password')
  if (text.includes('://')) masked = masked.replace(URL_PASSWORD, password)
  return /(password|pwd|accountkey)=/i.test(text) ? masked.replace(CONNECTION_PASSWORD, password) : masked
}

/** What documentation writes in place of a password. */
function isStandIn(value: string): boolean {
  return (
    COMMONPLACE.test(value) ||
    /^((my|your|proxy|user|db)[_-]?)?(pass(word)?|secret|token|redacted)$|^(.)\5+$/i.test(value)
  )
}

export function maskFoundSettings(text: string, isEnvFile: (name: string) => boolean): string {
  if (!text.includes('.env')) return text
  return text.replace(FOUND_SETTING, (whole, start: string, file: string, name: string) =>
    isEnvFile(file) ? start + maskOf(name) : whole,
  )
}
