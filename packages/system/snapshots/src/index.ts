import type { WorkspaceStore } from '@belay/session'
import type { Context } from 'cordis'
import Schema from 'schemastery'
import { Neighbours } from './neighbours/index.ts'
import { DEFAULT_KEEP_DAYS, type Retention } from './prune.ts'
import type { Limits } from './rules.ts'
import type { Progress } from './scanner.ts'
import { ownScanner, type ScannerPool } from './scanner-pool.ts'
import { Snapshots } from './snapshots.ts'
import type { Step } from './steps.ts'
import { Store } from './store.ts'

export type { Between, GitLeft } from './cautions.ts'
export { type Comparison, MAX_COMPARED_MB } from './compare.ts'
export type { FileEntry, FolderEntry, Owner } from './entry.ts'
export { type Change, differs, type Entry, isOwn, type Lines, SQLITE_MAGIC, sameEntry } from './entry.ts'
export type { Collected, GcOptions } from './gc.ts'
export type { GitAdvice } from './git/advice.ts'
export type { GitChange, RepositoryStep } from './git/changes.ts'
export { describeRepository } from './git/changes.ts'
export type { GitConflict } from './git/plan.ts'
export { lastChange, netChanges, type Part } from './history.ts'
export { type Placed, stepsElsewhere } from './neighbours/find.ts'
export { type Action, mayBeUsers } from './plan.ts'
export type { Pruned } from './prune.ts'
export type { Ending } from './recorder.ts'
export { type FileDiff, type GitDiff, reportDiff, shownSelection } from './reports/diff.ts'
export { type ReversalReport, reportReversal, verbOf } from './reports/reversal.ts'
export { reportSteps, type StepReport } from './reports/steps.ts'
export type { Reversal, RevertOptions } from './revert.ts'
export { isLosable, type Why } from './rules.ts'
export type { Progress } from './scanner.ts'
export { ScannerPool } from './scanner-pool.ts'
export { isChosen, type Left, type Selection } from './selection.ts'
export type { Coverage, Snapshots, Uncovered } from './snapshots.ts'
export { CoverageLost, ENCLOSING_CALL, ENCLOSING_STEP } from './snapshots.ts'
export { databaseOf } from './sqlite.ts'
export type { Origin, Version } from './steps.ts'
export { isAgents, revertedBy, type Step, touches } from './steps.ts'
export { describeGaps, describeSteps, listSome } from './words.ts'
export type { Neighbours }

declare module 'cordis' {
  interface Context {
    /** What really changed on disk, step by step, and the way back. Absent when undo is off. */
    snapshots: Snapshots
    /** The snapshots of sibling worktrees, and of the folders that a host was given. Absent when undo is off. @internal */
    neighbours: Neighbours
    /** The file watchers of a process that lives for many calls. Without them, every snapshot walks the workspace. @internal */
    scanners: ScannerPool
  }
  interface Events {
    /** A snapshot is taking long. It has saved `saved` of `total` files. */
    'snapshots/progress'(saved: number, total: number): void
    /** A call that is being reviewed has made this step in the workspace. @internal */
    'snapshots/step'(step: Step): void
  }
}

export const name = 'snapshots'
export const inject = ['session']

export interface Config extends Limits, Retention {}

export const Config: Schema<Config> = Schema.object({
  maxFileMb: Schema.number()
    .min(0)
    .default(500)
    .description('Larger files are not covered. Those over 50 MB are covered while there is room, smallest first.'),
  maxTotalMb: Schema.number()
    .min(0)
    .default(2048)
    .description('Past this total, the largest ignored folders are not covered. Past five times it, snapshots fail.'),
  include: Schema.array(Schema.string())
    .default([])
    .description('Patterns, as in `.gitignore`, of paths that are covered whatever else applies. Never `.git`.'),
  exclude: Schema.array(Schema.string())
    .default([])
    .description('Patterns of paths that are not covered. A later `!` pattern makes an exception.'),
  keepDays: Schema.number().min(0).default(DEFAULT_KEEP_DAYS).description('Older steps are pruned.'),
  keepMb: Schema.number()
    .min(0)
    .default(2048)
    .description('Once the content that only steps need passes this, old versions are pruned, the largest first.'),
})

/** A stranger's file may make undo cover more by name, but not less, and not fill the disk by raising a limit. */
export function untrusted(proposed: Partial<Config>, current: Config): Partial<Config> {
  // The last pattern that matches decides, so a `!` of the stranger's cannot take back one of the user's.
  return { include: proposed.include && [...proposed.include, ...current.include] }
}

export function apply(ctx: Context, config: Config): void {
  const { session } = ctx
  const warned = new Set<string>()
  const warn = (text: string): void => {
    if (!warned.has(text)) ctx.get('setup')?.warn(text)
    warned.add(text)
  }
  const report = ({ saved, total }: Progress): void => ctx.emit('snapshots/progress', saved, total)
  function open(store: WorkspaceStore): Snapshots {
    const { scanner, release } = ctx.get('scanners')?.acquire(store) ?? ownScanner(store)
    scanner.listeners.add(report)
    return new Snapshots(new Store(store, config, warn, scanner), session.id, config, () => {
      scanner.listeners.delete(report)
      return release()
    })
  }
  const snapshots = open(session.store)
  const neighbours = new Neighbours(session.store, session.id, open)
  ctx.effect(() => async () => void (await Promise.all([snapshots.close(), neighbours.close()])))
  ctx.provide('neighbours', neighbours)
  ctx.provide('snapshots', snapshots)
}
