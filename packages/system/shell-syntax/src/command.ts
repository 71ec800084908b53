import type { Assignment, Command, Function as FunctionNode } from 'unbash'
import { hole } from './holes.ts'
import type { Input, Reading } from './reading.ts'
import { followRedirections } from './redirections.ts'
import { either, joined, mapStates, type Outcome, type State } from './state.ts'
import { Expander } from './words.ts'
import { whyUnreadable, ZSH } from './zsh.ts'

export function followCommand(reading: Reading, node: Command, state: State, input: Input): Outcome {
  const words = new Expander(reading, state)
  const fields = node.name ? words.choices(node.name) : []
  // Array, indexed and appending assignments cannot be passed to `declare` as one word, so they are applied after it.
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
  const lines = commandLines(fields)
  const doubt = state.has(ZSH) && !state.function(lines[0]?.[0] ?? '') && whyUnreadable(node, lines[0] ?? [])
  if (doubt) reading.unreadable(doubt)
  const outcome = joined(lines.map((argv) => start(reading, argv, words.state, redirected.input)))
  reading.add(redirected.effects)

  const temporary = fields.length > 0 ? assignments.map(({ name }) => name) : []
  const { ok, failed, printed } = mapStates(outcome, (after) => {
    const later = new Expander(reading, after.restore(temporary, before))
    for (const array of arrays) assign(later, array, false)
    return later.state
  })
  // A redirection that fails keeps the command from running.
  const skipped = redirected.effects.length > 0 ? [before] : []
  return { ok, failed: [...failed, ...skipped], printed: redirected.stdoutRedirected ? undefined : printed }
}

/** Every possible glob expansion is followed, because the last word decides what `cp` overwrites. */
function commandLines(fields: readonly string[][][]): string[][] {
  const length = fields.reduce((most, choices) => Math.max(most, choices.length), 1)
  const lines = Array.from({ length }, (_, way) => fields.flatMap((choices) => choices[way] ?? choices[0] ?? []))
  return length === 1 ? lines : [...new Map(lines.map((argv) => [JSON.stringify(argv), argv])).values()]
}

function start(reading: Reading, argv: string[], state: State, input: Input): Outcome {
  const [name, ...args] = argv
  if (name === undefined) return either(state)
  const body = state.function(name)
  return body ? call(reading, body, args, state, input) : reading.walk.program(reading, argv, state, input)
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
