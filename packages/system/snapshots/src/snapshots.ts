import { join } from 'node:path'
import { errorMessage } from '@belay/errors'
import { repositoryOf } from '@belay/git'
import { type Call, executorOf, isChange, targetOf } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import { isRunning, type StateFile } from '@belay/state'
import { type Comparison, compare } from './compare.ts'
import { inspect, isUnder } from './disk.ts'
import type { Change, Entry } from './entry.ts'
import { diskUsage } from './folder-measures.ts'
import type { Collected, GcOptions } from './gc.ts'
import { coversHistory } from './git/recorder.ts'
import { type Part, standing, withHunkUndos } from './history.ts'
import { isOmission } from './omissions.ts'
import { pruneIfDue, type Retention } from './prune.ts'
import { reachOf } from './reach.ts'
import { type Ending, Recorder } from './recorder.ts'
import type { Reversal, RevertOptions } from './revert.ts'
import type { Rules, Why } from './rules.ts'
import type { Progress } from './scanner.ts'
import { type Left, type Selection, toUndo } from './selection.ts'
import { unshareInstalled } from './shared-files.ts'
import { recordSilentWrites } from './silent-writes.ts'
import type { Step } from './steps.ts'
import type { Store } from './store.ts'
import { sizeOf, type Tree } from './tree.ts'
import { describeGaps } from './words.ts'

/** A variable that names a workspace in which a parent process keeps one step open for all that its children do. */
export const ENCLOSING_STEP = 'BELAY_ENCLOSING_STEP'
/** The variable that names the call of that step. */
export const ENCLOSING_CALL = 'BELAY_ENCLOSING_CALL'

/** An MCP client tells of no turn's end, so this many steps also bring a full walk. */
const MAX_UNVERIFIED = 100

export type Coverage = { covered: true } | { covered: false; why: Why }

/** An uncovered file or folder. */
export interface Uncovered {
  path: string
  why: Why
}

/** The snapshot before a call does not cover what the call was allowed to change because it seemed covered. */
export class CoverageLost extends Error {
  constructor(gaps: Uncovered[]) {
    super(`undo no longer covers ${describeGaps(gaps)}`)
  }
}

/** What really changed on disk, step by step, and the way back. */
export class Snapshots {
  private readonly recorder: Recorder
  private readonly inbox: StateFile<number[]>
  private preparing: Promise<void> | undefined

  constructor(
    private readonly store: Store,
    private readonly session: string,
    readonly retention: Retention,
    /** Lets go of the scanner. */
    private readonly release: () => Promise<void>,
  ) {
    this.recorder = new Recorder(store)
    this.inbox = store.inbox(session)
  }

  /** Whether undo could bring back what is at this real path. It need not exist. For a folder, see `gaps` too. */
  async coverage(path: string): Promise<Coverage> {
    const { store } = this
    const inner = store.inner(path)
    if (inner === undefined) return { covered: false, why: 'outside' }
    const rules = await store.rules()
    let why = (await store.why(inner)) ?? store.omissions().find(([omitted]) => isUnder(omitted, inner))?.[1]
    // Whether there is room for a large file depends on all the others.
    if (!why && rules.needsRoom(inner, rules.effectiveSize(inner, inspect(path)?.size ?? 0)))
      why = (await this.gaps(path))[0]?.why
    return why ? { covered: false, why } : { covered: true }
  }

  /** Whether undo could bring back the refs, stashes and index of the repository whose `.git` has this real path. */
  coversHistory(dotGit: string): Promise<boolean> {
    return coversHistory(this.store.root, dotGit)
  }

  /** If the repository has been made safe from this call's script: its `.git`, and the folder that must stay read-only for that. */
  loan(callId: string): { dotGit: string; folder: string } | undefined {
    const key = { session: this.session, call: callId }
    const folder = this.store.steps.isOpen(key) ? this.store.steps.opened(key)?.repository?.loan : undefined
    const root = folder && repositoryOf(this.store.root)?.root
    return root ? { dotGit: join(root, '.git'), folder } : undefined
  }

  /** The uncovered files and folders of the workspace, or those at or under one real path. Paths are absolute. */
  async gaps(under?: string): Promise<Uncovered[]> {
    const rules = await this.store.rules()
    const named = under === undefined ? [] : [this.store.inner(under) ?? '']
    const gaps = this.gapsOf(rules, this.recorder.current() ?? (await this.store.scanner.survey(rules, { named })).tree)
    return gaps.filter(({ path }) => isWithin(under ?? rules.root, path))
  }

