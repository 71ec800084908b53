import { matchesCommand } from '@belay/footprints'
import type { Footprint } from '@belay/hooks'
import type { Concern, DecisionInput } from './concern.ts'
import { findConcerns } from './concerns.ts'
import { abbreviateList, covers, fingerprint, type Memory, type SavedAnswer } from './memory.ts'
import { PathResolver } from './path-resolver.ts'
import { type ApprovalRequest, neededTier, type Policy, requestedTier, TIERS } from './policy.ts'
import { wellKnownProtected } from './protected.ts'
import { userOnlyCommand } from './user-only.ts'

export interface Decision {
  /** The answer. With `needsHuman`, it is the default that applies unless a person gives another. */
  optionId: 'allow-once' | 'reject-once'
  source: 'cache-miss' | 'tier-check' | 'memory' | 'policy' | 'human'
  /** A stable name for what decided. */
  rule: string
  reason: string
  needsHuman: boolean
  /** A once-only grant that the decision rests on. The caller must spend it. */
  spend?: SavedAnswer
  /** Everything about the call that the mode alone does not allow. */
  concerns: readonly Concern[]
  /** Those of the concerns that a person has to answer. */
  open: readonly Concern[]
}

const UNDECLARED: Footprint = [{ kind: 'unknown', reason: 'the tool does not declare what it does' }]

/** Decides whether a call may run. It is pure, and rejects what it cannot make sense of instead of throwing. */
export function decideApproval(request: ApprovalRequest, context: { policy?: Policy; memory?: Memory }): Decision {
  try {
    const policy = context.policy ?? {}
    const toolName = request.toolName ?? ''
    const paths = new PathResolver(policy)
    let callFingerprint: string | undefined
    let resolvedProtected: string[] | undefined
    const unresolved = (): string[] => [...wellKnownProtected(paths), ...(policy.protectedPaths ?? [])]
    const input: DecisionInput = {
      ...request,
      toolName,
      footprint: request.footprint ?? UNDECLARED,
      policy,
      paths,
      protectedPaths: () => (resolvedProtected ??= unresolved().flatMap((path) => paths.resolve(path) ?? [])),
      call: () => (callFingerprint ??= fingerprint(toolName, request.rawInput)),
    }
    return (
      checkForbidden(input) ?? checkReadable(input) ?? checkTier(input) ?? checkConcerns(input, context.memory ?? {})
    )
  } catch {
    return reject('cache-miss', 'unknown-call', 'The call could not be read, so it cannot be judged. Make it again.')
  }
}

function reject(source: Decision['source'], rule: string, reason: string): Decision {
  return { optionId: 'reject-once', source, rule, reason, needsHuman: false, concerns: [], open: [] }
}

function checkForbidden({ footprint, policy }: DecisionInput): Decision | undefined {
  for (const exec of footprint.filter((effect) => effect.kind === 'exec')) {
    const denied = policy.deniedCommands?.find((pattern) => matchesCommand(pattern, exec, 'deny'))
    const userOnly = userOnlyCommand(exec)
    if (denied !== undefined) {
      return reject('policy', 'denied-command', `\`${denied}\` is in deniedCommands. Leave that step to the user.`)
    }
    if (userOnly) {
      return reject('policy', 'user-only', `\`${userOnly}\` is for the user alone. Tell them what you need, and why.`)
    }
  }
}

function checkReadable({ rawInput, footprint }: DecisionInput): Decision | undefined {
  for (const effect of footprint) {
    if (effect.kind !== 'unknown' || !effect.excessive) continue
    const advice = 'Split it into simpler commands, or write it to a script file and run that.'
    return reject('policy', 'too-large', `The command cannot be judged: ${effect.reason}. ${advice}`)
  }
  if (rawInput !== undefined && rawInput !== null) return undefined
  const reason = 'The arguments of the call are not known, so it cannot be judged. Make it again.'
  return reject('cache-miss', 'unknown-call', reason)
}

