// Nobody can see who wrote a file, so a change is given to the agent only where taking it back should destroy nothing.
import { join } from 'node:path'
import { type Change, differs, type Owner } from './entry.ts'
import { openFiles } from './open-files.ts'
import type { OpenStep, Step } from './steps.ts'
import type { Store } from './store.ts'

/** How many of the latest steps are searched for the files that a background task keeps changing. */
const RECENT_STEPS = 10

interface Evidence {
  /** The call's footprint names the path. */
  named: boolean
  /** The footprint names all that the call can change. */
  fullyKnown: boolean
  /** The change was made between calls, while a task that this call had started was running. */
  betweenCalls: boolean
  /** A process holds the file open for writing, or a background task keeps changing it. Never true of a deleted file. */
  busy: boolean
}

/** Whose change it is. A change that is made while no call and no task runs is in no step, and so is nobody's. */
function ownerOf({ named, fullyKnown, betweenCalls, busy }: Evidence): Owner {
  if (named) return busy ? 'perhaps' : 'call'
  if (fullyKnown) return 'nobody'
  return betweenCalls || busy ? 'perhaps' : 'call'
}

/** Gives an `owner` to those changes of a step that are not the call's. */
export function attribute(store: Store, step: OpenStep, changes: Change[]): Change[] {
  const { fullyKnown = false, background: betweenCalls = false, predicted } = step
  const inodes = ({ before, after }: Change): number[] =>
    [before, after].flatMap((entry) => (entry?.type === 'file' ? (entry.inode ?? []) : []))
  const namedInodes = new Set(changes.filter(({ unpredicted }) => !unpredicted).flatMap(inodes))
  const isNamed = (change: Change): boolean =>
    !change.unpredicted || inodes(change).some((inode) => namedInodes.has(inode))
  // A running call that names a file has written it, whoever else has it open. One that names the whole workspace,
  // as `git stash` does, says nothing about any one file.
  const isInDoubt = (change: Change): boolean =>
    isNamed(change) ? betweenCalls || (predicted.includes('') && !predicted.includes(change.path)) : !fullyKnown
  const written = changes.filter((change) => change.after?.type === 'file' && differs(change))
  const busy = busyAmong(store, step, written.filter(isInDoubt))

  const owners = changes.map((change) =>
    ownerOf({ named: isNamed(change), fullyKnown, betweenCalls, busy: busy.has(change.path) }),
  )
  return changes.map((change, index) => {
    const owner = change.database === undefined ? owners[index] : ownerOfDatabase(change.database, changes, owners)
    return owner === 'call' ? change : { ...change, owner }
  })
}

/** The files of a database are restored together, so the strongest claim to one that changed holds for all. */
function ownerOfDatabase(database: string, changes: Change[], owners: Owner[]): Owner {
  const claims = changes.flatMap((change, index) =>
    change.database === database && differs(change) ? [owners[index]] : [],
  )
  return (['call', 'perhaps'] as const).find((owner) => claims.includes(owner)) ?? 'nobody'
}

function busyAmong({ root, steps }: Store, step: OpenStep, changes: Change[]): Set<string> {
  if (changes.length === 0) return new Set()
  const paths = changes.map(({ path }) => path)
  const held = openFiles(paths.map((path) => join(root, path))).filter(({ writes }) => writes)
  const heldPaths = new Set(held.map(({ path }) => path))
  const hasTask = steps.allOpen().some(({ background }) => background)
  const recent = hasTask ? steps.since(Math.max(0, steps.last() - RECENT_STEPS)) : []
  // One change between calls may be a save of the person's. But a task that writes a file again keeps changing it.
  const weight = ({ kind, late, call }: Step): number =>
    step.background && call === step.call ? 2 : kind === 'background' && !late ? 1 : 0
  const seen = new Map<string, number>()
  for (const other of recent)
    for (const { path } of other.changes) seen.set(path, (seen.get(path) ?? 0) + weight(other))
  return new Set(paths.filter((path) => heldPaths.has(join(root, path)) || (seen.get(path) ?? 0) >= 2))
}