  /** A walk alone cannot tell that a file will fail to be saved, so the last snapshot's failures count too. */
  private gapsOf(rules: Rules, tree: Tree): Uncovered[] {
    const failed = tree === this.recorder.current() ? [] : this.store.omissions()
    const all = new Map([
      ...failed.filter(([path, why]) => why !== 'over-total' && inspect(rules.absolute(path))),
      ...[...tree.gaps].map(([path, { why }]) => [path, why] as const),
    ])
    return [...all].map(([path, why]) => ({ path: rules.absolute(path), why }))
  }

  /** How much is covered, and what keeping it takes. Sizes are in bytes. */
  async summary(): Promise<{ files: number; size: number; steps: number; storeSize: number; gaps: Uncovered[] }> {
    const rules = await this.store.rules()
    const { tree } = await this.store.scanner.survey(rules, { named: [''] })
    const files = [...tree.folders.values()]
      .flatMap(({ items }) => items)
      .filter(({ entry }) => entry.type !== 'folder')
    return {
      gaps: this.gapsOf(rules, tree),
      files: files.length,
      size: sizeOf(files),
      steps: this.store.steps.numbers().length,
      storeSize: diskUsage(this.store.folder),
    }
  }

  /** Walks the whole workspace, so that the next command finds nothing left to save and no write stays unnoticed. */
  prepare(): Promise<void> {
    this.preparing ??= this.walkAll().finally(() => (this.preparing = undefined))
    return this.preparing
  }

  private async walkAll(): Promise<void> {
    const { store } = this
    const { steps, scanner } = store
    const unverified = steps.unverified()
    await steps.saving(async () => {
      const { tree } = await scanner.capture(await store.rules(), { named: [''], signal: scanner.signal })
      if (unverified.length === 0) return
      await steps.locked(async () => {
        recordSilentWrites(store, unverified, tree, [''])
        for (const step of unverified) steps.close(step)
      }, scanner.signal)
    })
  }

  /** Starts `prepare` in the background, if snapshots rely on a watcher and none is being taken. */
  verifyLater(): void {
    const { watcher, isBusy } = this.store.scanner
    // A failure shows, with its cause, at the next call that needs a snapshot.
    if (watcher && !watcher.failure && !isBusy) this.prepare().catch(() => {})
  }

  /** How far the snapshot that is being saved has come, if there is one. */
  progress(): Progress | undefined {
    return this.store.scanner.progress
  }

  /** Saves the before of a call that may change the workspace, and says whether it is one. */
  async begin(call: Call, title: () => string): Promise<boolean> {
    const { detached = false, nesting, remote, background } = executorOf(call)
    if (remote || nesting === 'enclosed') return false
    const { store } = this
    await unshareInstalled(store, call)
    const reach = await reachOf(store, call)
    if (!reach) return false

    const believed = new Map(store.omissions())
    const key = { session: this.session, call: call.id, background: background || undefined }
    const needsGit = call.footprint.some(
      (effect) => effect.kind === 'exec' && effect.risk?.local && !call.approved.includes(effect),
    )
    const encloses = nesting === 'encloses' || undefined
    const gaps = await this.recorder.begin({
      ...key,
      ...reach,
      needsGit,
      title: title(),
      detached,
      encloses,
      signal: call.signal,
    })
    if (gaps.size === 0) return true

    // The call was approved on what was covered at the last snapshot. That may have shrunk with this one.
    const unapproved = call.footprint.filter(isChange).filter((effect) => !call.approved.includes(effect))
    const targets = unapproved.flatMap((effect) => store.inner(targetOf(effect)) ?? [])
    const touches = (gap: string, why: Why): boolean =>
      targets.some((path) => isUnder(gap, path) || (why !== 'over-total' && isUnder(path, gap)))
    const lost = [...gaps].filter(([gap, { why }]) => isOmission(why) && !believed.has(gap) && touches(gap, why))
    if (lost.length === 0) return true
    await this.recorder.cancel(key)
    for (const [path, { why }] of lost) store.scanner.omissions.add(path, why)
    throw new CoverageLost(lost.map(([path, { why }]) => ({ path, why })))
  }

  /** Closes the step of a call that will not run after all. */
  cancel(call: Call): Promise<void> {
    return this.recorder.cancel({
      session: this.session,
      call: call.id,
      background: executorOf(call).background || undefined,
    })
  }

