// Nobody can see who wrote a file, so a change is given to the agent only where taking it back should destroy nothing.

import { heldOpen, keptChanging, noteDoubtful } from './busy-files.ts'
import { ancestors } from './disk.ts'
import { type Change, differs, type Owner } from './entry.ts'
import type { OpenStep } from './steps.ts'
import type { Store } from './store.ts'

interface Evidence {
  /** The call's footprint names the path itself, or only a folder that holds it. */
  named: 'itself' | 'folder' | false
  /** The footprint names all that the call can change. */
  fullyKnown: boolean
  /** The change was made between calls, while a task that this call had started was running. */
  betweenCalls: boolean
  /** The call may have been refused at its host's prompt, and the file is still there. */
  mayNotHaveRun: boolean
  /** A process has held the file open for writing, or a background task keeps changing it. Never true of a deleted file. */
  busy: boolean
}

/** Whose change it is. A change that is made while no call and no task runs is in no step, and so is nobody's. */
function ownerOf({ named, fullyKnown, betweenCalls, mayNotHaveRun, busy }: Evidence): Owner {
  if (named === 'itself') return betweenCalls && busy ? 'perhaps' : 'call'
  if (!named && fullyKnown) return 'nobody'
  return betweenCalls || busy || (mayNotHaveRun && !named) ? 'perhaps' : 'call'
}

/** Gives an `owner` to those changes of a step that are not the call's. */
export function attribute(store: Store, step: OpenStep, changes: Change[]): Change[] {
  const { fullyKnown = false, background: betweenCalls = false } = step
  const howNamed = namer(step, changes)
  const factsOf = (change: Change): Omit<Evidence, 'busy'> => ({
    named: howNamed(change),
    fullyKnown,
    betweenCalls,
    mayNotHaveRun: Boolean(step.mayNotHaveRun && change.after),
  })
  // A database's journal comes and goes, so to delete that is to write the database.
  const present = new Set(changes.flatMap(({ path, after }) => (after?.type === 'file' ? path : [])))
  // Looking for open files reads every process's list, so it is done only where the answer matters.
  const inDoubt = changes.filter((change) => {
    const facts = factsOf(change)
    const isWritten = differs(change) && (change.after?.type === 'file' || present.has(change.database ?? ''))
    return isWritten && ownerOf({ ...facts, busy: true }) !== ownerOf({ ...facts, busy: false })
  })
  const busy = new Set([...heldOpen(store, step, inDoubt), ...keptChanging(store, step, inDoubt)])
  const owners = changes.map((change) => ownerOf({ ...factsOf(change), busy: busy.has(change) }))
  const owned = changes.map((change, index): Change => {
    const owner = change.database === undefined ? owners[index] : ownerOfDatabase(change.database, changes, owners)
    return owner === 'call' ? change : { ...change, owner }
  })
  noteDoubtful(store, owned)
  return owned
}

/** The files of a database are restored together, so the strongest claim to one that changed holds for all. */
function ownerOfDatabase(database: string, changes: Change[], owners: Owner[]): Owner {
  const claims = changes.flatMap((change, index) =>
    change.database === database && differs(change) ? [owners[index]] : [],
  )
  return (['call', 'perhaps'] as const).find((owner) => claims.includes(owner)) ?? 'nobody'
}

function namer({ predicted, onlyDeletes }: OpenStep, changes: Change[]): (change: Change) => Evidence['named'] {
  const inodes = ({ before, after }: Change): number[] =>
    [before, after].flatMap((entry) => (entry?.type === 'file' ? (entry.inode ?? []) : []))
  const linked = new Set(changes.filter(({ unpredicted }) => !unpredicted).flatMap(inodes))
  const paths = new Set(predicted.flatMap((path) => [path, ...ancestors(path)]))
  return (change) => {
    // To name a database is to name its side files.
    const { after, unpredicted, database: path = change.path } = change
    // To replace a link counts as deleting it, so a path that is named itself may still be written.
    if (onlyDeletes && after && !paths.has(path)) return false
    if (unpredicted && !predicted.includes(path)) return inodes(change).some((inode) => linked.has(inode)) && 'itself'
    // To delete a folder is to delete all that it holds. A command that names the whole workspace picks its files.
    return paths.has(path) || (!after && !predicted.includes('')) ? 'itself' : 'folder'
  }
}
