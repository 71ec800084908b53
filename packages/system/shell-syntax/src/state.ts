import type { Function as FunctionNode } from 'unbash'
import { hole, isNumber } from './holes.ts'

export type Environment = Readonly<Record<string, string | undefined>>

interface Variable {
  /** No values when it is unset, several for an array. */
  values: readonly string[]
  exported: boolean
}

interface Fields {
  cwd: string
  /** What the shell started with. A name that is missing here is unknown, not empty. */
  env: Environment
  /** What the command has set since. `@` holds the positional parameters. */
  variables: ReadonlyMap<string, Variable>
  functions: ReadonlyMap<string, FunctionNode>
  options: ReadonlySet<string>
}

/** Footprints are logged and shown, so the values of these variables are never put into one. */
const SECRET = /TOKEN|SECRET|PASSW|CREDENTIAL|(^|_)(KEY|APIKEY|PASS|AUTH|DSN|PAT)(_|$)|DATABASE_URL/i
const MAX_STATES = 8

/** One possible state of the shell at some point in a command. Immutable. */
export class State {
  constructor(private readonly fields: Fields) {}

  static initial(cwd: string, env: Environment): State {
    return new State({ cwd, env, variables: new Map(), functions: new Map(), options: new Set() })
  }

  get cwd(): string {
    return this.fields.cwd
  }

  /** Undefined when nothing is known of the variable. */
  values(name: string): readonly string[] | undefined {
    const set = this.fields.variables.get(name)
    if (set) return set.values
    if (name === 'PWD') return [this.cwd]
    const { env } = this.fields
    const value = Object.hasOwn(env, name) && !SECRET.test(name) ? env[name] : undefined
    return value === undefined ? undefined : [value]
  }

  value(name: string): string | undefined {
    return this.values(name)?.[0]
  }

  /** The variables that the command has set, and that a program would see. */
  exports(): [name: string, value: string][] {
    return [...this.fields.variables].flatMap(([name, { values, exported }]) =>
      exported && values[0] !== undefined ? [[name, values[0]]] : [],
    )
  }

  function(name: string): FunctionNode | undefined {
    return this.fields.functions.get(name)
  }

  has(option: string): boolean {
    return this.fields.options.has(option)
  }

  at(cwd: string): State {
    return this.with({ cwd })
  }

  set(name: string, values: readonly string[], exported = false): State {
    const { variables, env } = this.fields
    exported ||= variables.get(name)?.exported || Object.hasOwn(env, name) || name === 'PATH' || this.has('allexport')
    return this.with({ variables: new Map(variables).set(name, { values, exported }) })
  }

  forget(name: string): State {
    return this.set(name, [hole(name === '@' ? 'words' : 'text', `$${name}`)])
  }

  /** Gives the named variables back the values that they have in `earlier`. */
  restore(names: readonly string[], earlier: State): State {
    if (names.length === 0) return this
    const variables = new Map(this.fields.variables)
    for (const name of names) {
      const old = earlier.fields.variables.get(name)
      if (old) variables.set(name, old)
      else variables.delete(name)
    }
    return this.with({ variables })
  }

  /** After code that was not read, such as a sourced file, has had the chance to set any variable. */
  forgetVariables(): State {
    const names = [...this.fields.variables.keys()]
    return names.reduce((state, name) => state.forget(name), this.with({ env: { HOME: this.fields.env.HOME } }))
  }

  define(name: string, body: FunctionNode | undefined): State {
    const functions = new Map(this.fields.functions)
    if (body) functions.set(name, body)
    else functions.delete(name)
    return this.with({ functions })
  }

  turn(option: string, on: boolean): State {
    const options = new Set(this.fields.options)
    if (on) options.add(option)
    else options.delete(option)
    return this.with({ options })
  }

  /** What a new shell inherits. */
  child(): State {
    const variables = new Map([...this.fields.variables].filter(([, { exported }]) => exported))
    const functions = this.has('export -f') ? this.fields.functions : new Map()
    return this.with({ variables, functions, options: new Set() })
  }

  equals(other: State): boolean {
    const [a, b] = [this.fields, other.fields]
    const same = <T>(x: ReadonlyMap<string, T>, y: ReadonlyMap<string, T>, equal: (p: T, q?: T) => boolean): boolean =>
      x === y || (x.size === y.size && [...x].every(([name, value]) => equal(value, y.get(name))))
    return (
      a.cwd === b.cwd &&
      a.env === b.env &&
      same(a.variables, b.variables, sameVariable) &&
      same(a.functions, b.functions, Object.is) &&
      a.options.size === b.options.size &&
      [...a.options].every((option) => b.options.has(option))
    )
  }

  /** A state that covers both. Any value in which they differ becomes unknown. */
  merge(other: State): State {
    const [a, b] = [this.fields, other.fields]
    const variables = new Map(a.variables)
    for (const name of new Set([...a.variables.keys(), ...b.variables.keys()])) {
      const [x, y] = [a.variables.get(name), b.variables.get(name)]
      if (x && sameVariable(x, y)) continue
      const counts = [x, y].every((variable) => variable?.values.length === 1 && isNumber(variable.values[0] ?? ''))
      const kind = counts ? 'number' : 'words'
      variables.set(name, { values: [hole(kind, `$${name}`)], exported: Boolean(x?.exported || y?.exported) })
    }
    return new State({
      cwd: a.cwd === b.cwd ? a.cwd : hole('text', '$PWD'),
      env: a.env === b.env ? a.env : { HOME: a.env.HOME },
      variables,
      functions: new Map([...a.functions].filter(([name, body]) => b.functions.get(name) === body)),
      options: new Set([...a.options, ...b.options].filter((name) => name !== 'errexit')),
    })
  }

  private with(changes: Partial<Fields>): State {
    return new State({ ...this.fields, ...changes })
  }
}

function sameVariable(a: Variable, b?: Variable): boolean {
  if (a === b) return true
  return (
    a.exported === b?.exported && a.values.length === b.values.length && a.values.every((v, i) => v === b.values[i])
  )
}

/** Removes duplicates. Past `MAX_STATES`, each extra state is merged into one with the same cwd if possible. */
export function distinct(states: readonly State[]): State[] {
  const kept: State[] = []
  for (const state of states) {
    if (kept.some((other) => other === state || other.equals(state))) continue
    const like = kept.findIndex((other) => other.cwd === state.cwd)
    if (kept.length < MAX_STATES) kept.push(state)
    else kept[Math.max(like, 0)] = kept[Math.max(like, 0)]?.merge(state) ?? state
  }
  return kept
}

/** The possible states of the shell after a command, by exit status. */
export interface Outcome {
  ok: readonly State[]
  failed: readonly State[]
  /** Its output, where that can be told. */
  printed?: string
}

export function either(...states: State[]): Outcome {
  return { ok: states, failed: states }
}

export function statesOf({ ok, failed }: Outcome): State[] {
  return distinct([...ok, ...failed])
}

export function joined(outcomes: readonly Outcome[]): Outcome {
  if (outcomes.length === 1 && outcomes[0]) return outcomes[0]
  return { ok: distinct(outcomes.flatMap(({ ok }) => ok)), failed: distinct(outcomes.flatMap(({ failed }) => failed)) }
}

export function mapStates(outcome: Outcome, change: (state: State) => State): Outcome {
  return { ...outcome, ok: outcome.ok.map(change), failed: outcome.failed.map(change) }
}
