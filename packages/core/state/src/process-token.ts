import { readFileSync } from 'node:fs'
import { attempt, errorCode } from '@belay/errors'

/** The start time distinguishes a process from a later one that reuses its id. */
function inspect(pid: number): { zombie: boolean; started: string } | undefined {
  const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, 'latin1'))
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ')
  return fields && { zombie: fields[0] === 'Z', started: fields[19] ?? '' }
}

let own: string | undefined

/** Names this process in a way that `isRunning` can check from another one. */
export function processToken(): string {
  own ??= `${process.pid}-${inspect(process.pid)?.started ?? ''}`
  return own
}

export function isRunning(token: string): boolean {
  const [id, started] = token.split('-')
  const pid = Number(id)
  if (!Number.isInteger(pid) || pid <= 0) return false
  try {
    process.kill(pid, 0)
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return false
  }
  const found = inspect(pid)
  return !found || (!found.zombie && (!started || found.started === started))
}
