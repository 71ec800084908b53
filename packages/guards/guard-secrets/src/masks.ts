import { isSecretVariable } from '@belay/credentials'

/** Tokens with a distinctive format: a name, the prefixes separated by spaces, and a pattern for the rest. */
const SHAPES: [name: string, starts: string, rest: RegExp][] = [
  ['anthropic-key', 'sk-ant-', /[\w-]{20,400}/],
  ['openai-key', 'sk-', /(?:proj-|svcacct-|admin-)[\w-]{20,400}|[A-Za-z0-9]{32,200}/],
  ['github-token', 'ghp_ gho_ ghu_ ghs_ ghr_', /[A-Za-z0-9]{30,255}/],
  ['github-token', 'github_pat_', /\w{40,255}/],
  ['gitlab-token', 'glpat-', /[\w-]{20,200}/],
  ['npm-token', 'npm_', /[A-Za-z0-9]{36}/],
  ['pypi-token', 'pypi-AgE', /[\w-]{50,600}/],
  ['huggingface-token', 'hf_', /[A-Za-z0-9]{34,64}/],
  ['aws-key-id', 'AKIA ASIA', /[A-Z0-9]{16}\b/],
  ['google-key', 'AIza', /[\w-]{35}/],
  ['slack-token', 'xox', /[abeprs]-[A-Za-z0-9-]{10,250}/],
  ['stripe-key', 'rk_ sk_', /(?:live|test)_[A-Za-z0-9]{16,250}/],
  ['sendgrid-key', 'SG', /\.[\w-]{22}\.[\w-]{43}/],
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
/** A line that `grep -r` in a shell has found in a file of secret settings. */
const FOUND_SETTING = /^((?:[^\s:]{0,300}\/)?(\.env[\w.-]{0,40}?)[:-](?:\d+[:-])?\s*(?:export\s+)?(\w+)\s*=)[^\r\n]+/gm

/** Defaults that are ordinary words too. Masking them would hide nothing, and garble everything. */
const COMMONPLACE =
  /^(password|passwd|postgres|secret|changeme|example|default|development|production|disabled|enabled|false|undefined|placeholder)$/i
const MIN_LENGTH = 6

export const MASK = /\[masked:[\w-]+\]/g

const maskOf = (name: string): string => `[masked:${name.replace(/[^\w-]/g, '_')}]`

export function maskShapes(text: string): string {
  if (text.length < 12) return text
  const named = (...groups: unknown[]): string => maskOf(SHAPES[groups.slice(1).findIndex(Boolean)]?.[0] ?? 'token')
  let masked = START.test(text) ? text.replace(TOKEN, named) : text
  if (text.includes('PRIVATE KEY')) {
    masked = masked.replace(
      PRIVATE_KEY,
      (_, begin: string, body: string) => begin + body.replace(KEY_LINE, maskOf('private-key')),
    )
  }
  if (!text.includes('://')) return masked
  return masked.replace(URL_PASSWORD, (whole, start: string, value: string) =>
    COMMONPLACE.test(value) ? whole : start + maskOf('password'),
  )
}

export function maskFoundSettings(text: string, isEnvFile: (name: string) => boolean): string {
  if (!text.includes('.env')) return text
  return text.replace(FOUND_SETTING, (whole, start: string, file: string, name: string) =>
    isEnvFile(file) ? start + maskOf(name) : whole,
  )
}

/** The values of secret variables, each masked under its variable's name. */
export class KnownValues {
  private readonly names = new Map<string, string>()
  private pattern: RegExp | undefined

  learn(variables: Record<string, string | undefined>): void {
    const before = this.names.size
    for (const [name, value = ''] of Object.entries(variables)) {
      if (value.length < MIN_LENGTH || COMMONPLACE.test(value) || !isSecretVariable(name, value)) continue
      // Results show a multi-line value with line numbers in between, so each line is masked separately too.
      const lines = value.includes('\n') ? value.split(/\r?\n/).filter((line) => /^\S{16,}$/.test(line)) : []
      for (const form of [value, JSON.stringify(value).slice(1, -1), ...lines]) this.names.set(form, name)
    }
    if (this.names.size === before) return
    const longestFirst = [...this.names.keys()].sort((a, b) => b.length - a.length)
    this.pattern = new RegExp(longestFirst.map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), 'g')
  }

  mask(text: string): string {
    return this.pattern ? text.replace(this.pattern, (value) => maskOf(this.names.get(value) ?? 'secret')) : text
  }
}
