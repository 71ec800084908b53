import { dirname, join, relative, sep } from 'node:path'
import { repositoryOf, uncommittedPaths } from '@belay/git'
import { type ChangeEffect, type Effect, hasPath, isChange, targetOf } from '@belay/hooks'
import { isWithin, tryLstat } from '@belay/paths'
import { newWorktrees } from '@belay/sandbox'
import { mayReach } from '@belay/shell-syntax'
import type { Placed } from '@belay/snapshots'
import type { Loss, PathFacts } from './decision/policy.ts'
import type { Locations } from './locations.ts'

/** Why undo does not cover a path, for each case in which that is a loss. */
const LOSS_REASONS: Record<string, string | undefined> = {
  git: "it holds git's records",
  'too-large': 'it is too large',
  'no-room': 'it is large, and there is no room to save it',
  'over-total': 'the ignored files are too large in total',
  excluded: 'it is excluded from snapshots',
  unreadable: 'it cannot be read',
  unsteady: 'the database is being written, so that no copy of it is whole',
  'too-long': 'its path is longer than the system allows',
}

/** Reads what the decision needs from the disk, so that `decideApproval` can stay pure. `asksHistory` costs a git process. */
export async function gatherFacts(
  call: Placed,
  effects: readonly Effect[],
  locations: Locations,
  asksHistory = false,
): Promise<Map<Effect, PathFacts>> {
  const facts = new Map<Effect, PathFacts>()
  const worktrees = newWorktrees(call.footprint).filter((folder) => isBeside(locations.workspace, folder))
  for (const effect of effects.filter(hasPath)) {
    const real = targetOf(effect)
    const stats = tryLstat(real)
    const found: PathFacts = { real, type: stats && (stats.isDirectory() ? 'folder' : 'file') }
    const neighbour = locations.neighbours()?.rootOf(call, effect)
    const snapshots = neighbour ? locations.neighbours()?.at(neighbour) : locations.snapshots()
    if (neighbour) found.neighbour = neighbour
    if (isChange(effect)) {
      if (neighbour || isWithin(locations.workspace, real)) found.losses = await findLosses(effect, found, snapshots)
      else if (worktrees.some((folder) => isWithin(folder, real))) found.isNew = true
      else found.scratch = locations.scratch.owns(real)
    }
    if (asksHistory && effect.kind === 'write' && effect.git) found.history = await snapshots?.coversHistory(real)
    facts.set(effect, found)
  }
  return facts
}

/** Elsewhere a new folder may be one that programs are run from, or that configures them. */
function isBeside(workspace: string, folder: string): boolean {
  const main = dirname(repositoryOf(workspace)?.commonDir ?? workspace)
  return [workspace, main].some((root) => !/(^|\/)(\.|bin$)/.test(relative(dirname(root), folder)))
}

async function findLosses(
  effect: ChangeEffect,
  { real, type }: PathFacts,
  snapshots: ReturnType<Locations['snapshots']>,
): Promise<Loss[]> {
  if (!snapshots || (effect.kind === 'write' && effect.git)) return []
  const own = await snapshots.coverage(real)
  let gaps = own.covered ? (type === 'folder' ? await snapshots.gaps(real) : []) : [{ path: real, why: own.why }]
  // Only deleting a whole folder takes the repositories in it along.
  if (effect.partial || effect.kind === 'write') gaps = gaps.filter(({ why }) => why !== 'git')
  const { only } = effect
  if (only && own.covered) {
    gaps = gaps.filter(({ path }) => mayReach(only, relative(real, path).split(sep), tryLstat(path)?.isFile() !== true))
  }
  const losses = gaps.flatMap(({ path, why }) => (LOSS_REASONS[why] ? [{ path, why: LOSS_REASONS[why] }] : []))
  return effect.keepsIgnored && losses.length > 0 ? uncommitted(losses, real) : losses
}

/** A command that leaves ignored files alone can lose only what git neither ignores nor has a copy of. */
async function uncommitted(losses: Loss[], folder: string): Promise<Loss[]> {
  const root = repositoryOf(folder)?.root
  const paths = losses.map(({ path }) => path)
  const status = root && (await uncommittedPaths(root, paths))
  if (!status) return losses
  const changed = status.map((path) => join(root, path))
  return losses.filter((loss) => changed.some((path) => isWithin(loss.path, path)))
}
