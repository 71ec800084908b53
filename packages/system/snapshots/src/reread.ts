import { child, isUnder, parentOf } from './disk.ts'
import { isDatabase } from './sqlite.ts'
import type { Item, Tree } from './tree.ts'

/**
 * Takes the saved content off the files at or under `paths`, so that they are saved afresh. A second write through `mmap` to
 * the same page changes no time of the file, and the copy that the index vouches for may have been damaged since.
 */
export function forgetContent({ folders }: Tree, paths: readonly string[]): void {
  if (paths.length === 0) return
  const isNamed = (path: string): boolean => paths.some((one) => isUnder(one, path))
  const parents = new Set(paths.map(parentOf))
  for (const [path, folder] of folders) {
    if (!parents.has(path) && !isNamed(path)) continue
    // SQLite never writes through its mapping, and a database may be large.
    const items = folder.items.map((item): Item => {
      const { name, entry } = item
      const isRead = entry.type === 'file' && !isDatabase(entry) && isNamed(child(path, name))
      return isRead ? { ...item, entry: { ...entry, object: undefined } } : item
    })
    const { changed, names, size } = folder
    if (items.some((item, index) => item !== folder.items[index])) folders.set(path, { changed, names, items, size })
  }
}
