// What one rule says of one command.
import { normalize } from 'node:path'
import { isKnown } from '@belay/shell-syntax'
import { type CommandLine, certainOperands, isPlain, type Operand, splitArguments } from './command-line.ts'
import { type Inner, type Match, match, matchInner } from './pattern.ts'
import { type CommandRule, type Statements, VERDICTS, type Verdict } from './rule.ts'
import type { Listing } from './rule-book.ts'
import { onlyRead } from './statements.ts'
import { findVerb, verbIn } from './verbs.ts'

export interface Classified {
  verdict: Verdict
  /** The subcommand, which a grant is for. */
  words: string[]
  inner?: Inner & { elsewhere: boolean }
  /** The destination of a download. */
  destination?: string
}

/** What a command is given besides its arguments. */
export interface Sources {
  input?: string
  /** The text of a file, or nothing if that is not known. */
  text(file: string): string
}

/** The longest subcommand that is looked for. */
const MAX_WORDS = 6

const gravity = ({ verdict }: Classified): number => VERDICTS.indexOf(verdict)
const gravest = (found: readonly Classified[]): Classified | undefined =>
  found.toSorted((a, b) => gravity(b) - gravity(a))[0]
const isGraver = (flag: string): boolean =>
  verbIn(flag)?.effect === 'destroys' || /^--(all|volumes|accept-data-loss)$/.test(flag)
const wordsOf = (operands: readonly Operand[]): string[] => operands.map(({ word }) => word)

/** Undefined if the rule is for another subcommand, or says nothing of this command. */
export function classify(
  { rule, subcommand }: Listing,
  args: readonly string[],
  sources: Sources,
): Classified | undefined {
  const { flags = [], files = [] } = rule.statements ?? {}
  const whole = splitArguments(args, [...(rule.valueFlags ?? []), ...flags, ...files])
  const last = [whole.operands, certainOperands(whole)]
    .find((operands) => subcommand.every((word, index) => normalize(operands[index]?.word ?? '') === normalize(word)))
    ?.slice(0, subcommand.length)
  if (!last) return undefined
  const line = { ...whole, operands: whole.operands.filter(({ at }) => at > (last.at(-1)?.at ?? -1)) }
  const found = runsAnother(rule, line) ?? asksForHelp(rule, line) ?? actsItself(rule, line, sources)
  if (!found) return undefined
  // A yes to `db push` is none to `db push --force-reset`.
  const graver =
    found.verdict === 'changes' && found.words.length > 0 ? line.flags.map(({ name }) => name).filter(isGraver) : []
  return { ...found, words: [...subcommand, ...found.words, ...graver.filter((flag) => !found.words.includes(flag))] }
}

function runsAnother(rule: CommandRule, line: CommandLine): Classified | undefined {
  const listed = byPatterns(rule, line)
  for (const [patterns = [], elsewhere] of [[rule.runs, false] as const, [rule.runsElsewhere, true] as const]) {
    for (const pattern of patterns) {
      const inner = matchInner(pattern, line) ?? matchInner(pattern, { ...line, operands: certainOperands(line) })
      // In `mise install`, `install` is the program's own subcommand and no other program.
      if (!inner || (listed && listed.words.length > inner.words.length && !inner.script)) continue
      const verdict = listed?.verdict ?? (elsewhere ? 'reads' : 'local')
      return { verdict, words: wordsOf(inner.words), inner: { ...inner, elsewhere } }
    }
  }
}

function asksForHelp(rule: CommandRule, { args, operands, flags }: CommandLine): Classified | undefined {
  const only = args.length === 1 ? (args[0] ?? '') : ''
  // To a program without subcommands, such as `shutdown` or `dropdb`, `-h` and `help` may mean anything.
  const hasSubcommands =
    rule.otherwise !== 'changes' ||
    [rule.looks, rule.local, rule.reads].some((patterns) => patterns?.some((pattern) => /^\w/.test(pattern)))
  const wantsShortHelp = args.at(-1) === '-h' && !rule.valueFlags?.includes('-h')
  const asks =
    flags.some(({ name }) => name === '--help' || name === '-help') ||
    /^--?version$/.test(only) ||
    (hasSubcommands && (wantsShortHelp || operands[0]?.word === 'help' || /^-[vV?]$/.test(only)))
  return asks ? { verdict: 'looks', words: [] } : undefined
}

function actsItself(rule: CommandRule, line: CommandLine, sources: Sources): Classified | undefined {
  const stated = byStatements(rule.statements, line, sources)
  const found =
    (stated && gravest([stated, ...[byPatterns(rule, line) ?? []].flat()])) ??
    byCopy(rule, line) ??
    (rule.tasks && line.operands.length > 1 ? byTasks(rule, line) : (byPatterns(rule, line) ?? byDefault(rule, line)))
  if (found?.verdict !== 'changes' && found?.destination === undefined) return found
  const isDry = rule.dryRun?.some((pattern) => match(pattern, line, { exact: true }))
  return isDry ? { verdict: (rule.risk ?? 'remote') === 'remote' ? 'reads' : 'local', words: found.words } : found
}

