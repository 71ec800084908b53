// Where zsh reads a command differently from bash. A state with the option `zsh` may be either shell.
import { basename } from 'node:path'
import type { Command, WordPart } from 'unbash'
import { hasHole, isKnown } from './holes.ts'
import type { State } from './state.ts'

export const ZSH = 'zsh'

/** A host may pick zsh for any user whose shell is not bash. */
export function mayBeZsh(shell: string | undefined): boolean {
  return basename(shell ?? '') !== 'bash'
}

/** These are tied to the folders that `cd` and `popd` go to, or to the arguments. */
const TIED = /^(cdpath|argv|dirstack)$/

/** Whether zsh may give other words for this expansion. `next` is the text that follows it. */
export function expandsDifferently(state: State, part: WordPart, next: string, isQuoted: boolean): boolean {
  if (part.type !== 'SimpleExpansion' && part.type !== 'ParameterExpansion') return false
  const isSimple = part.type === 'SimpleExpansion'
  // `$f:h` is the folder of `f`, `$a[2]` is an element, and `$#a` a length.
  if (isSimple && (/^(:[a-zA-Z&]|\[)/.test(next) || (part.text === '$#' && /^\w/.test(next)))) return true
  if (!isSimple && /^\$\{[^\w@*#!?$-]|^\$\{\w+:[a-zA-Z]/.test(part.text)) return true
  const name = isSimple ? part.text.slice(1) : part.parameter
  const index = isSimple ? undefined : part.index?.text
  if (name === '@' || index === '@') return false
  // Arrays count from 1, and the bare name of one stands for all its elements.
  const values = state.values(name) ?? []
  if (name === '0' || (index !== undefined && index !== '*') || (index === undefined && values.length > 1)) return true
  // The value of a variable is neither split into words nor matched against files.
  return !isQuoted && values.some((value) => isKnown(value) && /[\s*?[]/.test(value))
}

/** Whether unquoted text holds an expansion that only zsh has: `$=x`, `$~x`, `=program`, `***\/` or `{1..$n}`. */
export function isZshExpansion(text: string, startsWord: boolean): boolean {
  return /(?<!\\)\$[=~^+]|\*\*\*\//.test(text) || (startsWord && /^=[\w./]/.test(text))
}

/** Words that start a command in zsh's grammar, or change how it reads the rest. */
const OWN_COMMAND =
  /^(\{.+|-|repeat|foreach|chdir|setopt|unsetopt|emulate|autoload|zmodload|z(mv|cp|ln|args)|zf_\w+|r|fc|sched|integer|float|vared|zparseopts)$/

/** Why zsh may run something else than bash does for this command, if it may. */
export function whyUnreadable({ prefix }: Command, [name = '', ...args]: readonly string[]): string | undefined {
  const tied = prefix.find((item) => item.type === 'Assignment' && TIED.test(item.name))
  if (tied?.type === 'Assignment') return `in zsh, setting ${tied.name} changes more than that variable`
  const isOwn =
    OWN_COMMAND.test(name) ||
    (name === 'print' && args.includes('-v')) ||
    (name === 'set' &&
      args.some((word) => /^[-+]A/.test(word) || /^(sh_?word_?split|glob_?(dots|subst)|dot_?glob)$/i.test(word))) ||
    (name === 'cd' &&
      (args.filter((word) => !/^-[-LP]$/.test(word)).length > 1 || args.some((word) => /^[-+]\d/.test(word))))
  return isOwn && !hasHole(name, 'words') ? `zsh has its own meaning for \`${name}\` here` : undefined
}
