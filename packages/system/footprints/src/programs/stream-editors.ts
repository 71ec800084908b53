import { isEntry, isOpen } from '@belay/shell-syntax'
import type { Rule, Table } from '../program.ts'
import type { Run } from '../run.ts'

const LONGEST_SCRIPT = 20_000

/** Goes through a sed script for the commands that touch files. Returns whether it was all understood. */
function readSedScript(run: Run, script: string): boolean {
  let at = 0
  const eat = (pattern: RegExp): string => {
    const text = pattern.exec(script.slice(at))?.[0] ?? ''
    at += text.length
    return text
  }
  /** Moves past the closing delimiter, which does not count inside the brackets of a regular expression. */
  const until = (delimiter: string | undefined, regex: boolean): boolean => {
    while (at < script.length && script[at] !== delimiter) {
      if (regex && script[at] === '[' && eat(/^\[\^?\]?(\[:\w+:\]|[^\]\n]){0,200}\]/)) continue
      at += script[at] === '\\' ? 2 : 1
    }
    return at++ < script.length
  }
  const restOfLine = (): string => eat(/^.*/).trim()
  while (at < script.length) {
    // Separators, line numbers, and holes that stand for numbers.
    if (eat(/^([\s;{}!,$~+\d]+|\0n\w*\0)/)) continue
    const command = script[at++] ?? ''
    if (command === '/' || command === '\\') {
      if (!until(command === '/' ? '/' : script[at++], true)) return false
      eat(/^[IM]+/)
    } else if (command === 's' || command === 'y') {
      const delimiter = script[at++]
      if (!until(delimiter, command === 's') || !until(delimiter, false)) return false
      eat(/^[gpiImM\d]+/)
    } else if ('aic'.includes(command)) eat(/^(\\.|[^\\\n])*/s)
    else if (command === '#') restOfLine()
    else if (':btT'.includes(command)) eat(/^[^;\n]*/)
    else if ('rR'.includes(command)) run.read(restOfLine())
    else if ('wW'.includes(command)) run.touch('write', restOfLine())
    else if (!'=dDgGhHlnNpPqQxzF'.includes(command)) return false
  }
  return true
}

const sed: Rule = (run) => {
  // BSD sed takes the suffix of -i or -I as a word of its own. No script of GNU's starts with a dot.
  const bare = run.args.findIndex(
    (word, at) => /^-[nErsu]*[iI]$/.test(word) && /^(\.\w+|~|)$/.test(run.args[at + 1] ?? '-'),
  )
  if (bare !== -1) run.args.splice(bare, 2, run.args.slice(bare, bare + 2).join(''))
  const flags = run.flags(
    `-nErsuz --quiet --silent --regexp-extended --separate --null-data --posix --follow-symlinks -l= --version
     -e,--expression= -f,--file=read -i,-I,--in-place?`,
  )
  const files = [...flags.operands]
  const script = (flags.has('-e', '-f') ? flags.values('-e') : files.splice(0, 1)).join('\n')
  const understood = script.length <= LONGEST_SCRIPT && readSedScript(run, script)
  if (!understood || flags.has('-f') || isOpen(script)) run.unknown('its script may write files or run commands')
  run.read(...files)
  const suffix = flags.value('-i')
  if (suffix && /[*/]/.test(suffix)) run.unreadable('its backups may go anywhere')
  for (const file of flags.has('-i') ? files : []) {
    run.touch('write', file)
    run.replace(file)
    if (suffix) run.replace(file + suffix)
  }
}

/** Whether an awk program may do more than print. A `>` before any `print` of its block is a comparison. */
function awkMayAct(program: string): boolean {
  if (program.length > LONGEST_SCRIPT || isOpen(program) || isEntry(program)) return true
  if (/\b(system|getline|ARGV|ARGC)\b|@\w/.test(program)) return true
  // A quote inside a regular expression would throw the search for strings off.
  const code = /\/[^/\n]*"[^/\n]*\//.test(program) ? program : program.replace(/"(\\.|[^"\\\n])*"/g, '""')
  const statements = code.includes('"') && code === program ? [code] : code.split(/[;}]/)
  return statements.some((statement) => {
    const print = statement.search(/\bprintf?\b/)
    return print !== -1 && /[>|]/.test(statement.slice(print).replaceAll('||', ''))
  })
}

const awk: Rule = (run) => {
  const flags = run.flags('-F,--field-separator= -v,--assign= -f,--file=read -i,--include= --version', {
    leading: true,
  })
  const operands = [...flags.operands]
  const program = flags.has('-f') ? undefined : (operands.shift() ?? '')
  if (program === undefined || flags.has('-i') || awkMayAct(program)) {
    run.unknown('its program may write files or run commands')
  }
  const files = operands.filter((word) => !/^\w+=/.test(word))
  run.read(...files)
  for (const file of flags.value('-i') === 'inplace' ? files : []) run.touch('write', file)
  for (const [, command = ''] of program?.matchAll(/\bsystem\("([^"\\]*)"\)/g) ?? []) run.shell(command)
}

export const streamEditors: Table = { 'sed|gsed': sed, 'awk|gawk|mawk|nawk': awk }
