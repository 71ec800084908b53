// Follows the recipes of make and just.
import { absolute, isKnown, matcher } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import type { Rule } from '../program.ts'
import { presumeFromName } from '../rules/presume.ts'
import type { Run } from '../run.ts'
import { asksForVersion } from './interpreters.ts'
import { followNamed } from './package-scripts.ts'
import { type Dialect, expansions, type Recipes, readRecipes, UNKNOWN } from './recipes.ts'

const FILES = { make: ['GNUmakefile', 'makefile', 'Makefile'], just: ['justfile', 'Justfile', '.justfile'] }

function followTarget(run: Run, recipes: Recipes, name: string, seen: Set<string>): void {
  const isPattern = (target: string): boolean => /[^%]%|%[^%.]/.test(target) && matcher(target.replace('%', '*'))(name)
  const recipe = recipes.targets.get(name) ?? [...recipes.targets].find(([target]) => isPattern(target))?.[1]
  if (!recipe || seen.has(name)) return
  seen.add(name)
  for (const need of recipe.needs) followTarget(run, recipes, need, seen)
  const [first = ''] = recipe.lines
  // A recipe with a `#!` line is one script, and may be in any language.
  if (first.startsWith('#!') && !/\b(ba)?sh\b/.test(first)) return
  for (const text of first.startsWith('#!') ? [recipe.lines.join('\n')] : recipe.lines) {
    for (const script of expansions(text, recipes)) {
      const effects = run.foresee(() => run.shell(script))
      // A path that Belay cannot work out, such as `$(OBJECTS)`, is most likely what the build has made.
      const isGuess = script.includes(UNKNOWN)
      run.reading.add(effects.filter((one) => !isGuess || one.kind !== 'unknown' || !one.destructive))
    }
  }
}

export function runsRecipes(dialect: Dialect, spec: string): Rule {
  return (run) => {
    if (asksForVersion(run)) return
    const flags = new Flags(spec, run.args)
    const words = flags.operands.filter((word) => isKnown(word) && !/=|^\d+$/.test(word))
    run.name(...words)
    for (const folder of flags.values('-C')) run.enter(folder)
    run.unknown()
    if (flags.has('-n')) return
    const file = flags.value('-f') ?? FILES[dialect].find((name) => run.exists(name))
    const recipes = readRecipes(file === undefined ? '' : run.text(file), dialect)
    const { variables, targets } = recipes
    for (const [name, value] of Object.entries({ MAKE: 'make', CURDIR: '.', RM: 'rm -f', HOME: '$$HOME', PWD: '.' }))
      if (!variables.has(name)) variables.set(name, [value])
    for (const [, name = '', value = ''] of flags.operands.flatMap((word) => [...word.matchAll(/^(\w+)=(.*)/gs)]))
      variables.set(name, [value])
    const fallback = variables.get('.DEFAULT_GOAL')?.at(-1) ?? [...targets.keys()].find((name) => !/^\.|%/.test(name))
    const goals = words.length > 0 ? [...words] : fallback ? [fallback] : []
    for (let goal = goals.shift(); goal !== undefined; goal = goals.shift()) {
      const name = goal
      for (const parameter of targets.get(name)?.parameters ?? [])
        if (goals.length > 0) variables.set(parameter, goals.splice(0, 1))
      if (!targets.has(name)) presumeFromName(run, name)
      followNamed(run, `${absolute(run.state.cwd, file ?? '')} ${name}`, name, () =>
        followTarget(run, recipes, name, new Set()),
      )
    }
  }
}
