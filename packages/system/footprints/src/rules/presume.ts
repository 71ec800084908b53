// What the words of a command suggest, when no rule knows its program.

import { basename } from 'node:path'
import type { Effect } from '@belay/hooks'
import type { Run } from '../run.ts'
import { isPlain, type Operand, splitArguments } from './command-line.ts'
import { piecesOf, verbIn } from './verbs.ts'

/** How deep a subcommand is looked for. */
const MAX_WORDS = 4

/** Flags that take no value in any program, so that the word after one is still a subcommand. */
const SWITCH = /^(-[yqv]+|--(force|yes|quiet|silent|verbose|debug|json|all|prod(uction)?|no-[\w-]+))$/
/** The word after one of these is a filter, a name or a message. */
const TAKES_TEXT =
  /^(-[ektgmnsr]|--?\w*(grep|filter|name|message|test|run|match|pattern|tag|title|label|only|skip|mode|type|action)\S*)$/i
const DESTROYING_FLAG = /^--(delete|destroy|purge|wipe|erase|drop)(-all)?$/
const HARMLESS_FLAG = /^(--help|-h|--version|--dry-?run|--noop|--what-?if|--pretend)$/

/** What follows one of these is a filter, a name or a message. */
const ENDS_SUBCOMMAND =
  /^(tests?|spec|e2e|bench|lint|build|compile|check|format|fmt|gen|generate|make|scaffold|grep|search|man|docs?|commit|say|ask|note|init|watch|serve)$/
/** Losing one of these loses nothing. */
const REBUILDABLE =
  /^(caches?|builds?|dist|outputs?|artifacts|te?mp|coverage|deps|dependency|dependencies|packages?|modules|plugins?|imports|unused|generated|comments|console|css)$/
/** These are mild for a build, and destructive for data. */
const REPLACING = /^(clean|cleanup|empty|restore)$/
const DATA = /data$|^(dbs?|databases?|index(es)?|tables?|queues?|buckets?|volumes?|users|records|backups?|snapshots?)$/
const PACKAGE_MANAGER = /(pm|pkg|pack(age)?s?|deps)$/
const TEST_RUNNER = /(tests?|spec|lint|grep)($|[-_.])|^(ag|ack)$/

function subcommandOf(operands: readonly Operand[]): string[] {
  // After any other flag, a destructive verb counts if it has an object.
  const isWord = ({ word, after, at }: Operand, index: number): boolean =>
    !after ||
    SWITCH.test(after) ||
    (!TAKES_TEXT.test(after) && verbIn(word)?.effect === 'destroys' && operands[index + 1]?.at === at + 1)
  const words = operands.filter(isWord).map(({ word }) => word)
  const end = words.findIndex((word) => !isPlain(word))
  return words.slice(0, Math.min(MAX_WORDS, end === -1 ? words.length : end))
}

/** How many of the words lead up to and include a destructive verb, if the first verb is one. */
function lengthToVerb(run: Run, words: readonly string[]): number | undefined {
  for (const [index, word] of words.entries()) {
    const pieces = piecesOf(word)
    const verb = verbIn(word)
    const isGroup =
      pieces.length > 1 &&
      (word.includes(':') ? verb?.effect === 'destroys' : verb === undefined || verb.isAlsoNoun === true)
    if (ENDS_SUBCOMMAND.test(pieces[0] ?? '') && !isGroup) return undefined
    if (!verb || (verb.isAlsoNoun && verb.effect !== 'destroys')) continue
    const objects = words.slice(Math.max(0, index - 1), index + 2).flatMap(piecesOf)
    const losesData = pieces.some((piece) => REPLACING.test(piece)) && objects.some((piece) => DATA.test(piece))
    if ((verb.effect !== 'destroys' && !losesData) || (index > 0 && run.exists(word))) return undefined
    // In `deploy list` and `reset status`, the second word is the verb.
    if (
      verbIn(words[index + 1] ?? '')?.effect === 'reads' &&
      piecesOf(words[index + 1] ?? '').length === 1 &&
      verb.isAlsoNoun
    )
      return undefined
    const publishes = pieces.some((piece) => /^(publish|push|deploy|unpublish|yank)$/.test(piece))
    return !publishes && objects.some((piece) => REBUILDABLE.test(piece)) ? undefined : index + 1
  }
}

/** Notes a risk if the name of a script or a task, such as `db:reset`, holds a destructive verb. */
export function presumeFromName(run: Run, name: string): void {
  if (isPlain(name) && lengthToVerb(run, [name])) run.presume(name)
}

/** `wipe-db` and `vgremove` say what they do. `ts-prune` and `remove-comments` lose nothing. */
function namesLoss(program: string): boolean {
  const isOfData = piecesOf(program).some((piece) => DATA.test(piece))
  return (
    /^[a-z]{1,4}(remove|destroy|erase)$|(^|-)(wipe|nuke|destroy)(-|$)/.test(program) ||
    (isOfData && verbIn(program)?.effect === 'destroys')
  )
}

/** Notes a risk if a destructive verb stands where a subcommand does, and follows a known command that it is given. */
export function presume(run: Run, [program = '', ...args]: readonly string[]): void {
  const name = basename(program)
  const { operands, flags, dashes } = splitArguments(args)
  const words = subcommandOf(operands)
  if (TEST_RUNNER.test(name)) return

  const runs = /^(run|exec|x|with|wrap)$/.test(words[0] ?? '')
  const starts = [
    operands[Number(runs)]?.at,
    (runs || words.length === 0) && dashes !== undefined ? dashes + 1 : undefined,
  ]
  for (const inner of starts.flatMap((at) => (at === undefined ? [] : [args.slice(at)]))) {
    if (inner.length < 2 || !run.knows(inner[0] ?? '') || verbIn(inner[0] ?? '')) continue
    // The word may only look like a program, so it is followed only to a subcommand that is known to be a risk.
    const isRisky = (effect: Effect): boolean =>
      effect.kind === 'exec' && effect.action !== undefined && /remote|history|other/.test(effect.risk?.kind ?? '')
    if (run.foresee(() => run.start(inner)).some(isRisky)) return void run.start(inner)
  }

  if (flags.some(({ name }) => HARMLESS_FLAG.test(name))) return
  if (PACKAGE_MANAGER.test(name) && /^(remove|rm|prune)$/.test(words[0] ?? '')) return
  const length = lengthToVerb(run, words)
  const flag = words.length === 0 ? flags.find(({ name }) => DESTROYING_FLAG.test(name)) : undefined
  if (length) {
    run.name(...words.slice(0, length))
    run.presume(words[length - 1] ?? '')
  } else if (flag) run.presume(flag.name)
  else if (name === program && !name.includes('.') && namesLoss(name)) run.presume(name)
}
