import { relative } from 'node:path'
import { caller } from '@belay/caller'
import { errorCode, errorMessage } from '@belay/errors'
import { type Assurance, type Call, deny, type ExecutorFacts, executorOf, isChange } from '@belay/hooks'
import type {} from '@belay/shell'
import {
  CoverageLost,
  describeGaps,
  ENCLOSING_CALL,
  ENCLOSING_STEP,
  isOwn,
  type Snapshots,
  type Step,
} from '@belay/snapshots'
import type { Context } from 'cordis'
import { coverageReport, reversalNotice, turnSummary } from './reports.ts'

export { reversalNotice }

declare module '@belay/session' {
  interface LogEntries {
    /** A call has made a step in a sibling worktree, or in a folder that its host was given. `paths` has the first few. */
    'step-elsewhere': { id: string; workspace: string; number: number; changed: number; paths: string[] }
  }
}

export const name = 'guard-undo'
export const inject = ['hooks', 'session', 'snapshots', 'neighbours']

/** The first snapshot of a large workspace takes minutes. */
const TIMEOUT_MS = 15 * 60_000

const REMOTE: Assurance = { given: false, text: 'undo does not reach another machine' }
const ASSURANCES = {
  none: { given: true, text: 'each change to a covered file is a step' },
  open: { given: true, text: "changes are a part of the supervisor's step" },
  // The call is still recorded. But this process was not started as it thinks, so nothing is promised.
  gone: {
    given: false,
    text: `undo is in doubt: ${ENCLOSING_STEP} names a supervisor that is not running. Unset that variable`,
  },
} satisfies Record<string, Assurance>

