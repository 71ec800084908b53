import { mkdirSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import {
  type Asker,
  type Assurance,
  type Call,
  type Confinement,
  type Effect,
  type ExecutorFacts,
  isChange,
  targetOf,
} from '@belay/hooks'
import { type Address, type Member, Network } from '@belay/network'
import { isWithin, realPath, tryLstat } from '@belay/paths'
import { daemonFolder, type Session } from '@belay/session'
import type { Snapshots, Uncovered } from '@belay/snapshots'
import { makeFolder } from '@belay/state'
import { explain } from './explain.ts'
import { newWorktrees } from './git.ts'
import type { CommandServer, Confined, Launch } from './launch.ts'
import type { Plan } from './layout.ts'
import { isEmpty, merged, Refusals, retriedNeeds, type Steps } from './needs.ts'
import { planFor } from './plan.ts'
import { findProgram, type Probed, probe, thisMachine } from './probe.ts'
import { type Access, accessFor } from './reach.ts'

declare module '@belay/session' {
  interface LogEntries {
    /** A sandboxed command has tried a host, or a service of this machine, for the first time. */
    network: Address & { id: string; allowed: boolean }
  }
}

/** Every sandboxed command has this variable, with the workspace as its value. */
export const CONFINED_VARIABLE = 'BELAY_CONFINED'

/** What approval has decided for all commands: the confinement of a call that has none, or why the sandbox is off. */
export type SandboxPolicy = { fallback(): Confinement } | { off: string }

const NO_POLICY: SandboxPolicy = { off: 'guard-approval is off, and with it the sandbox' }

interface SandboxOptions {
  session: Session
  steps: Steps
  policy(): SandboxPolicy | undefined
  commands(): CommandServer | undefined
  /** What undo does not cover in a workspace. Undefined if there are no snapshots. */
  gaps(root: string): Promise<Uncovered[]> | undefined
  loan(callId: string): ReturnType<Snapshots['loan']>
  warn(text: string): void
}

export class Sandbox {
  private probed: Promise<Probed> | undefined
  private shared: Promise<Network | string> | undefined
  private readonly refusals: Refusals
  /** The plans of the commands that are running. */
  private readonly running = new Set<Plan>()

  constructor(private readonly options: SandboxOptions) {
    this.refusals = new Refusals(options.session.store, options.steps)
  }

  /** Whether this executor's commands will be confined. That takes a sandbox which has stopped a trial write. */
  async contains({ containment }: ExecutorFacts): Promise<Assurance> {
    if (containment !== 'sandbox')
      return { given: false, text: "the host's commands are not confined, as it runs them itself" }
    const policy = this.options.policy() ?? NO_POLICY
    if ('off' in policy) return { given: false, text: policy.off }
    const probed = await this.probe()
    if ('problem' in probed)
      return { given: false, text: `${probed.problem}. Inside a container, pass --sandbox external` }
    return { given: true, text: `${probed.backend.name}, which stopped a trial write outside` }
  }

  /** The network that sandboxed commands share, or why there is none. It starts here, if it has not yet. */
  async network(): Promise<Network | string> {
    this.shared ??= this.probe().then((probed) => {
      if ('problem' in probed) return probed.problem
      const { store } = this.options.session
      if (process.platform !== 'linux') return new Network(store, undefined)
      const nsenter = findProgram('nsenter', `${thisMachine().path}:/usr/bin`, store.workspace)
      return nsenter
        ? new Network(store, { bwrap: probed.program, nsenter })
        : 'nsenter was not found. Install util-linux'
    })
    const network = await this.shared
    return typeof network === 'string' ? network : ((await network.problem()) ?? network)
  }

  /** What the sandbox refused when this command last ran in this folder, as effects for its footprint. */
  needsOf(command: string, cwd: string): Effect[] {
    return 'off' in (this.options.policy() ?? NO_POLICY) ? [] : this.refusals.effectsOf(command, cwd)
  }

  /** Wraps a command, so that it can do what its call was allowed and no more. Undefined if it is not confined. */
  async confine(launch: Launch, call: Call, ask?: Asker): Promise<Confined | undefined> {
    const { running, options } = this
    const policy = options.policy() ?? NO_POLICY
    if ('off' in policy || call.confinement === 'none') return undefined
    const probed = await this.probe()
    if ('problem' in probed) return undefined

    const confinement = call.confinement ?? policy.fallback()
    const { store, folder } = options.session
    const { workspace } = store
    const [home, state] = [realPath(caller().home), realPath(store.home)]
    // A plugin may have dropped a variable that says where credentials are. They are there all the same.
    const env = { ...caller().env, ...launch.env }
    // Git takes an empty folder for a new worktree, so the folder above need not be opened.
    const made = newWorktrees(call.footprint).filter(
      (path) => !isWithin(workspace, path) && attempt(() => mkdirSync(path, { recursive: true })),
    )
    const access = accessFor(call, confinement, workspace)
    const outputs = realPath(join(folder, 'output'))
    const { gaps } = options
    const plan = await planFor(call, {
      confinement,
      access,
      workspace,
      home,
      state,
      outputs,
      env,
      gaps,
      loan: options.loan(call.id),
    })
    // What a command that only reads prints is the content of files, even when that looks like an error.
    const onlyReads = call.footprint.every(({ kind }) => kind === 'exec' || kind === 'read' || kind === 'search')
    // A mount needs something to cover, so bubblewrap cannot stop the creation of a protected path.
    const exposed = (onlyReads ? [] : confinement.protectedPaths).filter(
      (path) =>
        isWithin(workspace, path) &&
        !tryLstat(path) &&
        !call.approved.filter(isChange).some((effect) => isWithin(path, targetOf(effect))),
    )
    makeFolder(daemonFolder(state))
    const isOpaque = call.footprint.some(({ kind }) => kind === 'unknown')
    const mayConnect = isOpaque || call.footprint.some(({ kind }) => kind === 'network')
    const member = mayConnect && confinement.hosts && !access.whole ? await this.join(call, access) : undefined
    // Only a program with unknown effects can be `belay`, or start it. Without the socket, just those commands fail.
    const served = isOpaque
      ? await options
          .commands()?.(call, ask)
          .catch(() => undefined)
      : undefined
    Object.assign(plan, { member, socket: served?.socket })
    plan.layout.set('read', served ? [served.socket] : [])
    const wrapper = [...(member?.enter ?? []), probed.program, ...probed.backend.options(plan, join(state, 'empty'))]
    running.add(plan)

    let needs = retriedNeeds(call.footprint)
    return {
      ...launch,
      argv: [...wrapper, ...launch.argv],
      env: { ...launch.env, ...served?.env, ...member?.env, [CONFINED_VARIABLE]: workspace },
      isServing: async () => (await member?.isServing()) ?? false,
      release() {
        running.delete(plan)
        member?.leave()
        served?.close()
        for (const path of made) attempt(() => rmdirSync(path))
        for (const path of new Set(exposed.filter(tryLstat))) {
          options.warn(
            `A command created ${path}, which guards the agent or runs later on its own. Read it, or run \`belay undo\`.`,
          )
        }
      },
      explain: (output, exitCode) => {
        if (onlyReads && !exitCode) return undefined
        const offlineNeighbour = [...running].some((other) => other !== plan && !other.network && !other.member)
        const refused = member?.refused.splice(0)
        const found = explain({
          output,
          cwd: launch.cwd,
          plan,
          offlineNeighbour,
          refused,
          made: exposed.filter(tryLstat),
        })
        const { command } = call.args
        if (typeof command === 'string' && !isEmpty(found.needs)) {
          needs = merged(needs, found.needs)
          this.refusals.remember(command, launch.cwd, needs)
        }
        return found.text
      },
    }
  }

  async close(): Promise<void> {
    const network = await this.shared
    if (typeof network === 'object') await network.close()
  }

  /** Without a network to join, the command gets none at all. */
  private async join({ id }: Call, { hosts, anyHost }: Access): Promise<Member | undefined> {
    const network = await this.network()
    if (typeof network === 'string') return undefined
    const onContact = (address: Address, allowed: boolean): void =>
      void attempt(() => this.options.session.append({ type: 'network', id, ...address, allowed }))
    return network.join({ hosts, anyHost, env: caller().env, onContact })
  }

  private probe(): Promise<Probed> {
    this.probed ??= probe(thisMachine(), this.options.session.store.workspace)
    return this.probed
  }
}
