import * as fs from 'node:fs'
import { type Call, targetOf } from '@belay/hooks'
import { spareName } from '@belay/workspace'
import { inspect } from './disk.ts'
import type { Store } from './store.ts'

/**
 * pnpm, uv and Bun install a package as hard links into a store that all projects share. Before a call writes such a
 * file, it is replaced by a copy of its own, so that the store and the other projects stay as they were.
 */
export async function unshareInstalled(store: Store, { footprint }: Call): Promise<void> {
  for (const path of footprint.flatMap((effect) => (effect.kind === 'write' ? targetOf(effect) : []))) {
    const [stats, inner] = [inspect(path), store.inner(path)]
    if (!stats?.isFile() || stats.nlink === 1 || inner === undefined) continue
    if (!/(^|\/)(node_modules|site-packages)\//.test(inner) && (await store.why(inner)) !== 'rebuildable') continue
    const copy = spareName(path)
    try {
      fs.copyFileSync(path, copy, fs.constants.COPYFILE_FICLONE)
      // A host refuses to edit a file whose time has changed since it read it.
      fs.utimesSync(copy, stats.atimeMs / 1000, stats.mtimeMs / 1000)
      if (process.getuid?.() === 0) fs.chownSync(copy, stats.uid, stats.gid)
      fs.renameSync(copy, path)
    } finally {
      fs.rmSync(copy, { force: true })
    }
  }
}
