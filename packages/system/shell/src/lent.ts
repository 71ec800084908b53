// A command that another program's process turns into, as with a host's wrapper.
import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '@belay/errors'
import { processTree } from './process-tree.ts'

const POLL_MS = 200
const LEFTOVER_POLL_MS = 1000
/** No process is in this group, so only the marker counts. */
const NO_GROUP = -1

export interface Lent {
  /** What that process has to execute. */
  argv: string[]
  /** Settles when it has ended, with all that it left running. */
  ended: Promise<void>
}

/** The arguments of `env` that turn one environment into another. They hold no value that was there before, so no secret. */
export function changesBetween(before: NodeJS.ProcessEnv, after: Readonly<Record<string, string>>): string[] {
  return [
    ...Object.keys(before).flatMap((name) => (name in after ? [] : ['-u', name])),
    ...Object.entries(after).flatMap(([name, value]) => (before[name] === value ? [] : `${name}=${value}`)),
  ]
}

/** Waits for a process that is not this one's child, and for any that have `marker` in their environment. */
export async function endOf(pid: number, marker?: string): Promise<void> {
  while (attempt(() => process.kill(pid, 0))) await sleep(POLL_MS)
  const leftovers = marker && process.platform === 'linux' ? processTree(NO_GROUP, marker) : undefined
  while (leftovers?.isAlive()) await sleep(LEFTOVER_POLL_MS)
}
