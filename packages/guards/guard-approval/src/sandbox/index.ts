import { join } from 'node:path'
import { type Call, type Effect, isChange, targetOf } from '@belay/hooks'
import { isWithin, tryLstat } from '@belay/paths'
import type { Plan } from '@belay/sandbox'
import { type Probed, probe, thisMachine } from '@belay/sandbox'
import type { Diagnosis } from '@belay/session'
import type { Confined, Launch } from '@belay/shell'
import type { Config } from '../config.ts'
import { firstFew } from '../decision/memory.ts'
import { leavesSandbox, type Policy, requestedTier } from '../decision/policy.ts'
import type { Site } from '../site.ts'

const WITHOUT = 'so each program with unknown effects, such as a test run, needs an answer'

/** The operating system's sandbox around commands, where there is one. */
export class Confinement {
  private probed: Promise<Probed> | undefined
  /** The plans of the commands that are running. */
  private readonly running = new Set<Plan>()

  constructor(
    private readonly config: Config,
    private readonly site: () => Site,
    private readonly warn: (text: string) => void,
    private readonly machine = thisMachine(),
  ) {}

  get isWanted(): boolean {
    return this.config.sandbox !== 'external' && this.config.tier !== 'danger-full-access'
  }

  async boundary(): Promise<Policy['boundary']> {
    if (this.config.sandbox === 'external') return 'external'
    return (await this.working()) ? 'sandbox' : undefined
  }

  async diagnose(): Promise<Diagnosis> {
    const finding = (status: Diagnosis['status'], text: string): Diagnosis => ({ name: 'sandbox', status, text })
    if (this.config.sandbox === 'external')
      return finding('ok', 'external: a container around Belay is declared the boundary')
    if (!this.isWanted) return finding('warning', `The tier danger-full-access turns the sandbox off, ${WITHOUT}.`)
    const probed = await this.probe()
    if ('backend' in probed) return finding('ok', `${probed.backend.name}, which stopped a trial write outside`)
    return finding(
      'warning',
      `There is no sandbox, ${WITHOUT}: ${probed.problem}. Inside a container, pass --sandbox external.`,
    )
  }

  /** What allowing `effects` of a call would do to its sandbox, where that is more than the effects say. */
  async consequences({ footprint }: Call, effects: readonly Effect[]): Promise<string[]> {
    if (!footprint.some(({ kind }) => kind === 'exec') || !(await this.working())) return []
    if (footprint.some(leavesSandbox)) return ['It would run without the sandbox.']
    const { openingFor } = await import('@belay/sandbox')
    const parents: string[] = []
    for (const effect of effects.filter(isChange)) {
      const opening = openingFor(effect, footprint)
      const openAnyway = this.config.tier !== 'read-only' && (await this.site().snapshots()?.coverage(opening))?.covered
      if (opening !== targetOf(effect) && !openAnyway) parents.push(opening)
    }
    const signals = effects.some((effect) => effect.kind === 'exec' && effect.risk?.kind === 'process')
    return [
      ...(parents.length > 0
        ? [`For that, the sandbox opens all of ${firstFew(parents).join(', ')} to this call.`]
        : []),
      ...(signals ? ['An id that a sandboxed script has printed means another process out here.'] : []),
    ]
  }

  /** Wraps an allowed command, so that it can do what was allowed and no more. */
  async confine(launch: Launch, call: Call): Promise<Confined> {
    const asked = requestedTier(call.args)
    const tier = 'tier' in asked ? asked.tier : undefined
    const sandbox = await this.working()
    if (!sandbox || tier === 'danger-full-access' || call.approved.some(leavesSandbox)) return launch

    const { planFor, explain } = await import('@belay/sandbox')
    const { config, running } = this
    const site = this.site()
    const readOnly = tier === 'read-only' || config.tier === 'read-only'
    const plan = await planFor(call, { site, config, readOnly, env: launch.env, platform: this.machine.platform })
    // What a command that only reads prints is the content of files, even when that looks like an error.
    const onlyReads = call.footprint.every(({ kind }) => kind === 'exec' || kind === 'read' || kind === 'search')
    const options = sandbox.backend.options(plan, join(site.state, 'empty'))
    // A mount needs something to cover, so bubblewrap cannot stop the creation of a protected path.
    const exposed = (onlyReads ? [] : site.protectedPaths()).filter(
      (path) =>
        isWithin(site.workspace, path) &&
        !tryLstat(path) &&
        !call.approved.filter(isChange).some((effect) => isWithin(path, targetOf(effect))),
    )
    running.add(plan)
    return {
      ...launch,
      argv: [sandbox.program, ...options, ...launch.argv],
      release: () => {
        running.delete(plan)
        for (const path of new Set(exposed.filter(tryLstat))) {
          this.warn(
            `A command created ${path}, which guards the agent or runs later on its own. Read it, or run \`belay undo\`.`,
          )
        }
      },
      explain(output, exitCode) {
        if (onlyReads && !exitCode) return undefined
        const offlineNeighbour = [...running].some((other) => other !== plan && !other.network)
        return explain({ output, cwd: launch.cwd, plan, offlineNeighbour })
      },
    }
  }

  private async working(): Promise<Exclude<Probed, { problem: string }> | undefined> {
    const probed = this.isWanted ? await this.probe() : undefined
    return probed && 'backend' in probed ? probed : undefined
  }

  private probe(): Promise<Probed> {
    this.probed ??= probe(this.machine, this.site().workspace)
    return this.probed
  }
}
