import { basename } from 'node:path'
import type { ExecEffect } from '@belay/hooks'
import { identify } from './programs/index.ts'

/**
 * Whether a configured pattern, such as `git push` or `rm -rf`, names a command of a footprint. Its words
 * must start the command, once aliases and the flags before a subcommand are set aside, and its flags may come
 * anywhere. `*` stands for any one word, or at the end for the rest.
 *
 * To deny, the program's name is enough. To allow, `./npm` is not `npm`.
 */
export function matchesCommand(pattern: string, exec: ExecEffect, purpose: 'allow' | 'deny' = 'deny'): boolean {
  const typed = [...pattern.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
    ([bare, double, single]) => double ?? single ?? bare,
  )
  if (typed.length > 1 && typed.at(-1) === '*') typed.pop()
  if (typed.length === 0) return false
  const wanted = outline(typed, purpose)
  const actual = outline(exec.argv, purpose)
  if (!wanted.flags.every((flag) => actual.flags.includes(flag))) return false
  const fits = (word: string, other?: string): boolean => word === other || (word === '*' && other !== undefined)
  if (wanted.words.every((word, index) => fits(word, actual.words[index]))) return true
  // A flag that Belay does not know may have taken a value, which then looks like a word.
  if (purpose === 'allow' || wanted.words[0] !== actual.words[0]) return false
  return wanted.words.every((word, index) => fits(word, actual.withoutValues[index]))
}

function outline(
  argv: readonly string[],
  purpose: 'allow' | 'deny',
): Record<'words' | 'withoutValues' | 'flags', string[]> {
  const { names, globals, args } = identify(argv)
  const [program = '', ...subcommands] = names
  const start = [purpose === 'deny' ? basename(program) : program, ...subcommands]
  const isFlag = (word = ''): boolean => /^-./.test(word)
  const leading = globals.flatMap(({ given }) => given.map(({ name }) => name))
  const own = args
    .filter((word) => isFlag(word))
    .flatMap((flag) => (/^-[a-z]+$/i.test(flag) ? [...flag.slice(1)].map((letter) => `-${letter}`) : [flag]))
  return {
    words: [...start, ...args.filter((word) => !isFlag(word))],
    withoutValues: [...start, ...args.filter((word, index) => !isFlag(word) && !isFlag(args[index - 1]))],
    flags: [...leading, ...own, ...own.map((flag) => flag.split('=', 1)[0] ?? flag)],
  }
}
