import type { Approval, ApprovalContext, Ask, Assurance, Call, Denial, Footprint, Reply } from '@belay/hooks'
import { deny, executorOf, isChange } from '@belay/hooks'
import type { Session } from '@belay/session'
import type { Config } from './config.ts'
import { type Containment, usesNetwork } from './containment.ts'
import { type Decision, decideApproval } from './decision/decide.ts'
import { fingerprint } from './decision/memory.ts'
import { type ApprovalRequest, leavesSandbox, type Policy, requestedTier } from './decision/policy.ts'
import { gatherFacts } from './facts.ts'
import { replacedByGit } from './git-replaces.ts'
import { type Entry, Grants } from './grants.ts'
import type { Locations } from './locations.ts'
import { asAsk, buildQuestion, summaryOf } from './question.ts'

declare module '@belay/session' {
  interface LogEntries {
    /** The approval decision for a call. It has an `answer` if a person was asked. */
    approval: Pick<Decision, 'source' | 'rule' | 'reason'> & {
      id: string
      decision: 'allow' | 'ask' | 'deny'
      answer?: Reply
    }
  }
}

/** The parts of a call that affect the decision. */
export type CallSummary = Pick<Call, 'name' | 'footprint' | 'executor' | 'host' | 'tiered' | 'folders'> & {
  args: unknown
  asks?: ApprovalContext['asks']
}

type GuardResult = Approval | Denial | Ask | undefined
type Prepared = { request: ApprovalRequest; policy: Policy; opened: string[] }
type Resolution = { result: GuardResult; answer?: Reply }

/** The I/O around `decideApproval`: the disk, the grants, the person and the log. */
export class Approver {
  private readonly grants: Grants

  constructor(
    private readonly config: Config,
    private readonly session: Session,
    private readonly locations: (afresh?: boolean) => Locations,
    private readonly containment: Containment,
  ) {
    this.grants = new Grants(session.store)
  }

  /** What `decideApproval` needs to know about a call in this workspace, on this machine. */
  async prepare(call: CallSummary, undo: Assurance): Promise<Prepared> {
    const { name, args, tiered, asks = [] } = call
    const stated = executorOf(call)
    const isExempt = stated.containment === 'sandbox' && this.containment.isExempt(call.footprint)
    const executor = isExempt ? { ...stated, containment: 'executor' as const } : stated
    // A link among the protected or allowed paths may lead elsewhere by now.
    const locations = this.locations(call.footprint.some(isChange))
    const isConfined = executor.containment === 'sandbox' && !this.containment.off
    const replaced = isConfined ? await replacedByGit(call.footprint, locations) : { open: [], ask: [] }
    const footprint = [...call.footprint, ...replaced.ask]
    const changes = footprint.filter(isChange)
    const hasUnknown = footprint.some((effect) => effect.kind === 'unknown' && effect.inShell)
    const movesRefs = footprint.some((effect) => effect.kind === 'exec' && effect.risk?.local)
    const facts = await gatherFacts(call, [...changes, ...asks.flatMap(({ effects }) => effects)], locations, movesRefs)
    const policy: Policy = {
      workspace: locations.workspace,
      home: locations.home,
      ...this.config,
      allowedPaths: locations.allowedPaths,
      protectedPaths: changes.length > 0 ? [...locations.protectedPaths(), ...this.containment.protectedIn(call)] : [],
      undo: undo.given,
      whyNoUndo: undo.given ? undefined : undo.text,
      boundary: await this.containment.boundary(executor, hasUnknown),
      shared:
        usesNetwork(footprint) && !footprint.some(leavesSandbox) ? await this.containment.shared(executor) : undefined,
    }
    return {
      request: { toolName: name, rawInput: args, tiered, footprint, facts, asks },
      policy,
      opened: replaced.open,
    }
  }

  async approve(call: Call, context: ApprovalContext): Promise<GuardResult> {
    const { name, args, footprint, tiered = false, folders } = call
    const summary = { name, args, footprint, tiered, folders, executor: executorOf(call), asks: context.asks }
    const prepared = await this.prepare(summary, context.undoable())
    const { request, policy } = prepared
    let decision = decideApproval(request, { policy })
    // Most calls raise no concern, so the saved answers are read only when one does.
    while (decision.concerns.length > 0 || policy.shared) {
      decision = decideApproval(request, { policy, memory: this.grants.memory(this.session.id) })
      if (!decision.spend || call.dryRun || this.grants.spend(decision.spend.id)) break
    }

    const { result, answer } = await this.resolveDecision(call, context, decision)
    // The decisions that matter in a supervised task are those about the worker's own calls.
    const isPlainTask = executorOf(call).nesting === 'encloses' && result?.decision === 'allow' && !answer
    if (!call.dryRun && !isPlainTask) {
      const { source, rule, reason } = decision
      const outcome = result?.decision ?? 'ask'
      this.session.append({ type: 'approval', id: call.id, decision: outcome, source, rule, reason, answer })
    }
    if (!result || result.decision === 'deny' || executorOf(call).containment !== 'sandbox') return result
    const approved = result.decision === 'allow' ? result.approved : asAsk(decision.concerns).effects
    const confinement = this.confinement(call, approved, prepared)
    return result.decision === 'allow'
      ? { confinement, ...result }
      : { ...result, ifAllowed: { approved, confinement } }
  }

