import { basename, dirname, resolve } from 'node:path'
import { nearestExisting, realPath, tryLstat } from '@belay/paths'
import type { Plan } from './layout.ts'

const NO_WRITE = /read-?only (file ?system|database)|EROFS|EBUSY|resource busy|operation not permitted|EPERM/i
const NO_NETWORK =
  /ENETUNREACH|EAI_AGAIN|ENOTFOUND|ECONNREFUSED|network is unreachable|connection refused|(could ?n.t|could not|unable to|failed to) (resolve|connect)|name resolution|name or service not known|cannot connect to/i
const NO_PROCESS = /no such process|ESRCH/i
const PATH_BEFORE_ERROR =
  /(?:^|: )(?:cannot \w+ |open |mkdir |can.t create )?([^:'"]+): (?:read-only|operation not|device or)/i

export interface Failure {
  output: string
  cwd: string
  plan: Plan
  /** Another command, such as a server, is running in a sandbox without the network. */
  offlineNeighbour: boolean
}

/** Explains how the sandbox may have caused a command's errors, and which `needs` would fix them. */
export function explain({ output, cwd, plan, offlineNeighbour }: Failure): string | undefined {
  const { layout } = plan
  const causes: string[] = []
  const needs: { network?: true; paths?: string[] } = {}

  const refusals = output.split('\n').filter((line) => NO_WRITE.test(line))
  const blocked = refusals
    .slice(0, 50)
    .flatMap((line) => pathsIn(line, cwd).findLast((path) => layout.at(path) !== 'write') ?? [])
  const hidden = layout.rules().filter(({ path, access }) => access === 'hide' && output.includes(path))
  const paths = [...new Set([...blocked.map(stablePath), ...hidden.map(({ path }) => path)])].slice(0, 5)
  if (blocked.length > 0) causes.push(`keeps ${[...new Set(blocked)].slice(0, 3).join(', ')} read-only`)
  else if (refusals.some((line) => /read-?only|EROFS/i.test(line))) {
    causes.push('keeps read-only what undo does not cover')
    needs.paths = ['THE PATH THAT IT CHANGES']
  }
  if (hidden.length > 0) causes.push(`hides ${hidden.map(({ path }) => path).join(', ')}`)
  if (paths.length > 0) needs.paths = paths

  const unreachable = NO_NETWORK.test(output)
  if (unreachable && !plan.network) {
    causes.push('has no network, not even to ports on this machine')
    needs.network = true
  }
  const remarks = [
    causes.length > 0 &&
      `The sandbox ${causes.join(' and ')}. If the command needs that, run it again with "needs": ${JSON.stringify(needs)}.`,
    unreachable &&
      offlineNeighbour &&
      'A server that was started without "needs": {"network":true} cannot be reached. Start it again with that.',
    !plan.processes &&
      NO_PROCESS.test(output) &&
      'The sandbox shows a command only its own processes. bash_kill ends a task.',
  ]
  return remarks.filter(Boolean).join(' ') || undefined
}

/** The real paths that a line of error output may be about. */
function pathsIn(line: string, cwd: string): string[] {
  const quoted = [...line.matchAll(/['"‘`]([^'"’`]+)['"’`]/g)].map(([, path = '']) => path)
  const unquoted = PATH_BEFORE_ERROR.exec(line)?.[1]
  const named = unquoted && (unquoted.includes('/') || !unquoted.includes(' ')) ? [unquoted] : []
  return (quoted.length > 0 ? quoted : named).map((path) => realPath(resolve(cwd, path)))
}

/** A lock or temporary file may have another name next time, so suggest its folder instead. */
function stablePath(path: string): string {
  const isTemporary = !tryLstat(path) && /\.lock$|te?mp|^sed\w{6}$/i.test(basename(path))
  return isTemporary ? nearestExisting(dirname(path)) : path
}
