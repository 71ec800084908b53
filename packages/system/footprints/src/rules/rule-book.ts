import { basename } from 'node:path'
import { readFamilies } from './families.ts'
import type { CommandRule } from './rule.ts'

export interface RuleSource {
  name: string
  /** Where it is written. */
  file: string
}

export interface NamedRule extends RuleSource {
  rule: CommandRule
  /** It comes from an untrusted workspace, so only its changes count. */
  onlyAsks?: boolean
}

/** A rule for a program, or for one of its subcommands. */
export interface Listing extends NamedRule {
  subcommand: string[]
}

type Index = ReadonlyMap<string, Listing[]>

function indexOf(rules: readonly NamedRule[]): Index {
  const index = new Map<string, Listing[]>()
  for (const named of rules) {
    for (const command of programsOf(named)) {
      const [program = '', ...subcommand] = command.trim().split(/\s+/)
      const file = basename(program)
      index.set(file, [...(index.get(file) ?? []), { ...named, subcommand }])
    }
  }
  for (const listings of index.values()) listings.sort((a, b) => b.subcommand.length - a.subcommand.length)
  return index
}

export function programsOf({ name, rule }: Pick<NamedRule, 'name' | 'rule'>): string[] {
  return rule.programs?.length ? rule.programs : [name]
}

/** `./bin/kafka-topics.sh` is `kafka-topics`, and `mkfs.ext4` is `mkfs`. But `init.sh` is the project's own script. */
function lookUp(index: Index, word: string): Listing[] {
  const file = basename(word)
  const bare = file.replace(/\.(exe|cmd|bat|phar)$|(?<=-\w+)\.sh$|(?<=^(mkfs|fsck|pip3))\..*|(?<=^newfs)_.*/, '')
  return index.get(file) ?? index.get(bare) ?? []
}

let builtIn: Index | undefined

/** The rules that ship with Belay, and the user's own. For a program, those for its subcommands come first. */
export class RuleBook {
  private readonly index: Index

  constructor(readonly all: readonly NamedRule[] = []) {
    this.index = indexOf(all)
  }

  own(program: string): Listing[] {
    return lookUp(this.index, program)
  }

  builtIn(program: string): Listing[] {
    builtIn ??= indexOf(
      readFamilies().flatMap(({ file, rules }) => Object.entries(rules).map(([name, rule]) => ({ name, file, rule }))),
    )
    return lookUp(builtIn, program)
  }
}
