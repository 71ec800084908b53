import { join } from 'node:path'
import { realPath } from '@belay/hooks'
import type { WorkspaceStore } from '@belay/session'
import { ObjectStore } from './objects.ts'
import { type Limits, Rules, type TrackedAnswers, type Why } from './rules.ts'
import { type Progress, Scanner } from './scanner.ts'
import { StepStore } from './steps.ts'

/** The parts of one workspace's snapshot store. Making it touches no file. */
export class Store {
  readonly root: string
  readonly folder: string
  readonly objects: ObjectStore
  readonly steps: StepStore
  readonly scanner: Scanner
  private readonly tracked: TrackedAnswers = {}
  private loaded: Promise<Rules> | undefined

  constructor(
    readonly workspace: WorkspaceStore,
    private readonly limits: Limits,
    readonly warn: (text: string) => void,
    progress: Progress,
  ) {
    this.root = workspace.workspace
    this.folder = join(workspace.folder, 'snapshots')
    this.objects = new ObjectStore(this.folder)
    this.steps = new StepStore(this.folder, warn)
    this.scanner = new Scanner(this.folder, this.objects, progress)
  }

  rules(): Promise<Rules> {
    this.loaded ??= Rules.create(this.root, realPath(this.workspace.home), this.limits)
    return this.loaded
  }

  /** Why the rules leave a workspace-relative path out, if they do. */
  async why(path: string): Promise<Why | undefined> {
    return (await this.rules()).why(path, this.tracked)
  }
}