  /** Saves the after of a call, and returns its step if it changed anything. */
  async end(callId: string, ending?: Ending): Promise<Step | undefined> {
    const step = await this.recorder.end({ session: this.session, call: callId }, ending)
    if (this.store.scanner.watcher && this.store.steps.countUnverified() >= MAX_UNVERIFIED) this.verifyLater()
    if (step)
      await pruneIfDue(this.store, this.retention).catch((error) =>
        this.store.warn(`Old steps could not be pruned: ${error}`),
      )
    return step
  }

  /** The calls for which a running process keeps one step open around all that its children do. */
  enclosingCalls(): string[] {
    return this.store.steps
      .allOpen()
      .flatMap(({ encloses, owner, call }) => (encloses && owner && isRunning(owner) ? call : []))
  }

  /** The titles of the calls that have begun and not ended. What they change is in no step yet. */
  running(): string[] {
    return this.store.steps.running().flatMap(({ background, title }) => (background ? [] : title))
  }

  /** The session of the latest call that is still running and whose title matches. @internal */
  sessionRunning(title: RegExp): string | undefined {
    const calls = this.store.steps.running().filter((step) => !step.background && title.test(step.title))
    return calls.sort((a, b) => b.began - a.began)[0]?.session
  }

  /** Stops watching the background task that a call started. */
  endTask(callId: string): Promise<Step | undefined> {
    return this.recorder.end({ session: this.session, call: callId, background: true })
  }

  /** Records what background tasks, and this session's calls whose end was never seen, have changed so far. */
  settle(): Promise<void> {
    return this.recorder.settle(
      ({ background, owner, session }) => background === true || (owner === undefined && session === this.session),
    )
  }

  /** The undos and redos of this session's work since it was last asked. */
  takeReversals(): Step[] {
    if (!inspect(this.inbox.path)) return []
    return this.inbox.take().flatMap((number) => this.store.steps.get(number) ?? [])
  }

  /** The number of the newest step in the workspace, or of the newest that ended `before` a time. 0 if there is none. */
  lastStep(before?: number): number {
    const { steps } = this.store
    let number = steps.last()
    while (before !== undefined && number > 0 && (steps.get(number)?.ended ?? before) >= before) number--
    return number
  }

  /** The steps of every session after number `after`, oldest first, undos and redos included. */
  stepsSince(after: number): Step[] {
    return this.store.steps.since(after)
  }

  /** Every step, newest first, with those of its changes that have not been reverted. */
  history(): Generator<Part> {
    return standing(this.store)
  }

  /** The steps that `undo` would revert, newest first. */
  select(selection: Selection): Part[] {
    return toUndo(this.store, selection).parts
  }

  /** As `select`, for display: with the undos that have taken back single hunks of those steps. */
  selectWithHunks(selection: Selection): Part[] {
    return withHunkUndos(this.store, this.select(selection))
  }

  /** The changes that `select` leaves out, because they may not be the agent's. */
  leftOut(selection: Selection): Left[] {
    return toUndo(this.store, selection).left
  }

  /** The bytes of a saved file. Throws if they have been pruned. */
  content(entry: Entry | undefined): Buffer | undefined {
    return entry?.type === 'file' && entry.object ? this.store.objects.read(entry.object, entry.size) : undefined
  }

  compare(change: Pick<Change, 'before' | 'after'>): Promise<Comparison> {
    return compare((entry) => this.content(entry), change)
  }

  undo(options: RevertOptions = {}): Promise<Reversal> {
    return this.revert('undo', options)
  }

  redo(options: RevertOptions = {}): Promise<Reversal> {
    return this.revert('redo', options)
  }

  /** Prunes now: this workspace's old steps and sessions, and the stores of workspaces that are gone. */
  async gc(options: GcOptions): Promise<Collected> {
    return (await import('./gc.ts')).collect(this.store, this.retention, options)
  }

  close(): Promise<void> {
    return this.release()
  }

  private async revert(kind: 'undo' | 'redo', options: RevertOptions): Promise<Reversal> {
    if (this.store.steps.countUnverified() > 0) {
      // Undo is how a full disk gets mended, so it goes on without this.
      await this.walkAll().catch((error) =>
        this.store.warn(`Writes that gave no file event were not looked for: ${errorMessage(error)}`),
      )
    }
    return (await import('./revert.ts')).revert(this.store, this.recorder, kind, options)
  }
}
