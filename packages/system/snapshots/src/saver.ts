import { setImmediate as yieldToLoop } from 'node:timers/promises'
import { errorMessage } from '@belay/errors'
import { child, inspect } from './disk.ts'
import { type FileEntry, saveContent } from './entry.ts'
import type { ObjectStore, PackWriter } from './objects.ts'
import { MEGABYTE, type Rules } from './rules.ts'
import type { Folder, Item, Tree } from './tree.ts'
import { toStored } from './tree-file.ts'

const YIELD_MS = 15
const CHECKPOINT_MS = 2000
/** Saving goes on for this many times as long as the last checkpoint took, or a large snapshot would be quadratic. */
const CHECKPOINT_GAP = 20
/** As in git, fewer new objects than this are kept loose. */
const PACK_FROM = 100
const PACK_SIZE = 8 * MEGABYTE

interface SaveOptions {
  /** A step is ending. The way back needs only what was saved before, so a file that cannot be saved is no fault. */
  lenient: boolean
  signal?: AbortSignal
  progress(saved: number, total: number): void
  /** Gets the part of a long snapshot that is done, so that a process which is cut off leaves the next one less to do. */
  checkpoint(tree: Tree): void
}

const isUnsaved = (item: Item): item is Item & { entry: FileEntry } => item.entry.type === 'file' && !item.entry.object

/** Saves the content that a walk has found to be new. */
export class Saver {
  /** Some file has been left without its content. */
  isIncomplete = false
  private pack: PackWriter | undefined
  /** The entries whose content waits in `pack`, and the folders that are complete once it is written. */
  private waiting = { entries: [] as FileEntry[], folders: [] as string[] }

  constructor(
    private readonly objects: ObjectStore,
    private readonly rules: Rules,
    private readonly tree: Tree,
    private readonly options: SaveOptions,
  ) {}

  /** Saves the files of these folders of the tree, and puts each folder into its stored form. */
  async run(paths: string[]): Promise<void> {
    const { lenient, signal, progress, checkpoint } = this.options
    const unsavedIn = (path: string) => (this.tree.folders.get(path) as Folder).items.filter(isUnsaved)
    const total = paths.reduce((sum, path) => sum + unsavedIn(path).length, 0)
    if (total >= PACK_FROM) this.pack = this.objects.packWriter()
    let [saved, yielded] = [0, performance.now()]
    let nextCheckpoint = yielded + CHECKPOINT_MS
    for (const [index, folder] of paths.entries()) {
      for (const { name, entry } of unsavedIn(folder)) {
        await this.save(child(folder, name), entry)
        saved++
        if (performance.now() - yielded < YIELD_MS) continue
        await yieldToLoop(undefined, { signal })
        yielded = performance.now()
        progress(saved, total)
        if (lenient || yielded < nextCheckpoint) continue
        this.flush()
        const folders = new Map(this.tree.folders)
        for (const later of paths.slice(index + 1)) folders.delete(later)
        checkpoint({ ...this.tree, folders: folders.set(folder, toStored(folder, folders.get(folder) as Folder)) })
        const now = performance.now()
        nextCheckpoint = now + Math.max(CHECKPOINT_MS, (now - yielded) * CHECKPOINT_GAP)
      }
      this.waiting.folders.push(folder)
    }
    this.flush()
  }

  private async save(path: string, entry: FileEntry): Promise<void> {
    const { rules, pack } = this
    const { lenient, signal } = this.options
    try {
      const fits = entry.size <= rules.maxFileSize || rules.isIncluded(path)
      if (fits) await saveContent(pack ?? this.objects, rules.absolute(path), entry, signal)
    } catch (error) {
      signal?.throwIfAborted()
      const gone = !inspect(rules.absolute(path))?.isFile()
      if (!lenient && !gone) throw new Error(`${path} could not be saved (${errorMessage(error)})`, { cause: error })
    }
    if (!entry.object) this.isIncomplete = true
    else if (pack) this.waiting.entries.push(entry)
    if (pack && pack.size > PACK_SIZE) this.flush()
  }

  private flush(): void {
    const { tree } = this
    const { entries, folders } = this.waiting
    this.waiting = { entries: [], folders: [] }
    try {
      this.pack?.flush()
    } catch (error) {
      if (!this.options.lenient) throw new Error(`files could not be saved (${errorMessage(error)})`, { cause: error })
      for (const entry of entries) entry.object = undefined
      this.isIncomplete = true
    }
    for (const path of folders) tree.folders.set(path, toStored(path, tree.folders.get(path) as Folder))
  }
}
