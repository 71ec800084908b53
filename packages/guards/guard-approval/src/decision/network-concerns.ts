import type { Effect, ExecEffect, NetworkEffect } from '@belay/hooks'
import { actionOf, causeOf, isAllKnown, onlyReadsNetwork, serverHost } from '@belay/hooks'
import { type Address, isListed, LOCAL, nameOf, normalHost } from '@belay/network'
import { commandPermit } from './command-permit.ts'
import type { Concern, DecisionInput } from './concern.ts'
import type { Permit } from './memory.ts'
import type { SharedNetwork } from './policy.ts'

const rule = 'network'

const who = (exec?: ExecEffect): string => (exec ? `\`${actionOf(exec)}\`` : 'This')
const addressOf = (effect: NetworkEffect): Address => ({
  host: normalHost(serverHost(effect) ?? ''),
  port: effect.port ?? 443,
})

export function networkConcerns(effect: NetworkEffect, input: DecisionInput): Concern[] {
  const { footprint, policy } = input
  if (policy.boundary === 'host') return []
  const cause = causeOf(footprint, effect)
  if (serverHost(effect) && policy.shared) return hostConcerns(effect, policy.shared, input)
  if (effect.host) {
    const address = addressOf(effect)
    const reason = `${who(cause)} uses the network (${effect.host}).`
    const concern: Concern = { effect, reason, command: cause, permit: { rule, kind: 'host', subject: address.host } }
    // Here a yes opens the whole network, so a host that is allowed spares the question only if nothing else could use that.
    return isListed(policy.allowedHosts ?? [], address) && isAllKnown(footprint) ? [] : [concern]
  }
  if (!cause) return unattributed(effect, input)

  const concern: Concern = {
    effect,
    reason: `${who(cause)} uses the network.`,
    command: cause,
    permit: commandPermit(rule, cause),
  }
  if (!policy.shared) return [concern]
  if (effect.via === 'proxy') return [{ ...concern, optional: true }]
  if (!cause.reads) return [concern]
  const reason = `${who(cause)} uses the network and its credentials, and the call's other programs would get those too.`
  return [isAllKnown(footprint) ? { ...concern, optional: true } : { ...concern, reason }]
}

/** On the shared network, the registries and the workspace's own servers are open. Each other address is one question. */
function hostConcerns(effect: NetworkEffect, shared: SharedNetwork, { footprint, policy }: DecisionInput): Concern[] {
  const address = addressOf(effect)
  const cause = causeOf(footprint, effect)
  const [isKnown, isLocal, subject] = [isAllKnown(footprint), address.host === LOCAL, nameOf(address)]
  const isRemote = cause !== undefined && actionOf(cause).startsWith('git ') && isListed(shared.remotes, address)
  const isOpen = isListed([...shared.registries, ...(policy.allowedHosts ?? [])], address)
  const opensAll = effect.via === 'direct' && !isLocal
  if ((isRemote && isKnown) || (isOpen && !isRemote && (isKnown || !opensAll))) return []

  const service: Permit = { rule, kind: 'service', subject }
  const host: Permit = { rule, kind: 'host', subject }
  const owner = isLocal && shared.services.includes(address.port) ? shared.ownerOf?.(address.port) : undefined
  const place = isLocal ? `port ${address.port} of this machine${owner ? ` (${owner})` : ''}` : subject
  const base = { effect, command: cause, reason: `${who(cause)} connects to ${place}.` }
  // Nothing outside listens there, so it can only be the workspace's own server. The port is still opened for a change.
  if (isLocal && !effect.retried && !shared.services.includes(address.port))
    return cause?.risk && !isOwnServer(cause, { footprint, policy })
      ? [{ ...base, permit: commandPermit(rule, cause), others: [host] }]
      : []
  if (onlyReadsNetwork(footprint)) return [{ ...base, permit: host }]
  // The change is a question of its own, so an answer to this one must not open the host to everything.
  if (cause?.risk && isKnown) return [{ ...base, permit: commandPermit(rule, cause), others: [host] }]
  if (cause && (isRemote || opensAll || cause.risk)) {
    const reason = `${who(cause)} connects to ${place} with its credentials, and the call's other programs could do so too.`
    return [{ ...base, reason, permit: commandPermit(rule, cause), others: isRemote ? [host] : [] }]
  }
  return [{ ...base, reason: `${base.reason} It may change anything there.`, permit: service }]
}

/** Whether a command's change goes only to servers that the workspace's own commands run. */
export function isOwnServer(
  exec: ExecEffect,
  { footprint, policy }: Pick<DecisionInput, 'footprint' | 'policy'>,
): boolean {
  const uses = footprint
    .filter((effect) => effect.kind === 'network')
    .filter((effect) => causeOf(footprint, effect) === exec)
  const isServed = ({ host, port }: NetworkEffect): boolean =>
    normalHost(host ?? '') === LOCAL && port !== undefined && policy.shared?.served.includes(port) === true
  return exec.risk?.kind === 'remote' && uses.length > 0 && uses.every(isServed)
}

/** A bare `needs.network` is attributed to the commands that are not already known to use the network. */
function unattributed(effect: NetworkEffect, { footprint, toolName, policy }: DecisionInput): Concern[] {
  const causes = (kind: Effect['kind']): ExecEffect[] =>
    footprint.flatMap((other) => (other.kind === kind && causeOf(footprint, other)) || [])
  // On the shared network those have only a part of it, so they too are asked about.
  const [known, opaque] = [policy.shared ? [] : causes('network'), causes('unknown')]
  const commands = footprint.filter((other) => other.kind === 'exec')
  const uses = (exec?: ExecEffect): string => `${who(exec)} uses the network.`
  if (commands.length === 0) return [{ effect, reason: uses(), permit: { rule, kind: 'tool', subject: toolName } }]
  const suspects = policy.shared ? [...causes('network'), ...opaque] : opaque
  return [...new Set(known.length + suspects.length > 0 ? suspects : commands)]
    .filter((exec) => !known.includes(exec))
    .map((exec) => ({ effect, reason: uses(exec), permit: commandPermit(rule, exec) }))
}
