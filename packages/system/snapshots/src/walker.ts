import { accessSync, constants, type Stats } from 'node:fs'
import { setImmediate as yieldToLoop } from 'node:timers/promises'
import {
  child,
  inspect,
  isForbidden,
  isMissing,
  isTooLong,
  isUnder,
  nameOf,
  namesIn,
  native,
  parentOf,
} from './disk.ts'
import { describe } from './entry.ts'
import { sample } from './folder-measures.ts'
import { MovedFolders, movableIdentity } from './moved-folders.ts'
import { dependsOnSiblings } from './rebuildable.ts'
import { foldersOverTotal } from './room.ts'
import { FIRM_SIZE, type Rules, type Why } from './rules.ts'
import { databaseOf, filesOf } from './sqlite.ts'
import { changedAt, type Folder, hasStamp, type Item, STAMP, signatureOf, sizeOf, stampOf, type Tree } from './tree.ts'
import type { Watcher } from './watcher.ts'
import type { Worklist } from './worklist.ts'

const ENTRIES_BETWEEN_YIELDS = 4000
/** For these reasons, one file of a database takes the others with it. */
const OF_DATABASE: (Why | undefined)[] = ['too-large', 'no-room', 'unsteady']

interface Visit {
  path: string
  stats: Stats
  /** The folder is not covered, and is entered only for what `include` names in it. */
  inherited?: Why
  /** Git has said that it holds a tracked file. */
  tracked?: true
  siblings: string[]
  /** Absent if all of the folder is to be looked at. */
  worklist?: Worklist
}

export interface WalkOptions {
  /** An earlier tree. What has not changed since is taken from it unread. */
  cache: Tree
  /**
   * The tree at the start of the step that is ending. What it covered stays covered, and what it did not
   * stays uncovered: deleting `package.json` must not make `node_modules` look newly created.
   */
  pinned?: Tree
  /** Narrows the walk to what may differ from `cache`. */
  worklist?: Worklist
  /** Is given each folder before that is read. */
  watcher?: Watcher
  /** The walk fails once it has looked at more entries than this. */
  maxEntries?: number
  signal?: AbortSignal
}

export interface Walked {
  tree: Tree
  /** The bytes of covered files, without those that are covered only while there is room. */
  total: number
  /** The paths that can change, or change their coverage, without an event. The next walk must look at them. */
  recheck: Set<string>
  /** The worklist was followed. */
  narrowed: boolean
}

/** One pass over the workspace. */
export class Walker {
  /** The sizes of the files that are covered only while there is room, whether there is or not. */
  readonly large = new Map<string, number>()
  /** It has met a new hard link. The file's other names may have changed without an event. */
  hasNewLink = false
  private readonly recheck = new Set<string>()
  private readonly moved: MovedFolders
  private readonly tree: Tree
  private readonly started = Date.now()
  private readonly toVisit: Visit[] = []
  private candidates: Visit[] = []
  /** The folders that hold something which was uncovered when the step began. */
  private readonly pinnedGapsIn: Set<string>
  /** A narrow walk starts with all cached folders. These are the ones that it has yet to find again. */
  private readonly unconfirmed = new Set<string>()

  constructor(
    private readonly rules: Rules,
    private readonly options: WalkOptions,
    /** The large files to leave out. */
    private readonly refused: ReadonlySet<string>,
  ) {
    this.moved = new MovedFolders(options.cache, options.pinned)
    this.tree = { folders: new Map(options.worklist && options.cache.folders), gaps: new Map(), tracked: {} }
    this.pinnedGapsIn = new Set([...(options.pinned?.gaps.keys() ?? [])].map(parentOf))
  }

  async run(): Promise<Walked> {
    const { rules, tree, toVisit } = this
    const { worklist, pinned, signal, maxEntries = Infinity } = this.options
    const stats = inspect(rules.root)
    this.unconfirmed.add('')
    if (stats) toVisit.push({ path: '', stats, siblings: [], worklist })
    for (let seen = 0, yielded = 0; toVisit.length > 0; ) {
      for (let next = toVisit.pop(); next; next = toVisit.pop()) {
        seen += this.visit(next)
        if (seen > maxEntries) throw new RangeError(`${rules.root} holds over ${maxEntries} entries`)
        if (seen < yielded + ENTRIES_BETWEEN_YIELDS) continue
        yielded = seen
        await yieldToLoop(undefined, { signal })
      }
      await this.settleCandidates()
    }
    for (const path of this.unconfirmed) this.forget(path)

    let total = 0
    for (const { size } of tree.folders.values()) total += size
    for (const [path, size] of this.large) if (!tree.gaps.has(path)) total -= size
    for (const { path, size } of await foldersOverTotal(rules, tree, total, this.large, pinned)) {
      total -= size
      this.drop(path)
    }
    return { tree, total, recheck: this.recheck, narrowed: worklist !== undefined }
  }

