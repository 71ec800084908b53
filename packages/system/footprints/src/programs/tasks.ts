import { Flags } from '../flags.ts'
import type { Rule, Table } from '../program.ts'
import { isPlain } from '../rules/command-line.ts'
import { presumeFromName } from '../rules/presume.ts'
import type { Run } from '../run.ts'
import { asksForVersion } from './interpreters.ts'
import { runsRecipes } from './make.ts'
import { asPartOf, scriptsLike } from './package-scripts.ts'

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

const inPackages = (script: string): string[] => (isPlain(script) ? [`npm run --workspaces ${script}`] : [])

/** Its tasks are in a file that Belay does not read, so only their names say anything. */
export const namedTasks: Rule = (run) => {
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
    /^(run|watch|prune)$/.test(task) ? [] : inPackages(task),
  ),
  lerna: { commands: { run: runsEach('* --scope= --ignore= --concurrency=', (_run, task) => inPackages(task)) } },
  nx: { commands: { run: runsEach('*', (_run, target) => inPackages(target.replace(/^[^:]*:/, ''))) } },
  'task mage invoke': namedTasks,
}
