export const MODES = ['advise', 'guard', 'strict'] as const
export const MEASURES = ['files', 'dependencies', 'lines'] as const

export type Mode = (typeof MODES)[number]
export type Measure = (typeof MEASURES)[number]

/** New files, new dependencies, and lines added minus lines removed. */
export type Amounts = Record<Measure, number>

export interface Config extends Partial<Amounts> {
  mode: Mode
}

const LIMITS: Record<Mode, Amounts> = {
  advise: { files: 8, dependencies: 3, lines: 400 },
  guard: { files: 3, dependencies: 1, lines: 150 },
  strict: { files: 1, dependencies: 0, lines: 60 },
}

export function limitsOf(config: Config): Amounts {
  return Object.fromEntries(
    MEASURES.map((measure) => [measure, config[measure] ?? LIMITS[config.mode][measure]]),
  ) as Amounts
}

/** An untrusted belay.yml may only tighten the budget. `MODES` is ordered from loosest to strictest. */
export function untrusted(proposed: Partial<Config>, current: Config): Partial<Config> {
  const limits = limitsOf(current)
  const stricter = proposed.mode && MODES.indexOf(proposed.mode) >= MODES.indexOf(current.mode)
  const lower = MEASURES.filter((measure) => (proposed[measure] ?? Infinity) <= limits[measure])
  return {
    ...(stricter && { mode: proposed.mode }),
    ...Object.fromEntries(lower.map((measure) => [measure, proposed[measure]])),
  }
}

export function overruns(used: Amounts, limits: Amounts): Measure[] {
  return MEASURES.filter((measure) => used[measure] > limits[measure])
}

/** Whether at least one measure went down and none went up. */
export function shrinks(before: Amounts, after: Amounts): boolean {
  return MEASURES.every((one) => after[one] <= before[one]) && MEASURES.some((one) => after[one] < before[one])
}
