import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { attempt } from '@belay/errors'
import { readSettingsFile, tryLstat } from '@belay/paths'

/** How many folders are looked at. The shallow ones come first. */
const MAX_FOLDERS = 1500

/** The git checkouts at most `depth` folders below any of `roots`, leaving out what is under `skipped`. */
export function checkoutsIn(roots: readonly string[], depth: number, skipped: readonly string[] = []): string[] {
  const found: string[] = []
  const queue = roots.map((folder) => ({ folder, left: depth }))
  for (const { folder, left } of queue) {
    if (left < depth && tryLstat(join(folder, '.git'))) found.push(folder)
    else if (left > 0 && queue.length < MAX_FOLDERS) {
      const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []
      const inner = entries
        .filter((entry) => entry.isDirectory() && entry.name !== 'node_modules')
        .map(({ name }) => join(folder, name))
      for (const path of inner.slice(0, MAX_FOLDERS))
        if (!skipped.includes(path)) queue.push({ folder: path, left: left - 1 })
    }
  }
  return found
}

/** A tool that keeps clones in its cache checks out one commit. A person works on a branch, or in a linked worktree. */
export function isToolsClone(checkout: string): boolean {
  return /^[0-9a-f]{40}/.test(readSettingsFile(join(checkout, '.git/HEAD')))
}
