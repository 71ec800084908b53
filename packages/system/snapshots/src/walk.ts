import { accessSync, constants, type Stats } from 'node:fs'
import { setImmediate as breathe } from 'node:timers/promises'
import { ignoredFolders, repositoryOf } from '@belay/git'
import { child, inspect, isForbidden, isMissing, isUnder, nameOf, namesIn, native, parentOf } from './disk.ts'
import { describe } from './entry.ts'
import { folderSizes, sample } from './folder-measures.ts'
import type { Rules, Why } from './rules.ts'
import { databaseOf } from './sqlite.ts'
import { type Folder, hasStamp, type Item, STAMP, stampOf, type Tree } from './tree.ts'

const ENTRIES_BETWEEN_BREATHS = 4000

interface Visit {
  path: string
  stats: Stats
  /** The folder is not covered, and is entered only for what `include` names in it. */
  inherited?: Why
  /** Git has said that it holds a tracked file. */
  tracked?: true
  siblings: string[]
}

export interface WalkOptions {
  /** An earlier tree. What has not changed since is taken from it unread. */
  cache: Tree
  /**
   * The tree at the start of the step that is ending. What it covered stays covered, and what it did not
   * stays uncovered: deleting `package.json` must not make `node_modules` look newly created.
   */
  pinned?: Tree
  signal?: AbortSignal
}

/** Looks at every path of the workspace. It saves nothing: new content is still without its `object`. */
export class Walk {
  private readonly tree: Tree
  private readonly started = Date.now()
  private readonly toVisit: Visit[] = []
  private candidates: Visit[] = []
  /** The folders that hold something which was uncovered when the step began. */
  private readonly pinnedGapsIn: Set<string>
  /** The bytes of covered files. */
  total = 0

  constructor(
    private readonly rules: Rules,
    private readonly options: WalkOptions,
  ) {
    this.tree = { folders: new Map(), gaps: new Map(), tracked: {} }
    this.pinnedGapsIn = new Set([...(options.pinned?.gaps.keys() ?? [])].map(parentOf))
  }

  async run(): Promise<Tree> {
    const { rules, tree, toVisit } = this
    const stats = inspect(rules.root)
    if (stats) toVisit.push({ path: '', stats, siblings: [] })
    for (let seen = 0; toVisit.length > 0; ) {
      for (let next = toVisit.pop(); next; next = toVisit.pop()) {
        seen += this.visit(next)
        if (seen < ENTRIES_BETWEEN_BREATHS) continue
        seen = 0
        await breathe(undefined, { signal: this.options.signal })
      }
      await this.settleCandidates()
    }
    if (this.total > rules.maxTotalSize) await this.dropIgnoredFolders()
    return tree
  }

  private visit(visit: Visit): number {
    const { rules, tree } = this
    const { path, stats, inherited } = visit
    const cached = this.options.cache.folders.get(path)
    const base = rules.absolute(path)
    let names: string[]
    try {
      names = cached?.changed === stats.ctimeMs ? cached.names : namesIn(base)
      if (names !== cached?.names) accessSync(native(base), constants.X_OK)
    } catch (error) {
      if (isForbidden(error) && path !== '') this.leaveOut(path, stats, 'unreadable')
      else if (!isMissing(error)) throw error
      return 1
    }
    const decided = path === '' || inherited || visit.tracked || this.options.pinned?.folders.has(path)
    if (
      !decided &&
      rules.looksRebuildable(
        path,
        () => visit.siblings,
        (name) => names.includes(name),
      )
    ) {
      this.candidates.push(visit)
      return 1
    }

    const prefix = `${base}/`
    const found = names.map((name) => inspect(prefix + name))
    const same = names === cached?.names && cached.changed === this.stamp(stats) ? cached : undefined
    const folder = same && this.passOver(visit, same, found) ? same : this.describeFolder(visit, names, found, same)
    tree.folders.set(path, folder)
    return names.length
  }

  /** The short way, which nearly every folder takes: all in it was covered, is as it was, and so still is. */
  private passOver({ path, inherited }: Visit, { names, stamps }: Folder, found: (Stats | undefined)[]): boolean {
    const { rules } = this
    if (stamps?.length !== names.length * STAMP) return false
    if (inherited || !rules.hasNoPatterns || this.pinnedGapsIn.has(path)) return false
    const isAsBefore = (stats: Stats | undefined, index: number): stats is Stats =>
      stats !== undefined && hasStamp(stats, stamps, index * STAMP) && stats.size <= rules.maxFileSize
    if (!found.every(isAsBefore)) return false
    found.forEach((stats, index) => {
      if (stats.isDirectory()) this.toVisit.push({ path: child(path, names[index] as string), stats, siblings: names })
      else this.total += stats.size
    })
    return true
  }

