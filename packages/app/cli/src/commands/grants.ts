import { describePermits, type Entry, Grants } from '@belay/guard-approval'
import { findSession } from '@belay/runtime'
import { suggest } from '@belay/tools'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { oneLine } from '../terminal.ts'

const HEADINGS: Record<Entry['status'], string> = {
  request: 'Asked, and not allowed for later calls',
  always: 'Allowed always in this workspace',
  once: 'Allowed once',
  task: 'Allowed for one session',
  refused: 'Refused for one session',
}

export const command: Command = {
  usage: ['grants', 'grants allow ID [--once]', 'grants revoke ID'],
  help: `A request is a call that needed an answer when nobody could be asked. allow lets the like of it run in
this workspace from now on. revoke removes a grant, a refusal or a request.
Answers that hold for one session are shown for the latest, or for the one that --session names.`,
  flags: { once: { help: 'with allow: only that very call, and only once' } },
  maxArgs: 2,
  async run(cli) {
    const [action, id] = cli.args
    const grants = new Grants(cli.store())
    if (action !== undefined && action !== 'allow' && action !== 'revoke') {
      throw cli.usageError(`Unknown action "${action}". ${suggest(action, ['allow', 'revoke'])}`)
    }
    if (cli.has('once') && action !== 'allow') throw cli.usageError('--once goes with allow.')
    if (action === undefined) return list(cli, grants.list())
    if (id === undefined) throw cli.usageError(`${action} needs an ID, as \`belay grants\` shows it.`)

    const entry = action === 'allow' ? grants.allow(id, cli.has('once')) : grants.revoke(id)
    if (cli.has('json')) cli.out.json(entry)
    else if (action === 'revoke') cli.out.line(`Removed ${id}: ${oneLine(entry.summary)}`)
    else cli.out.line(`${HEADINGS[entry.status]}: ${scopeOf(entry)}\nThe agent can make the call again now.`)
    return EXIT.ok
  },
}

function scopeOf({ status, summary, permits }: Entry): string {
  return status === 'once' || permits.every(({ kind }) => kind === 'call') ? summary : describePermits(permits)
}

function list(cli: Invocation, all: Entry[]): number {
  const store = cli.store()
  const session = cli.has('session') ? findSession(store, cli.value('session')) : store.sessions().at(-1)
  const entries = all.filter((entry) => !['task', 'refused'].includes(entry.status) || entry.session === session)
  if (cli.has('json')) {
    cli.out.json(entries)
    return EXIT.ok
  }

  if (entries.length === 0) cli.out.line(`No grants and no requests in ${store.workspace}.`)
  const indent = ' '.repeat(12)
  for (const [status, heading] of Object.entries(HEADINGS)) {
    const group = entries.filter((entry) => entry.status === status)
    if (group.length > 0) cli.out.line(['bold', heading])
    for (const entry of group) {
      const waits = status === 'request'
      // Whoever allows a request has to see all of it.
      const text = waits ? entry.summary : scopeOf(entry)
      cli.out.line('  ', ['cyan', entry.id], '  ', text.replaceAll('\n', `\n${indent}`))
      if (!waits) continue
      const scope = entry.onceOnly ? 'It can only be allowed once.' : `allow covers ${describePermits(entry.permits)}.`
      cli.out.line(indent, ['dim', `${entry.reason}\n${indent}${scope}`])
    }
  }
  return EXIT.ok
}
