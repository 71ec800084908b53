import { isSecretVariable } from '@belay/credentials'
import { COMMONPLACE, maskOf } from './mask.ts'
import { maskShapes } from './shapes.ts'

const MIN_LENGTH = 6
/** In a URL, or in a connection string. */
const PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@|(?:^|[;&? ])(?:password|pwd|accountkey)=([^;&\s]+)/i
/** A value that only points to the real one. */
const REFERENCE = /^(\$\{\w+\}|\$[A-Z_]+|<[\w -]+>)$/
/** The last word of a name that describes a secret, as in `TOKEN_TYPE`. The URL of a webhook is itself the secret. */
const ABOUT_A_SECRET =
  /_(TYPE|KIND|HEADER|NAME|FIELD|PARAM|PREFIX|SCHEME|FORMAT|ENCODING|ALG|ALGORITHM|METHOD|MODE|PROVIDER|STORE|STORAGE|BACKEND|ISSUER|AUDIENCE|SCOPE|(?<!WEBHOOK_)UR[LI]|ENDPOINT|HOST|DOMAIN|REGION|PATH|FILE|TTL|AGE|LIFETIME|EXPIRY|EXPIRATION|EXPIRES(_IN)?|SECONDS|MS|LENGTH|SIZE|LIMIT|VERSION)S?$/i
/** Such a variable may carry the secret all the same: as a user or parameter, after `Bearer`, or as a long random word. */
const CARRIES_A_SECRET = /[@=]|^(bearer|basic|token) \S|[a-z\d]{24}|(?=[a-z]{0,11}\d)(?=\d{0,11}[a-z])[a-z\d]{12}/i

const isDistinctive = (value: string): boolean =>
  value.length >= MIN_LENGTH && !COMMONPLACE.test(value) && !REFERENCE.test(value)

function isSecret(name: string, value: string): boolean {
  const words = name.replace(/[.-]/g, '_')
  const onlyDescribes = ABOUT_A_SECRET.test(words) && !CARRIES_A_SECRET.test(value)
  return (isSecretVariable(words, value) && !onlyDescribes) || maskShapes(value) !== value
}

/** The values whose name or shape is secret, each masked under its variable's name. */
export class KnownValues {
  private readonly names = new Map<string, string>()
  private pattern: RegExp | undefined

  learn(variables: Iterable<[name: string, value?: string]>): void {
    const before = this.names.size
    for (const [name, value = ''] of variables) {
      if (!isDistinctive(value)) continue
      const [, inUrl, password = inUrl] = PASSWORD.exec(value) ?? []
      if (!password && !isSecret(name, value)) continue
      // A program may print the password by itself. One that is only a word would also match in ordinary text.
      if (password && /\d/.test(password) && isDistinctive(password)) this.names.set(password, name)
      // Results show a multi-line value with line numbers in between, so each line is masked separately too.
      const lines = value.includes('\n') ? value.split(/\r?\n/).filter((line) => /^\S{16,}$/.test(line)) : []
      for (const form of [value, JSON.stringify(value).slice(1, -1), ...lines]) this.names.set(form, name)
    }
    if (this.names.size > before) this.pattern = undefined
  }

  mask(text: string): string {
    if (this.names.size === 0) return text
    this.pattern ??= anyOf([...this.names.keys()])
    return text.replace(this.pattern, (value) => maskOf(this.names.get(value) ?? 'secret'))
  }
}

function anyOf(values: string[]): RegExp {
  const longestFirst = values.sort((a, b) => b.length - a.length)
  return new RegExp(longestFirst.map((value) => value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), 'g')
}
