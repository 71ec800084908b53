import { ObjectStore } from './objects.ts'
import { Omissions } from './omissions.ts'
import { forgetContent } from './reread.ts'
import { MEGABYTE, type Rules } from './rules.ts'
import { Saver } from './saver.ts'
import { changedFolders, sameTree, type Tree } from './tree.ts'
import { TreeStore } from './tree-store.ts'
import { walk } from './walk.ts'
import type { WalkOptions } from './walker.ts'
import type { Changes, Watcher } from './watcher.ts'
import { Worklist } from './worklist.ts'

/** Past this multiple of the total limit, the workspace is more likely a home folder than a project. */
const CEILING = 5
const PROGRESS_MS = 2000

export interface Progress {
  saved: number
  total: number
}

export interface ScanOptions extends Pick<WalkOptions, 'pinned' | 'signal'> {
  /** The paths to check on disk with all that they hold, whatever the watcher says. `''` is the whole workspace. */
  named: readonly string[]
  /** The paths whose files are read again though they seem unchanged. */
  reread?: readonly string[]
}

export interface Scan {
  tree: Tree
  /** The watcher has narrowed the walk, so a write that gave no event is missing from the tree. */
  narrowed: boolean
}

/** The snapshot from which the watcher's changes count. */
interface Baseline {
  tree: Tree
  limits: string
  recheck: Set<string>
}

/** Takes snapshots of the whole workspace, one at a time. */
export class Scanner {
  readonly objects: ObjectStore
  readonly trees: TreeStore
  readonly omissions: Omissions
  /** How far the snapshot that is being saved has come. */
  progress: Progress | undefined
  /** They hear of a long snapshot's progress every two seconds. */
  readonly listeners = new Set<(progress: Progress) => void>()
  private readonly closing = new AbortController()
  private waiting = 0
  private baseline: Baseline | undefined
  private queue: Promise<unknown> = Promise.resolve()

  constructor(
    folder: string,
    readonly watcher?: Watcher,
  ) {
    this.objects = new ObjectStore(folder)
    this.trees = new TreeStore(folder)
    this.omissions = new Omissions(folder)
  }

  /** The workspace as it is, without saving or writing anything. */
  survey(rules: Rules, options: ScanOptions & Pick<WalkOptions, 'watcher'>): Promise<{ tree: Tree }> {
    return this.inTurn(async () => {
      const cache = this.trees.readIndex()
      const worklist = this.worklist(await this.watcher?.peek(), rules, cache, options)
      return walk(rules, { ...options, cache, worklist })
    })
  }

  /** The workspace as it is, with all covered content saved. With `pinned`, what cannot be saved is marked so. */
  capture(rules: Rules, options: ScanOptions): Promise<Scan> {
    return this.inTurn(() => this.take(rules, options))
  }

  get isBusy(): boolean {
    return this.waiting > 0
  }

  /** Aborts when the scanner is closed. It is for snapshots that nobody waits for. */
  get signal(): AbortSignal {
    return this.closing.signal
  }

  async close(): Promise<void> {
    this.closing.abort()
    await this.queue
    this.watcher?.stop('it has been closed')
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.waiting++
    const turn = this.queue.then(work).finally(() => this.waiting--)
    this.queue = turn.catch(() => {})
    return turn
  }

  /** What a narrow walk must look at. On any doubt there is no such list, and the whole tree is walked. */
  private worklist(
    changes: Changes | undefined,
    rules: Rules,
    cache: Tree,
    { named, pinned }: ScanOptions,
  ): Worklist | undefined {
    const { baseline } = this
    if (!changes || baseline?.tree !== cache || baseline.limits !== JSON.stringify(rules.limits) || named.includes(''))
      return undefined
    const paths = new Set([...changes.paths, ...baseline.recheck, ...(pinned?.gaps.keys() ?? [])])
    return new Worklist({ paths, subtrees: new Set([...changes.subtrees, ...named]) })
  }

  private async take(rules: Rules, options: ScanOptions): Promise<Scan> {
    const { pinned, signal, reread = [] } = options
    const { watcher } = this
    signal?.throwIfAborted()
    const cache = this.trees.readIndex()
    const worklist = this.worklist(await watcher?.take(), rules, cache, options)
    // The watcher has handed its changes over. If this snapshot fails, only a full walk finds them again.
    this.baseline = undefined
    const walked = await walk(rules, { cache, pinned, signal, watcher, worklist })
    let { tree } = walked
    forgetContent(tree, reread)

    let isComplete = true
    if (sameTree(tree, cache)) tree = cache
    else if (!pinned && walked.total > rules.maxTotalSize * CEILING) {
      const megabytes = Math.ceil(walked.total / MEGABYTE)
      throw new Error(`the workspace holds ${megabytes} MB to save, over ${CEILING} times snapshots.maxTotalMb`)
    } else isComplete = await this.save(rules, tree, cache, options)
    if (isComplete)
      this.baseline = {
        tree,
        limits: JSON.stringify(rules.limits),
        recheck: new Set([...walked.recheck, ...tree.gaps.keys()]),
      }
    return { tree, narrowed: walked.narrowed }
  }

  /** Saves the new content and writes the index. Says whether every file was saved. */
  private async save(rules: Rules, tree: Tree, cache: Tree, { pinned, named, signal }: ScanOptions): Promise<boolean> {
    let reported = performance.now()
    const saver = new Saver(this.objects, rules, tree, {
      lenient: pinned !== undefined,
      named,
      omitted: pinned ? undefined : new Map(this.omissions.get()),
      signal,
      checkpoint: (part) => this.trees.writeIndex(part),
      progress: (saved, total) => {
        this.progress = { saved, total }
        if (performance.now() - reported < PROGRESS_MS) return
        reported = performance.now()
        for (const listener of this.listeners) listener(this.progress)
      },
    })
    try {
      await saver.run(changedFolders(cache, tree).filter((path) => tree.folders.has(path)))
    } finally {
      this.progress = undefined
    }
    try {
      this.trees.writeIndex(tree)
      this.omissions.replace(tree.gaps)
    } catch (error) {
      if (!pinned) throw error
    }
    return !saver.isIncomplete
  }
}
