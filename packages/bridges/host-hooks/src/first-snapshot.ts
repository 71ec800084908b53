import { relative } from 'node:path'
import { unlessAborted } from '@belay/hooks'
import { describeGaps, type Snapshots } from '@belay/snapshots'

/** The host waits for this before it shows its prompt. */
const PATIENCE_MS = 2000

/** Sees to it that a snapshot is taken, by `detach` if it takes long, and says what undo does not cover. */
export async function firstSnapshot(
  snapshots: Snapshots | undefined,
  workspace: string,
  detach: () => void,
): Promise<string> {
  if (!snapshots) return 'Belay guards this session, but undo is off: no change can be taken back.'
  const patience = AbortSignal.timeout(PATIENCE_MS)
  const saved = snapshots.prepare().then(() => true)
  // A failure is raised below, unless the time is up first. Then the next call that needs a snapshot meets it.
  saved.catch(() => {})
  const gaps = await unlessAborted(snapshots.gaps(), patience, undefined)
  if (!(await unlessAborted(saved, patience, false))) detach()

  const inside = gaps
    ? describeGaps(gaps.map(({ path, why }) => ({ path: relative(workspace, path), why })))
    : 'what `belay doctor` lists (the first snapshot is still being saved)'
  return (
    `Belay guards this session. The user can take back changes inside ${workspace} with \`belay undo\`. ` +
    `Undo does not cover anything outside that folder${inside ? `, nor ${inside}` : ''}.`
  )
}
