import { isKnown } from '@belay/shell-syntax'
import type { Run } from '../run.ts'
import { splitArguments } from './command-line.ts'
import type { CommandRule } from './rule.ts'

const SERVER_URL = /^(postgres(ql)?|mysql|rediss?|valkey|mongodb(\+srv)?):\/\/[^/]/

/** The server that a client connects to, as a URL or a host with perhaps a port. Empty if it takes the usual one, and undefined if that cannot be told. */
export function serverOf(run: Run, { valueFlags = [] }: CommandRule): string | undefined {
  const { flags, operands } = splitArguments(run.args, valueFlags)
  const given = (...names: string[]): string | undefined => flags.findLast(({ name }) => names.includes(name))?.value
  const words = [...operands.map(({ word }) => word), ...flags.map(({ value = '' }) => value)]
  const url = words.find((word) => SERVER_URL.test(word))
  // To MySQL, `-p` gives the password.
  const port = given('--port', valueFlags.includes('-P') ? '-P' : '-p')
  const host = given('-h', '--host')
  // A variable or a connection string may name any server.
  const isOpen =
    words.some((word) => !isKnown(word) || /\b(host|service)=/.test(word)) || run.state.value('PGHOST') !== undefined
  if (url || host?.startsWith('/') || (host === undefined && isOpen)) return url
  if (host === undefined && !port) return ''
  return `${host ?? 'localhost'}${port ? `:${port}` : ''}`
}
