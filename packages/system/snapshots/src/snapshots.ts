import { isAbsolute, relative, sep } from 'node:path'
import { errorMessage } from '@belay/errors'
import { type Call, executorOf, isChange, targetOf } from '@belay/hooks'
import { isWithin } from '@belay/paths'
import { isRunning, type StateFile } from '@belay/state'
import { inspect, isUnder } from './disk.ts'
import type { Entry } from './entry.ts'
import { type Part, standing } from './history.ts'
import { pruneIfDue, type Retention, storeSize } from './prune.ts'
import { type Ending, Recorder } from './recorder.ts'
import type { Reversal, RevertOptions } from './revert.ts'
import type { Why } from './rules.ts'
import type { Progress } from './scanner.ts'
import { type Left, type Selection, toUndo } from './selection.ts'
import { recordSilentWrites } from './silent-writes.ts'
import type { Step } from './steps.ts'
import type { Store } from './store.ts'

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

/** What really changed on disk, step by step, and the way back. */
export class Snapshots {
  private readonly recorder: Recorder
  private readonly inbox: StateFile<number[]>
  private preparing: Promise<void> | undefined

  constructor(
    private readonly store: Store,
    private readonly session: string,
    private readonly retention: Retention,
    /** Lets go of the scanner. */
    private readonly release: () => Promise<void>,
  ) {
    this.recorder = new Recorder(store)
    this.inbox = store.inbox(session)
  }

  /** Whether undo could bring back what is at this real path. It need not exist. For a folder, see `gaps` too. */
  async coverage(path: string): Promise<Coverage> {
    const inner = this.inner(path)
    const dropped = inner !== undefined && this.store.scanner.dropped.get().some((folder) => isUnder(folder, inner))
    const why =
      inner === undefined ? 'outside' : ((await this.store.why(inner)) ?? (dropped ? 'over-total' : undefined))
    return why ? { covered: false, why } : { covered: true }
  }

  /** The uncovered files and folders of the workspace, or those at or under one real path. Paths are absolute. */
  async gaps(under?: string): Promise<Uncovered[]> {
    const rules = await this.store.rules()
    const named = under === undefined ? [] : [this.inner(under) ?? '']
    const { gaps } = this.recorder.current() ?? (await this.store.scanner.survey(rules, named)).tree
    return [...gaps]
      .map(([path, { why }]) => ({ path: rules.absolute(path), why }))
      .filter(({ path }) => isWithin(under ?? rules.root, path))
  }

  /** How much is covered, and what keeping it takes. Sizes are in bytes. */
  async summary(): Promise<{ files: number; size: number; steps: number; storeSize: number; gaps: Uncovered[] }> {
    const rules = await this.store.rules()
    const { tree, total } = await this.store.scanner.survey(rules, [''])
    const gaps = [...tree.gaps].map(([path, { why }]) => ({ path: rules.absolute(path), why }))
    const files = [...tree.folders.values()]
      .flatMap(({ items }) => items)
      .filter(({ entry }) => entry.type !== 'folder')
    return {
      gaps,
      files: files.length,
      size: total,
      steps: this.store.steps.numbers().length,
      storeSize: storeSize(this.store),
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
    const { tree } = await scanner.capture(await store.rules(), { named: [''], signal: scanner.signal })
    if (unverified.length === 0) return
    await steps.locked(async () => {
      recordSilentWrites(store, unverified, tree, [''])
      for (const step of unverified) steps.close(step)
    }, scanner.signal)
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
    const changes = call.footprint.filter(isChange)
    // What a program does is only ever a prediction, so the whole tree is compared.
    const open = call.footprint.some(({ kind }) => kind === 'unknown' || kind === 'exec')
    const targets = changes.filter((effect) => !('git' in effect && effect.git)).map(targetOf)
    const predicted = [
      ...new Set(targets.flatMap((path) => (isWithin(path, this.store.root) ? '' : (this.inner(path) ?? [])))),
    ]
    const known = !open && !(await Promise.all(targets.map((path) => this.reachesFurther(path)))).includes(true)
    if (known ? predicted.length === 0 : call.footprint.every(onlyLooks)) return false

    const fullyKnown = call.footprint.every(isForeseeable)
    const believed = this.store.scanner.dropped.get()
    const key = { session: this.session, call: call.id, background: background || undefined }
    const tree = await this.recorder.begin({
      ...key,
      title: title(),
      predicted,
      deletesOutside: changes.some((effect) => effect.kind === 'delete' && this.inner(targetOf(effect)) === undefined),
      known,
      fullyKnown,
      onlyDeletes: fullyKnown && changes.every(({ kind }) => kind === 'delete'),
      detached,
      encloses: nesting === 'encloses' || undefined,
      signal: call.signal,
    })
    // The call was approved on what was covered at the last snapshot. That may have shrunk with this one.
    const lost = [...(tree?.gaps ?? [])].find(
      ([gap, { why }]) =>
        why === 'over-total' &&
        !believed.includes(gap) &&
        changes.some((effect) => !call.approved.includes(effect) && isUnder(gap, this.inner(targetOf(effect)) ?? '..')),
    )
    if (!lost) return true
    await this.recorder.end(key)
    throw new Error(
      `${lost[0]} has outgrown snapshots.maxTotalMb, so undo no longer covers it. The same call will now be judged by that`,
    )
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
    return this.store.steps.allOpen().flatMap(({ background, title }) => (background ? [] : title))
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

  /** The changes that `select` leaves out, because they may not be the agent's. */
  leftOut(selection: Selection): Left[] {
    return toUndo(this.store, selection).left
  }

  /** The bytes of a saved file. */
  content(entry: Entry | undefined): Buffer | undefined {
    return entry?.type === 'file' && entry.object ? this.store.objects.recall(entry.object) : undefined
  }

  undo(options: RevertOptions = {}): Promise<Reversal> {
    return this.revert('undo', options)
  }

  redo(options: RevertOptions = {}): Promise<Reversal> {
    return this.revert('redo', options)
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

  /** Whether a change at this path is one of other paths too: of what a folder holds, or of a file's hard links. */
  private async reachesFurther(path: string): Promise<boolean> {
    const stats = inspect(path)
    return stats !== undefined && (stats.isDirectory() || (stats.nlink > 1 && (await this.coverage(path)).covered))
  }

  /** A real path relative to the workspace, if it is inside. */
  private inner(path: string): string | undefined {
    return isAbsolute(path) && isWithin(this.store.root, path)
      ? relative(this.store.root, path).replaceAll(sep, '/')
      : undefined
  }
}

/** Whether the effect can change only what it names. */
function isForeseeable(effect: Call['footprint'][number]): boolean {
  // Git may run a hook, such as a formatter, and a write into a folder may follow a link that is in it.
  if (effect.kind === 'write') return !effect.git && !inspect(targetOf(effect))?.isDirectory()
  return effect.kind === 'delete' || onlyLooks(effect)
}

function onlyLooks(effect: Call['footprint'][number]): boolean {
  return effect.kind === 'read' || effect.kind === 'search' || (effect.kind === 'exec' && !effect.risk)
}
