import type { Risk } from '@belay/hooks'
import type { Access } from '@belay/shell-syntax'
import type { FlagSpec } from './flags.ts'
import { followRule } from './rules/follow.ts'
import { presume } from './rules/presume.ts'
import type { Run } from './run.ts'

/** Says what a run of a program would do. */
export type Rule = (run: Run) => void

/** A program with subcommands. */
export interface CommandGroup {
  /** The flags that may come before the subcommand. */
  flags?: FlagSpec
  commands: Table
  /** For any other subcommand. By default it is left to the rules in `rules/`. */
  otherwise?: Rule
  /** With no subcommand. By default like any other. */
  alone?: Rule
  /** Runs first, for every subcommand. */
  before?: Rule
}

/** A key lists the names that share an entry, with spaces between them. `install|i` gives `install` an alias. */
export type Table = Readonly<Record<string, Rule | CommandGroup>>

/** Touches no file, whatever its arguments are. */
export const harmless: Rule = () => {}

export const opaque: Rule = (run) => run.unknown()

/** Follows the command by its rule in `rules/`, or else by `fallback`. */
export function byRule(fallback: Rule = opaque): Rule {
  return (run) => followRule(run, run.argv, run.names.slice(0, 1)) || fallback(run)
}

/** A program of which nothing is known. */
export const unknownProgram: Rule = byRule((run) => {
  run.rename(...run.names.slice(0, 1))
  run.unknown()
  presume(run, run.argv)
})

/** Uses the network, and runs or writes what it fetched. */
export const fetches: Rule = (run) => {
  run.network()
  run.unknown()
}

export function risky(kind: Risk['kind'], reason: string, rule: Rule = opaque): Rule {
  return (run) => {
    run.risk(kind, reason)
    rule(run)
  }
}

/** A program that does one thing to each operand, or to `fallback` if there is none. */
export function each(access: Access, spec: FlagSpec, fallback?: string): Rule {
  return (run) => {
    const { operands } = run.flags(spec, { changes: access === 'write' || access === 'delete' })
    for (const operand of operands.length === 0 && fallback ? [fallback] : operands) {
      if (access === 'read') run.read(operand)
      else run.touch(access, operand)
    }
  }
}
