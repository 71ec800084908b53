import { join } from 'node:path'
import { errorMessage } from '@belay/errors'
import { movesSince, readHead } from '@belay/git'
import { isRunning, processToken } from '@belay/state'
import { attribute } from './attribution.ts'
import { ancestors, inspect } from './disk.ts'
import { type Change, differs, saveEntry } from './entry.ts'
import { clearAfterCall } from './leftovers.ts'
import { withMovedIn } from './moved-in.ts'
import { withoutOverlap } from './overlap.ts'
import { isLosable } from './rules.ts'
import { mayHideWrite, recordSilentWrites } from './silent-writes.ts'
import { databaseOf, filesOf, isDatabase, withDatabases } from './sqlite.ts'
import type { OpenKey, OpenStep, Origin, Step } from './steps.ts'
import type { Store } from './store.ts'
import { changedGaps, compare, gapAt, itemAt, type Tree } from './tree.ts'

/** No call runs this long. What changed later than this after the start of a step that never ended is not its doing. */
const LONGEST_CALL_MS = 60 * 60_000
const RESAVED_SIZE = 1024 * 1024

export interface BeginOptions extends Origin, Pick<OpenStep, 'encloses' | 'background' | 'fullyKnown' | 'onlyDeletes'> {
  /** The workspace-relative paths that the call is expected to change. */
  predicted: string[]
  deletesOutside: boolean
  /** It changes nothing but those, and each is a single file. */
  known: boolean
  /** Any process may end the step, so it outlives this one. */
  detached: boolean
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

  async begin({ known, detached, signal, ...origin }: BeginOptions): Promise<Tree | undefined> {
    const { steps, scanner } = this.store
    await this.settle((open) => open.background === true)
    await this.claimSilentWrites(origin.predicted, known, signal)
    const step = { ...origin, ...(await this.now()), owner: detached ? undefined : processToken(), uncovered: [] }
    if (known) {
      const saved = await this.saveKnown(origin.predicted)
      // A call that has been given up must leave no open step, since nobody would end it.
      signal.throwIfAborted()
      return void steps.open({ ...step, ...saved })
    }

    const { tree } = await scanner.capture(await this.store.rules(), { signal, named: origin.predicted })
    // The index vouches for a copy that may have been damaged since. Saving it again finds that out.
    for (const path of origin.predicted) {
      if (!gapAt(tree, path))
        await saveEntry(this.store.objects, join(this.store.root, path), RESAVED_SIZE).catch(() => {})
    }
    signal.throwIfAborted()
    scanner.trees.keep(tree, steps.treeFile(step))
    steps.open(step)
    if (!detached) this.trees.set(steps.treeFile(step), tree)
    return tree
  }

  /** Ends a step, and returns it if it changed anything. */
  async end(key: OpenKey, { goesOn, unseen }: Ending = {}): Promise<Step | undefined> {
    const { steps } = this.store
    try {
      if (!steps.isOpen(key)) return undefined
      return await steps.locked(async () => {
        const open = steps.opened(key)
        const kind = open?.background ? 'background' : unseen ? 'cut-short' : 'call'
        return open && this.record(open, kind, goesOn ? { ...open, background: true } : undefined)
      })
    } finally {
      this.trees.delete(steps.treeFile(key))
    }
  }

  /** Ends the steps that nobody else will, and records so far the open ones that `cuts` picks. */
  async settle(cuts: (open: OpenStep) => boolean): Promise<void> {
    const { steps } = this.store
    if (steps.allOpen().some((open) => isAbandoned(open) || cuts(open)))
      await steps.locked(() => this.settleLocked(cuts))
  }

  async settleLocked(cuts: (open: OpenStep) => boolean): Promise<void> {
    for (const open of this.store.steps.allOpen()) {
      const abandoned = isAbandoned(open)
      if (abandoned) await clearAfterCall(this.store, open)
      if (abandoned || cuts(open))
        await this.record(open, open.background ? 'background' : 'cut-short', abandoned ? undefined : open)
    }
  }

  /** A call is about to change these paths, after which no walk could tell what earlier steps wrote to them without an event. */
  private async claimSilentWrites(named: string[], areFiles: boolean, signal: AbortSignal): Promise<void> {
    const { store } = this
    const unverified = named.length > 0 ? store.steps.unverified() : []
    if (unverified.length === 0 || (areFiles && !mayHideWrite(store, unverified, named))) return
    const { tree } = await store.scanner.capture(await store.rules(), { signal, named })
    await store.steps.locked(async () => recordSilentWrites(store, unverified, tree, named), signal)
  }

  private async now(): Promise<Pick<OpenStep, 'began' | 'after' | 'head'>> {
    return { began: Date.now(), after: this.store.steps.last(), head: await readHead(this.store.root) }
  }

