import { caller } from '@belay/caller'
import { SetupError } from '@belay/errors'
import { type Assurance, BELAY_EXECUTOR, type Confinement, type ExecutorFacts, executorOf } from '@belay/hooks'
import type { Diagnosis } from '@belay/session'
import type {} from '@belay/system-prompt'
import type { Context } from 'cordis'
import { Approver, type CallSummary } from './approver.ts'
import type { Config } from './config.ts'
import { Containment } from './containment.ts'
import { abbreviateList } from './decision/memory.ts'
import type { ApprovalRequest, Policy } from './decision/policy.ts'
import { findLocations, type Locations } from './locations.ts'
import { GUARD } from './question.ts'

export type { CallSummary } from './approver.ts'
export { Config, untrusted } from './config.ts'
export type { Concern } from './decision/concern.ts'
export { type Decision, decideApproval } from './decision/decide.ts'
export { describePermits, fingerprint, type Memory, type Permit, type SavedAnswer } from './decision/memory.ts'
export type { ApprovalRequest, Loss, PathFacts, Policy, SharedNetwork, Tier } from './decision/policy.ts'
export { budgetRequest } from './decision/user-only.ts'
export { type Entry, Grants } from './grants.ts'

declare module 'cordis' {
  interface Context {
    /** What approval knows of this workspace and this machine. */
    approval: ApprovalService
  }
}

export interface ApprovalService {
  /** The request and the policy with which `decideApproval` judges a call here. */
  prepare(call: CallSummary): Promise<{ request: ApprovalRequest; policy: Policy }>
  /** What contains commands, or how to get something that does. */
  sandbox(): Promise<Diagnosis>
  /** What the sandbox does about the network. */
  network(): Promise<Assurance>
  /** What needs an answer with this executor, and what the settings exempt. */
  asks(executor: ExecutorFacts): Assurance
}

export const name = 'guard-approval'
export const inject = ['hooks', 'session', 'systemPrompt']

const PROMPT = `Changes inside the workspace can be undone, so they need no approval. What cannot be undone does: \
changes outside the workspace or on a server, and pushing or pruning git history. Just make the call; the user is \
asked if need be. Never work around a refusal.`

const SANDBOX_PROMPT = `Commands run in a sandbox, where only the workspace, temporary folders and tool caches can be \
changed. If it stops a command that you need, run the same command again, and the user is asked.`

export function apply(ctx: Context, settings: Config): void {
  const { hooks, session, systemPrompt } = ctx
  const config = { ...settings, sandbox: settings.sandbox ?? sandboxFromEnvironment() }
  const { files = [] } = ctx.get('setup') ?? {}
  let found: Locations | undefined
  function locations(afresh = false): Locations {
    if (afresh || !found)
      found = findLocations({
        session,
        config,
        files,
        snapshots: () => ctx.get('snapshots'),
        neighbours: () => ctx.get('neighbours'),
      })
    return found
  }
  const containment = new Containment(config, locations, () => ctx.get('sandbox'))
  const approver = new Approver(config, session, locations, containment)

  // Coverage waits for the first snapshot, which takes a while in a large workspace.
  hooks.register({
    name: GUARD,
    phase: 'approve',
    timeoutMs: 600_000,
    before: (call, context) => approver.approve(call, context),
  })
  const { off } = containment
  const fallback = (): Confinement => containment.confinement({ undo: hooks.undoable(BELAY_EXECUTOR).given })
  ctx.provide('sandboxPolicy', off ? { off } : { fallback })

  async function diagnose(): Promise<Diagnosis> {
    const { given, text } = await containment.assurance(BELAY_EXECUTOR)
    if (given || config.sandbox === 'external') return { name: 'sandbox', status: 'ok', text }
    const cost = 'each program with unknown effects, such as a test run, needs an answer'
    return { name: 'sandbox', status: 'warning', text: `There is no sandbox, so ${cost}: ${text}.` }
  }
  ctx.on('setup/check', async (report) => {
    report(await diagnose())
    if (!(await containment.assurance(BELAY_EXECUTOR)).given) return
    const { given, text } = await containment.describeNetwork()
    report({ name: 'network', status: given ? 'ok' : 'warning', text })
  })
  systemPrompt.register({ name: GUARD, order: 300, text: off ? PROMPT : `${PROMPT}\n${SANDBOX_PROMPT}` })
  ctx.provide('approval', {
    prepare: (call) => approver.prepare(call, hooks.undoable(executorOf(call))),
    sandbox: diagnose,
    network: () => containment.describeNetwork(),
    asks: (executor) => describeAsks(config, executor),
  } satisfies ApprovalService)
}

function describeAsks(config: Config, { containment }: ExecutorFacts): Assurance {
  const lists = (
    ['allowedTools', 'allowedCommands', 'allowedPaths', 'allowedHosts', 'unconfinedCommands'] as const
  ).filter((key) => config[key].length > 0)
  const exempt = [
    ...lists.map((key) => `${key} (${abbreviateList(config[key]).join(', ')})`),
    ...(config.network ? ['the network'] : []),
  ]
  const asks =
    containment === 'executor'
      ? 'asks for what it knows to be irreversible; the rest is up to the host'
      : 'asks for what cannot be undone'
  // With a whole tool exempt, anything that it can do runs unasked.
  return {
    given: config.allowedTools.length === 0,
    text: exempt.length > 0 ? `${asks}. Exempt: ${exempt.join(', ')}` : asks,
  }
}

function sandboxFromEnvironment(): Config['sandbox'] {
  const value = caller().env.BELAY_SANDBOX || 'auto'
  if (value === 'auto' || value === 'external') return value
  throw new SetupError(`BELAY_SANDBOX cannot be "${value}". Set it to external or auto.`)
}
