// What earlier answers open in the sandbox for a script, which does not say beforehand what it will use.
import type { Entry } from './grants.ts'

/** Protected paths and git's records open only to a call that names them. */
const PATH_RULES = ['outside-workspace', 'not-undoable', 'read-only']

export function grantedPaths(grants: readonly Entry[]): string[] {
  return grants.flatMap(({ permits, files = [] }) => [
    ...permits.flatMap(({ rule, kind, subject }) => (kind === 'write' && PATH_RULES.includes(rule) ? subject : [])),
    ...files,
  ])
}

/** An answer about a read opens its host only to a call that `onlyReads`. */
export function grantedHosts(grants: readonly Entry[], onlyReads: boolean): string[] {
  return grants
    .flatMap(({ permits }) => permits)
    .flatMap(({ rule, kind, subject }) =>
      rule === 'network' && (kind === 'service' || (kind === 'host' && onlyReads)) ? subject : [],
    )
}
