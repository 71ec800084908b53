import { relative } from 'node:path'
import { unlessAborted } from '@belay/hooks'
import { describeGaps, type Snapshots } from '@belay/snapshots'

/** The host waits for this before it shows its prompt. */
const TIMEOUT_MS = 2000

/** Sees to it that a snapshot is taken, by `detach` if it takes long, and says what undo does not cover. */
export async function firstSnapshot(snapshots: Snapshots, workspace: string, detach: () => void): Promise<string> {
  const saved = snapshots.prepare().then(() => snapshots.gaps())
  // A failure is raised below, unless the time is up first. Then the next call that needs a snapshot meets it.
  saved.catch(() => {})
  const gaps = await unlessAborted(saved, AbortSignal.timeout(TIMEOUT_MS), undefined)
  if (!gaps) detach()

  const inside = gaps
    ? describeGaps(gaps.map(({ path, why }) => ({ path: relative(workspace, path), why })))
    : 'what `belay doctor` lists (the first snapshot is still being saved)'
  return (
    `Belay guards this session. The user can take back changes inside ${workspace} with \`belay undo\`. ` +
    `Undo does not cover anything outside that folder${inside ? `, nor ${inside}` : ''}.${describeProgress(snapshots)}`
  )
}

/** A sentence to append, if a snapshot is being saved. */
export function describeProgress(snapshots: Snapshots | undefined): string {
  const progress = snapshots?.progress()
  return progress ? ` So far ${progress.saved} of ${progress.total} files are saved.` : ''
}
