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
  executorOf,
  isChange,
  targetOf,
} from '@belay/hooks'
import type { Address, Member, Network } from '@belay/network'
import { isWithin, realPath, tryLstat } from '@belay/paths'
import { daemonFolder, type Session } from '@belay/session'
import type { Snapshots, Uncovered } from '@belay/snapshots'
import { makeFolder } from '@belay/state'
import { explain } from './explain.ts'
import type { Facilities } from './facilities.ts'
import { newWorktrees } from './git.ts'
import type { CommandServer, Confined, Launch } from './launch.ts'
import type { Plan } from './layout.ts'
import { isEmpty, merged, Refusals, retriedNeeds, type Steps } from './needs.ts'
import { planFor } from './plan.ts'
import { type Access, accessFor } from './reach.ts'
import { type Run, Traces } from './traces.ts'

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
  facilities: Facilities
  steps: Steps
  policy(): SandboxPolicy | undefined
  commands(): CommandServer | undefined
  /** What undo does not cover in a workspace. Undefined if there are no snapshots. */
  gaps(root: string): Promise<Uncovered[]> | undefined
  loan(callId: string): ReturnType<Snapshots['loan']>
  warn(text: string): void
}

type Explainer = (output: string, exitCode: number | undefined, refused?: readonly Address[]) => string | undefined

export const createdWarning = (path: string): string =>
  `${path} appeared while a command ran. It guards the agent or runs later on its own, so read it unless it is yours.`

export class Sandbox {
  private readonly traces: Traces
  private readonly refusals: Refusals
  /** The plans of the commands that are running. */
  private readonly running = new Set<Plan>()

  constructor(private readonly options: SandboxOptions) {
    this.traces = new Traces(options.session.folder)
    this.refusals = new Refusals(options.session.store, options.steps)
  }

  /** Whether this executor's commands will be confined. That takes a sandbox which has stopped a trial write. */
  async contains({ containment }: ExecutorFacts): Promise<Assurance> {
    if (containment !== 'sandbox')
      return { given: false, text: "the host's commands are not confined, as it runs them itself" }
    const policy = this.options.policy() ?? NO_POLICY
    if ('off' in policy) return { given: false, text: policy.off }
    const probed = await this.options.facilities.probe()
    if ('problem' in probed)
      return { given: false, text: `${probed.problem}. Inside a container, pass --sandbox external` }
    return { given: true, text: `${probed.backend.name}, which stopped a trial write outside` }
  }

  /** The network that sandboxed commands share, or why there is none. */
  network(): Promise<Network | string> {
    return this.options.facilities.network()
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
    const probed = await this.options.facilities.probe()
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
    plan.layout.set(
      'write',
      (launch.opens ?? []).filter((path) => plan.layout.at(path) === 'read' && !isWithin(path, workspace)),
    )
    plan.layout.set('read', served ? [served.socket] : [])
    const wrapper = [...(member?.enter ?? []), probed.program, ...probed.backend.options(plan, join(state, 'empty'))]
    running.add(plan)

    const run = { cwd: launch.cwd, roots: [workspace, ...(confinement.neighbours ?? [])], plan, onlyReads, exposed }
    const { detached } = executorOf(call)
    if (detached) this.traces.keep(call.id, run)
    const explainer = this.explainer(call, run)
    return {
      ...launch,
      argv: [...wrapper, ...launch.argv],
      // zsh keeps a here-document in /tmp, whatever TMPDIR says.
      env: {
        ...launch.env,
        ...served?.env,
        ...member?.env,
        TMPPREFIX: join(confinement.scratch.folder, 'zsh'),
        [CONFINED_VARIABLE]: workspace,
      },
      isServing: async () => (await member?.isServing()) ?? false,
      release() {
        running.delete(plan)
        member?.leave()
        served?.close()
        for (const path of made) attempt(() => rmdirSync(path))
        for (const path of new Set(detached ? [] : exposed.filter(tryLstat))) options.warn(createdWarning(path))
      },
      explain: (output, exitCode) => explainer(output, exitCode, member?.refused.splice(0)),
    }
  }

  /** For a detached call that was confined: what the sandbox had to do with its output, and the protected paths that it has made. */
  review(call: Call, output: string, exitCode: number | undefined): { text?: string; created: string[] } {
    const run = this.traces.take(call.id)
    return {
      text: run && this.explainer(call, run)(output, exitCode, run.refused),
      created: [...new Set(run?.exposed.filter(tryLstat))],
    }
  }

  /** What it finds adds up, and is asked for when the command is tried again. */
  private explainer(call: Call, { cwd, roots, plan, onlyReads, exposed }: Run): Explainer {
    let needs = retriedNeeds(call.footprint)
    return (output, exitCode, refused) => {
      if (onlyReads && !exitCode) return undefined
      const offlineNeighbour = [...this.running].some((other) => other !== plan && !other.network && !other.member)
      const takesNeeds = call.tiered === true
      const found = explain({
        output,
        cwd,
        roots,
        plan,
        offlineNeighbour,
        takesNeeds,
        refused,
        made: exposed.filter(tryLstat),
      })
      const { command } = call.args
      if (typeof command === 'string' && !isEmpty(found.needs)) {
        needs = merged(needs, found.needs)
        this.refusals.remember(command, cwd, needs)
      }
      return found.text
    }
  }

  /** Without a network to join, the command gets none at all. */
  private async join({ id }: Call, { hosts, anyHost }: Access): Promise<Member | undefined> {
    const network = await this.network()
    if (typeof network === 'string') return undefined
    const onContact = (address: Address, allowed: boolean): void => {
      attempt(() => this.options.session.append({ type: 'network', id, ...address, allowed }))
      if (!allowed) this.traces.addRefusal(id, address)
    }
    return network.join({ hosts, anyHost, env: caller().env, onContact })
  }
}
