import type { Run } from '../run.ts'
import { applyRuling, rulings } from './apply.ts'
import { presume } from './presume.ts'

/** Applies the built-in rule for a command, and says whether there was one. `program` starts its action. */
export function followRule(run: Run, [file = '', ...args]: readonly string[], program: readonly string[]): boolean {
  const [ruling] = rulings(run, run.rules.builtIn(file), args)
  if (ruling) applyRuling(run, ruling, program)
  return ruling !== undefined
}

/** For a script or a module that an interpreter runs, as in `php artisan migrate`. The action names it already. */
export function followScript(run: Run, argv: readonly string[]): void {
  const program = [run.action]
  // No tool of the system is a script, so one named `batch` or `service` is the project's own.
  const isSystems = run.rules.builtIn(argv[0] ?? '').some(({ rule }) => !/remote|other/.test(rule.risk ?? 'remote'))
  followWithOwnRules(run, argv, program, () => (!isSystems && followRule(run, argv, program)) || presume(run, argv))
}

/** The user's own rules decide before `builtIn` does. One that only adds a question leaves the other effects as they are. */
export function followWithOwnRules(
  run: Run,
  [file = '', ...args]: readonly string[],
  program: readonly string[],
  builtIn: () => void,
): void {
  const own = rulings(run, run.rules.own(file), args)
  const changing = own.find(({ verdict }) => verdict === 'changes')
  const deciding = own.find(({ verdict, listing }) => verdict !== 'changes' && !listing.onlyAsks)
  if (deciding) applyRuling(run, deciding, program)
  else builtIn()
  if (changing && !run.isRisky) applyRuling(run, changing, program)
}
