import type { Rule, Table } from '../program.ts'
import { splitArguments } from '../rules/command-line.ts'
import { onlyRead } from '../rules/statements.ts'

const STATEMENT_FLAGS = ['-c', '-s', '-cmd']

/** Its database is a file, which undo covers like any other. */
const embedded: Rule = (run) => {
  const { operands, flags } = splitArguments(run.args, [...STATEMENT_FLAGS, '-init', '-separator', '-nullvalue'])
  const [file = ':memory:', ...given] = operands.map(({ word }) => word)
  given.push(...flags.flatMap(({ name, value = '' }) => (STATEMENT_FLAGS.includes(name) ? value : [])))
  const reads =
    flags.some(({ name }) => /^--?readonly$/.test(name)) ||
    onlyRead('sql', given.length > 0 ? given : [run.input ?? ''])
  if (file !== ':memory:') run.touch(reads ? 'read' : 'write', file)
  run.unknown()
}

export const databases: Table = { 'sqlite3 duckdb': embedded }
