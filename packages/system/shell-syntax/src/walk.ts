import { type AndOr, type Case, type For, type If, type Pipeline, parse, type Statement, type SyntaxNode } from 'unbash'
import { followCommand } from './command.ts'
import { asSource, hole, isKnown } from './holes.ts'
import { InputLimitError, LIMITS, TOO_DEEP } from './limits.ts'
import { type Input, type Reading, UNKNOWN_INPUT, type Walker } from './reading.ts'
import { followRedirections } from './redirections.ts'
import { distinct, either, joined, type Outcome, type State, statesOf } from './state.ts'
import { Expander } from './words.ts'
import { ZSH } from './zsh.ts'

type States = readonly State[]

export const walker: Omit<Walker, 'program'> = {
  node: follow,
  source(reading, source, state, input) {
    const text = reading.budget.spendOnText(isKnown(source) ? source : asSource(source))
    return follow(reading, parse(text), state, input)
  },
}

function follow(reading: Reading, node: SyntaxNode, state: State, input: Input): Outcome {
  return reading.budget.nested(() => step(reading, node, state, input))
}

function followAll(reading: Reading, node: SyntaxNode, states: States, input: Input): Outcome {
  return joined(states.map((state) => follow(reading, node, state, input)))
}

/** Code that looks unreachable is still analysed, from `otherwise`, but does not affect later states. */
function branch(reading: Reading, node: SyntaxNode, states: States, otherwise: States, input: Input): Outcome {
  const outcome = followAll(reading, node, states.length > 0 ? states : otherwise, input)
  return states.length > 0 ? outcome : either()
}

/** The parser has a nesting limit of its own, and a command past that may well be valid. */
function describeSyntaxError(message: string): string {
  if (message.includes('nesting depth')) throw new InputLimitError(TOO_DEEP)
  return `it is not valid bash: ${message}`
}

function step(reading: Reading, node: SyntaxNode, state: State, input: Input): Outcome {
  switch (node.type) {
    case 'Script':
      if (node.errors?.[0]) reading.unreadable(describeSyntaxError(node.errors[0].message))
      return sequence(reading, node.commands, state, input)
    case 'CompoundList':
      return sequence(reading, node.commands, state, input)
    case 'Statement':
      return node.background
        ? inSubshell(reading, node.command, state, input)
        : follow(reading, node.command, state, input)
    case 'Command':
      return followCommand(reading, node, state, input)
    case 'Redirected': {
      const words = new Expander(reading, state)
      const redirected = followRedirections(reading, words, node.redirects, input)
      const { ok, failed } = follow(reading, node.command, words.state, redirected.input)
      reading.add(redirected.effects)
      return { ok, failed: distinct([...failed, state]) }
    }
    case 'Pipeline':
      return pipeline(reading, node, state, input)
    case 'AndOr':
      return andOr(reading, node, state, input)
    case 'If':
      return conditional(reading, node, state, input)
    case 'Case':
      return cases(reading, node, state, input)
    case 'For':
      return forLoop(reading, node, state, input)
    case 'Select': {
      const words = new Expander(reading, state)
      for (const word of node.wordlist ?? []) words.scan(word)
      return repeat(reading, words.state.forget(node.name.value), (from) => follow(reading, node.body, from, input))
    }
    case 'While':
      return repeat(reading, state, (from) => {
        const tested = statesOf(reading.tested(() => follow(reading, node.clause, from, input)))
        return joined([either(...tested), branch(reading, node.body, tested, [from], input)])
      })
    case 'ArithmeticFor': {
      const words = new Expander(reading, state)
      for (const part of [node.initialize, node.test, node.update]) if (part) words.scan(part)
      return repeat(reading, words.state, (from) => follow(reading, node.body, from, input))
    }
    case 'Subshell':
    case 'Coproc':
      return inSubshell(reading, node.body, state, input)
    case 'BraceGroup':
      return follow(reading, node.body, state, input)
    case 'Function':
      return { ok: [state.define(node.name.value, node)], failed: [] }
    default: {
      const words = new Expander(reading, state)
      words.scan(node)
      return either(words.state)
    }
  }
}

/** A subshell's changes to the cwd and to variables are discarded. */
function inSubshell(reading: Reading, node: SyntaxNode, state: State, input: Input): Outcome {
  const { printed } = reading.subshell(() => follow(reading, node, state, input))
  return { ...either(state), printed }
}

function sequence(reading: Reading, statements: readonly Statement[], state: State, input: Input): Outcome {
  let outcome: Outcome = { ok: [state], failed: [] }
  let reached: States = [state]
  for (const statement of statements) {
    const states = statesOf(outcome)
    outcome = branch(reading, statement, states, reached, input)
    if (states.length > 0) reached = states
    if (statement.command.type === 'Command' && !reading.testing) {
      outcome = { ...outcome, failed: outcome.failed.filter((failed) => !failed.has('errexit')) }
    }
  }
  return statements.length === 1 ? outcome : { ok: outcome.ok, failed: outcome.failed }
}

