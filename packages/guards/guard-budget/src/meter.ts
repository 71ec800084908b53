import { isAbsolute, join, posix } from 'node:path'
import { attempt } from '@belay/errors'
import type { WorkspaceStore } from '@belay/session'
import { differs, type Entry, isAgents, type Part, type Snapshots } from '@belay/snapshots'
import { RollingFile, withLock } from '@belay/state'
import { decodeIfText } from '@belay/workspace'
import { ignoredAmong, isExempt, withSiblings, writtenByGit } from './counted.ts'
import type { Generated } from './generated.ts'
import { ecosystemOf } from './manifests.ts'
import { addChange, addRequested, type FileTally, type Side, type Tally } from './tally.ts'

/** The lines of a larger file are not counted, since each change would have to read all of it twice. */
const MAX_COUNTED_SIZE = 8 * 1024 * 1024

/** One session's tally, and the findings that were reported to its model. */
export interface MeterState {
  /** Steps up to this number do not count. */
  mark: number
  /** Steps up to this number have been looked at. */
  cursor: number
  tally: Tally
  /** By path: whether git ignores it. Asking starts a process, so the answers are kept. */
  ignored: Map<string, boolean>
  /** The fingerprints of the findings that were already reported. */
  reported: string[]
  /** The findings that the user got when a turn ended, and that the model gets at the next prompt. @internal */
  untold?: string[]
  /** The files that have findings for the next prompt. */
  pending: string[]
  /** Steps up to this number were judged when a turn ended. @internal */
  judged?: number
  /** What generators have made. It is kept, because an undo has the steps counted again. @internal */
  generated?: Generated[]
}

type Stored = Omit<MeterState, 'tally' | 'ignored'> & { tally: [string, FileTally][]; ignored: [string, boolean][] }

const initialState = (): Stored => ({ mark: 0, cursor: 0, tally: [], ignored: [], reported: [], pending: [] })

/** Keeps one session's tally in step with the snapshots, at a cost that does not grow with the session. */
export class Meter {
  private readonly file: RollingFile<Stored>
  private readonly workspace: string

  constructor(
    private readonly snapshots: Snapshots,
    private readonly store: WorkspaceStore,
    readonly session: string,
  ) {
    this.workspace = store.workspace
    this.file = new RollingFile(join(store.sessionFolder(session), 'state', 'budget.json'), 1)
  }

  /** Returns the current state without storing it. */
  async read(): Promise<MeterState> {
    const state = this.stored()
    await this.catchUp(state)
    return state
  }

  /** The tally of the whole session, ignoring any mark. */
  async total(): Promise<Tally> {
    const state = this.stored()
    if (state.mark > 0) Object.assign(state, { mark: 0, cursor: 0, tally: new Map() })
    await this.catchUp(state)
    return state.tally
  }

  /** Under a lock, calls `change` with the current state and the last stored tally, then stores the state. */
  update<T>(change: (now: MeterState, before: Tally) => T | Promise<T>): Promise<T> {
    return this.locked(async (state) => {
      const before = new Map(state.tally)
      await this.catchUp(state)
      return change(state, before)
    })
  }

  /**
   * As `update`, but counts only up to `step`, and gives the tally from just before it. That is undefined if the step had
   * been counted already, as by a call that ran beside its own.
   * @internal
   */
  updateTo<T>(
    step: number,
    generated: Generated | undefined,
    change: (now: MeterState, before: Tally | undefined) => Promise<T>,
  ): Promise<T> {
    return this.locked(async (state) => {
      if (generated) state.generated = [...(state.generated ?? []), generated]
      if (state.cursor >= step) {
        if (generated) await this.recount(state)
        return change(state, undefined)
      }
      await this.catchUp(state, step - 1)
      const before = new Map(state.tally)
      await this.catchUp(state, step)
      return change(state, before)
    })
  }

  /** Whether there is anything to count or to report. */
  hasUpdates(): boolean {
    return this.snapshots.lastStep() > (this.file.get()?.judged ?? 0)
  }

