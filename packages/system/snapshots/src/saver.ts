import { setTimeout as sleep, setImmediate as yieldToLoop } from 'node:timers/promises'
import { errorMessage } from '@belay/errors'
import { type BlobWriter, PACK_FROM, PACK_SIZE } from './blobs.ts'
import { child, inspect, isUnder } from './disk.ts'
import { type FileEntry, isUnsaved, OWNER_READS, saveContent } from './entry.ts'
import { isDatabaseFile, PATIENCE_MS, saveDatabase } from './live-database.ts'
import { LARGE_FROM, type ObjectStore } from './objects.ts'
import type { Rules, Why } from './rules.ts'
import { databaseOf, filesOf, isDatabase } from './sqlite.ts'
import { changedAt, type Folder, type Item, signatureOf, sizeOf, TICK_MS, type Tree } from './tree.ts'
import { toStored } from './tree-file.ts'

const YIELD_MS = 15
const CHECKPOINT_MS = 2000
/** Saving goes on for this many times as long as the last checkpoint took, or a large snapshot would be quadratic. */
const CHECKPOINT_GAP = 20

interface SaveOptions {
  /** A step is ending. The way back needs only what was saved before, so a file that cannot be saved is no fault. */
  lenient: boolean
  /** The paths that the call names. */
  named: readonly string[]
  /** What the last snapshot could not cover. */
  omitted?: ReadonlyMap<string, Why>
  signal?: AbortSignal
  progress?(saved: number, total: number): void
  /** Gets the part of a long snapshot that is done, so that a process which is cut off leaves the next one less to do. */
  checkpoint?(tree: Tree): void
}

/** One file to save, or one database with its side files. */
interface Job {
  folder: string
  item: Item & { entry: FileEntry }
  isDatabase?: true
}

/** Saves the content that a walk has found to be new. A large file or a live database that cannot be saved becomes a gap. */
export class Saver {
  /** Some file has been left without its content. */
  isIncomplete = false
  private writer: BlobWriter | undefined
  /** The entries whose content waits in `writer`, and the folders that are complete once it is written. */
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
    const total = paths.reduce(
      (sum, path) => sum + this.itemsIn(path).filter(({ entry }) => isUnsaved(entry)).length,
      0,
    )
    if (total >= PACK_FROM) this.writer = this.objects.blobs.writer()
    const large: Job[] = []
    let [saved, yielded] = [0, performance.now()]
    let nextCheckpoint = yielded + CHECKPOINT_MS
    for (const [index, folder] of paths.entries()) {
      for (const job of this.jobsIn(folder)) {
        if (this.needsRoom(job)) large.push(job)
        else await this.save(job)
        saved++
        if (performance.now() - yielded < YIELD_MS) continue
        await yieldToLoop(undefined, { signal })
        yielded = performance.now()
        progress?.(saved - large.length, total)
        if (lenient || !checkpoint || yielded < nextCheckpoint) continue
        this.flush()
        const folders = new Map(this.tree.folders)
        for (const later of paths.slice(index + 1)) folders.delete(later)
        checkpoint({ ...this.tree, folders: folders.set(folder, toStored(folder, folders.get(folder) as Folder)) })
        const now = performance.now()
        nextCheckpoint = now + Math.max(CHECKPOINT_MS, (now - yielded) * CHECKPOINT_GAP)
      }
      if (large.at(-1)?.folder !== folder) this.waiting.folders.push(folder)
    }
    this.flush()