  private confinement(call: Call, approved: Footprint, { request, policy, opened }: Prepared): Call['confinement'] {
    const { footprint } = call
    const { tier } = requestedTier(request)
    if (tier === 'danger-full-access' || approved.some(leavesSandbox) || this.containment.isExempt(footprint))
      return 'none'
    const mayUseGrants = footprint.some(({ kind }) => kind === 'unknown' || kind === 'network')
    const grants = mayUseGrants && !this.containment.off ? this.grants.standing(this.session.id) : []
    return this.containment.confinement(policy, { tier, call, grants, replacedByGit: opened })
  }

  private async resolveDecision(call: Call, context: ApprovalContext, decision: Decision): Promise<Resolution> {
    const { rule, reason, concerns, open } = decision
    const approval: Approval = { decision: 'allow', approved: asAsk(concerns).effects }
    if (!decision.needsHuman) return { result: decision.optionId === 'allow-once' ? approval : deny(rule, reason) }
    if (call.dryRun || executorOf(call).asks !== 'now') {
      // The asks of other guards are still open, so repeating them here would list them twice.
      const own = open.filter(({ guard }) => !guard)
      if (own.length === 0) return { result: undefined }
      const isHosts = !call.dryRun && executorOf(call).asks === 'executor'
      return { result: isHosts ? await this.leftToExecutor(call, decision, asAsk(own)) : asAsk(own) }
    }

    const consequences = await this.containment.consequences(call, asAsk(open).effects)
    const question = await buildQuestion(call, open, consequences)
    const answer = await context.ask(question, this.config.timeoutSeconds * 1000)
    if (answer === 'nobody' || answer === 'timeout') {
      return { answer, result: this.unanswered(call, decision, answer, consequences) }
    }
    if (answer === 'task' || answer === 'always') this.remember(answer, call, decision)
    if (answer !== 'reject') return { answer, result: approval }
    if (decision.source === 'human') this.remember('refused', call, decision)
    return { answer, result: deny(rule, `${reason} The user refused. Find another way, or ask them what to do.`) }
  }

  /** An executor's prompt has no "always" that Belay would hear of, so the question is a request too. */
  private async leftToExecutor(call: Call, decision: Decision, ask: Ask): Promise<Ask> {
    const told = [ask.reason, ...(await this.containment.consequences(call, ask.effects))].join(' ')
    if (decision.source !== 'human') return { ...ask, reason: told }
    const id = this.remember('request', call, { ...decision, reason: told }, true)
    const span = decision.open.some(({ onceOnly }) => onceOnly) ? 'once' : 'from now on'
    return { ...ask, reason: `${told} To allow it ${span}: belay grants allow ${id}` }
  }

  private unanswered(call: Call, decision: Decision, why: 'nobody' | 'timeout', consequences: string[]): Denial {
    const { rule, reason, source } = decision
    const cause = why === 'nobody' ? 'nobody can be asked' : 'nobody answered in time'
    let advice = 'No grant stands in for that. Leave sandbox_permissions out, and name what the call needs in "needs".'
    if (source === 'human' && !call.signal.aborted) {
      const id = this.remember('request', call, { ...decision, reason: [reason, ...consequences].join(' ') })
      advice = `Go on without it, or ask the user to allow it with: belay grants allow ${id}`
    }
    return { ...deny(rule, `${reason} That needs the user's approval, and ${cause}. ${advice}`), unanswered: true }
  }

  private remember(status: Entry['status'], call: Call, { open, reason }: Decision, prompted?: true): string {
    const permits = [...new Map(open.map(({ permit }) => [JSON.stringify(permit), permit])).values()]
    // Refusing one undoable edit should not block later edits in the same folder.
    const reviewed = status === 'refused' && permits.every(({ rule }) => rule === 'change')
    const files = open.flatMap(
      ({ permit, path }) => (permit.kind === 'write-in' && permit.rule !== 'change' && path) || [],
    )
    return this.grants.add({
      status,
      reason,
      permits: reviewed ? [] : permits,
      narrow: true,
      prompted,
      files: files.length > 0 ? files : undefined,
      // The command itself was not refused, so after an edit it may run again as far as the sandbox lets it.
      call:
        status === 'refused' && open.every(({ effect }) => effect && 'retried' in effect)
          ? undefined
          : fingerprint(call.name, call.args),
      session: this.session.id,
      summary: summaryOf(call),
      onceOnly: open.some(({ onceOnly }) => onceOnly),
    })
  }
}
