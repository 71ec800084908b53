import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { errorMessage } from '@belay/errors'
import { storedWorkspaces, type WorkspaceStore } from '@belay/session'
import { takeLock } from '@belay/state'
import { inspect } from './disk.ts'
import { diskUsage } from './folder-measures.ts'
import { DAY_MS, DEFAULT_KEEP_DAYS, lastKeepDays, type Pruned, prune, type Retention } from './prune.ts'
import { snapshotFolder } from './scanner-pool.ts'
import { StepStore } from './step-store.ts'
import type { Store } from './store.ts'

const QUIET_WAIT_MS = 3000

export interface Collected extends Pruned {
  /** The ids of the sessions that were too old. */
  sessions: string[]
  /** The paths of the workspaces that are gone, and whose stores were too old. */
  workspaces: string[]
}

export interface GcOptions {
  dryRun: boolean
  /** The `keepDays` for the stores of other workspaces, which this one's own settings must not shorten. */
  othersDays: number
  /** Ends the wait for another collection, or for a running call. */
  signal?: AbortSignal
}

/** Collections take turns across all workspaces, since each may remove the store of another that is gone. */
export async function collect(store: Store, retention: Retention, options: GcOptions): Promise<Collected> {
  const lock = join(store.workspace.home, 'locks', 'gc')
  let release = await takeLock(lock, options.signal, QUIET_WAIT_MS)
  if (!release) store.warn('Another `belay gc` is running or suspended. This one waits for it to end.')
  release ??= await takeLock(lock, options.signal)
  try {
    return await collectAlone(store, retention, options)
  } finally {
    release?.()
  }
}

async function collectAlone(
  store: Store,
  retention: Retention,
  { dryRun, othersDays, signal }: GcOptions,
): Promise<Collected> {
  const { workspace, steps } = store
  const oldest = Date.now() - retention.keepDays * DAY_MS
  const pruned = inspect(store.folder)
    ? await prune(store, retention, { dryRun, signal })
    : { steps: [], versions: [], lastCopies: [], bytes: 0 }

  const remaining = steps.since(pruned.steps.at(-1) ?? (steps.numbers()[0] ?? 1) - 1)
  const inUse = new Set([...remaining, ...steps.allOpen()].map(({ session }) => session))
  const isOver = (id: string): boolean => !inUse.has(id) && lastUse(workspace, id) <= oldest
  const sessions = workspace.sessions().filter(isOver)

  const gone = storedWorkspaces(workspace.home).filter((other) => {
    try {
      const own = lastKeepDays(snapshotFolder(other))
      const days = Math.max(othersDays, own > DEFAULT_KEEP_DAYS ? own : 0)
      return other.isGone() && lastStep(other) <= Date.now() - days * DAY_MS
    } catch (error) {
      store.warn(`The store of ${other.workspace} stays: ${errorMessage(error)}`)
      return false
    }
  })

  // A folder is renamed first, so that a kill leaves it whole or out of sight.
  const bin = join(workspace.home, 'pruned')
  const folders = [...sessions.map((id) => workspace.sessionFolder(id)), ...gone.map(({ folder }) => folder)]
  const bytes = folders.reduce((sum, folder) => sum + diskUsage(folder), pruned.bytes)
  for (const folder of dryRun ? [] : folders) {
    rmSync(bin, { recursive: true, force: true })
    renameSync(folder, bin)
  }
  if (!dryRun) rmSync(bin, { recursive: true, force: true })
  return { ...pruned, bytes, sessions, workspaces: gone.map((other) => other.workspace) }
}

function lastUse(workspace: WorkspaceStore, session: string): number {
  const log = workspace.log(session)
  const written = inspect(log.path)?.mtimeMs ?? Infinity
  for (const record of log.reversed()) {
    // A call that changes nothing has no open step to show that it is running.
    const mayRun = record.type === 'call' || (record.type as string) === 'approval'
    return Math.min(written, record.time) + (mayRun ? DAY_MS : 0)
  }
  return written
}

/** The store may hold the only copy of the workspace. One without steps is as old as its sessions. */
function lastStep(workspace: WorkspaceStore): number {
  const steps = new StepStore(snapshotFolder(workspace), () => {})
  const times = [steps.get(steps.last())?.ended ?? [], steps.allOpen().map(({ began }) => began)].flat()
  return Math.max(...(times.length > 0 ? times : workspace.sessions().map((id) => lastUse(workspace, id))))
}