  /** Records what `open` has changed, and closes it. `next` is opened in its place, from the state that is reached. */
  private async record(open: OpenStep, kind: Step['kind'], next?: OpenStep): Promise<Step | undefined> {
    const { steps, scanner, root } = this.store
    const until = kind === 'cut-short' ? open.began + LONGEST_CALL_MS : Infinity
    const seen = open.known ? await this.compareKnown(open, until) : await this.compareTree(open, until)
    if (!seen) return void steps.close(open)

    const { session, call, title, began, head } = open
    const { uncovered } = seen
    let changes = attribute(this.store, open, seen.changes)
    if (open.deletesOutside || uncovered.some(isLosable)) changes = withMovedIn(changes, began)
    // With no end to go by, even a path that the call named may hold the user's own later edit.
    if (kind === 'cut-short') changes = changes.map((change) => ({ ...change, unpredicted: true }))
    const after = await readHead(root)
    let step: Step | undefined
    if (changes.some(differs) || uncovered.length > 0) {
      const git = (head || after) && { before: head, after, moves: movesSince(root, head ?? { reflog: 0 }) }
      step = this.store.add({ kind, session, call, title, began, ended: Date.now(), changes, uncovered, git })
    }
    if (seen.narrowedAt !== undefined) {
      try {
        const unverified = {
          ...open,
          ended: seen.narrowedAt,
          late: { follows: steps.last(), completes: step !== undefined },
        }
        scanner.trees.copy(steps.treeFile(open), steps.treeFile(unverified))
        steps.open(unverified)
      } catch (error) {
        this.store.warn(`What "${title}" wrote without a file event cannot be undone: ${errorMessage(error)}`)
      }
    }
    if (next) {
      // A step that is only cut keeps the time that it began, or one that never ends would never be given up.
      const resumed = {
        ...next,
        after: steps.last(),
        head: after,
        uncovered: [],
        began: next.background ? Date.now() : began,
      }
      if (seen.tree) scanner.trees.keep(seen.tree, steps.treeFile(next))
      steps.open(seen.known ? { ...resumed, known: seen.known } : resumed)
    }
    if (!next || next.background !== open.background) steps.close(open)
    return step
  }

  private async saveKnown(paths: string[]): Promise<Pick<OpenStep, 'known' | 'uncovered'>> {
    const { objects } = this.store
    const rules = await this.store.rules()
    const known = new Map<string, Change['before']>()
    const uncovered: OpenStep['uncovered'] = []
    const save = async (path: string): Promise<void> => {
      if (!known.has(path)) known.set(path, await saveEntry(objects, rules.absolute(path)))
    }
    for (const path of paths) {
      const why = await this.store.why(path)
      if (why) {
        uncovered.push({ path, why, signature: signature(rules.absolute(path)) })
        continue
      }
      for (const above of ancestors(path)) await save(above)
      await save(path)
      const database = databaseOf(path)
      if (database !== path) await save(database)
      if (isDatabase(known.get(database))) for (const file of filesOf(database)) await save(file)
    }
    return { known: [...known].map(([path, entry]) => ({ path, entry })), uncovered }
  }

  private async compareKnown(open: OpenStep, until: number): Promise<Seen> {
    const rules = await this.store.rules()
    const all = new Map<string, Change>()
    for (const { path, entry } of open.known ?? []) {
      const absolute = rules.absolute(path)
      const later = (inspect(absolute)?.ctimeMs ?? 0) > until
      all.set(path, { path, before: entry, after: later ? entry : await saveEntry(this.store.objects, absolute) })
    }
    const own = withoutOverlap(open, [...all.values()].filter(differs), this.store.steps.since(open.after), [])
    return {
      changes: withDatabases(own, (path) => all.get(path) ?? { path }),
      uncovered: open.uncovered
        .filter((gap) => gap.signature !== signature(rules.absolute(gap.path)))
        .map(({ path, why }) => ({ path, why })),
      known: [...all.values()].map(({ path, after }) => ({ path, entry: after })),
    }
  }

  private async compareTree(open: OpenStep, until: number): Promise<Seen | undefined> {
    const { steps, scanner } = this.store
    const file = steps.treeFile(open)
    const before = scanner.trees.tryLoad(file)
    if (!before) {
      this.store.warn(`${file} is missing or damaged, so "${open.title}" cannot be undone.`)
      return undefined
    }
    const started = Date.now()
    const { tree, narrowed } = await scanner.capture(await this.store.rules(), {
      pinned: before,
      named: open.predicted,
    })
    const running = steps.allOpen().filter((other) => steps.treeFile(other) !== file)
    const own = withoutOverlap(open, compare(before, tree, until), steps.since(open.after), running)
    const look = (path: string): Change => ({
      path,
      before: itemAt(before, path)?.entry,
      after: itemAt(tree, path)?.entry,
    })
    return {
      changes: withDatabases(own, look),
      uncovered: changedGaps(before, tree),
      tree,
      narrowedAt: narrowed ? started : undefined,
    }
  }
}

interface Seen extends Pick<Step, 'changes' | 'uncovered'> {
  tree?: Tree
  /** When the walk began, if the watcher narrowed it. */
  narrowedAt?: number
  known?: OpenStep['known']
}

function signature(path: string): string {
  const stats = inspect(path)
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`
}

function isAbandoned({ owner, began }: OpenStep): boolean {
  return owner ? !isRunning(owner) : Date.now() - began > LONGEST_CALL_MS
}
