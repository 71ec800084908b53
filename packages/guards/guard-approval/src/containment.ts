// Approval's view of the sandbox: whether a call is contained, and which confinement it gets.

import { caller } from '@belay/caller'
import { matchesCommand } from '@belay/footprints'
import type { Assurance, Call, Confinement, Effect, ExecutorFacts } from '@belay/hooks'
import { causeOf, executorOf, type Footprint, isChange, onlyReadsNetwork, targetOf } from '@belay/hooks'
import { registries, remoteHosts } from '@belay/network'
import { isWithin, realPath } from '@belay/paths'
import { needsWholeNetwork, newWorktrees, openingFor, type Sandbox } from '@belay/sandbox'
import type { Placed } from '@belay/snapshots'
import type { Config } from './config.ts'
import { abbreviateList } from './decision/memory.ts'
import { leavesSandbox, type Policy, type Tier } from './decision/policy.ts'
import { settingsOwnerOf, wellKnownProtected } from './decision/protected.ts'
import type { Entry } from './grants.ts'
import type { Locations } from './locations.ts'
import { grantedHosts, grantedPaths } from './standing.ts'

/** What approval has found out about a call that it allows. */
interface Allowed {
  tier?: Tier
  call?: Placed
  /** The answers that hold for later calls. */
  grants?: readonly Entry[]
  replacedByGit?: string[]
}

export function usesNetwork(footprint: Footprint): boolean {
  return footprint.some(
    (effect) => effect.kind === 'network' || (effect.kind === 'exec' && effect.risk?.kind === 'remote'),
  )
}

export class Containment {
  constructor(
    private readonly config: Config,
    private readonly locations: () => Locations,
    private readonly sandbox: () => Sandbox | undefined,
  ) {}

  /** Why the settings turn the sandbox off, if they do. */
  get off(): string | undefined {
    if (this.config.sandbox === 'external')
      return 'external: Belay confines nothing, as a container around it is declared the boundary'
    return this.config.tier === 'danger-full-access' ? 'the tier danger-full-access turns it off' : undefined
  }

  async assurance(executor: ExecutorFacts): Promise<Assurance> {
    return (await this.sandbox()?.contains(executor)) ?? { given: false, text: 'the sandbox plugin is off' }
  }

  /** Whether the settings take a call out of the sandbox. A script beside a listed command keeps it in. */
  isExempt(footprint: Footprint): boolean {
    const isListed = (effect: Effect | undefined): boolean =>
      effect?.kind === 'exec' &&
      this.config.unconfinedCommands.some((pattern) => matchesCommand(pattern, effect, 'allow'))
    return (
      footprint.some(isListed) && footprint.every((one) => one.kind !== 'unknown' || isListed(causeOf(footprint, one)))
    )
  }

  /** What contains a call. Probing the sandbox is slow, so that is done only for a call with unknown effects. */
  async boundary(executor: ExecutorFacts, hasUnknown: boolean): Promise<Policy['boundary']> {
    if (executor.containment === 'executor') return 'host'
    if (this.config.sandbox === 'external') return 'external'
    return hasUnknown && (await this.assurance(executor)).given ? 'sandbox' : undefined
  }

  /** Whether commands are meant to share a network. The settings `network: true` and `false` each leave it out. */
  private get sharesNetwork(): boolean {
    return this.config.network === undefined && !this.off
  }

  /** The network that a call of this executor would be on. */
  async shared(executor: ExecutorFacts): Promise<Policy['shared']> {
    const network =
      this.sharesNetwork && executor.containment === 'sandbox' ? await this.sandbox()?.network() : undefined
    const ports = typeof network === 'object' ? await network.ports() : undefined
    if (!ports) return undefined
    const { workspace, home } = this.locations()
    return {
      registries: registries(caller().env, home, workspace),
      remotes: remoteHosts(workspace),
      ...ports,
    }
  }

  /** What the sandbox does about the network, for `status` and `doctor`. */
  async describeNetwork(): Promise<Assurance> {
    if (!this.sharesNetwork)
      return {
        given: true,
        text: this.config.network ? 'it is open whole, by the settings' : 'any use of it asks, by the settings',
      }
    const network = (await this.sandbox()?.network()) ?? 'the sandbox is off'
    if (typeof network === 'string')
      return { given: false, text: `commands share no loopback, and any use of the network asks, because ${network}` }
    const late =
      process.platform === 'darwin' ? '. A service that starts while a command runs is not protected from it' : ''
    return { given: true, text: `commands share a loopback, and reach other hosts through a proxy${late}` }
  }

