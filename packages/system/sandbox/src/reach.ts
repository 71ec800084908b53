// What an allowed call may reach on the network, and which of its programs get their credentials.
import { basename } from 'node:path'
import {
  type Call,
  type Confinement,
  causeOf,
  type Effect,
  type ExecEffect,
  isAllKnown,
  type NetworkEffect,
  serverHost,
} from '@belay/hooks'
import { LOCAL, normalHost, remoteHosts } from '@belay/network'

/** Their servers are those of the repository's remotes. */
const FORGE_CLIENTS = /^(git|gh|glab|hub|tea)$/

export interface Access {
  /** It gets the machine's own network, with nothing closed. */
  whole: boolean
  /** It uses the shared network, where these are open through the proxy. */
  hosts: string[]
  anyHost: boolean
  /** The programs that get their credentials. The empty name stands for any client of a local database. */
  online: string[]
  /** The programs that get a registry's token at most. */
  installers: string[]
}

export const programOf = (exec: ExecEffect): string => basename(exec.argv[0] ?? '')

const isLocal = (effect: NetworkEffect): boolean => normalHost(serverHost(effect) ?? '') === LOCAL

/** Whether the proxy cannot carry it, so that allowing it opens the whole network. */
export function needsWholeNetwork(effect: Effect): boolean {
  return (
    effect.kind === 'network' && (serverHost(effect) === undefined || (effect.via === 'direct' && !isLocal(effect)))
  )
}

function patternOf(effect: NetworkEffect): string {
  return [serverHost(effect), effect.port].filter(Boolean).join(':')
}

export function accessFor({ footprint, approved }: Call, confinement: Confinement, workspace: string): Access {
  const uses = footprint.filter((effect) => effect.kind === 'network')
  const programsOf = (effects: NetworkEffect[]): string[] =>
    effects.flatMap((effect) => causeOf(footprint, effect) ?? []).map(programOf)
  const changesRemote = (effect: Effect): effect is ExecEffect =>
    effect.kind === 'exec' && effect.risk?.kind === 'remote'
  if (!confinement.hosts) {
    const remote = footprint.filter(changesRemote).map(programOf)
    const whole = confinement.network || remote.length + uses.length > 0
    return {
      whole,
      hosts: [],
      anyHost: false,
      online: [...remote, ...programsOf(uses), ...(whole ? [''] : [])],
      installers: [],
    }
  }

  const isKnown = isAllKnown(footprint)
  const isApproved = (effect: NetworkEffect): boolean =>
    approved.some((one) => one === effect || (one === causeOf(footprint, effect) && changesRemote(one)))
  const isRead = (effect: NetworkEffect): boolean => isKnown && causeOf(footprint, effect)?.reads === true
  const whole = uses.some(
    (effect) => needsWholeNetwork(effect) && (isApproved(effect) || (isKnown && serverHost(effect) !== undefined)),
  )
  const readers = programsOf(
    uses.filter((effect) => isRead(effect) && serverHost(effect) === undefined && effect.via !== 'proxy'),
  )
  const trusted = uses.filter(
    (effect) => isKnown || isApproved(effect) || (whole && uses.some((one) => one.retried && isApproved(one))),
  )
  const hosts = [
    ...confinement.hosts,
    ...uses.filter((effect) => serverHost(effect) !== undefined && isApproved(effect)).map(patternOf),
    ...(programsOf(trusted).some((program) => FORGE_CLIENTS.test(program)) ? remoteHosts(workspace) : []),
  ]
  const usesDatabase =
    isKnown && uses.some((effect) => isLocal(effect) && effect.via === 'direct' && isApproved(effect))
  return {
    whole,
    hosts,
    anyHost: readers.some((program) => !FORGE_CLIENTS.test(program)),
    online: [...programsOf(trusted), ...(whole || usesDatabase ? [''] : [])],
    installers: programsOf(uses),
  }
}
