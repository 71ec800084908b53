// The patterns in a rule: `db drop|reset`, `* delete-*`, `... destroy`, `apply --destroy`, `exec ... -- COMMAND`.
import { matcher } from '@belay/shell-syntax'
import type { CommandLine, GivenFlag, Operand } from './command-line.ts'

export interface Match {
  /** The operands that the pattern's words stand for. */
  words: Operand[]
  flags: GivenFlag[]
  /** Of two patterns that match, the more specific one decides. */
  specificity: number
}

const ANY_WORDS = '...'
/** How many operands `...` may stand for. */
const MAX_SKIPPED = 8

const isFlag = (token: string): boolean => token.startsWith('-') && token !== '--'

function fits(choices: string, word: string): boolean {
  const lower = word.toLowerCase()
  return choices
    .toLowerCase()
    .split('|')
    .some((choice) => (choice.includes('*') ? matcher(choice)(lower) : choice === lower))
}

/** With `exact`, `-n` is not looked for in a group of short flags, which could be one long flag such as `-no`. */
function findFlag(token: string, given: readonly GivenFlag[], exact: boolean): GivenFlag | undefined {
  const [list = '', values] = token.split(/=(.*)/s)
  const isIn = (name: string, typed: string): boolean =>
    name === typed ||
    (name.includes('*') && matcher(name)(typed)) ||
    (!exact && /^-\w$/.test(name) && /^-[a-z]{2,4}$/i.test(typed) && typed.includes(name.slice(1)))
  // A later `--no-x` or `--x=false` takes a switch back.
  const isOff = ({ name }: GivenFlag): boolean =>
    given.some(
      (other) =>
        other.name === `--no-${name.slice(2)}` || (other.name === name && /^(false|none|no)$/i.test(other.value ?? '')),
    )
  return given
    .filter((flag) => values !== undefined || !isOff(flag))
    .find(
      ({ name, value = '' }) =>
        list.split('|').some((choice) => isIn(choice, name)) && (values === undefined || fits(values, value)),
    )
}

/** How many operands the tokens take up. */
function lengthOf(tokens: readonly string[], operands: readonly Operand[]): number | undefined {
  const gap = tokens.indexOf(ANY_WORDS)
  const [head, tail] = gap === -1 ? [tokens, []] : [tokens.slice(0, gap), tokens.slice(gap + 1)]
  const fitAt = (some: readonly string[], start: number): boolean =>
    some.every((token, index) => operands[start + index] && fits(token, operands[start + index]?.word ?? ''))
  if (!fitAt(head, 0)) return undefined
  for (let start = head.length; start <= head.length + MAX_SKIPPED; start++) {
    if (fitAt(tail, start)) return start + tail.length
  }
}

/** A whole word weighs most. Of two with a wildcard, the one that spells out more does. */
function weightOf(token: string): number {
  const open = token.split('|').filter((choice) => choice.includes('*'))
  return token === ANY_WORDS ? 0 : open.length === 0 ? 2 : 1 + Math.min(99, ...open.map(({ length }) => length)) / 100
}

/** The words of a pattern must start the operands. Its flags may be anywhere. */
export function match(
  pattern: string,
  { operands, flags: given }: Pick<CommandLine, 'operands' | 'flags'>,
  { exact = false } = {},
): Match | undefined {
  const tokens = pattern.split(/\s+/).filter(Boolean)
  const length = lengthOf(
    tokens.filter((token) => !isFlag(token)),
    operands,
  )
  if (length === undefined) return undefined
  const wanted = tokens.filter(isFlag)
  const flags = wanted.flatMap((token) => findFlag(token, given, exact) ?? [])
  if (flags.length < wanted.length) return undefined
  const weights = tokens.map(weightOf)
  return { words: operands.slice(0, length), flags, specificity: weights.reduce((sum, weight) => sum + weight, 0) }
}

/** The command that another one runs. */
export interface Inner {
  /** The operands that led to it. */
  words: Operand[]
  /** Where it may start, likeliest first. A flag that is not known may have taken the first of these words. */
  candidates: string[][]
  script?: string
}

/** Matches a pattern that ends in `COMMAND`, `-- COMMAND`, `SCRIPT` or `--flag SCRIPT`. */
export function matchInner(pattern: string, line: CommandLine): Inner | undefined {
  const { args, operands, dashes } = line
  const [, start = '', ending] = /^(.*?)\s*((?:-- )?COMMAND|SCRIPT)$/.exec(pattern) ?? []
  const found = ending === undefined ? undefined : match(start, line, { exact: true })
  if (!found) return undefined
  const { words, flags } = found
  const rest = operands.slice(words.length)
  // A flag that comes after the inner program is that program's own.
  if (flags.some(({ at }) => rest.some((operand) => !operand.after && operand.at < at && ending !== '-- COMMAND')))
    return undefined
  if (ending === 'SCRIPT' && flags.length > 0) return { words, candidates: [], script: flags.at(-1)?.value }

  const afterDashes = dashes === undefined ? [] : [args.slice(dashes + 1)]
  const certain = rest.findIndex(({ after }) => !after)
  const before = (certain === -1 ? rest : rest.slice(0, certain + 1)).map(({ at }) => args.slice(at))
  const possible = ending === '-- COMMAND' ? afterDashes : certain === -1 ? [...afterDashes, ...before] : before
  const candidates = possible.filter((argv) => argv.length > 0)
  if (candidates.length === 0) return undefined
  return ending === 'SCRIPT' ? { words, candidates: [], script: candidates[0]?.join(' ') } : { words, candidates }
}
