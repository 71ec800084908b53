import { SetupError } from '@belay/errors'
import { aligned, type Budget, headline } from '@belay/guard-budget'
import { suggest } from '@belay/tools'
import { type Command, EXIT } from '../command.ts'
import { namedSession } from '../steps.ts'

type Action = (budget: Budget, session: string) => Promise<{ json: unknown; lines: string[] }>

const ACTIONS: Record<string, Action> = {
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
  async ledger(budget) {
    const ledger = await budget.ledger()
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

export const command: Command = {
  usage: ['budget [mark | audit | accept | ledger]'],
  help: `By default, of the last session that changed something.
  mark    start counting afresh
  audit   check the whole tree
  accept  write today's findings to a baseline file, meant to be committed
  ledger  list each session's totals, and every ignore with its reason`,
  maxArgs: 1,
  async run(cli) {
    const [name] = cli.args
    const action = name === undefined ? show : Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined
    if (!action) throw cli.usageError(`Unknown action "${name}". ${suggest(name ?? '', Object.keys(ACTIONS))}`)
    const { ctx } = await cli.open({ only: ({ key }) => ['workspace', 'snapshots', 'guard-budget'].includes(key) })
    const budget = ctx.get('budget')
    if (!budget) throw new SetupError('The budget is off. Remove `guard-budget: false` from belay.yml to turn it on.')

    const { store } = ctx.session
    await ctx.snapshots.settle()
    const session = namedSession(cli) ?? ctx.snapshots.select({})[0]?.step.session ?? store.sessions().at(-1)
    if (session === undefined && name === 'mark')
      throw new SetupError('No session has run here yet, so there is nothing to mark.')
    const { json, lines } = await action(budget, session ?? ctx.session.id)
    if (cli.has('json')) cli.out.json(json)
    else cli.out.line(lines.join('\n'))
    return EXIT.ok
  },
}