export function apply(ctx: Context): void {
  const { hooks, session, snapshots, neighbours } = ctx
  const { workspace, home } = session.store
  /** The calls that have open steps, and those whose background task is being watched, each with its workspaces. */
  const [open, watched] = [new Map<string, string[]>(), new Map<string, string[]>()]
  const snapshotsAt = (root: string): Snapshots => (root === workspace ? snapshots : neighbours.at(root))
  const noted = (root: string, step: Step | undefined): Step | undefined => {
    if (!step || root === workspace) return step
    neighbours.note(root, step)
    const paths = step.changes.filter(isOwn).map(({ path }) => path)
    session.append({
      type: 'step-elsewhere',
      id: step.call,
      workspace: root,
      number: step.number,
      changed: paths.length,
      paths: paths.slice(0, 5),
    })
    return step
  }
  const hasTask = (id: string): boolean =>
    ctx
      .get('shell')
      ?.tasks()
      .some(({ command, job }) => command.call.id === id && job.running) ?? false
  const endTask = async (id: string): Promise<void> => {
    const roots = watched.get(id) ?? [workspace]
    watched.delete(id)
    for (const root of roots) noted(root, await snapshotsAt(root).endTask(id))
  }

  /** Whether the call is said to be a part of a supervised task, and if so whether that task's step is open. */
  function supervision({ nesting }: ExecutorFacts): 'none' | 'open' | 'gone' {
    const { env } = caller()
    if (nesting === 'enclosed') return snapshots.enclosingCalls().length > 0 ? 'open' : 'gone'
    if (env[ENCLOSING_STEP] !== workspace) return 'none'
    return snapshots.enclosingCalls().includes(env[ENCLOSING_CALL] ?? '') ? 'open' : 'gone'
  }

  const undoable = (executor: ExecutorFacts): Assurance =>
    executor.remote ? REMOTE : ASSURANCES[supervision(executor)]

  hooks.register({
    name: 'undo',
    phase: 'record',
    order: 100,
    timeoutMs: TIMEOUT_MS,
    undoable,
    async before(call) {
      const executor = executorOf(call)
      if (call.footprint.length === 0 || executor.remote) return
      const title = (root: string) => (): string => session.masked(titleOf(call, root))
      const begun: string[] = []
      try {
        // A supervisor's step holds only this workspace.
        if (supervision(executor) !== 'open' && (await snapshots.begin(neighbours.ownShare(call), title(workspace))))
          begun.push(workspace)
        for (const root of neighbours.rootsOf(call))
          if (await neighbours.begin(root, call, title(root))) begun.push(root)
        if (begun.length > 0) open.set(call.id, begun)
      } catch (error) {
        for (const root of begun) await snapshotsAt(root).cancel(call)
        if (call.signal.aborted) return
        if (error instanceof CoverageLost) {
          const again = 'Make the same call again, and it will be judged by that.'
          return deny('snapshot-failed', `The call did not run, because ${error.message}. ${again}`)
        }
        const room = ['ENOSPC', 'EDQUOT', 'EROFS', 'EACCES'].includes(errorCode((error as Error).cause ?? error) ?? '')
        const ways = [
          room ? `make room in ${home}, or set BELAY_HOME to another folder` : [],
          'leave paths out with `snapshots: { exclude: [...] }` under `plugins` in belay.yml',
          'go without undo with `guard-undo: false` and `guard-budget: false`',
        ]
        const cause = `The call did not run, because no snapshot could be taken: ${errorMessage(error).replace(/\.$/, '')}.`
        return deny('snapshot-failed', `${cause} The user can ${ways.flat().join('; or ')}.`)
      }
    },
  })

  hooks.register({
    name: 'undo',
    phase: 'review',
    order: 100,
    timeoutMs: TIMEOUT_MS,
    async after(call, { unseen, goesOn: isLeftRunning = false }) {
      const notes = call.agent ? [] : snapshots.takeReversals().map(reversalNotice)
      // The step of a detached call may have been opened by another process.
      const { detached, background } = executorOf(call)
      const roots = open.get(call.id) ?? (detached ? [workspace, ...neighbours.rootsOf(call)] : [])
      open.delete(call.id)
      const goesOn = roots.length > 0 && (isLeftRunning || hasTask(call.id))
      for (const root of roots) {
        const there = snapshotsAt(root)
        const step = noted(root, await (background ? there.endTask(call.id) : there.end(call.id, { goesOn, unseen })))
        if (step && root === workspace) ctx.emit('snapshots/step', step)
        if (step?.uncovered.length)
          notes.push(`This changed what undo does not cover: ${describeGaps(step.uncovered)}.`)
        if (step?.repository?.lost)
          notes.push(
            'What this did to git cannot be undone: the objects that it made unreachable were gone before they could be saved.',
          )
      }
      // The task of a detached call outlives this process.
      if (goesOn && !detached) watched.set(call.id, roots)
      if (goesOn && !isLeftRunning && !hasTask(call.id)) await endTask(call.id)
      return notes.length > 0 ? { note: notes.join('\n') } : undefined
    },
  })

  ctx.on('shell/task-end', endTask)
  ctx.effect(() => async () => {
    if (watched.size > 0) await ctx.get('shell')?.stopAll()
    for (const id of [...watched.keys()]) await endTask(id)
  })

  ctx.on('session/start', () => {
    // A failure shows, with its cause, at the first call that needs a snapshot.
    snapshots.prepare().catch(() => {})
  })
  ctx.on('session/prompt', async (_, tell) => {
    await snapshots.settle()
    for (const step of snapshots.takeReversals()) tell(reversalNotice(step))
  })
  ctx.on('session/stop', async (tell) => {
    await snapshots.settle()
    const turn = { turn: true, session: session.id, git: true }
    const summary = turnSummary(snapshots.select(turn), snapshots.leftOut(turn), session.id)
    if (summary) tell(summary)
    for (const root of neighbours.changedInTurn()) {
      const there = neighbours.at(root)
      const more = turnSummary(there.select(turn), there.leftOut(turn), session.id, relative(workspace, root))
      if (more) tell(more)
    }
    snapshots.verifyLater()
  })
  ctx.on('setup/check', async (report) => report(await coverageReport(snapshots, workspace)))
}

function titleOf({ name, args, footprint }: Call, workspace: string): string {
  const paths = new Set(footprint.filter(isChange).map(({ path }) => relative(workspace, path)))
  const runs = footprint.some(({ kind }) => kind === 'exec' || kind === 'unknown')
  return `${name} ${runs && typeof args.command === 'string' ? args.command : [...paths].join(' ')}`
    .trim()
    .slice(0, 2000)
}