function byStatements(statements: Statements | undefined, line: CommandLine, sources: Sources): Classified | undefined {
  if (!statements) return undefined
  const { language, flags = [], files = [], fromOperand } = statements
  const valuesOf = (names: string[]): string[] =>
    line.flags.flatMap(({ name, value = '' }) => (names.includes(name) ? value : []))
  const operands = fromOperand ? wordsOf(line.operands.slice(fromOperand - 1)) : []
  // A command of Redis is made of all the operands, and its name is the subcommand.
  const isRedis = language === 'redis' && operands.length > 0
  const given = [
    ...valuesOf(flags),
    ...valuesOf(files).map(sources.text),
    ...(isRedis ? operands.slice(0, 2).join(' ').split('\n', 1) : operands),
  ]
  const texts = given.length > 0 || sources.input === undefined ? given : [sources.input]
  if (texts.length === 0) return undefined
  // A key that is not known does not change what a command does.
  const known = isRedis ? texts.map((text) => text.replace(/ .*\0.*/s, '')) : texts
  return {
    verdict: onlyRead(language, known) ? 'reads' : 'changes',
    words: isRedis ? [operands[0]?.toLowerCase() ?? ''] : [],
  }
}

function byCopy({ copies = [] }: CommandRule, line: CommandLine): Classified | undefined {
  const found = copies.map((pattern) => match(pattern, line)).find(Boolean)
  if (!found) return undefined
  const isRemote = ({ word }: Operand): boolean => /^[^/]*:|^[\w-]+\/[^/]+:/.test(word) || !isKnown(word)
  const [source, destination, ...others] = line.operands.slice(found.words.length)
  const words = wordsOf(found.words)
  const isDownload = source && destination && !destination.after && ![destination, ...others].some(isRemote)
  return isDownload && others.every(({ after }) => after)
    ? { verdict: 'reads', words, destination: destination.word }
    : { verdict: 'changes', words }
}

function byTasks(rule: CommandRule, line: CommandLine): Classified | undefined {
  const each = line.operands.flatMap((operand) => {
    const alone = { ...line, operands: [operand] }
    return byPatterns(rule, alone) ?? byDefault(rule, alone) ?? []
  })
  const worst = gravest(each)
  const words = each.filter(({ verdict }) => verdict === worst?.verdict).flatMap(({ words }) => words)
  return worst && { ...worst, words: [...new Set(words)] }
}

/** A flag that is not known may or may not take the next word, so both readings are tried, and the graver one counts. */
function byPatterns(rule: CommandRule, line: CommandLine): Classified | undefined {
  const readings = [line.operands, certainOperands(line)].flatMap((operands): Classified[] => {
    const matches = VERDICTS.toReversed().flatMap((verdict) =>
      (rule[verdict] ?? []).flatMap((pattern) => {
        const found = match(pattern, { operands, flags: line.flags })
        return found ? { ...found, verdict } : []
      }),
    )
    const [best] = matches.sort((a, b) => b.specificity - a.specificity)
    if (!best) return []
    const verdict = best.verdict === 'reads' && goesOnToChange(best, operands) ? 'changes' : best.verdict
    return [{ verdict, words: subcommandOf({ ...best, verdict }, operands) }]
  })
  return gravest(readings)
}

/** A group such as `pulumi stack` reads when it is given alone, and not with a verb of its own after it. */
function goesOnToChange({ words }: Match, operands: readonly Operand[]): boolean {
  const [last, next] = [words.at(-1), operands[words.length]]
  const verb =
    last && next && !next.after && /^[a-z]+$/.test(next.word) && !verbIn(last.word) ? verbIn(next.word) : undefined
  return verb !== undefined && verb.effect !== 'reads' && !verb.isAlsoNoun
}

/** A pattern may name a whole group, such as `migrate`. A grant is for `migrate reset` alone. */
function subcommandOf({ words, flags, verdict }: Match & { verdict: Verdict }, operands: readonly Operand[]): string[] {
  const leading = leadingWords(operands)
  const length = Math.max(
    words.length,
    verdict === 'changes' && words.length > 0 ? (findVerb(leading)?.length ?? 0) : 0,
  )
  const next = leading
    .slice(length, length + 1)
    .filter((word) => verdict === 'changes' && length > 0 && findVerb([word])?.effect === 'destroys')
  // Flags alone leave the grant to the whole command.
  return length === 0 ? [] : [...wordsOf(operands.slice(0, length)), ...next, ...flags.map(({ name }) => name)]
}

function leadingWords(operands: readonly Operand[]): string[] {
  const words = wordsOf(operands.slice(0, MAX_WORDS))
  const end = words.findIndex((word) => !isPlain(word))
  return end === -1 ? words : words.slice(0, end)
}

function byDefault({ otherwise, alone, changes = [] }: CommandRule, line: CommandLine): Classified | undefined {
  const [first] = line.operands
  if (!first && line.dashes === undefined) {
    const verdict = alone ?? (otherwise === 'verbs' ? 'local' : otherwise)
    return verdict && { verdict, words: [] }
  }
  if (first && !first.after && !isKnown(first.word) && changes.length > 0) return { verdict: 'changes', words: [] }
  if (otherwise !== 'verbs') return otherwise && { verdict: otherwise, words: [] }
  const leading = leadingWords(certainOperands(line))
  const verb = findVerb(leading)
  return { verdict: verb?.effect === 'reads' ? 'reads' : 'changes', words: leading.slice(0, verb?.length) }
}
