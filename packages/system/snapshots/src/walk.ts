import { accessSync, constants, type Stats } from 'node:fs'
import { setImmediate as yieldToLoop } from 'node:timers/promises'
import { child, inspect, isForbidden, isMissing, isUnder, nameOf, namesIn, native, parentOf } from './disk.ts'
import { describe } from './entry.ts'
import { sample } from './folder-measures.ts'
import { foldersOverTotal } from './over-total.ts'
import type { Rules, Why } from './rules.ts'
import { databaseOf } from './sqlite.ts'
import { type Folder, hasStamp, type Item, STAMP, stampOf, type Tree } from './tree.ts'
import type { Watcher } from './watcher.ts'
import type { Worklist } from './worklist.ts'

const ENTRIES_BETWEEN_YIELDS = 4000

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
  signal?: AbortSignal
}

/** Looks at the paths of the workspace. It saves nothing, so new content is still without its `object`. */
export class Walk {
  /** The bytes of covered files. */
  total = 0
  /** The paths that can change, or change their coverage, without an event. The next walk must look at them. */
  readonly recheck = new Set<string>()
  /** It has met a new hard link. The file's other names may have changed without an event. */
  hasNewLink = false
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
  ) {
    this.tree = { folders: new Map(options.worklist && options.cache.folders), gaps: new Map(), tracked: {} }
    this.pinnedGapsIn = new Set([...(options.pinned?.gaps.keys() ?? [])].map(parentOf))
  }

  async run(): Promise<Tree> {
    const { rules, tree, toVisit } = this
    const { worklist, pinned, signal } = this.options
    const stats = inspect(rules.root)
    this.unconfirmed.add('')
    if (stats) toVisit.push({ path: '', stats, siblings: [], worklist })
    for (let seen = 0; toVisit.length > 0; ) {
      for (let next = toVisit.pop(); next; next = toVisit.pop()) {
        seen += this.visit(next)
        if (seen < ENTRIES_BETWEEN_YIELDS) continue
        seen = 0
        await yieldToLoop(undefined, { signal })
      }
      await this.settleCandidates()
    }
    for (const path of this.unconfirmed) this.forget(path)

    for (const { size } of tree.folders.values()) this.total += size
    for (const { path, size } of await foldersOverTotal(rules, tree, this.total, pinned)) this.drop(path, size)
    return tree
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
    if (
      path !== '' &&
      !inherited &&
      rules.looksRebuildable(
        path,
        () => visit.siblings,
        (name) => names.includes(name),
      )
    ) {
      this.recheck.add(path)
      if (!visit.tracked && !options.pinned?.folders.has(path)) {
        this.candidates.push(visit)
        return 1
      }
    }

    const wanted = cached && !inherited ? visit.worklist?.namesIn(path) : undefined
    const here = { ...visit, stats, worklist: wanted && visit.worklist }
    const skips = (name: string): boolean =>
      wanted !== undefined && !wanted.has(name) && (hasSameNames || !rules.dependsOnSiblings(name))
    const same = hasSameNames && cached.changed === this.stamp(stats) ? cached : undefined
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
      stats !== undefined && hasStamp(stats, stamps, index * STAMP) && stats.size <= rules.maxFileSize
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
    let large = false
    for (const [index, name] of names.entries()) {
      let item = known.get(name)
      if (!item || !skips(name)) {
        const stats = found ? found[index] : inspect(this.rules.absolute(child(path, name)))
        item = stats && this.look(visit, name, stats, item, names)
      }
      if (item) items.push(item)
      else large ||= this.tree.gaps.get(child(path, name))?.why === 'too-large'
    }
    const kept = large ? items.filter((item) => !this.followsDatabase(child(path, item.name), item)) : items
    if (same && before.length === kept.length && kept.every((item, index) => item === before[index])) return same
    const size = kept.reduce((sum, { entry }) => sum + (entry.type === 'file' ? entry.size : 0), 0)
    return { changed: this.stamp(visit.stats), names, items: kept, size }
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
    const why = this.judge(path, stats, parent.inherited)
    const entered =
      stats.isDirectory() && (!why || (why !== 'git' && why !== 'outside' && this.rules.holdsIncluded(path)))
    if (why && !entered) return this.leaveOut(path, stats, why)
    if (entered) this.toVisit.push({ path, stats, inherited: why, siblings, worklist: parent.worklist })
    const isLinked = !entered && stats.nlink > 1
    if (why || isLinked) this.recheck.add(path)

    if (cached && hasStamp(stats, stampOf(cached))) return cached
    this.hasNewLink ||= isLinked && cached?.inode !== stats.ino
    try {
      const absolute = this.rules.absolute(path)
      const entry = describe(absolute, stats)
      const unreadable = entry?.type === 'file' && !isReadable(absolute)
      if (unreadable && !this.staysCovered(path)) return this.leaveOut(path, stats, 'unreadable')
      // A file that is saved only for this step gets a stamp that the next walk does not trust.
      return entry && { name, entry, inode: stats.ino, changed: unreadable ? -stats.ctimeMs : this.stamp(stats) }
    } catch (error) {
      if (!isMissing(error)) throw error
    }
  }

  private judge(path: string, stats: Stats, inherited: Why | undefined): Why | undefined {
    const { pinned } = this.options
    const why = this.rules.judge(path, stats.isDirectory(), stats.isFile() ? stats.size : 0, inherited)
    if (!pinned) return why
    return pinned.gaps.get(path)?.why ?? (why === 'too-large' && this.staysCovered(path) ? undefined : why)
  }

  /** Whether a path that is no longer coverable was covered when the step began. It then stays so until that ends. */
  private staysCovered(path: string): boolean {
    this.recheck.add(path)
    return this.options.pinned?.folders.get(parentOf(path))?.names.includes(nameOf(path)) ?? false
  }

  /** Leaves a file out if another file of its database is too large, and says whether it did. */
  private followsDatabase(path: string, { entry }: Item): boolean {
    const { rules, tree } = this
    const database = databaseOf(path)
    const isLarge = (other: string): boolean => tree.gaps.get(other)?.why === 'too-large'
    if (entry.type !== 'file' || rules.isIncluded(path)) return false
    if (!isLarge(database) && !isLarge(`${database}-wal`) && !isLarge(`${database}-journal`)) return false
    if (this.staysCovered(path)) return false
    const stats = inspect(rules.absolute(path))
    if (stats) this.leaveOut(path, stats, 'too-large')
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

  private drop(path: string, size: number): void {
    this.total -= size
    for (const map of [this.tree.folders, this.tree.gaps]) {
      for (const inner of map.keys()) if (isUnder(path, inner)) map.delete(inner)
    }
    const stats = inspect(this.rules.absolute(path))
    if (stats) this.leaveOut(path, stats, 'over-total')
  }

  private leaveOut(path: string, stats: Stats, why: Why): undefined {
    const deep = stats.isDirectory() && (why === 'excluded' || why === 'over-total')
    const own = why === 'git' ? '' : `${stats.ino} ${stats.size} ${stats.ctimeMs}`
    this.recheck.add(path)
    this.tree.gaps.set(path, { why, signature: deep ? `${own} ${sample(this.rules.absolute(path))}` : own })
  }

  /** A change within the same tick of the file system's clock would leave the ctime as it is. */
  private stamp({ ctimeMs }: Stats): number {
    const tick = ctimeMs % 1000 === 0 ? 2000 : 20
    return ctimeMs > this.started - tick ? -ctimeMs : ctimeMs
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
