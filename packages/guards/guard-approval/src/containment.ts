// Approval's view of the sandbox: whether a call is contained, and which confinement it gets.

import type { Assurance, Call, Confinement, Effect, ExecutorFacts } from '@belay/hooks'
import { executorOf, isChange, targetOf } from '@belay/hooks'
import { realPath } from '@belay/paths'
import { openingFor, type Sandbox } from '@belay/sandbox'
import type { Placed } from '@belay/snapshots'
import type { Config } from './config.ts'
import { abbreviateList } from './decision/memory.ts'
import { leavesSandbox, type Policy, type Tier } from './decision/policy.ts'
import { wellKnownProtected } from './decision/protected.ts'
import type { Locations } from './locations.ts'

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

  /** What contains a call. Probing the sandbox is slow, so that is done only for a call with unknown effects. */
  async boundary(executor: ExecutorFacts, hasUnknown: boolean): Promise<Policy['boundary']> {
    if (executor.containment === 'executor') return 'host'
    if (this.config.sandbox === 'external') return 'external'
    return hasUnknown && (await this.assurance(executor)).given ? 'sandbox' : undefined
  }

  confinement({ undo, boundary }: Pick<Policy, 'undo' | 'boundary'>, tier?: Tier, call?: Placed): Confinement {
    const { scratch, allowedPaths, protectedPaths } = this.locations()
    return {
      required: boundary === 'sandbox',
      workspaceWritable: undo === true && tier !== 'read-only' && this.config.tier !== 'read-only',
      neighbours: call && this.locations().neighbours()?.rootsOf(call),
      network: this.config.network,
      allowedPaths: [...allowedPaths],
      protectedPaths: [...protectedPaths(), ...(call ? this.protectedIn(call) : [])],
      scratch: { folder: scratch.folder, reserved: [...scratch.reserved] },
    }
  }

  /** The protected paths of the other workspaces that a call changes. */
  protectedIn(call: Placed): string[] {
    const roots = this.locations().neighbours()?.rootsOf(call) ?? []
    return roots
      .flatMap((workspace) => wellKnownProtected({ workspace, home: undefined }))
      .flatMap((path) => [path, realPath(path)])
  }

  /** Warnings for the user about how allowing `effects` would widen the sandbox beyond those effects. */
  async consequences(call: Call, effects: readonly Effect[]): Promise<string[]> {
    const { footprint } = call
    if (!footprint.some(({ kind }) => kind === 'exec') || !(await this.assurance(executorOf(call))).given) return []
    if (footprint.some(leavesSandbox)) return ['It would run without the sandbox.']
    const parents: string[] = []
    for (const effect of effects.filter(isChange)) {
      const opening = openingFor(effect, footprint)
      const openAnyway =
        this.config.tier !== 'read-only' && (await this.locations().snapshots()?.coverage(opening))?.covered
      if (opening !== targetOf(effect) && !openAnyway) parents.push(opening)
    }
    const signals = effects.some((effect) => effect.kind === 'exec' && effect.risk?.kind === 'process')
    return [
      parents.length > 0
        ? `For that, the sandbox opens all of ${abbreviateList(parents).join(', ')} to this call.`
        : [],
      signals ? 'An id that a sandboxed script has printed means another process out here.' : [],
    ].flat()
  }
}
