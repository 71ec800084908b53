import type { Ask, Effect, Footprint, FromGuard } from '@belay/hooks'

/** Ordered from the narrowest to the widest. */
export const TIERS = ['read-only', 'workspace-write', 'danger-full-access'] as const

export type Tier = (typeof TIERS)[number]

/** What may happen without a question. An omitted field takes its most cautious value. */
export interface Policy {
  /** If this is a Windows path, all paths are compared as on Windows. */
  workspace?: string
  home?: string
  /** `auto`, the default, asks only for what cannot be undone. `ask` asks for every change. */
  mode?: 'auto' | 'ask'
  /** `workspace-write` by default. */
  tier?: Tier
  network?: boolean
  allowedHosts?: readonly string[]
  /** Set if the call will run on the sandbox's shared network. Without it, any use of the network asks. */
  shared?: SharedNetwork
  allowedTools?: readonly string[]
  allowedPaths?: readonly string[]
  allowedCommands?: readonly string[]
  deniedCommands?: readonly string[]
  /** Undo covers the workspace, except for the `losses` in the request's facts. */
  undo?: boolean
  /** Why undo is unavailable, as a sentence fragment. */
  whyNoUndo?: string
  /** What contains commands: Belay's sandbox, a container around Belay, or another agent that executes them. */
  boundary?: 'sandbox' | 'external' | 'host'
  /** Paths that configure the guards or run later on their own, in addition to the well-known ones. */
  protectedPaths?: readonly string[]
}

export interface SharedNetwork {
  /** Patterns for the package registries, which are open to all, and for the remotes, which are open to git. */
  registries: readonly string[]
  remotes: readonly string[]
  /** The ports on which something outside the sandbox listens. */
  services: readonly number[]
  /** Names the process behind one of those. */
  ownerOf?(port: number): string | undefined
  /** The ports of the workspace's own servers. */
  served: readonly number[]
}

/** A file or folder that undo could not bring back. */
export interface Loss {
  path: string
  why: string
}

/** What the disk says about the path of an effect. */
export interface PathFacts {
  /** The path with its links followed. */
  real: string
  /** Absent if there is nothing at the path. */
  type?: 'file' | 'folder'
  /** What the change may destroy that undo does not cover. */
  losses?: readonly Loss[]
  /** It is the `.git` of a repository whose refs, stashes and index undo records. */
  history?: boolean
  /** The other workspace that it lies in, where undo records the call too. */
  neighbour?: string
  /** It lies in a worktree that the call makes beside the project. */
  isNew?: boolean
  /** It lies in the temporary folder, and is the session's own. */
  scratch?: boolean
}

export interface ApprovalRequest {
  toolName?: string
  /** The call's arguments. */
  rawInput?: unknown
  /** False if `sandbox_permissions` is an ordinary argument of this tool, and asks for no tier. */
  tiered?: boolean
  /** Without it, the call's effects are unknown. */
  footprint?: Footprint
  /** Without them, paths are judged as they are written. */
  facts?: ReadonlyMap<Effect, PathFacts>
  /** The open asks of other guards. */
  asks?: readonly FromGuard<Ask>[]
}

/** The widest tier that the arguments ask for, or the first value that is not a valid tier. */
export function requestedTier({ rawInput, tiered = true }: ApprovalRequest): { tier?: Tier; invalid?: unknown } {
  const { sandbox_permissions, sandboxPermissions } = Object(tiered ? rawInput : undefined)
  const asked: unknown[] = [sandbox_permissions, sandboxPermissions].filter((value) => value !== undefined)
  const wrong = asked.findIndex((value) => !TIERS.includes(value as Tier))
  return wrong === -1 ? { tier: TIERS.findLast((tier) => asked.includes(tier)) } : { invalid: asked[wrong] }
}

/** The narrowest tier that suffices. No footprint needs the widest. */
export function neededTier(footprint: Footprint): Tier {
  return footprint.every(({ kind }) => kind === 'read' || kind === 'search') ? 'read-only' : 'workspace-write'
}

/** No sandbox lets a process gain privileges, reach a device or talk to a scheduler. */
export function leavesSandbox(effect: Effect): boolean {
  if (effect.kind === 'unknown') return effect.unconfined === true
  return effect.kind === 'exec' && ['privilege', 'device', 'schedule'].includes(effect.risk?.kind ?? '')
}
