import { basename, dirname } from 'node:path'
import { isKnown, shown } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { type CommandGroup, opaque, type Rule, type Table } from '../program.ts'
import type { Invocation } from '../run.ts'
import { archives } from './archives.ts'
import { builtins } from './builtins.ts'
import { files } from './files.ts'
import { finders } from './find.ts'
import { git } from './git.ts'
import { interpreters } from './interpreters.ts'
import { network } from './network.ts'
import { packages } from './packages.ts'
import { readers } from './readers.ts'
import { services } from './services.ts'
import { streamEditors } from './stream-editors.ts'
import { system } from './system.ts'
import { wrappers } from './wrappers.ts'

const PROGRAMS: Table = {
  ...archives,
  ...files,
  ...finders,
  ...interpreters,
  ...network,
  ...packages,
  ...readers,
  ...services,
  ...streamEditors,
  ...system,
  ...wrappers,
  git,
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
  builtin: boolean
  /** The program is run by a path outside the system folders, so it may not be what its name suggests. */
  customPath: boolean
}

/** Finds the rule for a command, going down through its subcommands. Pure. */
export function identify([word = '', ...args]: readonly string[]): Identified {
  const file = basename(word).replace(/\.exe$/, '')
  const customPath = word.includes('/') && !SYSTEM_FOLDER.test(dirname(word))
  const builtin = lookUp(builtins, file)
  // python3.12 is python3, and mkfs.ext4 is mkfs.
  const entry = builtin ?? lookUp(PROGRAMS, file) ?? lookUp(PROGRAMS, file.replace(/(?<=^(python3|pip3|mkfs))\..*/, ''))
  // Recognise Belay under any path, so that an agent cannot run it to approve its own requests.
  const name = customPath && entry?.name !== 'belay' ? word : (entry?.name ?? file)
  const invocation: Invocation = { names: [name], globals: [], args }
  const rule = descend(entry?.program ?? opaque, invocation)
  return { ...invocation, rule, customPath, builtin: builtin !== undefined && word === file }
}

function descend(program: Rule | CommandGroup, invocation: Invocation): Rule {
  if (typeof program === 'function') return program
  const flags = new Flags(program.flags ?? '*', invocation.args, true)
  const [word, ...rest] = flags.operands
  const entry = word === undefined ? undefined : lookUp(program.commands, word)
  invocation.globals.push(flags)
  invocation.args = rest
  let rule = (word === undefined ? program.alone : undefined) ?? program.otherwise ?? opaque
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
