import { isWithin, realEntry, realPath, resolvePath } from '@belay/paths'
import { shape } from '@belay/state'

/** An effect on a folder applies to everything in it. */
export interface PathFields {
  /** A tool may give a relative path. Guards always see an absolute one. */
  path: string
  /** The argument that holds the path. Absent when the path was read out of other text. */
  arg?: string
  /** The argument that holds the patch which names the path. */
  patch?: string
}

export interface ReadEffect extends PathFields {
  kind: 'read'
}

export interface SearchEffect extends PathFields {
  kind: 'search'
}

export interface ChangeFields extends PathFields {
  /** Only some of the files under this folder change: never the folder itself, nor a `.git` in it. */
  partial?: boolean
  /** With `partial`: the files that git ignores are left alone. */
  keepsIgnored?: boolean
  /** With `partial`: patterns for the only names that change, in the folder itself or, after a leading `**` and slash, at any depth. */
  only?: string[]
  /** The sandbox refused this when the same command last ran. */
  retried?: boolean
}

export interface WriteEffect extends ChangeFields {
  kind: 'write'
  /**
   * Git writes its own data, as in `git commit`. The path is the repository's `.git`, which in a linked worktree is a
   * file that points to the real folder. The command's `risk` says what could be lost.
   */
  git?: boolean
  /** It makes a new worktree, and fails if the folder holds anything. */
  worktree?: boolean
  /** The new content replaces the old without regard to what that was. */
  overwrites?: boolean
  /** The file's whole text after the call, where that is known beforehand. */
  content?: () => Promise<string | undefined>
}

export interface DeleteEffect extends ChangeFields {
  kind: 'delete'
}

/** Harm that no path describes and no snapshot reverts. */
export interface Risk {
  /**
   * - `history`: loses git commits, branches or stashes
   * - `remote`: publishes, or changes a server, a database or a container
   * - `privilege`: acts as another user, or changes the system's set-up
   * - `device`: writes to a device
   * - `process`: signals processes that the command did not start
   * - `schedule`: leaves something that runs later on its own
   * - `other`: anything else. An approval of it opens nothing in the sandbox
   */
  kind: 'history' | 'remote' | 'privilege' | 'device' | 'process' | 'schedule' | 'other'
  /** Continues a sentence that starts with the action: "deletes a branch". */
  reason: string
  /** For `history`: it only moves refs or stashes of the repository that the command writes, which undo can record. */
  local?: boolean
  /** Only a verb in the command suggests it. Whatever contains the program's unknown effects also contains this. */
  presumed?: boolean
}

/** A program runs. The effects that follow this one describe what it does. */
export interface ExecEffect {
  kind: 'exec'
  argv: string[]
  /** The program with its subcommand, such as `git push` or `npm run build`. Absent if that is just `argv[0]`. */
  action?: string
  risk?: Risk
  /** It is known to change nothing on the servers that it reaches. */
  reads?: boolean
}

export interface NetworkEffect {
  kind: 'network'
  host?: string
  /** Absent if the command does not show it. Without a `host`, the program most likely means this machine. */
  port?: number
  /**
   * - `proxy`: it speaks HTTP and honours a proxy, as an install or curl does, so the proxy can decide host by host
   * - `direct`: it speaks another protocol, such as ssh
   */
  via?: 'proxy' | 'direct'
  /** The sandbox refused this when the same command last ran. */
  retried?: boolean
  /** If the nearest preceding `exec` causes this effect, the action of that `exec`. See `causeOf`. */
  action?: string
}

export interface UnknownEffect {
  kind: 'unknown'
  reason: string
  /** As for a network effect. */
  action?: string
  /** The paths outside the workspace that the program runs in, or is given. */
  places?: string[]
  /** Something may be destroyed, and there is no telling what: `rm -rf "$DIR"`, `curl … | sh`. */
  destructive?: boolean
  /** The program is a known client of a service, which runs no code of the project's for this. */
  client?: boolean
  /** The sandbox stopped the same command for a reason that cannot be opened by itself. It has to run without. */
  unconfined?: boolean
  /** Only a flag is uncertain. Another effect may give a more specific reason. */
  aboutFlag?: boolean
  /** The command exceeds a size or complexity limit, so a person could not review it either. */
  excessive?: boolean
  /** It happens in the shell service, and so inside any sandbox around that. Nothing else counts as contained. */
  inShell?: boolean
}

