import { isKnown } from '@belay/shell-syntax'
import { verbIn } from './verbs.ts'

export interface Operand {
  word: string
  /** Its place among the arguments. */
  at: number
  /** The flag before it, if that is not known to take a value. The word may be its value all the same. */
  after?: string
}

export interface GivenFlag {
  name: string
  value?: string
  at: number
}

/** A command's arguments, split without knowing all its flags. */
export interface CommandLine {
  args: readonly string[]
  /** Those before any `--`. */
  operands: Operand[]
  flags: GivenFlag[]
  /** The place of `--`. */
  dashes?: number
}

export function splitArguments(args: readonly string[], valueFlags: readonly string[] = []): CommandLine {
  const line: CommandLine = { args, operands: [], flags: [] }
  let after: string | undefined
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? ''
    if (word === '--') return { ...line, dashes: at }
    if (!/^-./.test(word)) {
      line.operands.push({ word, at, after })
      after = undefined
      continue
    }
    const [name = '', attached] = word.split(/=(.*)/s)
    const takesNext = attached === undefined && valueFlags.includes(name)
    after = attached === undefined && !takesNext ? name : undefined
    if (!word.startsWith('--') && !valueFlags.includes(name) && valueFlags.includes(word.slice(0, 2))) {
      line.flags.push({ name: word.slice(0, 2), value: word.slice(2), at })
      after = undefined
    } else line.flags.push({ name, value: attached ?? args[at + 1], at })
    if (takesNext) at++
  }
  return line
}

/** The operands that are left if each flag that is not known takes a value. A verb is never taken for one. */
export function certainOperands({ operands }: CommandLine): Operand[] {
  return operands.filter(({ word, after }) => !after || (verbIn(word) && !verbIn(word)?.isAlsoNoun))
}

/** Whether a word has the form of a subcommand, as opposed to a path, an address or a sentence. */
export function isPlain(word: string): boolean {
  return isKnown(word) && /^[a-z][\w:-]{0,60}$/i.test(word)
}
