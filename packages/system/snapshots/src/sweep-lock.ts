// Content is saved before any step or tree names it, and pruning must not take it in between. Whoever saves leaves a mark and
// then looks for the lock; whoever prunes takes the lock and then looks for marks. So at least one of them sees the other.
import { closeSync, openSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { inFolder, isRunning, processToken, withLock } from '@belay/state'
import { inspect, namesIn } from './disk.ts'

const lockOf = (folder: string): string => join(folder, 'sweep.lock')
let marks = 0

export async function duringSave<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const mark = join(folder, 'saving', `${processToken()}.${marks++}`)
  closeSync(inFolder(mark, () => openSync(mark, 'w', 0o600)))
  try {
    if (inspect(lockOf(folder))) await withLock(lockOf(folder), () => {})
    return await work()
  } finally {
    rmSync(mark, { force: true })
  }
}

/** Runs `work` while no save begins, and tells it whether one that began earlier is still going on. */
export function duringSweep<T>(folder: string, work: (isSaving: boolean) => T): Promise<T> {
  return withLock(lockOf(folder), () => {
    const saving = join(folder, 'saving')
    const found = inspect(saving) ? namesIn(saving) : []
    const dead = found.filter((name) => !isRunning(name.slice(0, name.lastIndexOf('.'))))
    for (const name of dead) rmSync(join(saving, name), { force: true })
    return work(dead.length < found.length)
  })
}
