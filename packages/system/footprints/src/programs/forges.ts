import { isKnown } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { byRule, fetches, type Rule, type Table } from '../program.ts'
import { isGraphqlQuery } from './network.ts'

const API_FLAGS = '* -X,--method= -f,-F,--field,--raw-field= --input= -H,--header= -q,--jq= -t,--template= --hostname='

/** A request with fields is a POST, unless its method says otherwise. A GraphQL query is one too, but only reads. */
const api: Rule = (run) => {
  const flags = new Flags(API_FLAGS, run.args)
  if (flags.has('--help')) return
  const method = (flags.value('-X') ?? (flags.has('-f', '--input') ? 'POST' : 'GET')).toUpperCase()
  const query =
    flags
      .values('-f')
      .findLast((field) => field.startsWith('query='))
      ?.slice('query='.length) ?? ''
  const isQuery =
    flags.operands[0] === 'graphql' && isGraphqlQuery(query.startsWith('@') ? run.text(query.slice(1)) : query)
  fetches(run)
  if (method === 'GET' || method === 'HEAD' || isQuery) return run.onlyReads()
  run.name(isKnown(method) ? method : undefined, flags.operands[0])
  run.risk('remote', 'may change something on a server')
}

/** All other subcommands are in `rules/forges.yml`. */
export const forges: Table = { 'gh glab': { flags: '* -R,--repo=', commands: { api }, alone: byRule() } }
