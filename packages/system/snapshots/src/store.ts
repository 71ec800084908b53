import { isAbsolute, join, relative, sep } from 'node:path'
import { errorMessage } from '@belay/errors'
import { isWithin, realPath } from '@belay/paths'
import type { WorkspaceStore } from '@belay/session'
import { StateFile } from '@belay/state'
import { type Change, differs } from './entry.ts'
import { describeRepository } from './git/changes.ts'
import { isAtRest } from './live-database.ts'
import type { ObjectStore } from './objects.ts'
import { type Limits, Rules, type TrackedAnswers, type Why } from './rules.ts'
import type { Scanner } from './scanner.ts'
import { snapshotFolder } from './scanner-pool.ts'
import { databaseOf } from './sqlite.ts'
import { StepStore } from './step-store.ts'
import { isAgents, revertedBy, type Step } from './steps.ts'

declare module '@belay/session' {
  interface LogEntries {
    /** A step of this session has ended, or an undo or a redo has reverted some. Its lists have the first few. */
    step: Pick<Step, 'number' | 'kind' | 'call'> & {
      changed: number
      paths: string[]
      perhaps?: string[]
      between?: string[]
      /** What it did to git, in git's words. */
      git?: string[]
      reverts?: number[]
    }
  }
}

/** The parts of one workspace's snapshot store. Making it touches no file. */
export class Store {
  readonly root: string
  readonly folder: string
  readonly objects: ObjectStore
  readonly steps: StepStore
  /** The number of the undo or redo that is changing files, or was when it was cut short. */
  readonly restoring: StateFile<number | null>
  private readonly tracked: TrackedAnswers = {}
  private loaded: Promise<Rules> | undefined

  constructor(
    readonly workspace: WorkspaceStore,
    readonly limits: Limits,
    readonly warn: (text: string) => void,
    readonly scanner: Scanner,
  ) {
    this.root = workspace.workspace
    this.folder = snapshotFolder(workspace)
    this.objects = scanner.objects
    this.steps = new StepStore(this.folder, warn)
    this.restoring = new StateFile(join(this.folder, 'restoring.json'), 1, () => null)
  }

  rules(): Promise<Rules> {
    this.loaded ??= Rules.create(this.root, [[realPath(this.workspace.home), 'outside']], this.limits)
    return this.loaded
  }

  /** The undos and redos that a session's model has yet to hear of. */
  inbox(session: string): StateFile<number[]> {
    return new StateFile(join(this.workspace.sessionFolder(session), 'state', 'reverted.json'), 1, () => [])
  }

  /** Stores a step, and enters it in the logs of the sessions that it concerns. Only under the lock. */
  add(unnumbered: Omit<Step, 'number'>, sessions = [unnumbered.session]): Step {
    const step = this.steps.add(unnumbered)
    const { number, kind, call, changes } = step
    const pathsOf = (owner: Change['owner']): string[] => [
      ...new Set(changes.filter((change) => change.owner === owner && differs(change)).map(({ path }) => path)),
    ]
    const [paths, perhaps] = [pathsOf(undefined), pathsOf('perhaps')]
    const reverts = isAgents(step) ? undefined : revertedBy(changes, step.repository?.changes)
    for (const session of sessions) {
      const log = this.workspace.log(session)
      try {
        log.append({
          type: 'step',
          number,
          kind,
          call,
          changed: paths.length,
          paths: paths.slice(0, 5),
          perhaps: perhaps.length > 0 ? perhaps.slice(0, 5) : undefined,
          between: step.between && [...new Set(step.between.map(({ path }) => path))].slice(0, 5),
          git: step.repository && describeRepository(step.repository.changes, step.repository.lost).slice(0, 8),
          reverts,
          time: step.ended,
        })
        if (reverts && session !== step.by) this.inbox(session).update((numbers) => [...numbers, number])
      } catch (error) {
        this.warn(
          `Step ${number} is saved, but the log of session ${session} could not be told: ${errorMessage(error)}`,
        )
      } finally {
        log.close()
      }
    }
    return step
  }

  /** A real path relative to the workspace, if it is inside. */
  inner(path: string): string | undefined {
    return isAbsolute(path) && isWithin(this.root, path) ? relative(this.root, path).replaceAll(sep, '/') : undefined
  }

  /** What the last snapshot could not cover, as far as that still holds. */
  omissions(): [path: string, why: Why][] {
    return this.scanner.omissions
      .get()
      .filter(([path, why]) => why !== 'unsteady' || !isAtRest(join(this.root, databaseOf(path))))
  }

  /** Why the rules leave a workspace-relative path out, if they do. */
  async why(path: string): Promise<Why | undefined> {
    return (await this.rules()).why(path, this.tracked)
  }
}
