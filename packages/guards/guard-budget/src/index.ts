import type { Step } from '@belay/snapshots'
import type { Context } from 'cordis'
import Schema from 'schemastery'
import { Budget } from './budget.ts'
import { BudgetGuard } from './guard.ts'
import { MODES, type Config as Settings } from './limits.ts'

export type { Budget, Ledger, Report } from './budget.ts'
export { aligned, headline } from './feedback.ts'
export type { Finding } from './finding.ts'
export type { Amounts, Measure, Mode } from './limits.ts'
export { MEASURES, untrusted } from './limits.ts'
export type { Meter, MeterState } from './meter.ts'
export type { FileTally, Side, Tally } from './tally.ts'

declare module 'cordis' {
  interface Context {
    /** The change that each session has made, against its budget. */
    budget: Budget
  }
}

export const name = 'guard-budget'
export const inject = ['hooks', 'session', 'snapshots', 'workspace']

export const Config: Schema<Settings> = Schema.object({
  mode: Schema.union(MODES)
    .default('guard')
    .description('On an overrun, `advise` gives only findings, `guard` tells the model, and `strict` blocks.'),
  files: Schema.natural().description('New files. By mode: 8, 3 or 1.'),
  dependencies: Schema.natural().description('New dependencies. By mode: 3, 1 or 0.'),
  lines: Schema.natural().description('Lines added minus lines removed. By mode: 400, 150 or 60.'),
})

/** Counting a step reads every file that it changed. */
const TIMEOUT_MS = 5 * 60_000

export function apply(ctx: Context, config: Settings): void {
  const { hooks, session, snapshots, workspace } = ctx
  const budget = new Budget(snapshots, session.store, workspace, config)
  const guard = new BudgetGuard(budget, workspace.root, session.id)
  ctx.provide('budget', budget)
  /** By call: its step, from the undo guard's review until this guard's. */
  const steps = new Map<string, Step>()
  ctx.on('snapshots/step', (step) => {
    if (step.session === session.id) steps.set(step.call, step)
  })

  hooks.register({
    name: 'budget',
    phase: 'check',
    order: 400,
    before: (call) => (config.mode === 'strict' ? guard.check(call) : undefined),
  })
  hooks.register({
    name: 'budget',
    phase: 'review',
    order: 250,
    timeoutMs: TIMEOUT_MS,
    after(call) {
      const step = steps.get(call.id)
      steps.delete(call.id)
      return step && guard.review(call, step)
    },
  })
  ctx.on('session/prompt', async (_, tell) => {
    const note = await guard.startTurn()
    if (note) tell(note)
  })
  ctx.on('session/stop', async (tell) => {
    const notice = await guard.endTurn()
    if (notice) tell(notice)
  })
}
