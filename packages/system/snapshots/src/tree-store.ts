// Trees on disk. Each is two files: FILE.base is a whole tree, and FILE has the folders that differ from it. So writing a
// tree costs about what has changed, and keeping one for a step takes two hard links.
import { randomUUID } from 'node:crypto'
import { linkSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { inFolder } from '@belay/state'
import { draftName, inspect, isMissing, publish } from './disk.ts'
import { changedFolders, emptyTree, type Folder, type Tree } from './tree.ts'
import { deserialize, serialize, type TreeFile } from './tree-file.ts'

/** The base is written anew once more folders differ from it than this, and a share of all. */
const REBASE = { folders: 64, share: 0.02 }

/** A file's content, and what tells that file from another, under whatever name. */
interface Known<T> {
  tree: T
  identity: string
}

const baseOf = (file: string): string => `${file}.base`

function identify(file: string): string {
  const stats = inspect(file)
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`
}

export function removeTree(file: string): void {
  for (const part of [file, baseOf(file)]) rmSync(part, { force: true })
}

export class TreeStore {
  /** Holds the last snapshot, so that only what has changed is read again. */
  readonly indexFile: string
  private latest: Known<Tree> | undefined
  private base: Known<TreeFile> | undefined

  constructor(folder: string) {
    this.indexFile = join(folder, 'index')
  }

  /** The last snapshot. It is the same object for as long as no other process has taken one. */
  readIndex(): Tree {
    const identity = identify(this.indexFile)
    // The index only saves time, so a damaged one is as good as none.
    if (this.latest?.identity !== identity)
      this.latest = { identity, tree: this.tryLoad(this.indexFile) ?? emptyTree() }
    return this.latest.tree
  }

  writeIndex(tree: Tree): void {
    const baseFile = baseOf(this.indexFile)
    let base = this.base?.identity === identify(baseFile) ? this.base.tree : undefined
    let changed = base ? changedFolders(base, tree) : []
    if (!base || changed.length > REBASE.folders + tree.folders.size * REBASE.share) {
      base = { ...tree, id: randomUUID() }
      this.base = { tree: base, identity: write(baseFile, base) }
      changed = []
    }
    const folders = new Map(
      changed.flatMap((path) => (tree.folders.has(path) ? [[path, tree.folders.get(path) as Folder]] : [])),
    )
    const removed = changed.filter((path) => !folders.has(path))
    const identity = write(this.indexFile, { ...tree, folders, base: { id: base.id as string, removed } })
    this.latest = { tree, identity }
  }

  /** Keeps `tree` in `file`, where the next snapshot leaves it alone. */
  keep(tree: Tree, file: string): void {
    if (this.latest?.tree === tree && this.link(this.indexFile, file, [this.latest.identity, this.base?.identity]))
      return
    write(file, tree)
    rmSync(baseOf(file), { force: true })
  }

  /** Gives a kept tree a second name. */
  copy(from: string, to: string): void {
    if (!this.link(from, to, [identify(from), identify(baseOf(from))])) write(to, this.load(from))
  }

  /** Links both files, unless another process has replaced one, or the file system has no hard links. */
  private link(from: string, to: string, [own, base]: (string | undefined)[]): boolean {
    const draft = draftName(to)
    try {
      // A tree that is there already stays whole until the rename, so its base is never replaced.
      if (!inspect(to)) rmSync(baseOf(to), { force: true })
      if (!inspect(baseOf(to))) inFolder(to, () => linkSync(baseOf(from), baseOf(to)))
      linkSync(from, draft)
      if (identify(draft) !== own || identify(baseOf(to)) !== base) return false
      renameSync(draft, to)
      return true
    } catch {
      return false
    } finally {
      rmSync(draft, { force: true })
    }
  }

  /** The tree in `file`, unless that is missing or damaged. */
  tryLoad(file: string): Tree | undefined {
    try {
      return this.load(file)
    } catch (error) {
      if (!isMissing(error) && !(error instanceof SyntaxError || error instanceof TypeError)) throw error
    }
  }

  /** The tree in `file`. Throws a `SyntaxError` if it is damaged. */
  load(file: string): Tree {
    if (this.latest?.identity === identify(file) && this.latest.tree.folders.size > 0) return this.latest.tree
    const { base: wanted, folders: own, gaps, tracked } = deserialize(file, readFileSync(file))
    if (!wanted) return { folders: own, gaps, tracked }

    const identity = identify(baseOf(file))
    const base =
      this.base?.identity === identity ? this.base.tree : deserialize(baseOf(file), readFileSync(baseOf(file)))
    if (identity === identify(baseOf(this.indexFile))) this.base = { tree: base, identity }
    if (base.id !== wanted.id) throw new SyntaxError('it belongs to another base')
    const folders = new Map(base.folders)
    for (const path of wanted.removed) folders.delete(path)
    for (const [path, folder] of own) folders.set(path, folder)
    return { folders, gaps, tracked }
  }
}

/** Returns the identity of the new file. It is taken before the rename, after which another writer may replace it. */
function write(file: string, tree: TreeFile): string {
  const draft = draftName(file)
  publish(draft, serialize(tree))
  const identity = identify(draft)
  renameSync(draft, file)
  return identity
}
