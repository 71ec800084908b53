import { posix } from 'node:path'
import { isKnown } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { byRule, type Rule, type Table } from '../program.ts'
import { Repository } from './git-repository.ts'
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
  run.network()
  run.isClient()
  if (method === 'GET' || method === 'HEAD' || isQuery) return run.onlyReads()
  run.name(isKnown(method) ? method : undefined, flags.operands[0])
  run.risk('remote', 'may change something on a server')
}

/** It fetches a branch and switches to it, as git would. */
const checkout: Rule = (run) => {
  const repository = new Repository(run)
  run.network()
  run.onlyReads()
  repository.record('post-checkout', 'post-merge')
  repository.change()
  if (run.args.some((word) => word === '-f' || word === '--force')) run.movesRefs('may replace a branch')
}

const clone: Rule = (run) => {
  const flags = new Flags('* -u,--upstream-remote-name=', run.args)
  const [source = '', folder] = flags.operands.slice(0, flags.beforeDashes)
  run.network()
  run.onlyReads()
  run.touch('add', folder ?? posix.basename(source, '.git'))
}

/** All other subcommands are in `rules/forges.yml`. */
export const forges: Table = {
  'gh glab': {
    flags: '* -R,--repo=',
    commands: { api, 'pr mr': { commands: { 'checkout|co': checkout } }, repo: { commands: { clone } } },
    alone: byRule(),
  },
}