  /** Returns how many entries it has looked at. */
  private visit(visit: Visit): number {
    const { rules, options } = this
    const { path, inherited } = visit
    const base = rules.absolute(path)
    // What happened before the watch began gives no event, so the folder's own stamp is read again.
    const stats = (options.watcher?.add(path, visit.stats.dev) && inspect(base)) || visit.stats
    const cached = options.cache.folders.get(path)
    const hasSameNames = cached?.changed === stats.ctimeMs
    let names: string[]
    try {
      names = hasSameNames ? cached.names : namesIn(base)
      if (!hasSameNames) accessSync(native(base), constants.X_OK)
    } catch (error) {
      if (isForbidden(error) && path !== '') this.leaveOut(path, stats, 'unreadable')
      else if (!isMissing(error)) throw error
      return 1
    }
    if (path !== '' && !inherited && rules.looksRebuildable(path, names, visit.siblings)) {
      this.recheck.add(path)
      if (!visit.tracked && !options.pinned?.folders.has(path)) {
        this.candidates.push(visit)
        return 1
      }
    }

    const wanted = cached && !inherited ? visit.worklist?.namesIn(path) : undefined
    const here = { ...visit, stats, worklist: wanted && visit.worklist }
    const skips = (name: string): boolean =>
      wanted !== undefined && !wanted.has(name) && (hasSameNames || !dependsOnSiblings(name))
    const same = hasSameNames && cached.changed === changedAt(stats, this.started) ? cached : undefined
    const found = wanted ? undefined : names.map((name) => inspect(`${base}/${name}`))
    if (options.worklist) {
      for (const { name, entry } of cached?.items ?? []) {
        if (entry.type === 'folder' && !skips(name)) this.unconfirmed.add(child(path, name))
      }
    }
    const isReused = same && found && this.reuse(here, same, found)
    this.tree.folders.set(path, isReused ? same : this.scan(here, names, { found, skips, same }))
    this.unconfirmed.delete(path)
    return wanted?.size ?? names.length
  }

  /** Says whether nothing in this folder has changed, so that its last scan can be reused. Most folders end here. */
  private reuse({ path, inherited }: Visit, { names, stamps }: Folder, found: (Stats | undefined)[]): boolean {
    const { rules } = this
    if (stamps?.length !== names.length * STAMP) return false
    if (inherited || !rules.hasNoPatterns || this.pinnedGapsIn.has(path)) return false
    const isAsBefore = (stats: Stats | undefined, index: number): stats is Stats =>
      stats !== undefined &&
      hasStamp(stats, stamps, index * STAMP) &&
      stats.size <= Math.min(rules.maxFileSize, FIRM_SIZE)
    if (!found.every(isAsBefore)) return false
    found.forEach((stats, index) => {
      if (stats.isDirectory()) this.toVisit.push({ path: child(path, names[index] as string), stats, siblings: names })
      else if (stats.nlink > 1) this.recheck.add(child(path, names[index] as string))
    })
    return true
  }

  /** `same` is the folder as it was, if it still has the same names. `found` has the stats of all names, if they are known. */
  private scan(
    visit: Visit,
    names: string[],
    { found, skips, same }: { found?: (Stats | undefined)[]; skips(name: string): boolean; same?: Folder },
  ): Folder {
    const { path } = visit
    const before = this.options.cache.folders.get(path)?.items ?? []
    const known = new Map(before.map((item) => [item.name, item]))
    const items: Item[] = []
    let hasGaps = false
    for (const [index, name] of names.entries()) {
      let item = known.get(name)
      if (!item || !skips(name)) {
        const stats = found ? found[index] : inspect(this.rules.absolute(child(path, name)))
        item = stats && this.look(visit, name, stats, item, names)
        if (!stats && isTooLong(this.rules.absolute(child(path, name))))
          this.leaveOut(child(path, name), visit.stats, 'too-long')
      }
      if (item) items.push(item)
      else hasGaps = true
    }
    const kept = hasGaps ? items.filter((item) => !this.followsDatabase(child(path, item.name), item)) : items
    if (same && before.length === kept.length && kept.every((item, index) => item === before[index])) return same
    return { changed: changedAt(visit.stats, this.started), names, items: kept, size: sizeOf(kept) }
  }

