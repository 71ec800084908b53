import { matchesCommand } from '@belay/footprints'
import type { Footprint } from '@belay/hooks'
import type { Case, Concern } from './concern.ts'
import { findConcerns } from './concerns.ts'
import { covers, fingerprint, firstFew, type Memory, type Remembered } from './memory.ts'
import { reservedCommand } from './own-commands.ts'
import { Places } from './places.ts'
import { type ApprovalRequest, neededTier, type Policy, requestedTier, TIERS } from './policy.ts'
import { wellKnownProtected } from './protected.ts'

export interface Decision {
  /** The answer, or with `needsHuman` the one that stands unless a person gives another. */
  optionId: 'allow-once' | 'reject-once'
  source: 'cache-miss' | 'tier-check' | 'memory' | 'policy' | 'human'
  /** A stable name for what decided. */
  rule: string
  reason: string
  needsHuman: boolean
  /** A once-only grant that the decision rests on. The caller must spend it. */
  spend?: Remembered
  /** All that the mode alone does not allow. */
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
    const places = new Places(policy)
    let call: string | undefined
    let guarded: string[] | undefined
    const unresolved = (): string[] => [...wellKnownProtected(places), ...(policy.protectedPaths ?? [])]
    const subject: Case = {
      ...request,
      toolName,
      footprint: request.footprint ?? UNDECLARED,
      policy,
      places,
      protectedPaths: () => (guarded ??= unresolved().flatMap((path) => places.locate(path) ?? [])),
      call: () => (call ??= fingerprint(toolName, request.rawInput)),
    }
    return forbidden(subject) ?? unreadable(subject) ?? checkTier(subject) ?? settle(subject, context.memory ?? {})
  } catch {
    return reject('cache-miss', 'unknown-call', 'The call could not be read, so it cannot be judged. Make it again.')
  }
}

function reject(source: Decision['source'], rule: string, reason: string): Decision {
  return { optionId: 'reject-once', source, rule, reason, needsHuman: false, concerns: [], open: [] }
}

function forbidden({ footprint, policy }: Case): Decision | undefined {
  for (const exec of footprint.filter((effect) => effect.kind === 'exec')) {
    const denied = policy.deniedCommands?.find((pattern) => matchesCommand(pattern, exec, 'deny'))
    const reserved = reservedCommand(exec)
    if (denied !== undefined) {
      return reject('policy', 'denied-command', `\`${denied}\` is in deniedCommands. Leave that step to the user.`)
    }
    if (reserved) {
      return reject('policy', 'user-only', `\`${reserved}\` is for the user alone. Tell them what you need, and why.`)
    }
  }
}

function unreadable({ rawInput, footprint }: Case): Decision | undefined {
  for (const effect of footprint) {
    if (effect.kind !== 'unknown' || !effect.excessive) continue
    const way = 'Split it into simpler commands, or write it to a script file and run that.'
    return reject('policy', 'too-large', `The command cannot be judged: ${effect.reason}. ${way}`)
  }
  if (rawInput !== undefined && rawInput !== null) return undefined
  const reason = 'The arguments of the call are not known, so it cannot be judged. Make it again.'
  return reject('cache-miss', 'unknown-call', reason)
}

function checkTier(subject: Case): Decision | undefined {
  // A host's tools have tiers of their own, which the host enforces.
  if (subject.policy.boundary === 'host') return undefined
  const asked = requestedTier(subject)
  const needed = neededTier(subject.footprint)
  if ('invalid' in asked) {
    const value = typeof asked.invalid === 'string' ? `"${asked.invalid}"` : 'anything but a string'
    const reason = `sandbox_permissions cannot be ${value}. The tiers are ${TIERS.join(', ')}; ${needed} suffices here.`
    return reject('tier-check', 'unknown-tier', reason)
  }
  if (asked.tier === 'danger-full-access') {
    const rule = 'full-access'
    const reason = `This asks for danger-full-access, which lifts the sandbox, though ${needed} suffices for all that it is known to do.`
    const full: Concern = { reason, onceOnly: true, permit: { rule, kind: 'call', subject: subject.call() } }
    const concerns = [full, ...findConcerns(subject)]
    return { ...toPerson(concerns, concerns), source: 'tier-check' }
  }
  if (asked.tier === 'workspace-write' && needed === 'read-only') {
    const reason = `This asks for ${asked.tier}, but ${needed} suffices. Ask again with that.`
    return reject('tier-check', 'tier-too-wide', reason)
  }
}

function settle(subject: Case, { granted = [], refused = [] }: Memory): Decision {
  const concerns = findConcerns(subject)
  const { places } = subject
  const isIn = (answer: Remembered, { permit }: Concern): boolean =>
    answer.permits.some((given) => covers(given, permit, places))

  // Refusing two things together says nothing about either of them alone.
  const refusal = refused.find(
    ({ call, permits }) =>
      call === subject.call() ||
      (permits.length > 0 && permits.every((given) => concerns.some(({ permit }) => covers(given, permit, places)))),
  )
  if (refusal) {
    const reason = `The user refused this earlier in the task. Find another way. If they have changed their mind, they can run: belay grants revoke ${refusal.id}`
    return { ...reject('memory', 'refused-earlier', reason), concerns }
  }

  const standing = granted.filter(({ once }) => !once)
  const unremembered = concerns.filter((one) => one.onceOnly || !standing.some((grant) => isIn(grant, one)))
  const open = unremembered.filter((concern) => !isAllowed(concern, subject))
  const allow = (source: Decision['source'], rule: string, reason: string): Decision => {
    return { optionId: 'allow-once', source, rule, reason, needsHuman: false, concerns, open: [] }
  }
  const spend = granted.find(
    (grant) => grant.once && grant.call === subject.call() && open.every((concern) => isIn(grant, concern)),
  )
  if (spend) return { ...allow('memory', 'granted-once', 'The user allowed this call, once.'), spend }
  if (open.length > 0) return toPerson(concerns, open)
  if (unremembered.length < concerns.length) return allow('memory', 'granted', 'The user allowed this earlier.')
  if (concerns.length > 0) return allow('policy', 'allowed', 'The settings allow this.')
  return allow('policy', 'mode', 'Nothing in it needs an answer.')
}

function isAllowed({ permit, command, path, anchor }: Concern, { policy, places, toolName }: Case): boolean {
  const { allowedTools = [], allowedCommands = [], allowedPaths = [] } = policy
  if (permit.rule === 'unknown-target') return false
  return (
    allowedTools.some((name) => name === toolName) ||
    (permit.rule === 'network' && policy.network === true) ||
    (command !== undefined && allowedCommands.some((pattern) => matchesCommand(pattern, command, 'allow'))) ||
    allowedPaths.some((entry) => places.holds(entry, path) && (!anchor || places.holds(anchor, entry)))
  )
}

function toPerson(concerns: readonly Concern[], open: readonly Concern[]): Decision {
  return { ...reject('human', open[0]?.permit.rule ?? '', summarize(open)), needsHuman: true, concerns, open }
}

export function summarize(concerns: readonly Concern[]): string {
  const reasons = concerns.map(({ reason }) => reason)
  return firstFew(reasons, (count) => `There are ${count} more like that.`).join(' ')
}
