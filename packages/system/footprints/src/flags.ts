import { hasHole, isKnown, isOpen, knownStart } from '@belay/shell-syntax'

/**
 * The flags that a program is known to take, separated by spaces:
 *
 * - `-abc`: the switches -a, -b and -c
 * - `-f,--force`: one switch with two names
 * - `-n,--lines=`: takes a value; `-o=write`, `-f=read` and `-d=search` say that the value is a path
 * - `--color?`: takes a value only when it is attached
 * - `-#`: a number, as in `head -5`
 * - `*`: no flag that is left out can matter
 */
export type FlagSpec = string

interface Flag {
  name: string
  takes: 'nothing' | 'value' | 'attached'
  role?: string
}

const compiled = new Map<FlagSpec, Map<string, Flag>>()

function compile(spec: FlagSpec): Map<string, Flag> {
  const flags = new Map<string, Flag>()
  for (const entry of spec.split(/\s+/).filter(Boolean)) {
    const [, list = '', mark, role] = /^([^=?]+)([=?])?(\w+)?$/.exec(entry) ?? []
    if (!mark && /^-[^-,]{2,}$/.test(list)) {
      for (const letter of list.slice(1)) flags.set(`-${letter}`, { name: `-${letter}`, takes: 'nothing' })
      continue
    }
    const names = list.split(',')
    const flag: Flag = { name: names[0] ?? '', takes: mark === '=' ? 'value' : mark ? 'attached' : 'nothing', role }
    for (const name of names) flags.set(name, flag)
  }
  compiled.set(spec, flags)
  return flags
}

/** A program's arguments, read as getopt would. */
export class Flags {
  readonly operands: string[] = []
  /** Flags that the spec does not list, and unknown words that could expand to flags. */
  readonly strange: string[] = []
  readonly given: { name: string; value?: string; role?: string }[] = []
  /** How many operands came before `--`. */
  beforeDashes: number | undefined
  private readonly known: Map<string, Flag>

  /** With `leading`, flags end at the first operand, as they do for a wrapper. */
  constructor(spec: FlagSpec, args: readonly string[], leading = false) {
    this.known = compiled.get(spec) ?? compile(spec)
    const rest = args.toReversed()
    for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
      if (this.beforeDashes !== undefined || (leading && this.operands.length > 0)) this.operands.push(word)
      else if (word === '--') this.beforeDashes = this.operands.length
      else if (word.startsWith('-') && word !== '-') this.flag(word, rest)
      else {
        if (hasHole(word, 'words') || (isOpen(word) && knownStart(word) === '')) this.strange.push(word)
        this.operands.push(word)
      }
    }
  }

  has(...names: string[]): boolean {
    return this.given.some((flag) => names.includes(flag.name))
  }

  values(...names: string[]): string[] {
    return this.given.flatMap(({ name, value }) => (names.includes(name) && value !== undefined ? [value] : []))
  }

  value(...names: string[]): string | undefined {
    return this.values(...names).at(-1)
  }

  private flag(word: string, rest: string[]): void {
    const cut = word.includes('=') ? word.indexOf('=') : word.length
    const name = word.slice(0, cut)
    if (word.startsWith('--') || (name.length > 2 && this.known.has(name))) {
      const attached = cut < word.length ? word.slice(cut + 1) : undefined
      this.take(name, this.known.get(name) ?? this.unlisted(name), attached, rest)
      return
    }
    for (let at = 1; at < word.length; at++) {
      const letter = word[at] ?? ''
      if (!isKnown(letter)) return void this.strange.push(word)
      if (/\d/.test(letter) && this.known.has('-#')) continue
      const flag = this.known.get(`-${letter}`) ?? this.unlisted(`-${letter}`)
      const valued = flag !== undefined && flag.takes !== 'nothing'
      this.take(`-${letter}`, flag, (valued && word.slice(at + 1)) || undefined, rest)
      if (valued) return
    }
  }

  /** Resolves an abbreviated long flag. It is still reported, because it could be a different, unlisted flag. */
  private unlisted(name: string): Flag | undefined {
    if (!this.known.has('*') || !isKnown(name)) this.strange.push(name)
    if (!name.startsWith('--')) return undefined
    const longer = new Set([...this.known].filter(([other]) => other.startsWith(name)).map(([, flag]) => flag))
    return longer.size === 1 ? [...longer][0] : undefined
  }

  private take(name: string, flag: Flag | undefined, attached: string | undefined, rest: string[]): void {
    const value = attached ?? (flag?.takes === 'value' ? rest.pop() : undefined)
    if (value !== undefined && hasHole(value, 'words')) this.strange.push(value)
    this.given.push({ name: flag?.name ?? name, value, role: flag?.role })
  }
}
