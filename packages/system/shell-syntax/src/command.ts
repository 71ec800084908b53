import type { Assignment, Command, Function as FunctionNode } from 'unbash'
import { hole, isKnown, shown } from './holes.ts'
import { identify } from './programs/index.ts'
import type { Input, Reading } from './reading.ts'
import { followRedirections } from './redirections.ts'
import { Run } from './run.ts'
import { either, joined, mapStates, type Outcome, type State } from './state.ts'
import { Expander } from './words.ts'

/** Variables that change which code a program runs, or give it flags that the command does not show. */
const LOADS_CODE = new RegExp(
  '^(PATH|LD_\\w+|DYLD_\\w+|BASH_ENV|ENV|BASH_FUNC.*|SHELLOPTS|PS4|GCONV_PATH|NODE_OPTIONS|PERL5OPT|\\w*PAGER|LESS\\w*' +
    '|TAR_OPTIONS|GREP_OPTIONS|RIPGREP_CONFIG_PATH|POSIXLY_CORRECT|UNZIP|ZIPOPT|CURL_HOME|WGETRC|RSYNC_RSH)$',
)

export function followCommand(reading: Reading, node: Command, state: State, input: Input): Outcome {
  const words = new Expander(reading, state)
  const fields = node.name ? words.choices(node.name) : []
  // What `declare` cannot be given as one plain word is assigned after it.
  const arrays: Assignment[] = []
  for (const arg of node.args) {
    if (arg.type !== 'Assignment') fields.push(...words.choices(arg))
    else if (arg.value.type === 'Word' && !arg.index && !arg.append) {
      fields.push([[`${arg.name}=${words.text(arg.value)}`]])
    } else {
      fields.push([[arg.name]])
      arrays.push(arg)
    }
  }
  const redirected = followRedirections(reading, words, node.redirects, input)
  const before = words.state
  const assignments = node.prefix.filter((item) => item.type === 'Assignment')
  for (const assignment of assignments) assign(words, assignment, fields.length > 0)
  const outcome = joined(commandLines(fields).map((argv) => start(reading, argv, words.state, redirected.input)))
  reading.add(redirected.effects)

  const temporary = fields.length > 0 ? assignments.map(({ name }) => name) : []
  const { ok, failed, printed } = mapStates(outcome, (after) => {
    const later = new Expander(reading, after.restore(temporary, before))
    for (const array of arrays) assign(later, array, false)
    return later.state
  })
  // A redirection that fails keeps the command from running.
  const skipped = redirected.effects.length > 0 ? [before] : []
  return { ok, failed: [...failed, ...skipped], printed: redirected.diverted ? undefined : printed }
}

/** Which word comes last decides what `cp` overwrites, so each way that the globs may turn out is followed. */
function commandLines(fields: readonly string[][][]): string[][] {
  const length = fields.reduce((most, choices) => Math.max(most, choices.length), 1)
  const lines = Array.from({ length }, (_, way) => fields.flatMap((choices) => choices[way] ?? choices[0] ?? []))
  return length === 1 ? lines : [...new Map(lines.map((argv) => [JSON.stringify(argv), argv])).values()]
}

function start(reading: Reading, argv: string[], state: State, input: Input): Outcome {
  const [name, ...args] = argv
  if (name === undefined) return either(state)
  const body = state.function(name)
  return body ? call(reading, body, args, state, input) : followProgram(reading, argv, state, input)
}

function assign(words: Expander, { name, value, append, index }: Assignment, exported: boolean): void {
  const list = value.type === 'ArrayValue'
  let values = list ? value.elements.flatMap((word) => words.fields(word)) : [words.text(value)]
  words.reading.budget.spend(values.length / 10)
  if (index) words.scan(index)
  const old = words.state.values(name) ?? [hole(list ? 'words' : 'text', `$${name}`)]
  if (append) values = list ? [...old, ...values] : [(old[0] ?? '') + values[0], ...old.slice(1)]
  if (index || (list && value.elements.some(({ text }) => text.startsWith('[')))) values = [hole('words', `$${name}`)]
  words.state = words.state.set(name, values, exported)
}

function call(reading: Reading, { body }: FunctionNode, args: string[], state: State, input: Input): Outcome {
  const frame = { kind: 'function' as const, states: [], locals: ['@'] }
  reading.jumps.push(frame)
  const outcome = reading.budget.call(() => reading.walk.node(reading, body, state.set('@', args), input))
  reading.jumps.pop()
  return mapStates(joined([outcome, either(...frame.states)]), (after) => after.restore(frame.locals, state))
}

/** Follows a builtin or a program, given its expanded words. */
export function followProgram(reading: Reading, argv: readonly string[], state: State, input: Input): Outcome {
  return reading.budget.nested(() => {
    const found = identify(argv)
    const run = new Run(reading, argv, found, state, input)
    if (!isKnown(argv[0] ?? '')) {
      run.unreadable(`the name of the program, ${shown(argv[0] ?? '')}, is not known until the command runs`)
      return run.outcome
    }
    if (found.foreign) run.unknown()
    for (const [name, value] of found.builtin ? [] : state.exports()) {
      if (!LOADS_CODE.test(name) || value === '' || (name.endsWith('PAGER') && value === 'cat')) continue
      reading.add([{ kind: 'unknown', reason: `it sets ${name}, which can change what a program runs` }])
    }
    found.rule(run)
    return found.builtin ? run.outcome : { ...either(state), printed: run.outcome.printed }
  })
}
