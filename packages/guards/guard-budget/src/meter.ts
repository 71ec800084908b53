import { isAbsolute, join, posix } from 'node:path'
import { attempt } from '@belay/errors'
import type { WorkspaceStore } from '@belay/session'
import { differs, type Entry, isAgents, type Part, type Snapshots } from '@belay/snapshots'
import { RollingFile, withLock } from '@belay/state'
import { decodeIfText } from '@belay/workspace'
import { ignoredAmong, isExempt, writtenByGit } from './counted.ts'
import { addChange, type FileTally, type Side, type Tally } from './tally.ts'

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
  /** The files that may have unreported findings. */
  pending: string[]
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
    private readonly session: string,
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
    return withLock(`${this.file.path}.turn`, async () => {
      const state = this.stored()
      const before = new Map(state.tally)
      await this.catchUp(state)
      const result = await change(state, before)
      this.file.set({ ...state, tally: [...state.tally], ignored: [...state.ignored] })
      return result
    })
  }

  /** Whether there is anything to count or to report. */
  hasUpdates(): boolean {
    const { cursor, pending } = this.file.get() ?? initialState()
    return pending.length > 0 || this.snapshots.lastStep() > cursor
  }

  /** Those of `paths` that count. */
  async counted(state: MeterState, paths: string[]): Promise<Set<string>> {
    const countable = paths.filter((path) => !isAbsolute(path) && !isExempt(path))
    const unknown = countable.filter((path) => !state.ignored.has(path))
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

  private async catchUp(state: MeterState): Promise<void> {
    const last = state.cursor || this.snapshots.lastStep(this.startTime())
    const steps = this.snapshots.stepsSince(last)
    let parts: Omit<Part, 'git'>[] = steps
      .filter(({ session }) => session === this.session)
      .map((step) => ({ step, changes: step.changes.filter(({ owner }) => !owner) }))
    state.cursor = steps.at(-1)?.number ?? last
    const changesIgnores = parts.some(({ changes }) =>
      changes.some(({ path }) => posix.basename(path) === '.gitignore'),
    )
    if (changesIgnores) state.ignored.clear()
    if (changesIgnores || !steps.every(isAgents)) {
      state.tally = new Map()
      const notUndone = this.snapshots.select({ session: this.session }).reverse()
      parts = notUndone.filter(({ step }) => step.number > state.mark && step.number <= state.cursor)
    }
    for (const part of parts) await this.count(state, part)
  }

  private async count(state: MeterState, { step, changes }: Omit<Part, 'git'>): Promise<void> {
    const files = changes
      .filter(differs)
      .filter(({ before, after }) => before?.type === 'file' || after?.type === 'file')
    if (files.length === 0) return
    const isFromGit = await writtenByGit(this.workspace, step, (path) => state.tally.has(path))
    const own = files.map(({ path }) => path).filter((path) => !isFromGit(path))
    const counted = await this.counted(state, own)
    for (const { path, before, after } of files) {
      if (counted.has(path)) await addChange(state.tally, path, this.side(before), this.side(after))
    }
    state.pending = [...new Set([...state.pending, ...counted])]
  }
}
