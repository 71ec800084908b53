import { SetupError } from '@belay/errors'
import { type Amounts, aligned, type Budget, headline, MEASURES } from '@belay/guard-budget'
import { suggest } from '@belay/tools'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { namedSession } from '../steps.ts'

type Action = (budget: Budget, session: string, cli: Invocation) => Promise<{ json: unknown; lines: string[] }>

const ACTIONS: Record<string, Action> = {
  async set(budget, session, cli) {
    await cli.io.agent?.authorizeLimits()
    budget.setLimits(session, givenLimits(cli))
    const limits = budget.limitsIn(session)
    const list = MEASURES.map((measure) => `${measure} ${limits[measure]}`).join(', ')
    return { json: { session, limits }, lines: [`The budget of session ${session} is now: ${list}.`] }
  },
  async mark(budget, session) {
    await budget.mark(session)
    return { json: { session }, lines: [`Session ${session} counts afresh from here.`] }
  },
  async audit(budget) {
    const findings = await budget.audit()
    return { json: { findings }, lines: [...aligned(findings), `Findings in the whole tree: ${findings.length}`] }
  },
  async accept(budget, session) {
    const { file, added } = await budget.accept(session)
    return { json: { file, added }, lines: [`Findings accepted: ${added}. Commit ${file} to share that.`] }
  },
  async ledger(budget, own, cli) {
    const ledger = await budget.ledger()
    if (cli.io.agent) ledger.sessions = ledger.sessions.filter(({ session }) => session === own)
    const width = ledger.sessions.reduce((widest, { session }) => Math.max(widest, session.length), 0)
    const sessions = ledger.sessions.map(
      ({ session, used }) =>
        `  ${session.padEnd(width)}  files ${used.files}, dependencies ${used.dependencies}, lines ${used.lines}`,
    )
    const ignores = ledger.ignores.map(({ path, line, reason }) => `  ${path}:${line}  ${reason}`)
    const section = (title: string, rows: string[]): string[] =>
      rows.length > 0 ? [`${title}:`, ...rows] : [`${title}: none`]
    return { json: ledger, lines: [...section('Sessions', sessions), ...section('Ignores', ignores)] }
  },
}

const show: Action = async (budget, session) => {
  const report = await budget.report(session)
  return { json: report, lines: [headline(report.mode, report.used, report.limits), ...aligned(report.findings)] }
}

function givenLimits(cli: Invocation): Partial<Amounts> {
  return Object.fromEntries(
    MEASURES.flatMap((measure) => (cli.has(measure) ? [[measure, cli.number(measure, 0)]] : [])),
  )
}

function checkFlags(cli: Invocation, name: string | undefined): void {
  const [limit] = Object.keys(givenLimits(cli))
  if (name === 'set' && !limit) throw cli.usageError('Give a limit to set: --files, --dependencies or --lines.')
  if (name !== 'set' && limit) throw cli.usageError(`--${limit} goes with \`belay budget set\`.`)
}

/** The session of the agent that has typed the command in the sandbox. It may see its budget, and ask for another. */
function agentSession(cli: Invocation, name: string | undefined): string | undefined {
  const own = cli.io.agent?.session
  if (own === undefined) return undefined
  if (name !== undefined && name !== 'set' && name !== 'ledger')
    throw new SetupError(`\`belay budget ${name}\` cannot be used in the sandbox. Leave that to the user.`)
  if ((cli.value('session') ?? own) !== own)
    throw new SetupError('In the sandbox, `belay budget` is only for this session. Leave --session out.')
  return own
}

export const command: Command = {
  usage: ['budget [mark | audit | accept | ledger]', 'budget set [--files N] [--dependencies N] [--lines N]'],
  help: `By default, of the last session that changed something.
  set     give that session limits of its own. When an agent runs it, you are asked, and it is for the agent's session
  mark    start counting afresh
  audit   check the whole tree
  accept  write today's findings to a baseline file, meant to be committed
  ledger  list each session's totals, and every ignore with its reason`,
  flags: {
    files: { value: 'N', help: 'with set: the limit on new files' },
    dependencies: { value: 'N', help: 'with set: the limit on new dependencies' },
    lines: { value: 'N', help: 'with set: the limit on lines added minus lines removed' },
  },
  maxArgs: 1,
  async run(cli) {
    const [name] = cli.args
    const action = name === undefined ? show : Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined
    if (!action) throw cli.usageError(`Unknown action "${name}". ${suggest(name ?? '', Object.keys(ACTIONS))}`)
    checkFlags(cli, name)
    const own = agentSession(cli, name)
    const { ctx } = await cli.open({ only: ({ key }) => ['workspace', 'snapshots', 'guard-budget'].includes(key) })
    const budget = ctx.get('budget')
    if (!budget) throw new SetupError('The budget is off. Remove `guard-budget: false` from belay.yml to turn it on.')

    const { snapshots } = ctx
    // Settling would end the step of the call in which an agent runs this.
    if (own === undefined && name !== 'set') await snapshots.settle()
    const session =
      own ??
      namedSession(cli) ??
      (name === 'set' ? snapshots.sessionRunning(/\bbudget\s.*\bset\b/) : undefined) ??
      snapshots.select({})[0]?.step.session ??
      ctx.session.store.sessions().at(-1)
    if (session === undefined && (name === 'mark' || name === 'set'))
      throw new SetupError(`No session has run here yet, so there is nothing to ${name}.`)
    const { json, lines } = await action(budget, session ?? ctx.session.id, cli)
    if (cli.has('json')) cli.out.json(json)
    else cli.out.line(lines.join('\n'))
    return EXIT.ok
  },
}
