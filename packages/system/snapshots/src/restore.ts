import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { errorCode, errorMessage } from '@belay/session'
import { inspect, isForbidden, native } from './disk.ts'
import { type Change, differs, type FileEntry, sameContent } from './entry.ts'
import type { Store } from './store.ts'

/** One name for every draft, so that a restore which was killed leaves nothing that the next cannot find. */
export const DRAFT = '.belay-restore.tmp'

/** Takes each path from its `before` to its `after`. Every file is at all times wholly one or the other. */
export async function restore(store: Store, changes: Change[]): Promise<void> {
  const rules = await store.rules()
  const todo = changes.filter(differs).sort((a, b) => (a.path < b.path ? -1 : 1))
  const each = async (order: Change[], work: (path: string, change: Change) => void | Promise<void>): Promise<void> => {
    for (const change of order) {
      const path = rules.absolute(change.path)
      try {
        await inWritable(dirname(path), () => work(path, change))
      } catch (error) {
        throw new Error(`${change.path} could not be restored: ${errorMessage(error)}`, { cause: error })
      }
    }
  }

  await each(todo.toReversed(), (path, { before, after }) => {
    if (before?.type === 'folder' && after?.type !== 'folder') removeFolder(path, after === undefined)
    else if (before && before.type !== 'folder' && (!after || after.type === 'folder'))
      fs.rmSync(native(path), { force: true })
  })
  await each(todo, async (path, { before, after }) => {
    if (after?.type === 'folder') return void (inspect(path)?.isDirectory() || fs.mkdirSync(native(path), 0o700))
    if (!after) return
    if (after.type === 'link') return replace(path, (draft) => fs.symlinkSync(native(after.target), draft))
    if (before?.type === 'file' && !before.inode && sameContent(before, after))
      return fs.chmodSync(native(path), after.mode)
    // The step wrote through to the file's other hard links, so the way back must as well.
    if (after.inode !== undefined && after.inode === inspect(path)?.ino) return write(store, native(path), 'r+', after)
    await replace(path, (draft) => write(store, draft, 'wx', after, inspect(path) ?? inspect(dirname(path))))
  })
  // Last, because a folder may be one that cannot be written to.
  await each(todo.toReversed(), (path, { after }) => {
    if (after?.type !== 'folder') return
    fs.chmodSync(native(path), after.mode)
  })
}

function removeFolder(path: string, mayStay: boolean): void {
  try {
    fs.rmdirSync(native(path))
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' && !(mayStay && errorCode(error) === 'ENOTEMPTY')) throw error
  }
}

async function replace(path: string, make: (draft: string | Buffer) => void | Promise<void>): Promise<void> {
  const draft = native(join(dirname(path), DRAFT))
  try {
    await make(draft)
    fs.renameSync(draft, native(path))
  } catch (error) {
    fs.rmSync(draft, { force: true })
    throw error
  }
}

async function write(
  store: Store,
  path: string | Buffer,
  flags: string,
  entry: FileEntry,
  owner?: fs.Stats,
): Promise<void> {
  const fd = fs.openSync(path, flags, 0o600)
  try {
    await store.objects.copy(entry.object ?? '', entry.size, (chunk) => fs.writeFileSync(fd, chunk))
    fs.ftruncateSync(fd, entry.size)
    // Root restoring a user's file must not take it from them.
    if (owner && process.getuid?.() === 0) fs.fchownSync(fd, owner.uid, owner.gid)
    fs.fchmodSync(fd, entry.mode)
  } finally {
    fs.closeSync(fd)
  }
}

/** Runs `work`, if need be with `folder` made writable for as long as it takes. */
async function inWritable(folder: string, work: () => void | Promise<void>): Promise<void> {
  try {
    await work()
  } catch (error) {
    const mode = inspect(folder)?.mode
    if (!isForbidden(error) || mode === undefined || (mode & 0o300) === 0o300) throw error
    fs.chmodSync(native(folder), mode | 0o300)
    try {
      await work()
    } finally {
      fs.chmodSync(native(folder), mode)
    }
  }
}
