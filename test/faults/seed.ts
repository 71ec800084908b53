import fc from 'fast-check'
import { LONG } from '../long.ts'

export const SEED = Number(process.env.BELAY_TEST_SEED ?? 10)

const ASKED = process.env.BELAY_TEST_RUNS ?? (LONG ? 40 : undefined)

/** The number of kills in each phase. Each takes a process, so the quick run has only a sample. */
export const KILLS = Number(ASKED ?? 2)

/** All other counts grow with the kills that are asked for, and are those of the quick run at this many. */
const QUICK = 7
const RUNS = Number(ASKED ?? QUICK)

/** How often to try something that the quick run tries `quick` times. */
export function runs(quick: number): number {
  return Math.ceil((quick * RUNS) / QUICK)
}

/** Checks a property, and reports the seed and the smallest input that it fails for. */
export function forAll<T>(inputs: fc.Arbitrary<T>, quick: number, holds: (input: T) => Promise<void>): Promise<void> {
  return fc.assert(fc.asyncProperty(inputs, holds), { seed: SEED, numRuns: runs(quick), includeErrorInReport: true })
}

/** No test here is timed. This only ends one that hangs. */
export const PATIENCE = { timeout: runs(300_000) }

/** What a fault of Belay's own sounds like, as against a refusal of bad input. */
export const CRASH =
  /Cannot read prop|Cannot destructure|Cannot use 'in'|Cannot convert|is not a function|is not iterable|call stack|BELAY_DEBUG|guard failed|failed to read|must be of type|ERR_[A-Z]/

const pathsIn = (value) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])])
    : []
const replaced = (value, [key, ...rest], put) =>
  Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: rest.length ? replaced(value[key], rest, put) : put })

/** A sample with one of its values, at any depth, replaced by one of `others`. */
export function reshaped(sample: object, others: fc.Arbitrary<unknown>): fc.Arbitrary<object> {
  return fc.tuple(fc.constantFrom(...pathsIn(sample)), others).map(([path, put]) => replaced(sample, path, put))
}

/** A sample with pieces of it cut out, repeated, or replaced by one of `pieces`. */
export function mutated(samples: string[], pieces: string[]): fc.Arbitrary<string> {
  const edit = fc.record({
    at: fc.nat(9999),
    cut: fc.constantFrom(0, 0, 1, 1, 3, 12),
    put: fc.constantFrom('', undefined, ...pieces),
  })
  return fc.tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 4 })).map(([sample, edits]) =>
    edits.reduce((text, { at, cut, put }) => {
      const start = at % (text.length + 1)
      return text.slice(0, start) + (put ?? text.slice(start, start + 20)) + text.slice(start + cut)
    }, sample),
  )
}
