import type { Effect, Footprint } from '@belay/hooks'
import type { ParsedScript, SyntaxNode } from 'unbash'
import { Disk } from './disk.ts'
import { hole } from './holes.ts'
import { Budget } from './limits.ts'
import type { Outcome, State } from './state.ts'

/** A command's standard input as text, which may have holes. Undefined if it is a file or absent. */
export type Input = string | undefined

export const UNKNOWN_INPUT = hole('text', 'its input')

/** The walker's entry points. They are passed in, so that the modules it calls need not import it. */
export interface Walker {
  node(reading: Reading, node: SyntaxNode, state: State, input: Input): Outcome
  source(reading: Reading, source: string, state: State, input: Input): Outcome
  program(reading: Reading, argv: readonly string[], state: State, input: Input): Outcome
}

/** The context for analysing one command, with the effects found so far. */
export class Reading {
  readonly budget = new Budget()
  readonly disk = new Disk(this.budget)
  /** For each loop, function and shell around this point: the states that jumped out of it. */
  jumps: { kind: 'loop' | 'function' | 'shell'; states: State[]; locals: string[] }[] = []
  /** Scripts that the current shell runs when it ends. */
  traps: string[] = []
  /** Whether an exit status is being tested, which suspends `set -e`. */
  testing = false
  private readonly groups: Effect[][] = []

  constructor(readonly walk: Walker) {}

  /** Adds one command's effects as a group. The caller may append to the array afterwards. */
  add(effects: Effect[]): void {
    this.groups.push(effects)
  }

  /** Takes the groups that `work` adds out again, and returns them. */
  apart(work: () => void): Effect[][] {
    const { length } = this.groups
    work()
    return this.groups.splice(length)
  }

  /** Notes a part of the command that cannot be analysed, and so may do anything. */
  unreadable(reason: string): void {
    this.disk.noteUnknown()
    this.add([{ kind: 'unknown', reason, destructive: true }])
  }

  /** Returns a word that stands for all that was not followed. */
  beyondLimit(reason: string, label: string): string {
    this.unreadable(`it is too complex to follow: ${reason}`)
    return hole('words', label)
  }

  /** Follows `work` in a shell of its own, whose jumps and traps stay inside it. */
  subshell(work: () => Outcome): Outcome {
    const { jumps, traps } = this
    const exits: State[] = []
    this.jumps = [{ kind: 'shell', states: exits, locals: [] }]
    this.traps = []
    const outcome = work()
    for (const trap of new Set(this.traps)) {
      for (const state of new Set([...outcome.ok, ...outcome.failed, ...exits])) {
        this.walk.source(this, trap, state, undefined)
      }
    }
    Object.assign(this, { jumps, traps })
    return outcome
  }

  tested<T>(work: () => T): T {
    const { testing } = this
    this.testing = true
    const result = work()
    this.testing = testing
    return result
  }

  /** Follows a substitution, and returns its output if that can be told. */
  capture(script: ParsedScript | undefined, state: State): string | undefined {
    if (!script) return void this.unreadable('it has a substitution that cannot be read')
    return this.subshell(() => this.tested(() => this.walk.node(this, script, state, UNKNOWN_INPUT))).printed
  }

  /** A command that was followed twice, in a loop or on two branches, is listed once. */
  footprint(): Footprint {
    const once = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()]
    return once(this.groups.map(once)).flat()
  }
}
