import { accessSync, constants, type Stats } from 'node:fs'
import { setImmediate as breathe } from 'node:timers/promises'
import { child, inspect, isForbidden, isMissing, isUnder, namesIn, native } from './disk.ts'
import { describe } from './entry.ts'
import { ignoredFolders } from './git.ts'
import { repositoryOf } from './head.ts'
import type { Rules, Why } from './rules.ts'
import { databaseOf } from './sqlite.ts'
import type { Folder, Item, Tree } from './tree.ts'

/** How many entries of an uncovered folder are looked at to tell whether a step changed it. */
const SIGNATURE_ENTRIES = 2000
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
  /** The bytes of covered files. */
  total = 0

  constructor(
    private readonly rules: Rules,
    private readonly options: WalkOptions,
  ) {
    this.tree = { folders: new Map(), gaps: new Map(), tracked: {} }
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

    const known = names === cached?.names && cached.items.length === names.length ? undefined : byName(cached)
    const items: Item[] = []
    let large = false
    for (let index = 0; index < names.length; index++) {
      const name = names[index] as string
      const item = this.look(visit, name, `${base}/${name}`, known ? known.get(name) : cached?.items[index], names)
      if (item) items.push(item)
      else large ||= tree.gaps.get(child(path, name))?.why === 'too-large'
    }
    const kept = large ? items.filter((item) => !this.followsDatabase(child(path, item.name), item)) : items
    const changed = this.stamp(stats)
    const same = cached?.changed === changed && names === cached.names && cached.items.length === kept.length
    tree.folders.set(
      path,
      same && kept.every((item, index) => item === cached.items[index]) ? cached : { changed, names, items: kept },
    )
    return names.length
  }

  /** The item for one name in a folder, unless that is gone or not covered. */
  private look(
    parent: Visit,
    name: string,
    absolute: string,
    cached: Item | undefined,
    siblings: string[],
  ): Item | undefined {
    const stats = inspect(absolute)
    if (!stats) return undefined
    const path = child(parent.path, name)
    const isFolder = stats.isDirectory()
    const why = this.judge(path, stats, parent.inherited)
    const entered = isFolder && (!why || (why !== 'git' && why !== 'outside' && this.rules.holdsIncluded(path)))
    if (why && !entered) return this.leaveOut(path, stats, why)
    if (entered) this.toVisit.push({ path, stats, inherited: why, siblings })
    else this.total += stats.size

    const unchanged = cached?.changed === stats.ctimeMs && cached.inode === stats.ino
    const { entry: old } = cached ?? {}
    if (
      unchanged &&
      (old?.type !== 'file' || (old.object && old.size === stats.size && old.modified === stats.mtimeMs))
    ) {
      return cached
    }
    try {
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
    const why = this.rules.judge(path, stats.isFile() ? stats.size : 0, inherited)
    if (!pinned) return why
    return pinned.gaps.get(path)?.why ?? (why === 'too-large' && this.wasCovered(path) ? undefined : why)
  }

  private wasCovered(path: string): boolean {
    const { pinned } = this.options
    const cut = path.lastIndexOf('/')
    return pinned?.folders.get(path.slice(0, Math.max(cut, 0)))?.names.includes(path.slice(cut + 1)) ?? false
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
      (path) => !rules.isIncluded(path) && !rules.holdsIncluded(path) && !this.options.pinned?.folders.has(path),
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

function byName(folder: Folder | undefined): Map<string, Item> {
  return new Map(folder?.items.map((item) => [item.name, item]))
}

/** The bytes under each folder. A tree lists a folder before those in it. */
function folderSizes(folders: Tree['folders']): Map<string, number> {
  const sizes = new Map<string, number>()
  for (const [path, { items }] of [...folders].reverse()) {
    const size = ({ name, entry }: Item): number =>
      entry.type === 'file' ? entry.size : (sizes.get(child(path, name)) ?? 0)
    sizes.set(
      path,
      items.reduce((sum, item) => sum + size(item), 0),
    )
  }
  return sizes
}

/** The count, size and latest change of the entries nearest the top of a folder. */
function sample(folder: string): string {
  const paths = [folder]
  let [size, latest] = [0, 0]
  for (const path of paths) {
    try {
      const stats = inspect(path)
      size += stats?.size ?? 0
      latest = Math.max(latest, stats?.ctimeMs ?? 0)
      const room = SIGNATURE_ENTRIES - paths.length
      if (room > 0 && stats?.isDirectory())
        paths.push(
          ...namesIn(path)
            .slice(0, room)
            .map((name) => `${path}/${name}`),
        )
    } catch (error) {
      if (!isForbidden(error) && !isMissing(error)) throw error
    }
  }
  return `${paths.length} ${size} ${latest}`
}
