import { mkdirSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import type { Asker } from '@belay/hooks'
import { type Assurance, type Call, type Confinement, type ExecutorFacts, isChange, targetOf } from '@belay/hooks'
import { isWithin, realPath, tryLstat } from '@belay/paths'
import { daemonFolder, type WorkspaceStore } from '@belay/session'
import type { Snapshots, Uncovered } from '@belay/snapshots'
import { makeFolder } from '@belay/state'
import { explain } from './explain.ts'
import { newWorktrees } from './git.ts'
import type { CommandServer, Confined, Launch } from './launch.ts'
import type { Plan } from './layout.ts'
import { planFor } from './plan.ts'
import { type Probed, probe, thisMachine } from './probe.ts'

/** What approval has decided for all commands: the confinement of a call that has none, or why the sandbox is off. */
export type SandboxPolicy = { fallback(): Confinement } | { off: string }

const NO_POLICY: SandboxPolicy = { off: 'guard-approval is off, and with it the sandbox' }

interface SandboxOptions {
  store: WorkspaceStore
  policy(): SandboxPolicy | undefined
  commands(): CommandServer | undefined
  /** What undo does not cover in a workspace. Undefined if there are no snapshots. */
  gaps(root: string): Promise<Uncovered[]> | undefined
  loan(callId: string): ReturnType<Snapshots['loan']>
  warn(text: string): void
}

export class Sandbox {
  private probed: Promise<Probed> | undefined
  /** The plans of the commands that are running. */
  private readonly running = new Set<Plan>()

  constructor(private readonly options: SandboxOptions) {}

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

  /** Wraps a command, so that it can do what its call was allowed and no more. Undefined if it is not confined. */
  async confine(launch: Launch, call: Call, ask?: Asker): Promise<Confined | undefined> {
    const { running, options } = this
    const policy = options.policy() ?? NO_POLICY
    if ('off' in policy || call.confinement === 'none') return undefined
    const probed = await this.probe()
    if ('problem' in probed) return undefined

    const confinement = call.confinement ?? policy.fallback()
    const { workspace } = options.store
    const [home, state] = [realPath(caller().home), realPath(options.store.home)]
    // A plugin may have dropped a variable that says where credentials are. They are there all the same.
    const env = { ...caller().env, ...launch.env }
    // Git takes an empty folder for a new worktree, so the folder above need not be opened.
    const made = newWorktrees(call.footprint).filter(
      (folder) => !isWithin(workspace, folder) && attempt(() => mkdirSync(folder, { recursive: true })),
    )
    const plan = await planFor(call, {
      confinement,
      workspace,
      home,
      state,
      env,
      gaps: options.gaps,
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
    // A mount covers only what exists, and a daemon may start while the command runs.
    const sockets = daemonFolder(state)
    makeFolder(sockets)
    // Only a program with unknown effects can be `belay`, or start it. Without the socket, just those commands fail.
    const mayRunBelay = call.footprint.some(({ kind }) => kind === 'unknown')
    const served = mayRunBelay
      ? await options
          .commands()?.(call, ask)
          .catch(() => undefined)
      : undefined
    plan.sockets = { folder: sockets, own: served?.socket }
    plan.layout.set('hide', [sockets])
    plan.layout.set('read', served ? [served.socket] : [])
    const argv = [probed.program, ...probed.backend.options(plan, join(state, 'empty')), ...launch.argv]
    running.add(plan)
    return {
      ...launch,
      argv,
      env: { ...launch.env, ...served?.env },
      release() {
        running.delete(plan)
        served?.close()
        for (const folder of made) attempt(() => rmdirSync(folder))
        for (const path of new Set(exposed.filter(tryLstat))) {
          options.warn(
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

  private probe(): Promise<Probed> {
    this.probed ??= probe(thisMachine(), this.options.store.workspace)
    return this.probed
  }
}