  /** Those of `paths` that count. */
  async counted(state: MeterState, paths: string[]): Promise<Set<string>> {
    const countable = paths.filter((path) => !isAbsolute(path) && !isExempt(path))
    const isUnknown = (path: string): boolean => !state.ignored.has(path)
    const unknown = withSiblings(this.workspace, countable.filter(isUnknown)).filter(isUnknown)
    const ignored = unknown.length > 0 ? await ignoredAmong(this.workspace, unknown) : new Set<string>()
    // Do not cache a large batch of ignored paths, such as build output. It would bloat the state file.
    for (const path of unknown) if (!ignored.has(path) || ignored.size < 100) state.ignored.set(path, ignored.has(path))
    return new Set(countable.filter((path) => !ignored.has(path) && !state.ignored.get(path)))
  }

  side(entry: Entry | undefined): Side | undefined {
    if (entry?.type !== 'file') return undefined
    // A version that has been pruned counts like a binary file.
    const bytes = entry.size <= MAX_COUNTED_SIZE ? attempt(() => this.snapshots.content(entry)) : undefined
    return { entry, text: bytes && decodeIfText(bytes) }
  }

  /** The time of the session's first record. Earlier steps belong to other sessions. */
  private startTime(): number {
    for (const { time } of this.store.log(this.session).entries()) return time
    return Date.now()
  }

  private stored(): MeterState {
    const stored = this.file.get() ?? initialState()
    return { ...stored, tally: new Map(stored.tally), ignored: new Map(stored.ignored) }
  }

  private locked<T>(change: (state: MeterState) => Promise<T>): Promise<T> {
    return withLock(`${this.file.path}.turn`, async () => {
      const state = this.stored()
      const result = await change(state)
      this.file.set({ ...state, tally: [...state.tally], ignored: [...state.ignored] })
      return result
    })
  }

  private async catchUp(state: MeterState, upTo = Infinity): Promise<void> {
    const last = state.cursor || Math.min(upTo, this.snapshots.lastStep(this.startTime()))
    const steps = last < upTo ? this.snapshots.stepsSince(last).filter(({ number }) => number <= upTo) : []
    const parts = steps
      .filter(({ session }) => session === this.session)
      .map((step) => ({ step, changes: step.changes.filter(({ owner }) => !owner) }))
    state.cursor = steps.at(-1)?.number ?? last
    const changesIgnores = parts.some(({ changes }) =>
      changes.some(({ path }) => posix.basename(path) === '.gitignore'),
    )
    if (changesIgnores) state.ignored.clear()
    if (changesIgnores || !steps.every(isAgents)) return this.recount(state)
    for (const part of parts) await this.count(state, part)
  }

  /** Counts every step since the mark that has not been undone. */
  private async recount(state: MeterState): Promise<void> {
    state.tally = new Map()
    for (const part of this.snapshots.select({ session: this.session }).reverse()) {
      if (part.step.number > state.mark && part.step.number <= state.cursor) await this.count(state, part)
    }
  }

  private async count(state: MeterState, { step, changes }: Omit<Part, 'git'>): Promise<void> {
    const files = changes
      .filter(differs)
      .filter(({ before, after }) => before?.type === 'file' || after?.type === 'file')
    if (files.length === 0) return
    const isFromGit = await writtenByGit(this.workspace, step, (path) => state.tally.has(path))
    const own = files.map(({ path }) => path).filter((path) => !isFromGit(path))
    const counted = await this.counted(state, own)
    const { paths, requested = [] } = state.generated?.find((one) => one.step === step.number) ?? {}
    const generated = new Set(paths)
    for (const { path, before, after } of files.filter(({ path }) => counted.has(path))) {
      if (!generated.has(path)) {
        await addChange(state.tally, path, this.side(before), this.side(after))
        continue
      }
      // Counting starts afresh from a generated file, so deleting an earlier attempt earns no refund.
      state.tally.delete(path)
      if (ecosystemOf(path)) await addRequested(state.tally, path, this.side(after) ?? {}, requested)
    }
  }
}
