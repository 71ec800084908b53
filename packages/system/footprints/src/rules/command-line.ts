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
    const [typed = '', attached] = word.split(/=(.*)/s)
    const isShort = !word.startsWith('--') && !valueFlags.includes(typed)
    // In `-uroot` the value is attached, and in `-tAc` the last flag of the group takes the next word.
    const first = isShort && valueFlags.includes(word.slice(0, 2)) ? word.slice(0, 2) : undefined
    const last =
      isShort && /^-\w{2,4}$/.test(word) && valueFlags.includes(`-${word.at(-1)}`) ? `-${word.at(-1)}` : undefined
    const takesNext = attached === undefined && !first && (last !== undefined || valueFlags.includes(typed))
    if (first) line.flags.push({ name: first, value: word.slice(2), at })
    else line.flags.push(...[typed, last ?? []].flat().map((name) => ({ name, value: attached ?? args[at + 1], at })))
    after = attached === undefined && !first && !takesNext ? typed : undefined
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