  confinement(
    policy: Pick<Policy, 'undo' | 'boundary' | 'shared'>,
    { tier, call, grants = [], replacedByGit }: Allowed = {},
  ): Confinement {
    const { scratch, allowedPaths, protectedPaths, workspace, home } = this.locations()
    const { footprint = [] } = call ?? {}
    const has = (kind: Effect['kind']): boolean => footprint.some((effect) => effect.kind === kind)
    // A call that was allowed without the shared network in view has been given the whole network, or none.
    const isShared = this.sharesNetwork && (policy.shared !== undefined || (has('unknown') && !usesNetwork(footprint)))
    const open = (): string[] => [
      ...(policy.shared?.registries ?? registries(caller().env, home, workspace)),
      ...this.config.allowedHosts,
      ...grantedHosts(grants, onlyReadsNetwork(footprint)),
    ]
    return {
      required: policy.boundary === 'sandbox' || policy.shared !== undefined,
      workspaceWritable: policy.undo === true && tier !== 'read-only' && this.config.tier !== 'read-only',
      neighbours: call && this.neighboursOf(call),
      network: this.config.network === true,
      hosts: isShared ? open() : undefined,
      allowedPaths: [...allowedPaths],
      grantedPaths: tier === 'read-only' ? [] : grantedPaths(grants),
      replacedByGit,
      protectedPaths: [...protectedPaths(), ...(call ? this.protectedIn(call) : [])],
      scratch: {
        folder: scratch.folder,
        others: [...scratch.others],
        reserved: [...scratch.reserved, ...(has('unknown') && !this.off ? scratch.checkouts() : [])],
      },
    }
  }

  /** The other workspaces that a call changes. Looking a service up is slow, so a call that changes nothing is spared that. */
  private neighboursOf(call: Placed): string[] {
    const mayChange = call.footprint.some((effect) => isChange(effect) || effect.kind === 'unknown')
    return (mayChange && this.locations().neighbours()?.rootsOf(call)) || []
  }

  /** The protected paths of the other workspaces that a call changes, and of the subfolders that a host may start in. */
  protectedIn(call: Placed & Partial<Pick<Call, 'cwd'>>): string[] {
    const { workspace: root } = this.locations()
    const owners = call.footprint.filter(isChange).flatMap((effect) => settingsOwnerOf(targetOf(effect)) ?? [])
    const subfolders = [call.host && call.cwd ? realPath(call.cwd) : [], owners]
      .flat()
      .filter((folder) => folder !== root && isWithin(root, folder))
    return [...new Set([...this.neighboursOf(call), ...newWorktrees(call.footprint), ...subfolders])]
      .flatMap((workspace) => wellKnownProtected({ workspace, home: undefined }))
      .flatMap((path) => [path, realPath(path)])
  }

  /** Warnings for the user about how allowing `effects` would widen the sandbox beyond those effects. */
  async consequences(call: Call, effects: readonly Effect[]): Promise<string[]> {
    const { footprint } = call
    if (!footprint.some(({ kind }) => kind === 'exec') || !(await this.assurance(executorOf(call))).given) return []
    // The question of a call that asks for just that says it already.
    if (footprint.some((effect) => effect.kind === 'unknown' && effect.unconfined)) return []
    if (footprint.some(leavesSandbox)) return ['It would run without the sandbox.']
    const parents: string[] = []
    for (const effect of effects.filter(isChange)) {
      const opening = openingFor(effect, footprint)
      const openAnyway =
        this.config.tier !== 'read-only' && (await this.locations().snapshots()?.coverage(opening))?.covered
      if (opening !== targetOf(effect) && !openAnyway) parents.push(opening)
    }
    const signals = effects.some((effect) => effect.kind === 'exec' && effect.risk?.kind === 'process')
    const opensNetwork = this.sharesNetwork && effects.some(needsWholeNetwork)
    return [
      opensNetwork ? 'For that, the sandbox opens the whole network to this call.' : [],
      parents.length > 0
        ? `For that, the sandbox opens all of ${abbreviateList(parents).join(', ')} to this call.`
        : [],
      signals ? 'An id that a sandboxed script has printed means another process out here.' : [],
    ].flat()
  }
}
