// Programs that run a project's named tasks.
import { absolute, isKnown } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import type { Rule, Table } from '../program.ts'
import { isPlain } from '../rules/command-line.ts'
import { presumeFromName } from '../rules/presume.ts'
import type { Run } from '../run.ts'
import { asksForVersion } from './interpreters.ts'
import { asPartOf, followNamed, scriptsLike } from './package-scripts.ts'
import { type Recipes, readRecipes } from './recipes.ts'

const DIALECTS = {
  make: {
    files: ['GNUmakefile', 'makefile', 'Makefile'],
    reference: /\$(?:\(([\w.-]+)\)|\{([\w.-]+)\}|(\$)|[({].*[)}]|.)/g,
  },
  just: { files: ['justfile', 'Justfile', '.justfile'], reference: /\{\{\s*(?:([\w-]+)\s*|.*?)\}\}/g },
}

type Dialect = keyof typeof DIALECTS

/** Stands for what only the real program can work out. */
const UNKNOWN = '${__recipe}'
const MAX_DEPTH = 8
const MAX_LINE = 10_000

function expand(line: string, dialect: Dialect, variables: Recipes['variables'], depth = 0): string {
  if (depth > MAX_DEPTH || line.length > MAX_LINE) return UNKNOWN
  return line.replace(DIALECTS[dialect].reference, (all, first, second) => {
    if (all === '$$') return '$'
    const value = variables.get(first ?? (dialect === 'make' ? second : undefined))
    return value === undefined ? UNKNOWN : expand(value, dialect, variables, depth + 1)
  })
}

function followTarget(run: Run, dialect: Dialect, recipes: Recipes, name: string, seen: Set<string>): void {
  const recipe = recipes.targets.get(name)
  if (!recipe || seen.has(name)) return
  seen.add(name)
  for (const need of recipe.needs) followTarget(run, dialect, recipes, need, seen)
  const [first = ''] = recipe.lines
  // A recipe with a `#!` line is one script, and may be in any language.
  if (first.startsWith('#!') && !/\b(ba)?sh\b/.test(first)) return
  const lines = recipe.lines.map((line) => expand(line, dialect, recipes.variables))
  for (const script of first.startsWith('#!') ? [lines.join('\n')] : lines) {
    const effects = run.foresee(() => run.shell(script))
    // A path that Belay cannot work out, such as `$(OBJECTS)`, is most likely what the build has made.
    run.reading.add(
      script.includes(UNKNOWN) ? effects.filter((one) => one.kind !== 'unknown' || !one.destructive) : effects,
    )
  }
}

function runsRecipes(dialect: Dialect, spec: string): Rule {
  return (run) => {
    if (asksForVersion(run)) return
    const flags = new Flags(spec, run.args)
    const words = flags.operands.filter((word) => isKnown(word) && !/=|^\d+$/.test(word))
    run.name(...words)
    run.unknown()
    if (flags.has('-n')) return
    for (const folder of flags.values('-C')) run.enter(folder)
    const file = flags.value('-f') ?? DIALECTS[dialect].files.find((name) => run.exists(name))
    const recipes = readRecipes(file === undefined ? '' : run.text(file), dialect)
    const { variables, targets } = recipes
    variables
      .set('MAKE', 'make')
      .set('CURDIR', '.')
      .set('RM', variables.get('RM') ?? 'rm -f')
    for (const [, name = '', value = ''] of flags.operands.flatMap((word) => [...word.matchAll(/^(\w+)=(.*)/gs)]))
      variables.set(name, value)
    const fallback = variables.get('.DEFAULT_GOAL') ?? [...targets.keys()].find((name) => !/^\.|%/.test(name))
    const goals = words.length > 0 ? [...words] : fallback ? [fallback] : []
    for (let goal = goals.shift(); goal !== undefined; goal = goals.shift()) {
      const name = goal
      for (const parameter of targets.get(name)?.parameters ?? [])
        if (goals.length > 0) variables.set(parameter, goals.shift() ?? '')
      if (!targets.has(name)) presumeFromName(run, name)
      followNamed(run, `${absolute(run.state.cwd, file ?? '')} ${name}`, name, () =>
        followTarget(run, dialect, recipes, name, new Set()),
      )
    }
  }
}

/** Runs other commands, each of which `commandsOf` makes of its operands. */
function runsEach(spec: string, commandsOf: (run: Run, operand: string) => string[]): Rule {
  return (run) => {
    run.unknown()
    const flags = new Flags(spec, run.args)
    if (flags.has('--dry-run', '--dry', '--help')) return
    const commands = flags.operands.slice(0, flags.beforeDashes).flatMap((operand) => commandsOf(run, operand))
    run.reading.add(asPartOf(run, () => commands.forEach((command) => void run.shell(command))))
  }
}

const npmScripts = (run: Run, pattern: string): string[] => scriptsLike(run, pattern).map((name) => `npm run ${name}`)

/** Its tasks are in a file that Belay does not read, so only their names say anything. */
const namedTasks: Rule = (run) => {
  if (asksForVersion(run)) return
  run.unknown()
  const flags = new Flags('* -d,--dir= -t,--taskfile=', run.args)
  if (flags.has('--dry', '--dry-run', '-n', '--list', '-l', '--summary', '--help')) return
  for (const name of flags.operands.slice(0, flags.beforeDashes)) presumeFromName(run, name)
}

export const tasks: Table = {
  'make|gmake': runsRecipes('make', '* -C,--directory= -f,--file= -j? -I= -o= -W= -n,--dry-run,--just-print'),
  just: runsRecipes('just', '* -C,-d,--working-directory= -f,--justfile= -n,--dry-run,-l,--list,-s,--show,--summary'),
  'npm-run-all run-s run-p': runsEach('*', npmScripts),
  'concurrently|conc': runsEach('* -n,--names= -c,--prefix-colors= -p,--prefix= -s,--success=', (run, operand) =>
    /^(p?npm|yarn|bun):/.test(operand) ? npmScripts(run, operand.replace(/^\w+:/, '')) : [operand],
  ),
  turbo: runsEach('* -F,--filter= --concurrency=', (_run, task) =>
    isPlain(task) && !/^(run|watch|prune)$/.test(task) ? [`npm run --workspaces ${task}`] : [],
  ),
  'task mage invoke': namedTasks,
}