    // They come last, so that the room that they take is never missed by a small file.
    for (const [index, job] of large.sort((a, b) => a.item.entry.size - b.item.entry.size).entries()) {
      progress?.(total - large.length + index, total)
      await this.save(job)
    }
    this.waiting.folders.push(...new Set(large.map(({ folder }) => folder)))
    this.flush()
  }

  private itemsIn(folder: string): Item[] {
    return (this.tree.folders.get(folder) as Folder).items
  }

  private jobsIn(folder: string): Job[] {
    const items = this.itemsIn(folder)
    const unsaved = items.filter((item): item is Job['item'] => isUnsaved(item.entry))
    const touched = new Set(unsaved.map(({ name }) => databaseOf(name)))
    const holdsDatabase = (item: Item): item is Job['item'] => {
      const { name, entry } = item
      if (!touched.has(name)) return false
      return isUnsaved(entry) ? isDatabaseFile(this.rules.absolute(child(folder, name)), entry.size) : isDatabase(entry)
    }
    const databases = items.filter(holdsDatabase)
    const taken = new Set(databases.flatMap(({ name }) => filesOf(name)))
    return [
      ...databases.map((item): Job => ({ folder, item, isDatabase: true })),
      ...unsaved.filter(({ name }) => !taken.has(name)).map((item) => ({ folder, item })),
    ]
  }

  private needsRoom({ folder, item }: Job): boolean {
    return this.rules.needsRoom(child(folder, item.name), item.entry.size)
  }

  private async save(job: Job): Promise<void> {
    const { objects, rules } = this
    const { lenient, signal } = this.options
    const { entry, name } = job.item
    const path = child(job.folder, name)
    // A file that has outgrown the limit during a step.
    if (entry.size > rules.maxFileSize && !rules.isIncluded(path)) return this.giveUp(job, 'too-large')
    if (this.needsRoom(job) && isUnsaved(entry) && !objects.hasRoomFor(entry.size)) return this.giveUp(job, 'no-room')
    // A large file that is read once its tick is over need not be read again by the next snapshot.
    if (isUnsaved(entry) && entry.size >= LARGE_FROM && job.item.changed < 0 && entry.mode & OWNER_READS) {
      const ctimeMs = -job.item.changed
      await sleep(Math.min(TICK_MS, Math.max(0, ctimeMs + TICK_MS - Date.now())) + 1)
      job.item.changed = changedAt({ ctimeMs }, Date.now())
    }
    try {
      if (job.isDatabase) return await this.saveDatabase(job, path)
      await saveContent(objects, rules.absolute(path), entry, { signal, writer: this.writer })
    } catch (error) {
      signal?.throwIfAborted()
      if (lenient || !inspect(rules.absolute(path))?.isFile()) this.isIncomplete = true
      else if (this.needsRoom(job)) this.giveUp(job, 'no-room')
      else throw new Error(`${path} could not be saved (${errorMessage(error)})`, { cause: error })
      return
    }
    if (this.writer) this.waiting.entries.push(entry)
    if (this.writer && this.writer.size >= PACK_SIZE) this.flush()
  }

  private async saveDatabase(job: Job, path: string): Promise<void> {
    const { lenient, named, signal } = this.options
    const isNamed = !lenient && named.some((one) => one !== '' && isUnder(databaseOf(one), path))
    const options = {
      patience: PATIENCE_MS[isNamed ? 'named' : 'other'],
      signal,
      known: job.item,
      isBusy: this.options.omitted?.has(path),
    }
    const items = await saveDatabase(this.objects, this.rules.absolute(path), options)
    if (items) this.replace(job, items)
    else this.giveUp(job, 'unsteady')
  }

  private giveUp(job: Job, why: Why): void {
    this.isIncomplete ||= this.options.lenient
    if (this.options.lenient) return
    const path = child(job.folder, job.item.name)
    for (const file of job.isDatabase ? filesOf(path) : [path]) {
      const stats = inspect(this.rules.absolute(file))
      if (stats) this.tree.gaps.set(file, { why, signature: signatureOf(stats) })
    }
    this.replace(job, [])
  }

  /** Puts these items in the place of the job's files. */
  private replace({ folder, item, isDatabase }: Job, own: Item[]): void {
    const { changed, names, items: old } = this.tree.folders.get(folder) as Folder
    const files = isDatabase ? filesOf(item.name) : [item.name]
    const all = [...new Set([...names, ...own.map(({ name }) => name)])]
    const byName = new Map([...old.filter(({ name }) => !files.includes(name)), ...own].map((one) => [one.name, one]))
    const items = all.flatMap((name) => byName.get(name) ?? [])
    this.tree.folders.set(folder, { changed, names: all, items, size: sizeOf(items) })
  }

  private flush(): void {
    const { tree } = this
    const { entries, folders } = this.waiting
    this.waiting = { entries: [], folders: [] }
    try {
      this.writer?.flush()
    } catch (error) {
      if (!this.options.lenient) throw new Error(`files could not be saved (${errorMessage(error)})`, { cause: error })
      for (const entry of entries) entry.object = undefined
      this.isIncomplete = true
    }
    for (const path of folders) tree.folders.set(path, toStored(path, tree.folders.get(path) as Folder))
  }
}