export type ChangeEffect = WriteEffect | DeleteEffect
export type PathEffect = ReadEffect | SearchEffect | ChangeEffect

/** One thing that a call would do. */
export type Effect = PathEffect | ExecEffect | NetworkEffect | UnknownEffect

/** All that a call would do. */
export type Footprint = readonly Effect[]

const AT_PATH = { path: shape.text }

export const isEffect = shape.oneOf('kind', {
  read: AT_PATH,
  search: AT_PATH,
  write: AT_PATH,
  delete: AT_PATH,
  exec: { argv: shape.list(shape.text) },
  network: { host: shape.optional(shape.text) },
  unknown: { reason: shape.text },
})

export function hasPath(effect: Effect): effect is PathEffect {
  return 'path' in effect
}

export function isChange(effect: Effect): effect is ChangeEffect {
  return effect.kind === 'write' || effect.kind === 'delete'
}

export function actionOf(effect: ExecEffect): string {
  return effect.action ?? effect.argv[0] ?? ''
}

/**
 * The command that a network or unknown effect belongs to, so that allowing the command allows the effect.
 * What comes from around a command, such as a redirection or `LD_PRELOAD=…`, belongs to none.
 */
export function causeOf(footprint: Footprint, effect: Effect): ExecEffect | undefined {
  if ((effect.kind !== 'network' && effect.kind !== 'unknown') || effect.action === undefined) return undefined
  return footprint.slice(0, footprint.indexOf(effect) + 1).findLast((other) => other.kind === 'exec')
}

export function serverHost({ host, port }: NetworkEffect): string | undefined {
  return host ?? (port ? 'localhost' : undefined)
}

/** The last command before an effect, which is the one that has it unless a redirection does. */
export function makerOf(footprint: Footprint, effect: Effect): ExecEffect | undefined {
  return footprint.slice(0, Math.max(0, footprint.indexOf(effect))).findLast((other) => other.kind === 'exec')
}

/** Whether a call runs nothing but known programs. Only such a call is shown credentials without a question. */
export function isAllKnown(footprint: Footprint): boolean {
  return footprint.every((effect) => effect.kind !== 'unknown' || effect.client)
}

/** Whether it is such a call, and each of its programs that uses the network only reads from it. */
export function onlyReadsNetwork(footprint: Footprint): boolean {
  const uses = footprint.filter((effect) => effect.kind === 'network' && !effect.retried)
  return isAllKnown(footprint) && uses.length > 0 && uses.every((effect) => causeOf(footprint, effect)?.reads)
}

/** The real path that an effect touches. Deleting a link removes the link; all else follows it. */
export function targetOf(effect: PathEffect): string {
  return effect.kind === 'delete' ? realEntry(effect.path) : realPath(effect.path)
}

/** The real paths that an effect may change, or under which it may. */
export function placesOf(effect: Effect): string[] {
  if (isChange(effect)) return [targetOf(effect)]
  return effect.kind === 'unknown' ? (effect.places ?? []).map((path) => realPath(path)) : []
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
  const overlap = (x: string, y: string): boolean => isWithin(x, y) || isWithin(y, x)
  return touched(a).some((one) =>
    others.some(({ path, changes }) => (one.changes || changes) && overlap(one.path, path)),
  )
}

function touched(footprint: Footprint): { path: string; changes: boolean }[] {
  return footprint.filter(hasPath).flatMap((effect) => {
    const paths = new Set([effect.path, targetOf(effect)])
    return [...paths].map((path) => ({ path, changes: isChange(effect) }))
  })
}
