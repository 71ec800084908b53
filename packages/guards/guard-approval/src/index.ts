import { SetupError } from '@belay/errors'
import { type Diagnosis } from '@belay/session'
import type {} from '@belay/system-prompt'
import type { Context } from 'cordis'
import { Approver } from './approver.ts'
import type { Config } from './config.ts'
import { GUARD } from './question.ts'
import { Confinement } from './sandbox/index.ts'
import { type Site, surveySite } from './site.ts'

export { Config, untrusted } from './config.ts'
export { type Decision, decideApproval } from './decision/decide.ts'
export { describePermits, fingerprint, type Memory, type Permit, type Remembered } from './decision/memory.ts'
export type { ApprovalRequest, Policy } from './decision/policy.ts'
export { type Entry, Grants } from './grants.ts'

declare module 'cordis' {
  interface Context {
    /** What approval knows of this workspace and this machine. */
    approval: ApprovalService
  }
}

export interface ApprovalService {
  /** The request and the policy with which `decideApproval` judges a call here. */
  prepare: Approver['prepare']
  /** What contains commands, or how to get something that does. */
  sandbox(): Promise<Diagnosis>
}

export const name = 'guard-approval'
export const inject = ['hooks', 'session', 'systemPrompt']

const PROMPT = `Changes inside the workspace can be undone, so they need no approval. What cannot be undone does: \
the network, changes outside the workspace, and losing or publishing git history. Just make the call; the user is \
asked if need be. Never work around a refusal.`

const SANDBOX_PROMPT = `Commands run in a sandbox without a network, where only the workspace, the temporary folder and \
tool caches can be changed. If a script or server needs more, even a local port, say so in the "needs" of bash.`

export function apply(ctx: Context, settings: Config): void {
  const { hooks, session, systemPrompt } = ctx
  const config = { ...settings, sandbox: settings.sandbox ?? sandboxFromEnvironment() }
  const { files = [], warn = () => {} } = ctx.get('setup') ?? {}
  let surveyed: Site | undefined
  const site = (): Site => (surveyed ??= surveySite({ session, config, files, snapshots: () => ctx.get('snapshots') }))
  const confinement = new Confinement(config, site, warn)
  const approver = new Approver(config, session, site, confinement)

  // Coverage waits for the first snapshot, which takes a while in a large workspace.
  hooks.register({
    name: GUARD,
    phase: 'approve',
    timeoutMs: 600_000,
    before: (call, hearing) => approver.settle(call, hearing),
  })
  ctx.on('shell/launch', (launch, call) => confinement.confine(launch, call))
  ctx.on('setup/check', async (report) => report(await confinement.diagnose()))
  systemPrompt.register({
    name: GUARD,
    order: 300,
    text: confinement.isWanted ? `${PROMPT}\n${SANDBOX_PROMPT}` : PROMPT,
  })
  ctx.provide('approval', {
    prepare: (inquiry) => approver.prepare(inquiry),
    sandbox: () => confinement.diagnose(),
  } satisfies ApprovalService)
}

function sandboxFromEnvironment(): Config['sandbox'] {
  const value = process.env.BELAY_SANDBOX || 'auto'
  if (value === 'auto' || value === 'external') return value
  throw new SetupError(`BELAY_SANDBOX cannot be "${value}". Set it to external or auto.`)
}