  /** The item for one name in a folder, unless that is not covered. */
  private look(
    parent: Visit,
    name: string,
    stats: Stats,
    cached: Item | undefined,
    siblings: string[],
  ): Item | undefined {
    const path = child(parent.path, name)
    const moved = stats.isDirectory() && this.moved.why(path, stats)
    if (moved) return this.leaveOut(path, stats, moved, true)
    const why = this.judge(path, stats, parent.inherited)
    const entered =
      stats.isDirectory() && (!why || (why !== 'git' && why !== 'outside' && this.rules.holdsIncluded(path)))
    if (why && !entered) return this.leaveOut(path, stats, why)
    if (entered) this.toVisit.push({ path, stats, inherited: why, siblings, worklist: parent.worklist })
    const isLinked = !entered && stats.nlink > 1
    if (why || isLinked || this.large.has(path)) this.recheck.add(path)

    if (cached && hasStamp(stats, stampOf(cached))) return cached
    this.hasNewLink ||= isLinked && cached?.inode !== stats.ino
    try {
      const absolute = this.rules.absolute(path)
      const entry = describe(absolute, stats)
      const unreadable = entry?.type === 'file' && !isReadable(absolute)
      if (unreadable && !this.staysCovered(path)) return this.leaveOut(path, stats, 'unreadable')
      // A file that is saved only for this step gets a stamp that the next walk does not trust.
      return (
        entry && {
          name,
          entry,
          inode: stats.ino,
          changed: unreadable ? -stats.ctimeMs : changedAt(stats, this.started),
        }
      )
    } catch (error) {
      if (!isMissing(error)) throw error
    }
  }

  private judge(path: string, stats: Stats, inherited: Why | undefined): Why | undefined {
    const { pinned } = this.options
    const size = stats.isFile() ? stats.size : 0
    let why = this.rules.judge(path, stats.isDirectory(), size, inherited)
    if (!why && this.rules.needsRoom(path, size)) {
      this.large.set(path, size)
      if (this.refused.has(path)) why = 'no-room'
    }
    if (!pinned) return why
    return pinned.gaps.get(path)?.why ?? (OF_DATABASE.includes(why) && this.staysCovered(path) ? undefined : why)
  }

  /** Whether a path that is no longer coverable was covered when the step began. It then stays so until that ends. */
  private staysCovered(path: string): boolean {
    this.recheck.add(path)
    return this.options.pinned?.folders.get(parentOf(path))?.names.includes(nameOf(path)) ?? false
  }

  /** Leaves a file out if another file of its database is, and says whether it did. */
  private followsDatabase(path: string, { entry }: Item): boolean {
    const { rules, tree } = this
    const why = filesOf(databaseOf(path))
      .map((file) => tree.gaps.get(file)?.why)
      .find((one) => OF_DATABASE.includes(one))
    if (!why || entry.type !== 'file' || (why !== 'unsteady' && rules.isIncluded(path)) || this.staysCovered(path))
      return false
    const stats = inspect(rules.absolute(path))
    if (stats) this.leaveOut(path, stats, why)
    return true
  }

  /** Folders that look rebuildable wait here, so that git is asked about all of them at once. */
  private async settleCandidates(): Promise<void> {
    const { candidates, rules, tree } = this
    this.candidates = []
    for (const { path } of candidates) {
      const answer = this.options.cache.tracked[path]
      if (answer) tree.tracked[path] = answer
    }
    const tracked = await rules.tracked(
      candidates.map(({ path }) => path),
      tree.tracked,
    )
    for (const visit of candidates) {
      if (tracked.has(visit.path)) this.toVisit.push({ ...visit, tracked: true })
      else if (rules.holdsIncluded(visit.path)) this.toVisit.push({ ...visit, inherited: 'rebuildable' })
      else this.leaveOut(visit.path, visit.stats, 'rebuildable')
    }
  }

  /** Takes a cached folder out of the tree, with all those in it. */
  private forget(path: string): void {
    if (!this.tree.folders.delete(path)) return
    for (const { name, entry } of this.options.cache.folders.get(path)?.items ?? []) {
      if (entry.type === 'folder') this.forget(child(path, name))
    }
  }

  private drop(path: string): void {
    for (const map of [this.tree.folders, this.tree.gaps, this.large]) {
      for (const inner of map.keys()) if (isUnder(path, inner)) map.delete(inner)
    }
    const stats = inspect(this.rules.absolute(path))
    if (stats) this.leaveOut(path, stats, 'over-total')
  }

  private leaveOut(path: string, stats: Stats, why: Why, moved?: true): undefined {
    const deep = stats.isDirectory() && (why === 'excluded' || why === 'over-total')
    const own = why === 'git' ? '' : signatureOf(stats)
    this.recheck.add(path)
    const signature = deep ? `${own} ${sample(this.rules.absolute(path))}` : own
    const identity = why === 'too-long' ? undefined : movableIdentity(stats)
    this.tree.gaps.set(path, { why, signature, identity, moved })
  }
}

function isReadable(path: string): boolean {
  try {
    accessSync(native(path), constants.R_OK)
    return true
  } catch (error) {
    if (isForbidden(error)) return false
    throw error
  }
}
