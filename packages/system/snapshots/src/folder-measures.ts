import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { child, inspect, isForbidden, isMissing, namesIn } from './disk.ts'
import type { Item, Tree } from './tree.ts'

/** How many entries of an uncovered folder are looked at to tell whether a step changed it. */
const SIGNATURE_ENTRIES = 2000

/** The bytes under each folder, without the files that are `apart`. A tree lists a folder before those in it. */
export function folderSizes(folders: Tree['folders'], apart: ReadonlyMap<string, unknown>): Map<string, number> {
  const sizes = new Map<string, number>()
  for (const [path, { items }] of [...folders].reverse()) {
    const size = ({ name, entry }: Item): number =>
      entry.type === 'file' && !apart.has(child(path, name)) ? entry.size : (sizes.get(child(path, name)) ?? 0)
    const total = items.reduce((sum, item) => sum + size(item), 0)
    sizes.set(path, total)
  }
  return sizes
}

/** The count, size and latest change of the entries nearest the top of a folder. */
export function sample(folder: string): string {
  const paths = [folder]
  let [size, latest] = [0, 0]
  for (const path of paths) {
    try {
      const stats = inspect(path)
      size += stats?.size ?? 0
      latest = Math.max(latest, stats?.ctimeMs ?? 0)
      const room = SIGNATURE_ENTRIES - paths.length
      if (room <= 0 || !stats?.isDirectory()) continue
      for (const name of namesIn(path).slice(0, room)) paths.push(`${path}/${name}`)
    } catch (error) {
      if (!isForbidden(error) && !isMissing(error)) throw error
    }
  }
  return `${paths.length} ${size} ${latest}`
}

export function filesUnder(folder: string): string[] {
  if (!inspect(folder)) return []
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)],
  )
}

export const bytesOnDisk = (file: string): number => (inspect(file)?.blocks ?? 0) * 512

export function diskUsage(folder: string): number {
  return filesUnder(folder).reduce((sum, file) => sum + bytesOnDisk(file), 0)
}
