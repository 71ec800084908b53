import { isWithin, realEntry, realPath, resolvePath } from './paths.ts'

/** An effect on a folder stands for all that the folder holds. */
interface OnPath {
  /** A tool may give a relative path. Guards always see an absolute one. */
  path: string
  /** The argument that holds the path. Absent when the path was read out of other text. */
  arg?: string
  /** The argument that holds the patch which names the path. */
  patch?: string
}

export interface ReadEffect extends OnPath {
  kind: 'read'
}

export interface SearchEffect extends OnPath {
  kind: 'search'
}

export interface WriteEffect extends OnPath {
  kind: 'write'
  /** The new content replaces the old without regard to what that was. */
  overwrites?: boolean
  /** The file's whole text after the call, where that is known beforehand. */
  content?: () => Promise<string | undefined>
}

export interface DeleteEffect extends OnPath {
  kind: 'delete'
}

/** A program runs. What it does is told by the effects beside this one. */
export interface ExecEffect {
  kind: 'exec'
  argv: string[]
}

export interface NetworkEffect {
  kind: 'network'
  host?: string
}

export interface UnknownEffect {
  kind: 'unknown'
  reason: string
}

export type PathEffect = ReadEffect | SearchEffect | WriteEffect | DeleteEffect

/** One thing that a call would do. */
export type Effect = PathEffect | ExecEffect | NetworkEffect | UnknownEffect

/** All that a call would do. Guards judge this, never the name of a tool. */
export type Footprint = readonly Effect[]

export function hasPath(effect: Effect): effect is PathEffect {
  return 'path' in effect
}

export function isChange(effect: Effect): effect is WriteEffect | DeleteEffect {
  return effect.kind === 'write' || effect.kind === 'delete'
}

/** The real path that an effect touches. Deleting a link removes the link; all else follows it. */
export function targetOf(effect: PathEffect): string {
  return effect.kind === 'delete' ? realEntry(effect.path) : realPath(effect.path)
}

export function resolveFootprint(base: string, footprint: Footprint): Footprint {
  return footprint.map((effect) => (hasPath(effect) ? { ...effect, path: resolvePath(base, effect.path) } : effect))
}

/** Whether two calls must run one after the other. */
export function conflicts(a: Footprint, b: Footprint): boolean {
  if (a.length === 0 || b.length === 0) return false
  const both = [...a, ...b]
  if (both.some((effect) => effect.kind === 'unknown')) return true
  if (!both.some(isChange)) return false
  const others = touched(b)
  return touched(a).some((one) =>
    others.some(
      (other) => (one.changes || other.changes) && (isWithin(one.path, other.path) || isWithin(other.path, one.path)),
    ),
  )
}

function touched(footprint: Footprint): { path: string; changes: boolean }[] {
  return footprint
    .filter(hasPath)
    .flatMap((effect) =>
      [...new Set([effect.path, targetOf(effect)])].map((path) => ({ path, changes: isChange(effect) })),
    )
}
