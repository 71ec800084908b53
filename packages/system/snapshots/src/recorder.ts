import { basename, isAbsolute } from 'node:path'
import { errorMessage } from '@belay/errors'
import { movesSince, readHead } from '@belay/git'
import { isRunning, processToken } from '@belay/state'
import { attribute } from './attribution.ts'
import { heldAtStart } from './busy-files.ts'
import { type Change, differs } from './entry.ts'
import { lend, takeBack } from './git/loan.ts'
import { compareRepository, openRepository } from './git/recorder.ts'
import { compareKnown, saveKnown } from './known-paths.ts'
import { clearAfterCall } from './leftovers.ts'
import { withMovedIn } from './moved-in.ts'
import { compareOutside, saveOutside } from './outside.ts'
import { overlapsOf } from './overlap.ts'
import type { Reach } from './reach.ts'
import { isLosable } from './rules.ts'
import { mayHideWrite, recordSilentWrites } from './silent-writes.ts'
import type { OpenKey, OpenStep, Origin, Step } from './steps.ts'
import type { Store } from './store.ts'
import type { Gap, Tree } from './tree.ts'
import { isHosts, keepVersions, withVersions } from './versions.ts'
import { compareTree } from './whole-tree.ts'

/** No call runs this long. What changed later than this after the start of a step that never ended is not its doing. */
const LONGEST_CALL_MS = 60 * 60_000

export interface BeginOptions extends Origin, Reach, Pick<OpenStep, 'encloses' | 'background'> {
  /** Any process may end the step, so it outlives this one. */
  detached: boolean
  /** It was allowed to lose history because that can be undone. */
  needsGit: boolean
  signal: AbortSignal
}

export interface Ending {
  /** The call has left a task running, which is watched from here on. */
  goesOn?: boolean
  /** Nobody saw the call end. It may have done so long ago, or never have run. */
  unseen?: boolean
}

/** Gives every call its before and its after. All that an open step needs is on disk, so any process can end it. */
export class Recorder {
  /** The trees of the steps that this process has open. */
  private readonly trees = new Map<string, Tree>()

  constructor(private readonly store: Store) {}

  /** The tree that a call of this process has just started from, if one is running. */
  current(): Tree | undefined {
    return [...this.trees.values()].at(-1)
  }

  /** Opens a step, and returns what its snapshot does not cover. */
  async begin({
    known,
    destroyed,
    approved,
    git,
    needsGit,
    detached,
    signal,
    ...origin
  }: BeginOptions): Promise<ReadonlyMap<string, Gap>> {
    const { store } = this
    const { steps, scanner } = store
    await this.settle((open) => open.background === true)
    await this.claimSilentWrites(origin.predicted, known, signal)
    const step: OpenStep = {
      ...origin,
      ...(await this.now()),
      held: known ? undefined : heldAtStart(store),
      owner: detached ? undefined : processToken(),
      uncovered: [],
    }
    return steps.saving(async () => {
      let tree: Tree | undefined
      if (approved.length > 0) step.outside = await saveOutside(store, approved, signal)
      if (git) {
        step.repository = await openRepository(store, step, git).catch((error: unknown) => {
          if (needsGit)
            throw new Error(`the state of the repository cannot be read (${errorMessage(error)})`, { cause: error })
          return undefined
        })
      }
      if (known) Object.assign(step, await saveKnown(store, origin.predicted))
      else
        ({ tree } = await scanner.capture(await store.rules(), { signal, named: origin.predicted, reread: destroyed }))
      // A call that has been given up must leave no open step, since nobody would end it.
      signal.throwIfAborted()
      if (step.repository?.lends) step.repository.loan = lend(store.root, basename(steps.companion(step, 'loan')))
      if (tree) scanner.trees.keep(tree, steps.treeFile(step))
      steps.open(step)
      if (tree && !detached) this.trees.set(steps.treeFile(step), tree)
      if (isHosts(step)) keepVersions(store, step)
      return tree?.gaps ?? new Map(step.uncovered.map((gap) => [gap.path, gap]))
    })
  }

  /** Ends a step, and returns it if it changed anything. */
  async end(key: OpenKey, { goesOn, unseen }: Ending = {}): Promise<Step | undefined> {
    const { steps } = this.store
    try {
      if (!steps.isOpen(key)) return undefined
      return await steps.locked(async () => {
        const open = steps.opened(key)
        if (open?.overdue && unseen) return void this.close(open)
        const kind = open?.background ? 'background' : unseen ? 'cut-short' : 'call'
        return (
          open &&
          this.record({ ...open, mayNotHaveRun: unseen }, kind, goesOn ? { ...open, background: true } : undefined)
        )
      })
    } finally {
      this.trees.delete(steps.treeFile(key))
    }
  }

  /** Closes the step of a call that will not run. */
  async cancel(key: OpenKey): Promise<void> {
    const { steps } = this.store
    this.trees.delete(steps.treeFile(key))
    await steps.locked(async () => {
      const open = steps.opened(key)
      if (open) this.close(open)
    })
  }

  /** Ends the steps that nobody else will, and records so far the open ones that `cuts` picks. */
  async settle(cuts: (open: OpenStep) => boolean): Promise<void> {
    const { steps } = this.store
    if (steps.running().some((open) => isAbandoned(open) || cuts(open)))
      await steps.locked(() => this.settleLocked(cuts))
  }

