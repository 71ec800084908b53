import { linkSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { errorMessage } from '@belay/errors'
import { StateFile } from '@belay/state'
import { child, draftName, inspect, isMissing, publish } from './disk.ts'
import { type FileEntry, saveContent } from './entry.ts'
import type { ObjectStore } from './objects.ts'
import { MEGABYTE, type Rules } from './rules.ts'
import { emptyTree, type Folder, sameTree, type Tree } from './tree.ts'
import { deserialize, serialize } from './tree-file.ts'
import { Walk, type WalkOptions } from './walk.ts'

/** Past this multiple of the total limit, the workspace is more likely a home folder than a project. */
const CEILING = 5
const BREATH_MS = 15
const PROGRESS_MS = 2000
/** Saving goes on for this many times as long as the last interim index took, or a large snapshot would be quadratic. */
const CHECKPOINT_GAP = 20

/** A change that is quicker to read again than the index is to write. */
const SLIGHT = { files: 10, size: 64 * 1024 }

export type Progress = (saved: number, total: number) => void

/** Takes snapshots of the whole workspace. The last one is kept on disk, so only what has changed is read again. */
export class Scanner {
  readonly indexFile: string
  /** The ignored folders that the last snapshot dropped, apart from the index so that an edit need not load that. */
  readonly dropped: StateFile<string[]>
  private last: { tree: Tree; file: string } | undefined
  private line: Promise<unknown> = Promise.resolve()

  constructor(
    folder: string,
    private readonly objects: ObjectStore,
    private readonly progress: Progress,
  ) {
    this.indexFile = join(folder, 'index')
    this.dropped = new StateFile(join(folder, 'dropped.json'), 1, () => [])
  }

  /** The workspace as it is, without saving or writing anything. */
  async survey(rules: Rules): Promise<{ tree: Tree; total: number }> {
    const walk = new Walk(rules, { cache: this.cached() })
    return { tree: await walk.run(), total: walk.total }
  }

  /** The workspace as it is, with all covered content saved. With `pinned`, what cannot be saved is marked so. */
  capture(rules: Rules, options: Omit<WalkOptions, 'cache'>): Promise<Tree> {
    const turn = this.line.then(() => this.take(rules, options))
    this.line = turn.catch(() => {})
    return turn
  }

  /** Waits until no snapshot is being taken. */
  async idle(): Promise<void> {
    await this.line
  }

  /** Keeps `tree` in `file`. If the index holds just that, a hard link to it is all that takes. */
  keep(tree: Tree, file: string): void {
    const draft = draftName(file)
    try {
      linkSync(this.indexFile, draft)
      if (this.last?.tree === tree && this.last.file === identity(draft)) {
        renameSync(draft, file)
        return
      }
    } catch {
      // The file system has no hard links, or the folder is not there yet.
    } finally {
      rmSync(draft, { force: true })
    }
    publish(file, serialize(tree))
  }

  /** The tree that `keep` put in `file`. */
  load(file: string): Tree {
    const loaded = identity(file)
    if (this.last?.file === loaded) return this.last.tree
    const tree = deserialize(file, readFileSync(file))
    if (identity(this.indexFile) === loaded && identity(file) === loaded) this.last = { tree, file: loaded }
    return tree
  }

  private cached(): Tree {
    try {
      return this.load(this.indexFile)
    } catch (error) {
      // The index only saves time, so a damaged one is as good as none.
      if (isMissing(error) || error instanceof SyntaxError || error instanceof TypeError) return emptyTree()
      throw error
    }
  }

  private async take(rules: Rules, options: Omit<WalkOptions, 'cache'>): Promise<Tree> {
    options.signal?.throwIfAborted()
    const cache = this.cached()
    const walk = new Walk(rules, { ...options, cache })
    const tree = await walk.run()
    if (sameTree(tree, cache)) return cache
    if (!options.pinned && walk.total > rules.maxTotalSize * CEILING) {
      const megabytes = Math.ceil(walk.total / MEGABYTE)
      throw new Error(`the workspace holds ${megabytes} MB to save, over ${CEILING} times snapshots.maxTotalMb`)
    }

    const unsaved = unsavedFiles(tree, cache)
    // What a step has just written is often too fresh for the index to vouch for, so the next snapshot writes that anyway.
    const isSlight = unsaved.length <= SLIGHT.files && unsaved.every(([, { size }]) => size <= SLIGHT.size)
    await this.saveNew(rules, tree, unsaved, options)
    const dropped = [...tree.gaps].flatMap(([path, { why }]) => (why === 'over-total' ? [path] : []))
    try {
      // Git's answers cost a process each, so new ones are always kept.
      const isSame = JSON.stringify(tree.tracked) === JSON.stringify(cache.tracked)
      if (!options.pinned || !isSlight || !isSame) this.remember(tree, true)
      if (String(dropped) !== String(this.dropped.get())) this.dropped.update(() => dropped)
    } catch (error) {
      if (!options.pinned) throw error
    }
    return tree
  }

  private async saveNew(
    rules: Rules,
    tree: Tree,
    unsaved: [string, FileEntry][],
    { pinned, signal }: Omit<WalkOptions, 'cache'>,
  ): Promise<void> {
    let [breathed, reported] = [performance.now(), performance.now()]
    let nextCheckpoint = 0
    for (const [index, [path, entry]] of unsaved.entries()) {
      try {
        const fits = entry.size <= rules.maxFileSize || rules.isIncluded(path)
        if (fits) await saveContent(this.objects, rules.absolute(path), entry, signal)
      } catch (error) {
        signal?.throwIfAborted()
        // After a step, a full disk must not cost the way back: that needs only what was saved before.
        const gone = !inspect(rules.absolute(path))?.isFile()
        if (!pinned && !gone) throw new Error(`${path} could not be saved (${errorMessage(error)})`, { cause: error })
      }
      if (performance.now() - breathed < BREATH_MS) continue
      await breathe(undefined, { signal })
      breathed = performance.now()
      if (breathed - reported < PROGRESS_MS) continue
      this.progress(index + 1, unsaved.length)
      reported = performance.now()
      if (pinned || reported < nextCheckpoint) continue
      // A hook that its host cuts off leaves the next one less to do.
      this.remember({ ...tree, folders: new Map([...tree.folders].filter(([, folder]) => isBegun(folder))) }, false)
      nextCheckpoint = performance.now() + (performance.now() - reported) * CHECKPOINT_GAP
    }
  }

  private remember(tree: Tree, complete: boolean): void {
    const draft = draftName(this.indexFile)
    publish(draft, serialize(tree))
    const file = identity(draft)
    renameSync(draft, this.indexFile)
    this.last = complete ? { tree, file } : undefined
  }
}

function unsavedFiles(tree: Tree, cache: Tree): [string, FileEntry][] {
  const unsaved: [string, FileEntry][] = []
  for (const [path, folder] of tree.folders) {
    if (folder === cache.folders.get(path)) continue
    for (const { name, entry } of folder.items) {
      if (entry.type === 'file' && !entry.object) unsaved.push([child(path, name), entry])
    }
  }
  return unsaved
}

function isBegun({ items }: Folder): boolean {
  return items.some(({ entry }) => entry.type === 'file' && entry.object)
}

/** Tells one index file from another, under whatever name. */
function identity(file: string): string {
  const stats = inspect(file)
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`
}
