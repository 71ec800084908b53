import { isSecretVariable } from '@belay/credentials'
import { COMMONPLACE, maskOf } from './mask.ts'
import { maskShapes } from './shapes.ts'

const MIN_LENGTH = 6
/** In a URL, or in a connection string. */
const PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@|(?:^|[;&? ])(?:password|pwd|accountkey)=([^;&\s]+)/i

/** The values whose name or shape is secret, each masked under its variable's name. */
export class KnownValues {
  private readonly names = new Map<string, string>()
  private pattern: RegExp | undefined

  learn(variables: Iterable<[name: string, value?: string]>): void {
    const before = this.names.size
    for (const [name, value = ''] of variables) {
      if (value.length < MIN_LENGTH || COMMONPLACE.test(value)) continue
      const [, inUrl, password = inUrl] = PASSWORD.exec(value) ?? []
      if (!password && !isSecretVariable(name, value) && maskShapes(value) === value) continue
      // A program may print the password by itself. One that is only a word would also match in ordinary text.
      if (password && /\d/.test(password) && password.length >= MIN_LENGTH) this.names.set(password, name)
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
