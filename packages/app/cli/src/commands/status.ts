import { relative } from 'node:path'
import { type Entry, Grants } from '@belay/guard-approval'
import { describeGaps, isLosable, type StepReport } from '@belay/snapshots'
import { type Command, EXIT } from '../command.ts'
import { openSteps } from '../steps.ts'
import { PROTECTIONS, type Surface, surfaces } from '../surfaces.ts'
import { oneLine, type Printer } from '../terminal.ts'

/** How many steps, and how many questions, fit on the screen. */
const SHOWN = 5

export const command: Command = {
  usage: ['status'],
  help: 'It changes nothing, and runs no hook. `belay doctor` also sends a probe through each installed one.',
  async run(cli) {
    const runtime = await cli.open({ only: ({ role }) => role !== 'tool' && role !== 'agent' })
    const { ctx } = runtime
    const { store } = ctx.session
    const all = await surfaces(cli, ctx)
    const gaps = ((await ctx.get('snapshots')?.gaps()) ?? [])
      .filter(isLosable)
      .map(({ path, why }) => ({ path: relative(store.workspace, path), why }))
    const steps = await (ctx.get('snapshots') ? runtime : await openSteps(cli)).steps({ limit: SHOWN })
    const questions = new Grants(store).list().filter(({ status, prompted }) => status === 'request' && !prompted)

    if (cli.has('json')) {
      const given = all.map(({ name, undo, sandbox }) => [name, { undo: undo.given, sandbox: sandbox.given }])
      cli.out.json({
        workspace: store.workspace,
        surfaces: Object.fromEntries(given),
        details: all,
        gaps,
        steps,
        questions,
      })
      return EXIT.ok
    }
    const { out } = cli
    out.line(['bold', 'Workspace '], store.workspace)
    if (gaps.length > 0) out.line(['yellow', 'Undo does not cover '], describeGaps(gaps))
    for (const surface of all) printSurface(out, surface)
    if (all.length === 1) out.line('\nNo other agent has Belay here. `belay install HOST` adds it to one.')
    printSteps(out, steps)
    printQuestions(out, questions)
    return EXIT.ok
  },
}

function printSurface(out: Printer, surface: Surface): void {
  out.line('\n', [
    'bold',
    surface.name === 'belay'
      ? 'Belay: its own agent, call, mcp and acp'
      : `${surface.title}, once it trusts this folder`,
  ])
  for (const name of PROTECTIONS) {
    const { given, text } = surface[name] ?? {}
    if (text) out.line('  ', given ? ['green', '✓'] : ['yellow', '✗'], ` ${name.padEnd(9)} ${text}`)
  }
}

function printSteps(out: Printer, steps: StepReport[]): void {
  out.line('\n', ['bold', steps.length > 0 ? 'Latest steps' : 'No steps yet'])
  const width = String(steps[0]?.number).length
  for (const { number, title, ended, files, git, undone } of steps) {
    const time = new Date(ended)
    const when =
      time.toDateString() === new Date().toDateString()
        ? time.toTimeString().slice(0, 5)
        : time.toDateString().slice(4, 10)
    const about = `${files} file${files === 1 ? '' : 's'}${git ? ', git' : ''}${undone ? ', undone' : ''}`
    out.line('  ', ['cyan', String(number).padStart(width)], ['dim', `  ${when.padEnd(6)}  `], oneLine(title, 44), [
      'dim',
      `  (${about})`,
    ])
  }
}

function printQuestions(out: Printer, questions: Entry[]): void {
  out.line('\n', ['bold', questions.length > 0 ? 'Open questions' : 'No open questions'])
  for (const { id, summary } of questions.slice(-SHOWN)) out.line('  ', ['cyan', id], `  ${oneLine(summary, 66)}`)
  if (questions.length === 0) return
  const which = questions.length > SHOWN ? `all ${questions.length}` : 'them in full'
  out.line(['dim', `  \`belay grants\` shows ${which}, and \`belay grants allow ID\` answers one.`])
}