  /** `same` is the folder as it was, if it still has the same names. */
  private describeFolder(
    visit: Visit,
    names: string[],
    found: (Stats | undefined)[],
    same: Folder | undefined,
  ): Folder {
    const { path } = visit
    const known = new Map(this.options.cache.folders.get(path)?.items.map((item) => [item.name, item]))
    const items: Item[] = []
    let large = false
    for (const [index, name] of names.entries()) {
      const stats = found[index]
      const item = stats && this.look(visit, name, stats, known.get(name), names)
      if (item) items.push(item)
      else large ||= this.tree.gaps.get(child(path, name))?.why === 'too-large'
    }
    const kept = large ? items.filter((item) => !this.followsDatabase(child(path, item.name), item)) : items
    const isSame = same?.items.length === kept.length && kept.every((item, index) => item === same.items[index])
    return isSame ? same : { changed: this.stamp(visit.stats), names, items: kept }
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
    const isFolder = stats.isDirectory()
    const why = this.judge(path, stats, parent.inherited)
    const entered = isFolder && (!why || (why !== 'git' && why !== 'outside' && this.rules.holdsIncluded(path)))
    if (why && !entered) return this.leaveOut(path, stats, why)
    if (entered) this.toVisit.push({ path, stats, inherited: why, siblings })
    else this.total += stats.size

    if (cached && hasStamp(stats, stampOf(cached))) return cached
    try {
      const absolute = this.rules.absolute(path)
      const entry = describe(absolute, stats)
      const unreadable = entry?.type === 'file' && !isReadable(absolute)
      if (unreadable && !this.wasCovered(path)) return this.leaveOut(path, stats, 'unreadable')
      // What is saved only for the sake of this step must not pass for covered in the next.
      return entry && { name, entry, inode: stats.ino, changed: unreadable ? -stats.ctimeMs : this.stamp(stats) }
    } catch (error) {
      if (!isMissing(error)) throw error
    }
  }

  private judge(path: string, stats: Stats, inherited: Why | undefined): Why | undefined {
    const { pinned } = this.options
    const why = this.rules.judge(path, stats.isDirectory(), stats.isFile() ? stats.size : 0, inherited)
    if (!pinned) return why
    return pinned.gaps.get(path)?.why ?? (why === 'too-large' && this.wasCovered(path) ? undefined : why)
  }

  private wasCovered(path: string): boolean {
    return this.options.pinned?.folders.get(parentOf(path))?.names.includes(nameOf(path)) ?? false
  }

  /** Leaves a file out if another file of its database is too large, and says whether it did. */
  private followsDatabase(path: string, { entry }: Item): boolean {
    const { rules, tree } = this
    const database = databaseOf(path)
    const isLarge = (other: string): boolean => tree.gaps.get(other)?.why === 'too-large'
    if (entry.type !== 'file' || rules.isIncluded(path) || this.wasCovered(path)) return false
    if (!isLarge(database) && !isLarge(`${database}-wal`) && !isLarge(`${database}-journal`)) return false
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

  private async dropIgnoredFolders(): Promise<void> {
    const { rules, tree } = this
    const sizes = folderSizes(tree.folders)
    const nested = [...tree.folders].filter(([path, { names }]) => path !== '' && names.includes('.git'))
    const ignored = await ignoredFolders(rules.root, repositoryOf(rules.root) !== undefined)
    for (const [path] of nested) {
      ignored.push(...(await ignoredFolders(rules.absolute(path), true)).map((inner) => child(path, inner)))
    }
    const droppable = ignored.filter(
      (path) => !rules.isIncluded(path, true) && !rules.holdsIncluded(path) && !this.options.pinned?.folders.has(path),
    )
    for (const path of droppable.sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0))) {
      const stats = inspect(rules.absolute(path))
      if (this.total <= rules.maxTotalSize) return
      if (!stats || !tree.folders.has(path) || !sizes.get(path)) continue
      this.total -= sizes.get(path) ?? 0
      for (const map of [tree.folders, tree.gaps]) {
        for (const inner of map.keys()) if (isUnder(path, inner)) map.delete(inner)
      }
      this.leaveOut(path, stats, 'over-total')
    }
  }

  private leaveOut(path: string, stats: Stats, why: Why): undefined {
    const deep = stats.isDirectory() && (why === 'excluded' || why === 'over-total')
    const own = why === 'git' ? '' : `${stats.ino} ${stats.size} ${stats.ctimeMs}`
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