function checkTier(input: DecisionInput): Decision | undefined {
  // A host's tools have tiers of their own, which the host enforces.
  if (input.policy.boundary === 'host') return undefined
  const asked = requestedTier(input)
  const needed = neededTier(input.footprint)
  if ('invalid' in asked) {
    const value = typeof asked.invalid === 'string' ? `"${asked.invalid}"` : 'anything but a string'
    const reason = `sandbox_permissions cannot be ${value}. The tiers are ${TIERS.join(', ')}; ${needed} suffices here.`
    return reject('tier-check', 'unknown-tier', reason)
  }
  if (asked.tier === 'danger-full-access') {
    const rule = 'full-access'
    const reason = `This asks for danger-full-access, which lifts the sandbox, though ${needed} suffices for all that it is known to do.`
    const full: Concern = { reason, onceOnly: true, permit: { rule, kind: 'call', subject: input.call() } }
    const concerns = [full, ...findConcerns(input).filter(({ optional }) => !optional)]
    return { ...askUser(concerns, concerns), source: 'tier-check' }
  }
  if (asked.tier === 'workspace-write' && needed === 'read-only') {
    const reason = `This asks for ${asked.tier}, but ${needed} suffices. Ask again with that.`
    return reject('tier-check', 'tier-too-wide', reason)
  }
}

function checkConcerns(input: DecisionInput, { granted = [], refused = [] }: Memory): Decision {
  const { paths } = input
  const isIn = (answer: SavedAnswer, { permit, others = [] }: Concern): boolean =>
    answer.permits.some((given) => [permit, ...others].some((wanted) => covers(given, wanted, paths)))
  const persistent = granted.filter(({ once }) => !once)
  const concerns = findConcerns(input).filter(
    (concern) => !concern.optional || isAllowed(concern, input) || persistent.some((grant) => isIn(grant, concern)),
  )

  // Refusing two things together says nothing about either of them alone.
  const refusal = refused.find(
    ({ call, permits }) =>
      call === input.call() ||
      (permits.length > 0 && permits.every((given) => concerns.some(({ permit }) => covers(given, permit, paths)))),
  )
  if (refusal) {
    const reason = `The user refused this earlier in the task. Find another way. If they have changed their mind, they can run: belay grants revoke ${refusal.id}`
    return { ...reject('memory', 'refused-earlier', reason), concerns }
  }

  const unremembered = concerns.filter((one) => one.onceOnly || !persistent.some((grant) => isIn(grant, one)))
  const open = unremembered.filter((concern) => !isAllowed(concern, input))
  const allow = (source: Decision['source'], rule: string, reason: string): Decision => {
    return { optionId: 'allow-once', source, rule, reason, needsHuman: false, concerns, open: [] }
  }
  const spend = granted.find(
    (grant) => grant.once && grant.call === input.call() && open.every((concern) => isIn(grant, concern)),
  )
  if (spend) return { ...allow('memory', 'granted-once', 'The user allowed this call, once.'), spend }
  if (open.length > 0) return askUser(concerns, open)
  if (unremembered.length < concerns.length) return allow('memory', 'granted', 'The user allowed this earlier.')
  if (concerns.length > 0) return allow('policy', 'allowed', 'The settings allow this.')
  return allow('policy', 'mode', 'Nothing in it needs an answer.')
}

function isAllowed({ permit, command, path, anchor }: Concern, { policy, paths, toolName }: DecisionInput): boolean {
  const { allowedTools = [], allowedCommands = [], allowedPaths = [] } = policy
  if (['unknown-target', 'full-access', 'budget-set'].includes(permit.rule)) return false
  return (
    allowedTools.some((name) => name === toolName) ||
    (permit.rule === 'network' && policy.network === true) ||
    (command !== undefined && allowedCommands.some((pattern) => matchesCommand(pattern, command, 'allow'))) ||
    allowedPaths.some((entry) => paths.contains(entry, path) && (!anchor || paths.contains(anchor, entry)))
  )
}

function askUser(concerns: readonly Concern[], open: readonly Concern[]): Decision {
  return { ...reject('human', open[0]?.permit.rule ?? '', summarize(open)), needsHuman: true, concerns, open }
}

export function summarize(concerns: readonly Concern[]): string {
  const reasons = concerns.map(({ reason }) => reason)
  return abbreviateList(reasons, (count) => `There are ${count} more like that.`).join(' ')
}
