import { basename, dirname } from 'node:path'
import { isKnown, shown } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { byRule, type CommandGroup, type Rule, type Table, unknownProgram } from '../program.ts'
import type { Invocation } from '../run.ts'
import { archives } from './archives.ts'
import { builtins } from './builtins.ts'
import { containers } from './containers.ts'
import { databases } from './databases.ts'
import { files } from './files.ts'
import { finders } from './find.ts'
import { forges } from './forges.ts'
import { git } from './git.ts'
import { hookManagers } from './hook-managers.ts'
import { interpreters } from './interpreters.ts'
import { network } from './network.ts'
import { packages } from './packages.ts'
import { readers } from './readers.ts'
import { streamEditors } from './stream-editors.ts'
import { system } from './system.ts'
import { tasks } from './tasks.ts'
import { wrappers } from './wrappers.ts'

/** The programs whose effects take code to work out, by the file that holds it. All others are data, in `rules/`. */
const FILES: Record<string, Table> = {
  builtins,
  archives,
  containers,
  databases,
  files,
  find: finders,
  forges,
  git: { git },
  'hook-managers': hookManagers,
  interpreters,
  network,
  packages,
  readers,
  'stream-editors': streamEditors,
  system,
  tasks,
  wrappers,
}

export function programsInCode(): string[] {
  return Object.values(FILES).flatMap((table) => Object.keys(table).flatMap((key) => key.split(/[\s|]+/)))
}

const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin$/

type Entry = { name: string; program: Rule | CommandGroup }

/** A key lists programs with spaces between them, and each program's aliases with bars. */
function lookUp(table: Table, word: string): Entry | undefined {
  for (const key of Object.keys(table).reverse()) {
    if (!key.includes(word)) continue
    const programs = key.split(/\s+/).map((names) => names.split('|'))
    const [name] = programs.findLast((aliases) => aliases.includes(word)) ?? []
    if (name !== undefined) return { name, program: table[key] as Entry['program'] }
  }
}

export interface Identified extends Invocation {
  rule: Rule
  /** The file whose code follows the program, if any does. */
  file?: string
  builtin: boolean
  /** The program is run by a path outside the system folders, so it may not be what its name suggests. */
  customPath: boolean
}

function findProgram(word: string): (Entry & { file: string }) | undefined {
  for (const [file, table] of Object.entries(FILES)) {
    const entry = lookUp(table, word)
    if (entry) return { ...entry, file }
  }
}

/** Finds the rule for a command, going down through its subcommands. Pure. */
export function identify([word = '', ...args]: readonly string[]): Identified {
  const typed = basename(word).replace(/\.exe$/, '')
  const customPath = word.includes('/') && !SYSTEM_FOLDER.test(dirname(word))
  // git-filter-repo is git filter-repo, and python3.12 is python3.
  const dashed = /^git-(.+)/.exec(typed)?.[1]
  const entry = findProgram(dashed ? 'git' : typed.replace(/(?<=^(python3|pip3))\..*/, ''))
  // Recognise Belay under any path, so that an agent cannot run it to approve its own requests.
  const name = customPath && entry?.name !== 'belay' ? word : (entry?.name ?? typed)
  const invocation: Invocation = { names: [name], globals: [], args: dashed ? [dashed, ...args] : args }
  const rule = descend(entry?.program ?? unknownProgram, invocation)
  const file = entry && `src/programs/${entry.file}.ts`
  return { ...invocation, rule, file, customPath, builtin: entry?.file === 'builtins' && word === typed }
}

function descend(program: Rule | CommandGroup, invocation: Invocation): Rule {
  if (typeof program === 'function') return program
  const flags = new Flags(program.flags ?? '*', invocation.args, true)
  const [word, ...rest] = flags.operands
  const entry = word === undefined ? undefined : lookUp(program.commands, word)
  invocation.globals.push(flags)
  invocation.args = rest
  let rule = (word === undefined ? program.alone : undefined) ?? program.otherwise ?? byRule()
  if (word !== undefined) invocation.names.push(entry?.name ?? word)
  if (entry) rule = descend(entry.program, invocation)
  return (run) => {
    if (word !== undefined && !isKnown(word)) {
      run.unreadable(`the subcommand, ${shown(word)}, is not known until the command runs`)
      return
    }
    // A flag that is not listed may have taken a value, and then the subcommand was misread.
    run.accept(flags, true)
    program.before?.(run)
    rule(run)
  }
}
