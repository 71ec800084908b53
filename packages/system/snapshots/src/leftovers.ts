// Removes the temporary files that a killed process left in the workspace.
import { readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { spareOwner } from '@belay/workspace'
import { inspect, namesIn, native } from './disk.ts'
import type { Change } from './entry.ts'
import { DRAFT, restore } from './restore.ts'
import type { OpenStep } from './steps.ts'
import type { Store } from './store.ts'

/** Removes the drafts of a call whose process has died, and the files that it had set aside. */
export async function clearAfterCall(store: Store, { owner, predicted }: OpenStep): Promise<void> {
  if (!owner) return
  const rules = await store.rules()
  const folders = new Set(predicted.map((path) => dirname(rules.absolute(path))))
  // Undo does not cover this path, so a backup beside it may be the only copy of the file.
  for (const path of predicted) if (await store.why(path)) folders.delete(dirname(rules.absolute(path)))
  for (const folder of folders) {
    try {
      for (const name of namesIn(folder)) if (spareOwner(name) === owner) rmSync(native(join(folder, name)))
    } catch {
      // The folder is missing or unreadable, which must not keep the step from being recorded.
    }
  }
}

/** Removes the drafts of a restore that was killed, and completes a file that it was writing in place. */
export async function clearAfterRestore(store: Store, changes: Change[]): Promise<void> {
  const rules = await store.rules()
  for (const folder of new Set(changes.map(({ path }) => dirname(rules.absolute(path))))) {
    if (inspect(join(folder, DRAFT))) rmSync(native(join(folder, DRAFT)))
  }
  const halfWritten = changes.filter((change) => isHalfWritten(store, rules.absolute(change.path), change))
  await restore(store, halfWritten)
}

/** Detects an interrupted in-place write: new content followed by old content. Anything else is someone's edit. */
function isHalfWritten({ objects }: Store, path: string, { before, after }: Change): boolean {
  if (before?.type !== 'file' || after?.type !== 'file' || !before.object || !after.object) return false
  if (after.inode === undefined || after.inode !== inspect(path)?.ino) return false
  try {
    const [now, old, wanted] = [
      readFileSync(native(path)),
      objects.read(before.object, before.size),
      objects.read(after.object, after.size),
    ]
    let written = 0
    while (written < wanted.length && now[written] === wanted[written]) written++
    return now.length >= old.length && !now.equals(old) && now.subarray(written).equals(old.subarray(written))
  } catch {
    // The saved copy is damaged, which `plan` will report.
    return false
  }
}
