import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { errorCode, errorMessage } from '@belay/errors'
import { ancestors, inspect, isForbidden, native } from './disk.ts'
import { type Change, differs, type FileEntry, isUnsaved, sameContent } from './entry.ts'
import { possibleMoves } from './moved-folders.ts'
import type { Store } from './store.ts'

type NativePath = string | Buffer

/** All temporary files have this name, so that the next restore can find those that a killed one left. */
export const DRAFT = '.belay-restore.tmp'

/** Changes each path from its `before` to its `after`. Files are replaced atomically, unless they have hard links. */
export async function restore(store: Store, changes: Change[]): Promise<void> {
  const rules = await store.rules()
  const moves = possibleMoves(changes)
  const moving = new Set(moves.flatMap(({ from, to }) => [from, to]))
  // A process that has a database open must lose hold of all its files, or it would write its old log into the restored one.
  const databases = new Set(changes.filter(differs).flatMap(({ database }) => database ?? []))
  const isDue = (change: Change): boolean =>
    differs(change) || (databases.has(change.database as string) && !isUnsaved(change.after))
  const todo = changes
    .filter((change) => isDue(change) && !moving.has(change))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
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

  for (const { from, to } of moves) {
    await each([to], (path) => {
      for (const above of ancestors(to.path)) makeFolder(rules.absolute(above))
      fs.renameSync(native(rules.absolute(from.path)), native(path))
    })
  }
  await each(todo.toReversed(), (path, change) => {
    const { before, after } = change
    if (before?.type === 'folder' && after?.type !== 'folder') removeFolder(path, after === undefined)
    else if (before && before.type !== 'folder' && (!after || after.type === 'folder')) {
      assertSaved(path, change)
      fs.rmSync(native(path), { force: true })
    }
  })
  await each(todo, async (path, change) => {
    const { before, after } = change
    if (after?.type === 'folder') return makeFolder(path)
    if (!after) return
    if (after.type === 'link') return replace(path, change, (draft) => fs.symlinkSync(native(after.target), draft))
    if (before?.type === 'file' && !before.inode && !change.database && sameContent(before, after))
      return fs.chmodSync(native(path), after.mode)
    // The step changed the file's other hard links too, so the restore must write in place.
    if (after.inode !== undefined && after.inode === inspect(path)?.ino) return write(store, native(path), 'r+', after)
    await replace(path, change, (draft) => write(store, draft, 'wx', after, inspect(path) ?? inspect(dirname(path))))
  })
  // Folder modes are set last, because a mode may make its folder read-only.
  await each(todo.toReversed(), (path, { after }) => {
    if (after?.type === 'folder') fs.chmodSync(native(path), after.mode)
  })
}

/** Refuses to overwrite a file that changed during the restore, because no snapshot has that content. */
function assertSaved(path: string, { before, database }: Change): void {
  const now = inspect(path)
  // A database must not be left half restored, and a restore of another hard link changes this one's time.
  if (!now?.isFile() || database || now.nlink > 1) return
  if (before?.type === 'file' && before.size === now.size && before.modified === now.mtimeMs) return
  throw new Error('something else is writing to it')
}

function makeFolder(path: string): void {
  if (inspect(path)?.isDirectory()) return
  fs.mkdirSync(native(path), 0o700)
  // Files restored into this folder copy its owner, so root must not own it by accident.
  const owner = process.getuid?.() === 0 && inspect(dirname(path))
  if (owner) fs.chownSync(native(path), owner.uid, owner.gid)
}

function removeFolder(path: string, mayStay: boolean): void {
  try {
    fs.rmdirSync(native(path))
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' && !(mayStay && errorCode(error) === 'ENOTEMPTY')) throw error
  }
}

async function replace(path: string, change: Change, make: (draft: NativePath) => void | Promise<void>): Promise<void> {
  const draft = native(join(dirname(path), DRAFT))
  try {
    await make(draft)
    assertSaved(path, change)
    fs.renameSync(draft, native(path))
  } catch (error) {
    fs.rmSync(draft, { force: true })
    throw error
  }
}

async function write(store: Store, path: NativePath, flags: string, entry: FileEntry, owner?: fs.Stats): Promise<void> {
  const fd = fs.openSync(path, flags, 0o600)
  try {
    for await (const piece of store.objects.stream(entry.object ?? '', entry.size)) fs.writeFileSync(fd, piece)
    fs.ftruncateSync(fd, entry.size)
    // When root restores a user's file, the user must remain its owner.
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
