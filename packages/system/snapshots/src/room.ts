// What is left out when the workspace holds more than `maxTotalMb`.
import { ignoredFolders, repositoryOf } from '@belay/git'
import { child, isUnder } from './disk.ts'
import { folderSizes } from './folder-measures.ts'
import type { Rules } from './rules.ts'
import type { Tree } from './tree.ts'

/** The sizes of the files that are covered only while there is room. They count toward no total. */
export type LargeFiles = ReadonlyMap<string, number>

/** The ignored folders to leave out, largest first, until a tree of `total` bytes is within the limit. */
export async function foldersOverTotal(
  rules: Rules,
  tree: Tree,
  total: number,
  large: LargeFiles,
  pinned: Tree | undefined,
): Promise<{ path: string; size: number }[]> {
  if (total <= rules.maxTotalSize) return []
  const sizes = folderSizes(tree.folders, large)
  const nested = [...tree.folders].filter(([path, { names }]) => path !== '' && names.includes('.git'))
  const ignored = await ignoredFolders(rules.root, repositoryOf(rules.root) !== undefined)
  for (const [path] of nested) {
    ignored.push(...(await ignoredFolders(rules.absolute(path), true)).map((inner) => child(path, inner)))
  }
  const candidates = ignored
    .filter((path) => !rules.isIncluded(path, true) && !rules.holdsIncluded(path) && !pinned?.folders.has(path))
    .map((path) => ({ path, size: sizes.get(path) ?? 0 }))
    .sort((a, b) => b.size - a.size)
  const dropped: typeof candidates = []
  for (const folder of candidates) {
    if (total <= rules.maxTotalSize || folder.size === 0) break
    if (dropped.some(({ path }) => isUnder(path, folder.path))) continue
    dropped.push(folder)
    total -= folder.size
  }
  return dropped
}

/** The large files that do not fit into `room` bytes, when the smallest are taken first. */
export function withoutRoom(large: LargeFiles, room: number): Set<string> {
  const refused = new Set<string>()
  for (const [path, size] of [...large].sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1))) {
    room -= size
    if (room < 0) refused.add(path)
  }
  return refused
}
