import { parseArgs } from 'node:util'
import { suggest } from '@belay/tools'
import { COMMON_FLAGS, type Command, Invocation } from './command.ts'
import type { Io } from './terminal.ts'

/** Reads a command's arguments and flags. A fault names the nearest valid flag. */
export function parseInvocation(name: string, command: Command, argv: string[], io: Io): Invocation {
  const known = { ...COMMON_FLAGS, ...command.flags }
  const types = Object.entries(known).map(
    ([flag, { value }]) => [flag, { type: value ? 'string' : 'boolean' }] as const,
  )
  const options = { ...Object.fromEntries(types), help: { type: 'boolean', short: 'h' } } as const
  const { tokens, positionals } = parseArgs({
    args: argv,
    options,
    strict: false,
    allowPositionals: true,
    tokens: true,
  })

  const dashes = tokens.find((token) => token.kind === 'option-terminator')?.index ?? argv.length
  const beforeDashes = tokens.filter((token) => token.kind === 'positional' && token.index < dashes).length
  const flags = new Map<string, string[]>()
  const cli = new Invocation(io, name, argv, positionals, beforeDashes, flags)
  for (const token of tokens) {
    if (token.kind !== 'option') continue
    const flag = Object.hasOwn(known, token.name) ? known[token.name] : undefined
    const names = Object.keys(known).map((other) => `--${other}`)
    if (!flag) throw cli.usageError(`Unknown flag ${token.rawName}. ${suggest(token.rawName, names)}`)
    const missing = token.value === undefined || (!token.inlineValue && names.includes(token.value))
    if (flag.value && missing) throw cli.usageError(`${token.rawName} needs a value: ${token.rawName} ${flag.value}.`)
    if (!flag.value && token.value !== undefined) throw cli.usageError(`${token.rawName} takes no value.`)
    flags.set(token.name, [...((flag.multiple && flags.get(token.name)) || []), token.value ?? ''])
  }
  const extra = positionals[command.maxArgs ?? 0]
  if (extra !== undefined && !flags.has('help')) {
    throw cli.usageError(`Unexpected argument "${extra}". Put quotes around an argument that holds spaces.`)
  }
  return cli
}