function pipeline(reading: Reading, node: Pipeline, state: State, input: Input): Outcome {
  const [first] = node.commands
  if (first && node.commands.length === 1) {
    const { ok, failed } = reading.tested(() => follow(reading, first, state, input))
    const negations = node.prefixes.filter(({ type }) => type === 'Negation').length
    return negations % 2 ? { ok: failed, failed: ok } : { ok, failed }
  }
  let printed: string | undefined
  for (const command of node.commands) {
    const given = command === first ? input : (printed ?? UNKNOWN_INPUT)
    if (state.has(ZSH) && command === node.commands.at(-1)) {
      // zsh runs the last command in the shell itself, so a `cd` there lasts.
      const last = reading.tested(() => follow(reading, command, state, given))
      return { ...either(...distinct([state, ...statesOf(last)])), printed: last.printed }
    }
    printed = inSubshell(reading, command, state, given).printed
  }
  return { ...either(state), printed }
}

function andOr(reading: Reading, node: AndOr, state: State, input: Input): Outcome {
  let outcome: Outcome = { ok: [state], failed: [] }
  for (const [index, command] of node.commands.entries()) {
    const { ok, failed } = outcome
    const or = node.operators[index - 1] === '||'
    const otherwise = [...ok, ...failed, state].slice(0, 1)
    const next = reading.tested(() => branch(reading, command, or ? failed : ok, otherwise, input))
    outcome = joined([next, or ? { ok, failed: [] } : { ok: [], failed }])
  }
  return outcome
}

function conditional(reading: Reading, node: If, state: State, input: Input): Outcome {
  const outcomes: Outcome[] = []
  let remaining: States = [state]
  for (const { clause, then } of [node, ...node.elif]) {
    const tested = reading.tested(() => branch(reading, clause, remaining, [state], input))
    outcomes.push(branch(reading, then, tested.ok, [state], input))
    remaining = tested.failed
  }
  return joined([...outcomes, node.else ? branch(reading, node.else, remaining, [state], input) : either(...remaining)])
}

function cases(reading: Reading, node: Case, state: State, input: Input): Outcome {
  const words = new Expander(reading, state)
  for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) words.scan(word)
  const outcomes = [either(words.state)]
  let carried: States = []
  for (const { body, terminator } of node.items) {
    const outcome = followAll(reading, body, distinct([words.state, ...carried]), input)
    if (terminator !== ';;') carried = [...carried, ...statesOf(outcome)]
    outcomes.push(outcome)
  }
  return joined(outcomes)
}

/** One iteration of a loop. `break` and `continue` are not told apart: each may exit or repeat. */
function round(reading: Reading, body: () => Outcome): { next: State[]; jumped: State[] } {
  const jumped: State[] = []
  reading.jumps.push({ kind: 'loop', states: jumped, locals: [] })
  const outcome = body()
  reading.jumps.pop()
  return { next: distinct([...statesOf(outcome), ...jumped]), jumped }
}

/** Follows a loop to a fixed point, where another iteration changes neither the state nor the disk. */
function repeat(reading: Reading, state: State, body: (from: State) => Outcome): Outcome {
  for (let from = state; ; ) {
    const { version } = reading.disk
    const widened = round(reading, () => body(from)).next.reduce((a, b) => (a.equals(b) ? a : a.merge(b)), from)
    if (widened.equals(from) && reading.disk.version === version) return either(from)
    from = widened
  }
}

function forLoop(reading: Reading, node: For, state: State, input: Input): Outcome {
  const words = new Expander(reading, state)
  let items = node.wordlist?.flatMap((word) => words.fields(word)) ?? state.values('@') ?? [hole('words', '$@')]
  if (items.length > LIMITS.rounds) {
    items = [reading.beyondLimit(`a loop has over ${LIMITS.rounds} rounds`, `$${node.name.value}`)]
  }
  const body = (from: State, item: string): Outcome =>
    follow(reading, node.body, from.set(node.name.value, [item]), input)
  const left: State[] = []
  let states: States = [words.state]
  for (const item of items) {
    const rounds = (from: State): Outcome =>
      isKnown(item) ? body(from, item) : repeat(reading, from, (again) => body(again, item))
    // Set the loop variable first, so that states which differ only in the previous item are merged.
    const starts = distinct(states.map((from) => (isKnown(item) ? from.set(node.name.value, [item]) : from)))
    const { next, jumped } = round(reading, () => joined(starts.map(rounds)))
    left.push(...jumped)
    states = next
  }
  if (items.length === 0) body(words.state, hole('number', `$${node.name.value}`))
  return either(...distinct([...states, ...left]))
}