  async settleLocked(cuts: (open: OpenStep) => boolean): Promise<void> {
    for (const open of this.store.steps.running()) {
      const abandoned = isAbandoned(open)
      if (abandoned) await clearAfterCall(this.store, open)
      const next = !abandoned ? open : isHosts(open) ? { ...open, overdue: true as const } : undefined
      if (abandoned || cuts(open))
        await this.record({ ...open, mayNotHaveRun: next?.overdue }, open.background ? 'background' : 'cut-short', next)
    }
  }

  /** A call is about to change these paths, after which no walk could tell what earlier steps wrote to them without an event. */
  private async claimSilentWrites(named: string[], areFiles: boolean, signal: AbortSignal): Promise<void> {
    const { store } = this
    const unverified = named.length > 0 ? store.steps.unverified() : []
    if (unverified.length === 0 || (areFiles && !mayHideWrite(store, unverified, named))) return
    await store.steps.saving(async () => {
      const { tree } = await store.scanner.capture(await store.rules(), { signal, named })
      await store.steps.locked(async () => recordSilentWrites(store, unverified, tree, named), signal)
    })
  }

  private async now(): Promise<Pick<OpenStep, 'began' | 'after' | 'head'>> {
    return { began: Date.now(), after: this.store.steps.last(), head: await readHead(this.store.root) }
  }

  /** Records what `open` has changed, and closes it. `next` is opened in its place, from the state that is reached. */
  private async record(open: OpenStep, kind: Step['kind'], next?: OpenStep): Promise<Step | undefined> {
    const { store } = this
    const { steps, scanner, root } = store
    const until = kind === 'cut-short' ? open.began + LONGEST_CALL_MS : Infinity
    // Git's processes run while the workspace is walked.
    const [repository, seen] = await Promise.all([
      this.compareRepository(open, kind, until),
      open.known ? compareKnown(store, open, until) : compareTree(store, open, until),
    ])
    if (!seen) return void this.close(open)

    const { session, call, title, began, head } = open
    const outside = open.outside && (await compareOutside(store, open, open.outside, until))
    const uncovered = [...seen.uncovered, ...(outside?.uncovered ?? [])]
    const look = (path: string): Change => (outside && isAbsolute(path) ? outside : seen).look(path)
    let { changes, between } = withVersions(
      store,
      open,
      [...attribute(store, open, seen.changes), ...(outside?.changes ?? [])],
      look,
    )
    if (open.deletesOutside || uncovered.some(isLosable)) changes = withMovedIn(changes, began)
    // With no end to go by, even a path that the call named may hold the user's own later edit.
    if (kind === 'cut-short') changes = changes.map((change) => ({ ...change, unpredicted: true }))
    const after = await readHead(root)
    let step: Step | undefined
    if (changes.some(differs) || uncovered.length > 0 || between.length > 0 || repository) {
      const git = (head || after) && {
        before: head,
        after,
        moves:
          after?.commit === head?.commit && after?.reflog === head?.reflog
            ? []
            : await movesSince(root, head ?? { reflog: 0 }),
      }
      const overlaps = overlapsOf(open, changes, () => steps.running())
      const more = { ...(between.length > 0 && { between }), ...(overlaps.length > 0 && { overlaps }) }
      step = store.add({
        kind,
        session,
        call,
        title,
        began,
        ended: Date.now(),
        changes,
        uncovered,
        git,
        repository,
        ...more,
      })
    }
    // An overdue step keeps its before. What has just been recorded is taken out of it later, like any overlapping step.
    if (next?.overdue) steps.open(next)
    else {
      if (seen.narrowedAt !== undefined) this.keepUnverified(open, seen.narrowedAt, step !== undefined)
      if (next) {
        // A step that is only cut keeps the time that it began, or one that never ends would never be given up.
        const times = { after: steps.last(), began: next.background ? Date.now() : began }
        if (seen.tree) scanner.trees.keep(seen.tree, steps.treeFile(next))
        const reopened = next.repository && (await openRepository(store, next, next.repository).catch(() => undefined))
        steps.open({
          ...next,
          ...times,
          head: after,
          uncovered: [],
          known: seen.known,
          outside: outside?.now,
          repository: reopened,
        })
      }
    }
    if (!next) this.close(open)
    else if (next.background !== open.background) steps.close(open)
    else steps.forgetVersions(open)
    return step
  }

  private close(open: OpenStep): void {
    if (open.repository?.loan) takeBack(this.store.root, open.repository.loan, true)
    this.store.steps.close(open)
  }

  private async compareRepository(open: OpenStep, kind: Step['kind'], until: number): Promise<Step['repository']> {
    const { store } = this
    if (!open.repository) return undefined
    // Between calls, and after one whose end was never seen, it is more likely the person who uses git.
    const isUnsure = kind === 'background' || open.mayNotHaveRun === true || Date.now() > until
    try {
      if (open.repository.loan) takeBack(store.root, open.repository.loan, false)
      return await compareRepository(store, open, open.repository, isUnsure)
    } catch (error) {
      store.warn(`What "${open.title}" did to git cannot be undone: ${errorMessage(error)}`)
    }
  }

  private keepUnverified(open: OpenStep, ended: number, completes: boolean): void {
    const { steps, scanner } = this.store
    try {
      const unverified = {
        ...open,
        outside: undefined,
        repository: undefined,
        ended,
        late: { follows: steps.last(), completes },
      }
      scanner.trees.copy(steps.treeFile(open), steps.treeFile(unverified))
      steps.open(unverified)
    } catch (error) {
      this.store.warn(`What "${open.title}" wrote without a file event cannot be undone: ${errorMessage(error)}`)
    }
  }
}

function isAbandoned({ owner, began }: OpenStep): boolean {
  return owner ? !isRunning(owner) : Date.now() - began > LONGEST_CALL_MS
}
