import type { Ask, Effect, ExecEffect, FromGuard, Risk, UnknownEffect } from '@belay/hooks'
import { actionOf, causeOf, hasPath } from '@belay/hooks'
import { commandPermit } from './command-permit.ts'
import type { Concern, DecisionInput } from './concern.ts'
import type { Permit } from './memory.ts'
import { isOwnServer, networkConcerns } from './network-concerns.ts'
import { changeConcerns } from './path-concerns.ts'
import { leavesSandbox } from './policy.ts'
import { budgetRequest } from './user-only.ts'

export const RISK_RULES: Record<Risk['kind'], string> = {
  history: 'git-history',
  remote: 'remote-change',
  privilege: 'privilege',
  device: 'device',
  process: 'other-process',
  schedule: 'runs-later',
  other: 'destructive-command',
}

/** Concerns with these rules are listed last, in this order, so that the most serious come first. */
const LESSER_RULES = ['network', 'unknown-effects', 'read-only', 'change']

export function findConcerns(input: DecisionInput): Concern[] {
  const own = input.footprint.flatMap((effect) => concernsOf(effect, input))
  const others = (input.asks ?? []).flatMap((ask) => concernsOfAsk(ask, input))
  const rank = ({ permit }: Concern): number => LESSER_RULES.indexOf(permit.rule)
  return [...others, ...own.sort((a, b) => rank(a) - rank(b))]
}

function concernsOf(effect: Effect, input: DecisionInput): Concern[] {
  switch (effect.kind) {
    case 'read':
    case 'search':
      return []
    case 'write':
    case 'delete':
      return changeConcerns(effect, input)
    case 'exec': {
      const request = budgetRequest(effect)
      if (request) {
        const reason = `\`${request}\` changes how large the agent's change may grow.`
        return [{ effect, reason, onceOnly: true, permit: { rule: 'budget-set', kind: 'call', subject: input.call() } }]
      }
      if (!effect.risk || (effect.risk.local && isRecorded(effect, input))) return []
      if ((effect.risk.presumed && isConfined(input)) || isOwnServer(effect, input)) return []
      const reason = `\`${actionOf(effect)}\` ${effect.risk.reason}, which cannot be undone.`
      return [{ effect, reason, command: effect, permit: commandPermit(RISK_RULES[effect.risk.kind], effect) }]
    }
    case 'network':
      return networkConcerns(effect, input)
    case 'unknown':
      return unknownConcerns(effect, input)
    default:
      throw new Error(`${JSON.stringify(effect satisfies never)} is not an effect`)
  }
}

/** Whether a program can reach nothing that undo does not cover. */
function isConfined({ footprint, policy }: DecisionInput): boolean {
  const opens = (effect: Effect): boolean =>
    (effect.kind === 'network' && !(policy.shared && effect.via === 'proxy' && !effect.host)) ||
    leavesSandbox(effect) ||
    (effect.kind === 'exec' && effect.risk?.kind === 'remote')
  return policy.boundary === 'external' || (policy.boundary === 'sandbox' && !policy.network && !footprint.some(opens))
}

/** Whether undo records the repository that a git command writes, and can save its objects when the call ends. */
function isRecorded(exec: ExecEffect, { footprint, facts, policy }: DecisionInput): boolean {
  const following = footprint.slice(footprint.indexOf(exec) + 1)
  const own = following.slice(
    0,
    [...following, exec].findIndex(({ kind }) => kind === 'exec'),
  )
  const written = own.filter((effect) => effect.kind === 'write' && effect.git)
  // Even a plain `git gc` prunes unreachable objects that are two weeks old.
  const collects = following.some((effect) => effect.kind === 'exec' && actionOf(effect) === 'git gc')
  return (
    policy.undo === true && !collects && written.length > 0 && written.every((effect) => facts?.get(effect)?.history)
  )
}

function unknownConcerns(effect: UnknownEffect, input: DecisionInput): Concern[] {
  const { footprint, toolName } = input
  const what = effect.reason.replace(/\.$/, '')
  const thisCall = (rule: string): Permit => ({ rule, kind: 'call', subject: input.call() })
  if (effect.unconfined)
    return [
      {
        effect,
        reason: `This would run without the sandbox, because ${what}.`,
        onceOnly: true,
        permit: thisCall('full-access'),
      },
    ]
  if (effect.destructive) {
    // One unresolved word can cause several effects. Prefer the reason that says what the command does with that word.
    const unknowns = footprint.flatMap((other) => (other.kind === 'unknown' && other.destructive ? other : []))
    const { reason: cause } = unknowns.find(({ aboutFlag }) => !aboutFlag) ?? unknowns[0] ?? effect
    const reason = `There is no telling what this would destroy: ${cause.replace(/\.$/, '')}.`
    return [{ effect, reason, onceOnly: true, permit: thisCall('unknown-target') }]
  }

  if (footprint.some((other) => other.kind === 'unknown' && other.unconfined)) return []
  const why = whyNotContained(effect, input)
  if (!why) return []
  const rule = 'unknown-effects'
  const command = causeOf(footprint, effect)
  const ofTool: Permit = { rule, kind: 'tool', subject: toolName }
  const permit = command ? commandPermit(rule, command) : effect.inShell ? thisCall(rule) : ofTool
  return [{ effect, command, permit, reason: `Its effects are unknown (${what}), and ${why}.` }]
}

function whyNotContained(effect: UnknownEffect, { footprint, policy }: DecisionInput): string | undefined {
  if (policy.boundary === 'host') return undefined
  if (!effect.inShell || !policy.boundary) return 'no sandbox contains it'
  if (policy.boundary === 'sandbox' && footprint.some(leavesSandbox)) return 'this call has to run without the sandbox'
  if (policy.boundary === 'external' && policy.tier === 'read-only') return 'the tier is read-only'
  return policy.mode === 'ask' ? 'the mode is ask' : undefined
}

/** Another guard's ask, as concerns that grants and settings can cover. */
function concernsOfAsk({ guard, rule, reason, effects }: FromGuard<Ask>, input: DecisionInput): Concern[] {
  const thisCall: Permit = { rule, kind: 'call', subject: input.call() }
  if (effects.length === 0) return [{ guard, reason, permit: thisCall }]
  return effects.map((effect) => {
    if (effect.kind === 'exec') return { guard, reason, effect, command: effect, permit: commandPermit(rule, effect) }
    if (!hasPath(effect)) return { guard, reason, effect, permit: thisCall }
    const path = input.facts?.get(effect)?.real ?? effect.path
    const permit: Permit = { rule, kind: effect.kind === 'search' ? 'read' : effect.kind, subject: path }
    return { guard, reason, effect, path, anchor: path, permit }
  })
}
